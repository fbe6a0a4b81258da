//! Holds counts to exact odds, by a test that stays fair however soon the counting stops.
//!
//! Method: each event ("this value", and "at most this value") has a likelihood ratio against its exact chance,
//! averaged over odds that are tilted up and down. For a right program that average is a martingale, so it ever reaches
//! 1/α with a chance of at most α (Ville's inequality). The events share α equally. Where a chance was rounded,
//! the upward tilts start from the most that it can be, and the downward ones from the least.
//! Cost: 44 logarithms for each value. Source: H. Robbins, "Statistical methods related to the law of the iterated
//! logarithm", Annals of Mathematical Statistics 41 (1970).

use std::collections::BTreeMap;
use std::fmt;

use impish::internals::{SURELY, capitalised, commas, counted, decimals, labelled};
use impish::{Distribution, Label};

pub(crate) const ALWAYS_THE_SAME: &str =
    "it always gives the same answer: is there no luck in it, or is the generator seeded inside it?";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    Whole(i64),
    Text(String),
}

impl Value {
    pub fn read(text: &str) -> Value {
        text.parse().map_or_else(|_| Value::Text(text.trim().to_lowercase()), Value::Whole)
    }

    pub fn whole(&self) -> Option<i64> {
        if let Value::Whole(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Whole(number) => number.fmt(f),
            Value::Text(text) => text.fmt(f),
        }
    }
}

pub(crate) type Counts = BTreeMap<Value, u64>;

pub(crate) fn count(values: impl IntoIterator<Item = Value>) -> Counts {
    let mut counts = Counts::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

#[derive(Clone)]
pub(crate) struct Odds {
    pub chances: BTreeMap<Value, f64>,
    /// The chance of a value that is not listed.
    pub unlisted: f64,
    /// How far each chance may be from the true one.
    pub rounding: f64,
    pub label: Label,
}

struct Event<'a> {
    prefix: &'static str,
    value: Option<&'a Value>,
    chance: f64,
    /// The least and the most that the true chance can be.
    range: [f64; 2],
    hits: u64,
}

impl Odds {
    pub fn new(label: Label, pairs: impl IntoIterator<Item = (Value, f64)>) -> Odds {
        let mut chances = BTreeMap::new();
        for (value, chance) in pairs.into_iter().filter(|pair| pair.1 > 0.0) {
            *chances.entry(value).or_default() += chance;
        }
        Odds { chances, unlisted: 0.0, rounding: 0.0, label }
    }

    pub fn of<T: fmt::Debug>(label: Label, odds: &Distribution<T>) -> Odds {
        let pairs = odds.iter().map(|(value, chance)| (Value::read(&format!("{value:?}")), chance));
        Odds { unlisted: odds.leftover(), ..Odds::new(label, pairs) }
    }

    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Whole(number) => labelled(*number, &self.label),
            Value::Text(text) => capitalised(text),
        }
    }

    /// The plainest sign that the counts have other odds, worded to follow "gave". `level` is the chance of a false one.
    pub fn misfit(&self, counts: &Counts, level: f64) -> Option<String> {
        let total: u64 = counts.values().sum();
        let strays = || counts.iter().filter(|(value, _)| !self.chances.contains_key(value));
        if let Some((value, &hits)) = strays().max_by_key(|stray| stray.1).filter(|_| self.unlisted == 0.0) {
            let wants_number = value.whole().is_none() && self.chances.keys().all(|value| value.whole().is_some());
            let fault = if wants_number { "is not a whole number" } else { "can't happen" };
            let (value, times, total) = (self.show(value), counted(hits, "time"), commas(total));
            return Some(format!("{value}, which {fault}, {times} in {total}; {}", self.possible()));
        }
        let events = self.events(counts);
        let bar = (events.len() as f64 / level).ln();
        let weighed = events.iter().map(|event| (log_ratio(event.hits as f64, total, event.range), event));
        let (_, worst) = weighed.filter(|it| it.0 >= bar).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(format!(
            "{}{} in {} of {}; expected about {}",
            worst.prefix,
            worst.value.map_or(String::new(), |value| self.show(value)),
            commas(worst.hits),
            commas(total),
            decimals(worst.chance * total as f64, 0)
        ))
    }

    fn events<'a>(&'a self, counts: &Counts) -> Vec<Event<'a>> {
        let hits = counts.iter().filter(|(value, _)| !self.chances.contains_key(value)).map(|stray| stray.1).sum();
        let (chance, listed) = (self.unlisted, self.chances.len());
        let around = |chance: f64, values: usize| [-1.0, 1.0].map(|way| chance + way * self.rounding * values as f64);
        let mut events = vec![Event {
            prefix: "a value that the key doesn't list",
            value: None,
            chance,
            range: around(chance, 1),
            hits,
        }];
        let (total, mut chance_so_far, mut hits_so_far) = (self.chances.values().sum::<f64>() + self.unlisted, 0.0, 0);
        for (place, (value, &chance)) in self.chances.iter().enumerate() {
            let hits = counts.get(value).copied().unwrap_or(0);
            (chance_so_far, hits_so_far) = (chance_so_far + chance, hits_so_far + hits);
            events.push(Event { prefix: "", value: Some(value), chance, range: around(chance, 1), hits });
            if value.whole().is_some() && place > 0 && place + 2 < listed {
                // Roundings add up, so a sum is taken from the nearer end of the list.
                let range = match place < listed / 2 || self.rounding == 0.0 {
                    true => around(chance_so_far, place + 1),
                    false => around(chance_so_far + 1.0 - total, listed - place),
                };
                events.push(Event {
                    prefix: "at most ",
                    value: Some(value),
                    chance: chance_so_far,
                    range,
                    hits: hits_so_far,
                });
            }
        }
        events
    }

    /// How far off a chance must be for so many runs to catch it 99 times in 100. The evenest is the hardest to catch.
    pub fn margin(&self, runs: u64, level: f64) -> f64 {
        let events = self.events(&Counts::new());
        let bar = (events.len() as f64 / level).ln();
        let evenest =
            events.iter().map(|event| event.chance).min_by(|a, b| (a - 0.5).abs().total_cmp(&(b - 0.5).abs()));
        least_caught(evenest.unwrap_or(0.5), runs, bar)
    }

    /// The same test against whole rival distributions, which sees a mistake that moves many chances a little.
    pub fn outdone<'a>(
        &self,
        counts: &Counts,
        mut rivals: impl ExactSizeIterator<Item = &'a Odds>,
        level: f64,
    ) -> Option<String> {
        let bar = self.log_likelihood(counts) + (rivals.len() as f64 / level).ln();
        let sign = || "results that are each possible, but that together fit other rules far better".to_string();
        rivals.any(|rival| rival.log_likelihood(counts) >= bar).then(sign)
    }

    fn possible(&self) -> String {
        let names: Vec<String> = self.chances.keys().map(|value| self.show(value)).collect();
        match &names[..] {
            [first, _, _, _, .., last] => format!("the {} possible values run from {first} to {last}", names.len()),
            _ => format!("expected {}", names.join(" or ")),
        }
    }

    fn log_likelihood(&self, counts: &Counts) -> f64 {
        counts.iter().map(|(value, &hits)| hits as f64 * self.chances.get(value).unwrap_or(&self.unlisted).ln()).sum()
    }
}

/// The logarithm of the likelihood ratio, averaged over tilts of ±0.01, ±0.02, … ±10.24 in the log-odds.
pub(crate) fn log_ratio(hits: f64, total: u64, range: [f64; 2]) -> f64 {
    let chance = |tilt: f64| range[usize::from(tilt > 0.0)].clamp(0.0, 1.0);
    let tilts = (0..11).map(|doublings| 0.01 * 2.0_f64.powi(doublings)).flat_map(|tilt| [tilt, -tilt]);
    let logs: Vec<f64> =
        tilts.map(|tilt| tilt * hits - total as f64 * (chance(tilt) * tilt.exp_m1()).ln_1p()).collect();
    let largest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    largest + (logs.iter().map(|log| (log - largest).exp()).sum::<f64>() / logs.len() as f64).ln()
}

/// How far off a chance must be for its ratio to reach `bar`, 99 times in 100.
pub(crate) fn least_caught(chance: f64, runs: u64, bar: f64) -> f64 {
    let total = runs as f64;
    let towards = |way: f64| {
        let (mut missed, mut caught) = (0.0, if way > 0.0 { 1.0 - chance } else { chance });
        for _ in 0..20 {
            let off = f64::midpoint(missed, caught);
            let wrong = chance + way * off;
            let hits = total * wrong - way * SURELY * (total * wrong * (1.0 - wrong)).sqrt();
            let is_caught = way * (hits - total * chance) > 0.0 && log_ratio(hits, runs, [chance; 2]) >= bar;
            *if is_caught { &mut caught } else { &mut missed } = off;
        }
        caught
    };
    towards(1.0).max(towards(-1.0))
}

/// Of the mistakes whose odds fit the counts, the one that makes them likeliest. The first wins a tie.
pub(crate) fn fitting_mistake(counts: &Counts, mistakes: impl IntoIterator<Item = (String, Odds)>) -> Option<String> {
    let mut best: Option<(String, f64)> = None;
    for (name, odds) in mistakes {
        let likelihood = odds.log_likelihood(counts);
        if best.as_ref().is_none_or(|best| likelihood > best.1 + 1e-3) && odds.misfit(counts, 1e-3).is_none() {
            best = Some((name, likelihood));
        }
    }
    best.map(|best| best.0)
}

/// The same, unless every answer was alike.
pub(crate) fn likely_mistake(counts: &Counts, mistakes: impl IntoIterator<Item = (String, Odds)>) -> Option<String> {
    if counts.len() == 1 { Some(ALWAYS_THE_SAME.to_string()) } else { fitting_mistake(counts, mistakes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heads(hits: u64, total: u64) -> Counts {
        Counts::from([(Value::Whole(0), total - hits), (Value::Whole(1), hits)])
    }

    /// The exact chance that the test objects at any time in 400 tosses, by following every path.
    #[test]
    fn a_right_coin_is_failed_no_more_often_than_the_level_however_long_it_is_watched() {
        for chance in [0.5, 0.2, 0.01] {
            let odds = Odds::new(Label::new(""), [(Value::Whole(0), 1.0 - chance), (Value::Whole(1), chance)]);
            let mut unfailed = vec![1.0];
            for total in 1..=400 {
                let before = |hits: u64| unfailed.get(hits as usize).copied().unwrap_or(0.0);
                let reach =
                    |hits: u64| before(hits) * (1.0 - chance) + hits.checked_sub(1).map_or(0.0, before) * chance;
                let is_kept = |hits: u64| odds.misfit(&heads(hits, total), 0.05).is_none();
                unfailed = (0..=total).map(|hits| if is_kept(hits) { reach(hits) } else { 0.0 }).collect();
            }
            let failed = 1.0 - unfailed.iter().sum::<f64>();
            assert!(failed > 1e-4 && failed <= 0.05, "{chance}: {failed}");
        }
    }

    /// The exact chance that a coin which is off by the margin is caught, from the binomial distribution.
    #[test]
    fn a_chance_that_is_off_by_the_margin_is_caught_99_times_in_100() {
        let odds = Odds::new(Label::new(""), [(Value::Whole(0), 0.5), (Value::Whole(1), 0.5)]);
        let caught = |off: f64| {
            let (heads_up, mut log_chance) = (0.5 + off, 2_000.0 * (0.5 - off).ln());
            let each = (0..2_000).map(|hits| {
                let chance = log_chance.exp();
                log_chance += ((2_000 - hits) as f64 / (hits + 1) as f64 * heads_up / (1.0 - heads_up)).ln();
                chance * f64::from(odds.misfit(&heads(hits, 2_000), 1e-4).is_some())
            });
            each.sum::<f64>()
        };
        let margin = odds.margin(2_000, 1e-4);
        assert!((0.985..0.995).contains(&caught(margin)) && caught(0.8 * margin) < 0.9, "{margin}");
    }

    #[test]
    fn a_rounded_chance_allows_all_that_rounds_to_it_and_no_more() {
        let odds =
            Odds { rounding: 0.005, ..Odds::new(Label::new(""), [(Value::Whole(0), 0.83), (Value::Whole(1), 0.17)]) };
        let fits = |hits| odds.misfit(&heads(hits, 100_000_000), 1e-4).is_none();
        assert_eq!([16_400_000, 16_500_000, 17_500_000, 17_600_000].map(fits), [false, true, true, false]);
    }

    /// The chance is off by 0.03 among 1,000 values, and luck has taken back three standard deviations.
    #[test]
    fn a_chance_that_is_off_by_three_in_a_hundred_is_caught() {
        let odds = Odds::new(Label::new(""), (0..1_000).map(|value| (Value::Whole(value), 0.001)));
        let low = 15_900 - 260;
        let share = |value: u64| if value < 500 { (low + value) / 500 } else { (30_000 - low + value - 500) / 500 };
        let counts: Counts = (0..1_000).map(|value| (Value::Whole(value as i64), share(value))).collect();
        assert_eq!(counts.values().sum::<u64>(), 30_000);
        assert!(odds.misfit(&counts, 4.5e-5).is_some_and(|sign| sign.starts_with("at most ")));
    }
}
