//! The chain again, in whole numbers. It has an eliminator of its own: a generic one would slow the floats, and every cell.

mod elimination;
mod flow;
mod scales;

use std::hash::Hash;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use crate::dice::{Dice, Die};
use crate::engine::explore::Budget;
use crate::error::{Error, Result};
use crate::rules::{Game, Limits, Space, checked_limits, experiment, states_of};
use crate::stats::{Fraction, Fractions};
use flow::Flow;

#[inline(never)]
pub(crate) fn fractions<G: Game<State: Clone + Eq + Hash, Outcome: Ord>>(game: &G) -> Result<Fractions<G::Outcome>> {
    let (limits, mut states) = (checked_limits(game)?, states_of(game));
    let Flow { endings, never_ends, turns, score } = solve(&mut states, &limits)?;
    let stuck = || Error::new("the game can get stuck, so it has no mean length or score");
    let means = never_ends.is_zero().then_some([Fraction(turns), Fraction(score)]).ok_or_else(stuck);
    Ok(Fractions::merged(states.into_outcomes(), endings, never_ends, means, game.outcome_label()))
}

fn solve(space: &mut dyn Space, limits: &Limits) -> Result<Flow> {
    Budget::run(limits, limits.steps, |budget| {
        budget.name = "fractions";
        flow::through(space, budget)
    })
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
        Die::made(|| {
            let odds = fractions(&experiment(draw))?;
            Ok((odds.iter().map(|(face, _)| face.clone()).collect(), whole_weights(&odds.chances)))
        })
    }
}

fn whole_weights(chances: &[Fraction]) -> Vec<UBig> {
    let total = chances
        .iter()
        .map(|chance| chance.0.denominator())
        .fold(UBig::ONE, |total, next| next / (&total).gcd(next) * total);
    chances.iter().map(|chance| (&total / chance.0.denominator() * chance.0.numerator()).into_parts().1).collect()
}
