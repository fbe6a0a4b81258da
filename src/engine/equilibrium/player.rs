//! An equilibrium at the table. A player's memory is the number of their last sequence.

use std::fmt::Debug;
use std::hash::Hash;

use super::lines::named_mix;
use super::names::Glossary;
use super::result::Equilibrium;
use super::sequence_form::{InformationSet, SequenceForm, highest};
use super::solved::Summary;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, Recollections, Strategy};
use crate::text::Name;

/// What a player can make of their turn, from all that they know and nothing else.
pub(crate) struct Prospects<Choice> {
    pub view: Name,
    /// In an order that depends on nothing hidden.
    pub choices: Vec<Choice>,
    pub mix: Vec<(Name, f64)>,
    pub places: usize,
    /// What each choice loses on average beside the best, if the player then goes on as well as can be. `None` where
    /// the other's strategy never leads.
    pub costs: Option<Vec<f64>>,
    /// The chance that the dice and the other player lead here.
    pub reach: f64,
    pub summary: Summary,
    first_sequence: u32,
}

impl<Choice> Prospects<Choice> {
    /// The player's memory, once they have made the choice at this place.
    pub fn memory_after(&self, place: usize) -> u32 {
        self.first_sequence + place as u32
    }
}

impl<State: Debug + Eq + Hash, View, Choice: PartialEq> Equilibrium<State, View, Choice> {
    /// The payoff where a game has ended, and the least and the greatest that any ending has.
    pub(crate) fn payoff_at(&self, state: &State) -> Option<(f64, (f64, f64))> {
        self.names.positions.node(state).map(|node| (self.names.payoffs[node - 1], self.names.payoff_range))
    }

    fn set_at(&self, player: usize, memory: u32, state: &State) -> Result<&InformationSet> {
        self.names.view_at(state).and_then(|view| self.set_after(player, memory, view)).ok_or_else(|| {
            Error::new(format!(
                "the equilibrium has no mix for player {player} in the state {state:?}, because that turn can't arise \
                 in the game that it solved. Solve the game that you play, with the same settings and the same fixed players"
            ))
        })
    }
}

impl<State: Debug + Eq + Hash, View: Debug + Hash, Choice: Clone + Debug + PartialEq> Equilibrium<State, View, Choice> {
    pub(crate) fn prospects(&self, player: usize, memory: u32, state: &State) -> Result<Prospects<Choice>> {
        let (set, solved) = (self.set_at(player, memory, state)?, &self.solved);
        let (reach, values) = values_in(&solved.form, player, set, &solved.plans[1 - player]);
        let best = highest(&values);
        Ok(Prospects {
            view: self.names.view(set.view),
            choices: self.menu(set).to_vec(),
            mix: named_mix(solved, &*self.names, player, set),
            places: solved.places(reach * solved.own_reach(player, set)),
            costs: (reach > 0.0).then(|| values.iter().map(|value| (best - value) / reach * solved.unit).collect()),
            reach,
            summary: solved.summary,
            first_sequence: set.first_sequence,
        })
    }
}

/// A set's counterfactual reach, and the counterfactual value of each of its choices.
fn values_in(form: &SequenceForm, player: usize, set: &InformationSet, rival_plan: &[f64]) -> (f64, Vec<f64>) {
    let side = &form.sides[player];
    let reach = side.counterfactual_reach(rival_plan)[side.by_recall[&(set.parent, set.view)] as usize];
    (reach, form.reply_values(player, rival_plan)[set.sequences()].to_vec())
}

impl<G: ChoiceGame<State: Eq + Hash>, View> Strategy<G> for &Equilibrium<G::State, View, G::Choice> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        _: &[G::Choice],
        memory: &mut Recollections,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        let player = game.player(state);
        let own = memory.get(player).copied().unwrap_or_default();
        let set = self.set_at(player, own, state).unwrap_or_else(|error| Dice::refuse(error));
        let place = dice.mix(self.solved.mix(player, set));
        memory[player] = set.first_sequence + place as u32;
        Some(self.menu(set)[place].clone())
    }
}
