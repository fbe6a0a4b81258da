//! A game with hidden things, from one seat, with an equilibrium as the rival and the coach.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::hash::Hash;

use super::seating::Seating;
use super::secret::{self, Confidant};
use super::verdict::Worth;
use crate::dice::{Dice, fresh_seed};
use crate::engine::{Equilibrium, Play, Prospects};
use crate::error::{Result, require};
use crate::rules::{ChoiceGame, Recollections, Strategy, WithPlayer};
use crate::text::Name;
use crate::view::words::Table;
use crate::view::words::mixes::{Precision, chance_text};

const ON_COSTS: &str = "A cost is what the choice loses on average against this opponent, who never adapts. A choice \
    that costs 0 can still be a mistake if you make it more often than the equilibrium does, and someone notices.";

/// A seat in a game with hidden things, from [`as_player`](crate::Interactive::as_player).
#[must_use]
pub struct AsPlayer<'a, G: ChoiceGame, View> {
    pub(super) game: &'a G,
    pub(super) player: usize,
    pub(super) equilibrium: &'a Equilibrium<G::State, View, G::Choice>,
}

impl<G: ChoiceGame<State: Clone + Eq + Hash, Outcome: Debug>, View: Debug + Hash> AsPlayer<'_, G, View> {
    /// Plays one game against the equilibrium, and shows only your own view until it is over.
    ///
    /// Type a choice's number or name, or `hint`, `help` or `quit`. There is no `undo`. At the end you see the whole
    /// game, and what each of your choices cost.
    ///
    /// # Errors
    /// As for [`Interactive::play_yourself`](crate::Interactive::play_yourself); and if your player has no choices, or
    /// the game is not the one that was solved.
    pub fn play_yourself(&self) -> Result<Play<G::State, G::Outcome>> {
        self.play_yourself_seed(fresh_seed())
    }

    /// The same, from a seed. The same seed and the same choices give the same game.
    ///
    /// # Errors
    /// As for `play_yourself`.
    pub fn play_yourself_seed(&self, seed: u64) -> Result<Play<G::State, G::Outcome>> {
        let AsPlayer { game, player, equilibrium } = *self;
        equilibrium.require_player(player)?;
        let rival = Rival { strategy: equilibrium, memory: Cell::default() };
        let table = WithPlayer::new(game, 1 - player, rival).who_may_have_no_turn();
        let mut confidant = FromEquilibrium { seat: self, memory: 0, turn: None, chosen: Vec::new() };
        secret::play(&table, &mut confidant, Seating { you: Some(player), ..Seating::of(game) }, seed)
    }
}

struct FromEquilibrium<'a, G: ChoiceGame, View> {
    seat: &'a AsPlayer<'a, G, View>,
    memory: u32,
    turn: Option<Prospects<G::Choice>>,
    chosen: Vec<(Prospects<G::Choice>, usize)>,
}

impl<G, Played, View> Confidant<Played> for FromEquilibrium<'_, G, View>
where
    G: ChoiceGame<State: Clone + Eq + Hash>,
    Played: ChoiceGame<State = G::State, Choice = G::Choice>,
    View: Debug + Hash,
{
    fn look(&mut self, state: &G::State) -> Result<(String, Vec<G::Choice>)> {
        let mover = self.seat.game.player(state);
        require!(
            mover == self.seat.player,
            "player {mover} has no strategy. Fix that player with with_player, as in the game that was solved"
        );
        let prospects = self.turn.insert(self.seat.equilibrium.prospects(mover, self.memory, state)?);
        Ok((prospects.view.text.clone(), prospects.choices.clone()))
    }

    fn hint(&self) -> String {
        self.turn.as_ref().map(hint).unwrap_or_default()
    }

    fn hear(&mut self, place: usize, was_asked: bool) {
        if let Some(prospects) = self.turn.take() {
            self.memory = prospects.memory_after(place);
            self.chosen.extend(was_asked.then_some((prospects, place)));
        }
    }

    fn worth(&self, state: &G::State, _: &Played::Outcome) -> Option<Worth> {
        self.seat.equilibrium.payoff_at(state).map(|(payoff, range)| Worth::Payoff(payoff, range))
    }

    fn review(&self) -> String {
        review(&self.chosen)
    }
}

impl<G: ChoiceGame, View> Debug for AsPlayer<'_, G, View> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AsPlayer(player {}'s seat, ready for .play_yourself())", self.player)
    }
}

/// A strategy that keeps its own memory, which serves for one game that is never wound back.
struct Rival<S> {
    strategy: S,
    memory: Cell<Recollections>,
}

impl<G: ChoiceGame, S: Strategy<G>> Strategy<G> for Rival<S> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        offered: &[G::Choice],
        _: &mut Recollections,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        let mut memory = self.memory.get();
        let choice = self.strategy.propose(game, state, offered, &mut memory, dice);
        self.memory.set(memory);
        choice
    }
}

/// What a choice loses, beside the best one there.
fn cost<Choice>(Prospects { costs, reach, summary, .. }: &Prospects<Choice>, place: usize) -> String {
    let precision = Precision::within(summary.gap / reach, summary);
    costs.as_ref().map_or_else(|| "unknown".to_string(), |costs| precision.text(costs[place]))
}

fn hint<Choice>(prospects: &Prospects<Choice>) -> String {
    let row = |(place, (choice, chance)): (usize, &(Name, f64))| {
        vec![choice.text.clone(), chance_text(*chance, prospects.places), cost(prospects, place)]
    };
    let rows = prospects.mix.iter().enumerate().map(row).collect();
    Table::new(&["Choice", "The equilibrium's chance", "What it costs"], rows).plain()
}

fn review<Choice>(chosen: &[(Prospects<Choice>, usize)]) -> String {
    let row = |&(ref prospects, place): &(Prospects<Choice>, usize)| {
        let (choice, chance) = &prospects.mix[place];
        let chance = chance_text(*chance, prospects.places);
        vec![prospects.view.text.clone(), choice.text.clone(), chance, cost(prospects, place)]
    };
    let head = ["You saw", "You chose", "The equilibrium's chance", "What it cost"];
    let table = Table::new(&head, chosen.iter().map(row).collect()).plain();
    let on_costs =
        if chosen[0].0.summary.has_two_players { ON_COSTS } else { "A cost is what the choice loses on average." };
    format!("\nReview, against the equilibrium:\n{table}\n{on_costs}")
}
