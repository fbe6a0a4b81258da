//! Means and probabilities of a list that may have been cut.
//!
//! The user's closure is tried on a sample of the values that were cut off. If they could change the answer, the game
//! is followed past the cut where that is possible. Otherwise a mean is refused, and a probability is NaN.

use super::missing::{Missing, Rest, Tail};
use super::sum::Sum;
use super::weighted::{NEGLIGIBLE, ValueOf, Weighted, spoiled};
use crate::error::{Result, require};
use crate::quiet::try_quietly;
use crate::text;
use crate::warning::warn;

/// What was cut off may move a mean by this share of its terms.
const TOLERANCE: f64 = 100.0 * NEGLIGIBLE;
/// A game is followed until what is left could add only this share.
const PRECISION: f64 = 1e-13;
/// Where the event happens past the cut, a probability must be sure to the digits that a table shows.
const SHOWN: f64 = 1e-4;
/// Where much was cut off, an event is tried on every value that could matter, if there are no more than this.
const MOST_TRIED: f64 = 1e9;
/// A little above where the solver's probabilities underflow.
const LEAST_FOLLOWED: f64 = 1e-280;

/// How large a figure gets past the cut.
#[derive(Default)]
pub(super) struct Stake {
    largest: f64,
    /// The greatest product of the figure and the chance of getting so far.
    weighed: f64,
}

impl Stake {
    fn add(&mut self, figure: f64, reach: f64) {
        let size = if figure.is_nan() { f64::INFINITY } else { figure.abs() };
        if reach > 0.0 {
            (self.largest, self.weighed) = (self.largest.max(size), self.weighed.max(size * reach));
        }
    }
}

impl<T> Weighted<T> {
    /// A closure may panic on values that no one expected it to meet. The sample then stops there.
    fn stake(&self, figure: &dyn Fn(&T) -> f64, is_thorough: bool) -> Stake {
        let mut stake = Stake::default();
        if let Some((tail, value_of)) = self.tail.as_ref().zip(self.value_of).filter(|_| is_thorough) {
            let values = || tail.outskirts.values(true);
            try_quietly(&mut || values().for_each(|(number, reach)| stake.add(figure(&value_of(number)), reach)));
        } else if !self.beyond.is_empty() {
            try_quietly(&mut || self.beyond.iter().for_each(|(value, reach)| stake.add(figure(value), *reach)));
        }
        stake
    }

    /// Whether a value that was cut off may meet a condition.
    pub(super) fn is_met_past_the_cut(&self, event: &dyn Fn(&T) -> bool, is_thorough: bool) -> bool {
        self.stake(&|value| event(value).into(), is_thorough).largest > 0.0
            || (self.missing.cut() > NEGLIGIBLE && !self.is_never_met_past_the_cut(event))
    }

    /// A sample could step over a narrow event, and with it over much probability.
    fn is_never_met_past_the_cut(&self, event: &dyn Fn(&T) -> bool) -> bool {
        let Some((tail, value_of)) = self.tail.as_ref().zip(self.value_of) else { return false };
        let Some(mut numbers) = tail.outskirts.all_likelier_than(NEGLIGIBLE, MOST_TRIED) else { return false };
        let mut is_never_met = false;
        try_quietly(&mut || is_never_met = !numbers.any(|number| event(&value_of(number))));
        is_never_met
    }

    /// The sample of what was cut off, converted, or with those values left out for which `convert` gives `None`.
    pub(super) fn beyond_as<U>(&self, convert: &dyn Fn(&T) -> Option<U>) -> Vec<(U, f64)> {
        let mut beyond = Vec::new();
        if !self.beyond.is_empty() {
            try_quietly(&mut || {
                self.beyond
                    .iter()
                    .for_each(|(value, reach)| beyond.extend(convert(value).map(|value| (value, *reach))));
            });
        }
        beyond
    }

    /// The tail, and the way to make values of its numbers, if the game can be followed past the cut.
    pub(super) fn followable(&self) -> Option<(&Tail, ValueOf<T>)> {
        self.tail.as_ref().filter(|tail| tail.can_follow).zip(self.value_of)
    }

    /// The mean of a figure, which must be finite for each listed value.
    pub(super) fn average(&self, wanted: &str, figure: &dyn Fn(&T) -> f64) -> Result<f64> {
        let followable = self.followable().filter(|_| self.missing.never_ends == 0.0);
        if followable.is_none() {
            self.require_whole(wanted, NEGLIGIBLE)?;
        }
        let terms: Vec<f64> = self.values.iter().map(figure).collect();
        let stake = self.stake(figure, terms.iter().all(|&term| term == 0.0));
        listed_average(&terms, &self.weights, self.total, &self.missing, &stake)?
            .or_else(|| followable.and_then(|(tail, value_of)| followed(tail, &|it| figure(&value_of(it)), &stake)))
            .ok_or_else(|| spoiled(wanted, &self.missing))
    }

    /// A game that never ends lasts longer than any number of turns, so it meets an event that all long games meet.
    pub(super) fn endless_share(&self, event: &dyn Fn(&T) -> bool) -> f64 {
        let mut is_met = false;
        if let Some((_, value_of)) = self.followable().filter(|_| self.missing.never_ends > 0.0) {
            try_quietly(&mut || is_met = (1 << 50..).take(1_000).all(|turns| event(&value_of(turns))));
        }
        if is_met { self.missing.never_ends } else { 0.0 }
    }

    /// An event's probability, given what it has in the list, and how much of what was cut off may meet it.
    pub(super) fn completed(&self, listed: f64, doubt: f64, event: &dyn Fn(&T) -> bool) -> f64 {
        self.warn_if_unsound();
        if doubt <= NEGLIGIBLE * listed || doubt == 0.0 {
            return listed;
        }
        let is_met = self.is_met_past_the_cut(event, listed == 0.0);
        if !is_met && self.missing.anywhere <= NEGLIGIBLE && !self.beyond.is_empty() {
            return listed;
        }
        let whole = self.followable().and_then(|(tail, value_of)| {
            followed(tail, &|number| event(&value_of(number)).into(), &Stake { largest: 1.0, weighed: 0.0 })
        });
        match whole {
            Some(whole) => whole.min(1.0),
            None if doubt <= NEGLIGIBLE && (!is_met || doubt <= SHOWN * listed) => listed,
            None => self.unknown(doubt),
        }
    }

    /// The probability of a value past the cut, or with `and_below` of all up to it. `None` if it can't be reached.
    pub(super) fn followed_to(&self, value: &T, and_below: bool) -> Option<f64>
    where
        T: Ord,
    {
        let is_past_the_cut = self.missing.above > NEGLIGIBLE && self.values.last().is_none_or(|last| value > last);
        let (tail, value_of) = self.followable().filter(|_| is_past_the_cut)?;
        let (mut sum, mut is_reached) = (Sum::default(), false);
        tail.endless.follow(&mut |number, chance| {
            let order = value_of(number).cmp(value);
            sum.add(if order.is_eq() || (and_below && order.is_lt()) { chance } else { 0.0 });
            is_reached = order.is_ge();
            let enough = if is_reached { f64::INFINITY } else { LEAST_FOLLOWED };
            Rest { chance: enough, size: f64::INFINITY }
        });
        is_reached.then(|| sum.value().min(1.0))
    }

    #[cold]
    fn unknown(&self, doubt: f64) -> f64 {
        let remedy = match self.followable() {
            Some(_) => "For the chance of at most so many turns, use cumulative(&turns). For more, take that from 1. ",
            None if self.missing.needs_patience => "To list more of the games, use game.patiently().exact(). ",
            None => "",
        };
        warn(format!(
            "this probability is NaN, because it depends on games that were cut off, which have a probability of {}. \
             {remedy}bounds_of(…) gives the least and the most that it can be",
            text::probability(doubt)
        ));
        f64::NAN
    }
}

/// `None` if the values that were cut off could move it.
fn listed_average(terms: &[f64], weights: &[f64], total: f64, missing: &Missing, stake: &Stake) -> Result<Option<f64>> {
    if let Some(odd) = terms.iter().find(|term| !term.is_finite()) {
        require!(false, "a mean can't be given: the closure gave {odd} for one of the values");
    }
    let parts = || terms.iter().zip(weights).map(|(term, weight)| term * weight);
    let (sum, size) = (Sum::of(parts()), parts().map(f64::abs).sum::<f64>());
    let at_stake = missing.cut() * terms.iter().fold(0.0, |largest, term| term.abs().max(largest));
    if missing.sways_mean || missing.cut() > NEGLIGIBLE || at_stake.max(stake.weighed) > TOLERANCE * size {
        return Ok(None);
    }
    // What is left when gains and losses cancel in a fair bet is only the rounding of their probabilities.
    Ok(Some(if total == 1.0 && sum.abs() < 4.0 * f64::EPSILON * size { 0.0 } else { sum / total }))
}

/// The mean over the whole game. `None` if it can't be followed far enough.
fn followed(tail: &Tail, figure: &dyn Fn(i128) -> f64, stake: &Stake) -> Option<f64> {
    let (mut sum, mut size, mut largest_met, mut rest) = (Sum::default(), 0.0, 0.0_f64, Rest::default());
    try_quietly(&mut || {
        rest = tail.endless.follow(&mut |value, chance| {
            let figure = figure(value);
            sum.add(figure * chance);
            (size, largest_met) = (size + figure.abs() * chance, largest_met.max(figure.abs()));
            let enough = PRECISION * size / stake.largest.max(largest_met);
            Rest { chance: enough.clamp(LEAST_FOLLOWED, PRECISION).max(LEAST_FOLLOWED), size: f64::INFINITY }
        });
    })?;
    let is_exhausted = rest.chance <= LEAST_FOLLOWED;
    let largest = if is_exhausted { largest_met } else { stake.largest.max(largest_met) };
    let is_settled =
        (is_exhausted || (rest.chance <= NEGLIGIBLE && size > 0.0)) && rest.chance * largest <= TOLERANCE * size;
    (is_settled && size.is_finite()).then(|| sum.value())
}
