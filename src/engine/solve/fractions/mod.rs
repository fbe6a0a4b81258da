//! The chain again, in whole numbers. It has an eliminator of its own: a generic one would slow the floats, and every cell.
//!
//! Its whole numbers come from the dashu crate, which keeps small ones off the heap.

mod elimination;
mod flow;
mod scales;

use std::hash::Hash;

use super::exact::given_remark;
use crate::dice::{Dice, Die, Scorers};
use crate::engine::explore::{Budget, Driver};
use crate::error::{Error, Result};
use crate::rules::{Game, Internal, Patiently, checked_limits, experiment, states_of};
use crate::stats::{Fraction, Fractions, whole_weights};
use crate::text;
use flow::{ExactChain, Flow};

type Condition<'a, G> = Option<&'a dyn Fn(&<G as Game>::Outcome) -> bool>;

/// With a condition, the odds are among the games that meet it.
#[inline(never)]
pub(crate) fn fractions<G>(game: &G, driver: Driver, event: Condition<'_, G>) -> Result<Fractions<G::Outcome>>
where
    G: Game<State: Clone + Eq + Hash, Outcome: Ord>,
{
    let (limits, mut states, mut remarks) = (checked_limits(game)?, states_of(game), game.small_print(Internal));
    let mut scorers = Scorers::default();
    let Flow { endings, never_ends, turns, score } = Budget::run(&limits, driver, limits.steps, |budget| {
        let chain = ExactChain::of(&mut states, budget)?;
        scorers = chain.graph.scorers;
        let Some(event) = event else { return chain.flow(budget) };
        let is_met: Vec<bool> = states.outcomes.iter().map(event).collect();
        let (flow, chance) = chain.flow_given(&is_met, budget)?;
        let mut is_met = is_met.into_iter();
        states.outcomes.retain(|_| is_met.next() == Some(true));
        remarks.push(given_remark(&text::probability(Fraction(chance).to_f64())));
        Ok(flow)
    })?;
    if let (true, Ok(label)) = (scorers.are_several(), scorers.label()) {
        remarks.push(format!("The score is {}.", label.name.to_lowercase()));
    }
    let stuck = || {
        Error::new(
            "the game can get stuck, so it has no mean length or score. For the games that end, use game.given(|_| true).fractions()",
        )
    };
    let mean = |total| never_ends.is_zero().then_some(Fraction(total)).ok_or_else(stuck);
    let means = [mean(turns), scorers.label().and(mean(score))];
    Ok(Fractions::merged(states.into_outcomes(), endings, never_ends, means, game.outcome_label()).remarking(&remarks))
}

impl<T: Clone + Ord + Hash + std::fmt::Debug> Die<T> {
    /// A die whose faces are the results of some draws, worked out now and once.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let product = Die::of(|dice| dice.roll(1..=6) * dice.roll(1..=6));
    /// assert_eq!(product.fractions()?.probability(&12).to_string(), "1/9");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(draw: impl Fn(&mut Dice) -> T) -> Die<T> {
        Die::of_odds(fractions(&experiment(draw), Driver::DIE, None))
    }

    /// The same as [`Die::of`], with the limits lifted as [`patiently`](crate::Playable::patiently) lifts a game's.
    pub fn of_patiently(draw: impl Fn(&mut Dice) -> T) -> Die<T> {
        let mut die = Die::of_odds(fractions(&Patiently { game: &experiment(draw) }, Driver::DIE, None));
        die.is_patient = true;
        die
    }

    fn of_odds(odds: Result<Fractions<T>>) -> Die<T> {
        Die::made(|| {
            odds.map(|odds| (odds.iter().map(|(face, _)| face.clone()).collect(), whole_weights(&odds.chances)))
        })
    }
}
