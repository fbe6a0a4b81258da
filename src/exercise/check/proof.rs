//! Finds the reading that all the answers follow, or else the simplest calls which show that there is none.

use super::evidence::Sample;
use super::mistakes::chance_of_escape;
use crate::exercise::reading::{READINGS, Reading};
use crate::text::{commas, counted, decimals};

pub(super) struct Spelling {
    pub function: &'static str,
    /// For a capture, and for an escape.
    answers: [&'static str; 2],
}

pub(super) const RUST: Spelling = Spelling { function: "chase_simple", answers: ["false", "true"] };
pub(super) const PYTHON: Spelling = Spelling { function: "chaseSimple", answers: ["False", "True"] };

pub(super) enum Judgement {
    Follows(Reading),
    Wrong(Proof),
}

/// The `culprit` is wrong under every reading that the `premises` leave.
pub(super) struct Proof {
    premises: Vec<Witness>,
    culprit: Sample,
    /// The readings under which to say what was expected.
    readings: Vec<Reading>,
}

/// A sample, and the readings that it fits.
type Witness = (Sample, Vec<Reading>);

fn left_by(witnesses: &[Witness]) -> Vec<Reading> {
    READINGS.into_iter().filter(|reading| witnesses.iter().all(|(_, fits)| fits.contains(reading))).collect()
}

impl Judgement {
    pub fn of(samples: &[Sample]) -> Judgement {
        let witness = |sample: &Sample| {
            let fits = READINGS.into_iter().filter(|&reading| sample.fits(chance_of_escape(sample.call, reading)));
            (*sample, fits.collect())
        };
        let all: Vec<Witness> = samples.iter().map(witness).collect();
        let Some(last) = (0..all.len()).find(|&last| left_by(&all[..=last]).is_empty()) else {
            return Judgement::Follows(left_by(&all)[0]);
        };
        // One call that is wrong under every reading is plainer than several, unless it brings in luck.
        let is_plainer =
            |(sample, fits): &&Witness| fits.is_empty() && sample.call.has_luck() == all[last].0.call.has_luck();
        if let Some(&(culprit, _)) = all.iter().find(is_plainer) {
            return Judgement::Wrong(Proof { premises: Vec::new(), culprit, readings: left_by(&all[..last]) });
        }
        let mut needed = all[..=last].to_vec();
        for place in (0..last).rev() {
            let witness = needed.remove(place);
            if !left_by(&needed).is_empty() {
                needed.insert(place, witness);
            }
        }
        needed.pop();
        Judgement::Wrong(Proof { readings: left_by(&needed), premises: needed, culprit: all[last].0 })
    }
}

impl Proof {
    pub fn lines(&self, spelling: &Spelling) -> Vec<String> {
        let gave = |Sample { call, escapes, .. }: &Sample| {
            let answer = match *escapes {
                all_alike if all_alike % call.games() == 0 && !call.has_luck() => {
                    spelling.answers[usize::from(all_alike > 0)].to_string()
                }
                _ => format!("{} {} in {}", spelling.answers[1], counted(*escapes, "time"), commas(call.games())),
            };
            format!("{}{call} gave {answer}", spelling.function)
        };
        let premise = |(sample, fits): &Witness| match READINGS.into_iter().find(|reading| !fits.contains(reading)) {
            Some(other) if fits.len() == 3 => format!("{}, which is right unless {}.", gave(sample), other.name()),
            _ => format!("{}, which is right only if {}.", gave(sample), Reading::describe(fits)),
        };
        let mut lines: Vec<String> = self.premises.iter().map(premise).collect();

        let call = self.culprit.call;
        let chances = self.readings.iter().map(|&reading| chance_of_escape(call, reading));
        let (low, high) = chances.fold((1.0_f64, 0.0_f64), |(low, high), chance| (low.min(chance), high.max(chance)));
        let [least, most] = [low, high].map(|chance| decimals(chance * call.games() as f64, 0));
        let expected = match (call.has_luck(), least == most) {
            (false, true) => spelling.answers[usize::from(low > 0.5)].to_string(),
            (false, false) => "the same answer each time".to_string(),
            (true, true) => format!("about {least}"),
            (true, false) => format!("about {least} to {most}, depending on how the rules are read"),
        };
        let (but, so) = if lines.is_empty() { ("", "") } else { ("But ", "by the same reading, ") };
        lines.push(format!("{but}{}; {so}expected {expected}.", gave(&self.culprit)));
        lines
    }
}
