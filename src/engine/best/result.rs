use std::hash::Hash;
use std::sync::Arc;

use super::backward::Solved;
use super::evaluation::Prospect;
use super::model::START;
use super::plan::Plan;
use super::terms::Terms;
use super::unfold::{Origin, Unfolded, Unfolding, checked_payoff, range_of};
use super::vouch::vouch;
use crate::dice::caught;
use crate::engine::explore::{Budget, Driver};
use crate::error::Result;
use crate::rules::{ChoiceGame, Found};

/// The best way to play, and what it is worth, from [`best`](crate::Choosable::best).
///
/// A value is the mean payoff and score still to come, from player 0's side. Where best play would go on scoring for
/// ever, in a state that it avoids, the value is infinite.
///
/// A value is right to about 1 part in 10¹⁰ of the payoffs and scores that go into it. So if a trillion won and a
/// trillion lost cancel out, a millionth between them is lost. The solver can also miss an improvement that needs several
/// choices to change together, if it would help less than once in about 10²⁵ turns.
#[derive(Clone)]
pub struct Best<State, Choice> {
    /// Where players choose, and where the game ends.
    positions: Found<State>,
    /// Each position's node in the plan.
    nodes: Vec<u32>,
    plan: Plan<Choice>,
    pub(crate) payoff_range: (f64, f64),
}

pub(crate) fn best<G: ChoiceGame<State: Clone + Eq + Hash>>(
    game: &G,
    payoff: &dyn Fn(&G::Outcome) -> f64,
) -> Result<Best<G::State, G::Choice>> {
    let limits = game.limits();
    game.check()?;
    limits.check()?;
    Budget::run(&limits, Driver::BEST, limits.steps, |budget| {
        let unfolding = Unfolding { keeps_choices: true, ..Unfolding::of(game) };
        let Unfolded { model, places, leaves, choices, .. } = unfolding.from(Origin::Start, &|_, _| false, budget)?;
        let payoff = |&node: &u32| checked_payoff(game, places.state(node as usize), payoff);
        let payoffs: Vec<f64> = caught(|| leaves.iter().map(payoff).collect())?;
        let payoff_range = range_of(&mut payoffs.iter().copied());
        let terms = Terms::of(game, &payoffs, model.has_scores(), model.has_rival())?;
        let endings = Vec::from_iter(leaves.iter().copied().zip(payoffs.into_iter().map(Prospect::of_ending)));
        let mut solved = Solved::of(model, &endings, &terms, &places, budget)?;
        vouch(&solved, START, &terms, &places, budget)?;
        if solved.has_ties() {
            solved.hasten(&Vec::from_iter(leaves.iter().map(|&node| (node, 0.0))), &terms, &places, budget);
        }
        let (positions, nodes) = places.into_positions();
        Ok(Best { positions, nodes, plan: Plan { choices, solved: Arc::new(solved) }, payoff_range })
    })
}

impl<State, Choice> Best<State, Choice> {
    /// The value of the whole game.
    pub fn value(&self) -> f64 {
        self.plan.value(START)
    }

    /// Every state in which a player chooses or the game is over, under any play.
    pub fn states(&self) -> &[State] {
        &self.positions.states
    }

    /// The states that have more than one choice, each with its options.
    pub(crate) fn decisions(&self) -> impl Iterator<Item = (&State, impl Iterator<Item = (&Choice, f64, bool)>)> {
        let all = self.states().iter().zip(self.nodes.iter().map(|&node| node as usize));
        all.filter(|&(_, node)| self.plan.is_decision(node)).map(|(state, node)| (state, self.plan.options(node)))
    }
}

impl<State: Eq + Hash, Choice: Clone> Best<State, Choice> {
    /// The value from a state on. `None` for a state that can't arise.
    pub fn value_of(&self, state: &State) -> Option<f64> {
        self.node(state).map(|node| self.plan.value(node))
    }

    /// The best choice. Among equals it takes the quicker win and the slower loss, but it never waits for ever.
    ///
    /// A win is a value above 0, or where the payoffs all have one sign, above the middle of their range. If the rules
    /// give an [`endless_worth`](ChoiceGame::endless_worth), it is a value above that. Speed is not looked at in a game
    /// that has scores and only one payoff, nor where more than 5,000 turns lie ahead.
    ///
    /// `None` for a state that can't arise, or where the game is over.
    pub fn choice(&self, state: &State) -> Option<Choice> {
        self.plan.choice(self.node(state)?)
    }

    /// All the choices that are equally good, in the order offered. To stall once may be among them, though to stall
    /// for ever is not as good.
    pub fn choices(&self, state: &State) -> Vec<Choice> {
        self.node(state).map_or_else(Vec::new, |node| self.plan.best_choices(node))
    }

    /// Each choice and its value, if play is best after it. The gap to the best is what a mistake costs.
    pub fn worths(&self, state: &State) -> Vec<(Choice, f64)> {
        self.node(state).map_or_else(Vec::new, |node| self.plan.worths(node))
    }

    /// Each choice, its value and whether it is among the best.
    pub(crate) fn options(&self, state: &State) -> Option<Vec<(Choice, f64, bool)>> {
        self.node(state).map(|node| self.plan.owned_options(node))
    }

    fn node(&self, state: &State) -> Option<usize> {
        self.positions.node(state).map(|place| self.nodes[place - 1] as usize)
    }
}
