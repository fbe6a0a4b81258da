//! What `given` and `map` do about the values past a list's cut.

use std::cmp::Ordering;

use super::missing::{LEAST_FLOAT, Missing, Rest, Tail};
use super::sum::Sum;
use super::weighted::NEGLIGIBLE;
use crate::error::{Error, Result, require};
use crate::text;

/// The part of a distribution that meets a condition, before it is scaled up.
#[derive(Default)]
pub(super) struct Part {
    pub chances: Vec<f64>,
    /// The probability that is known to meet the condition, listed or not.
    pub share: f64,
    /// What meets it, but is not listed.
    pub missing: Missing,
    /// What may or may not meet it.
    pub doubt: f64,
}

impl Part {
    /// Follows an endless distribution until what is left can't matter to the event. Also gives the values that meet it,
    /// and the last value that it came to.
    pub fn of_endless(tail: &Tail, event: &dyn Fn(i128) -> bool, underflow: f64) -> (Vec<i128>, i128, Part) {
        let (mut values, mut chances) = (Vec::new(), Vec::new());
        let (mut share, mut size, mut unlisted, mut last) = (Sum::default(), 0.0, Sum::default(), 0);
        let rest = tail.endless.follow(&mut |value, chance| {
            last = value;
            if event(value) {
                share.add(chance);
                size += value as f64 * chance;
                if values.len() as u64 > tail.most_values {
                    unlisted.add(chance);
                } else {
                    values.push(value);
                    chances.push(chance);
                }
            }
            Rest { chance: 1e-13 * share.value(), size: 1e-13 * size.max(share.value()) }
        });
        let is_open = rest.chance > 0.0 && is_met_after(last, event);
        let missing = Missing {
            above: unlisted.value() + if is_open { rest.chance } else { 0.0 },
            sways_mean: is_open && rest.size > NEGLIGIBLE * size,
            underflow,
            ..Missing::default()
        };
        (values, last, Part { chances, share: share.value(), missing, doubt: rest.chance })
    }

    /// The probabilities among the games that meet the condition, if they can be vouched for.
    pub fn scaled(self) -> Result<(Vec<f64>, Missing)> {
        let Part { chances, share, missing, doubt } = self;
        require!(!chances.is_empty() || doubt > 0.0, "the condition in given(…) has a probability of 0");
        if doubt > NEGLIGIBLE * share && doubt > missing.underflow {
            return Err(Error::at_a_limit(format!(
                "given(…) can't be worked out: the condition has a probability of {} among the values that could be \
                 listed, but {} more was cut off, and may or may not meet it{}",
                text::number(share),
                text::probability(doubt),
                if missing.needs_patience { ". To list more of the games, use game.patiently().exact()" } else { "" }
            )));
        }
        require!(
            missing.underflow < NEGLIGIBLE * share,
            "given(…) can't be worked out: the condition's probability is {}too small for a computer's decimal numbers \
             to hold, which is called underflow",
            if chances.is_empty() { "0, or " } else { "" }
        );
        let scaled = |mass: f64| if mass > 0.0 { (mass / share).max(LEAST_FLOAT) } else { 0.0 };
        let [below, above, anywhere, underflow] =
            [missing.below, missing.above, missing.anywhere, missing.underflow].map(scaled);
        let missing = Missing { never_ends: 0.0, below, above, anywhere, underflow, ..missing };
        Ok((chances.into_iter().map(|chance| chance / share).collect(), missing))
    }
}

/// Whether a condition holds again past a cut. If it doesn't for as far again and more, it is taken to be over.
fn is_met_after(last: i128, event: &dyn Fn(i128) -> bool) -> bool {
    (last + 1..=2 * last + 1_000).any(event)
}

/// Where the values past a cut fall once they are mapped. `side` says whether one is below or above the whole list.
pub(super) fn placed(tail: &Tail, missing: Missing, side: &dyn Fn(i128) -> Ordering) -> Missing {
    let (mut below, mut among, mut above) = (Sum::default(), Sum::default(), Sum::default());
    let rest = tail.endless.follow(&mut |value, chance| {
        if value > tail.listed_to {
            match side(value) {
                Ordering::Less => below.add(chance),
                Ordering::Equal => among.add(chance),
                Ordering::Greater => above.add(chance),
            }
        }
        Rest { chance: 1e-12, size: f64::INFINITY }
    });
    Missing { below: below.value(), above: above.value(), anywhere: among.value() + rest.chance, ..missing }
}
