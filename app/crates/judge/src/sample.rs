//! A call that gives decimals, held to a teacher's sample of them.
//!
//! Method: a two-sample test of the Kolmogorov-Smirnov kind, in two halves that share the level. The key's shares lie
//! within a band of the true chances, by the Dvoretzky-Kiefer-Wolfowitz inequality with Massart's constant. At each of
//! its ranked values, the program's share is then held to that band by the test of `odds.rs`, which stays fair however
//! soon the counting stops. Neither half needs the values to differ. Cost: 88 logarithms for each ranked value.
//! Source: P. Massart, "The tight constant in the Dvoretzky-Kiefer-Wolfowitz inequality", Annals of Probability 18 (1990).

use impish::internals::{commas, decimals, drawn, number};
use impish::{Histogram, Sample};

use crate::figure::{Figures, figures_in, sample_of};
use crate::mark::Mark;
use crate::odds::{ALWAYS_THE_SAME, least_caught, log_ratio};
use crate::student::{Poll, Question, Student, Trouble};
use crate::task::{Expected, HeldCall, SampleKey};

const CALLS: u64 = 30_000;
/// What so many calls are sure to catch, beyond the key's own band.
const PROMISED: f64 = 0.04;

impl SampleKey {
    /// How far its shares may be from the true chances, except with a chance of half of the level.
    fn band(&self, level: f64) -> f64 {
        ((4.0 / level).ln() / (2.0 * self.games as f64)).sqrt()
    }

    /// There are two tests at each ranked value, and they share the other half.
    fn bar(&self, level: f64) -> f64 {
        (4.0 * self.ranked.len() as f64 / level).ln()
    }

    /// The plainest sign that the figures have other odds, worded to follow "gave".
    fn misfit(&self, figures: &Figures, level: f64) -> Option<String> {
        let so_far = figures.iter().scan(0, |sum, it| Some(std::mem::replace(sum, *sum + it.1)));
        let runs: u64 = figures.iter().map(|it| it.1).sum();
        let before = Vec::from_iter(so_far.chain([runs]));
        let (band, mut worst) = (self.band(level), (self.bar(level), None));
        for (place, &value) in self.ranked.iter().enumerate() {
            let (share, slack) = ((place as f64 + 0.5) / self.ranked.len() as f64, self.rounding + 1e-8 * value.abs());
            let at_most = before[figures.partition_point(|it| it.0 <= value + slack)];
            let below = before[figures.partition_point(|it| it.0 < value - slack)];
            for (words, hits, range) in
                [("at most", at_most, [share - band, 1.0]), ("under", below, [0.0, share + band])]
            {
                let ratio = log_ratio(hits as f64, runs, range);
                if ratio >= worst.0 {
                    worst = (ratio, Some((words, value, hits, share)));
                }
            }
        }
        let (words, value, hits, share) = worst.1?;
        let (value, expected) = (number(value), decimals(share * runs as f64, 0));
        Some(format!("{words} {value} in {} of {}; expected about {expected}", commas(hits), commas(runs)))
    }
}

fn likely_mistake(call: &HeldCall, figures: &Figures) -> Option<String> {
    let fits = |expected: &Expected| matches!(expected, Expected::Sample(key) if key.misfit(figures, 1e-3).is_none());
    let named = call.mistakes.iter().find(|mistake| fits(&mistake.1)).map(|mistake| mistake.0.clone());
    named.or_else(|| (figures.len() == 1).then(|| ALWAYS_THE_SAME.to_string()))
}

/// Gives the words for a call that fits.
pub(crate) fn hold(
    call: &HeldCall,
    place: usize,
    key: &SampleKey,
    level: f64,
    student: &mut dyn Student,
    mark: &mut Mark,
) -> Option<String> {
    let poll = Poll::of(student, Question::Call { place }, CALLS).map_err(|trouble| trouble.after("gave no answer:"));
    let figures =
        poll.and_then(|poll| figures_in(&poll)).and_then(|figures| match figures.iter().find(|it| !it.0.is_finite()) {
            Some((figure, _)) => Err(Trouble::Fault(format!("gave {figure}, which is not a finite number"))),
            None => Ok(figures),
        });
    let text = &call.text;
    let figures = figures.map_err(|trouble| mark.note(trouble.after(text))).ok()?;
    mark.draw(text, || {
        let both = Histogram::new().series("Yours", &sample_of(&figures));
        drawn(
            &both
                .series("The key", &Sample::from_iter(key.ranked.iter().copied()))
                .title(text)
                .x_label(key.label.as_str()),
        )
    });
    if let Some(sign) = key.misfit(&figures, level) {
        mark.fail(format!("{text} gave {sign}"));
        mark.suspect(likely_mistake(call, &figures));
        return None;
    }
    let (runs, doubt) = (figures.iter().map(|it| it.1).sum(), 2.0 * key.band(level) + 1.0 / key.ranked.len() as f64);
    mark.details.push(format!("{text} fits the key's {} values over {} calls.", commas(key.games), commas(runs)));
    mark.weigh(text, [runs, CALLS], least_caught(0.5, runs, key.bar(level)) + doubt, PROMISED + doubt);
    Some(format!("{text} fits {}", key.name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use impish::prelude::*;

    /// Each key is a new sample, so this counts its luck too.
    fn failures(tries: u64, level: f64, ours: fn(&mut Dice) -> f64, theirs: fn(&mut Dice) -> f64) -> usize {
        let sorted = |draw: fn(&mut Dice) -> f64, games: u64, seed| {
            let mut values =
                experiment(draw).sample(Trials::new(games).seed(seed).threads(1)).unwrap().values().to_vec();
            values.sort_by(f64::total_cmp);
            values
        };
        let fails = |&attempt: &u64| {
            let ranked = sorted(ours, 400, 2 * attempt).into_iter().skip(9).step_by(20).collect();
            let key = SampleKey { name: String::new(), label: String::new(), games: 400, ranked, rounding: 0.0 };
            key.misfit(&sorted(theirs, 2_000, 2 * attempt + 1).into_iter().map(|it| (it, 1)).collect(), level).is_some()
        };
        (0..tries).filter(fails).count()
    }

    #[test]
    fn a_right_program_fails_no_more_often_than_the_level_and_a_wrong_one_fails() {
        let smooth: fn(&mut Dice) -> f64 = |dice| dice.normal(0, 1);
        let with_ties: fn(&mut Dice) -> f64 = |dice| dice.normal(0, 1).clamp(0.0, 1.0);
        assert!(failures(300, 0.05, smooth, smooth) <= 15);
        assert!(failures(300, 0.05, with_ties, with_ties) <= 15);
        assert_eq!(failures(20, 0.05, smooth, |dice| dice.normal(0.6, 1)), 20);
        assert_eq!(failures(20, 0.05, with_ties, smooth), 20);
    }
}
