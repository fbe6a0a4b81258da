//! A call that gives one figure, such as an estimate of π. It is right if most of its runs land near enough.
//!
//! Method: the runs that land are held to an even chance, by the likelihood ratio of `odds.rs`. A program that lands at
//! least half of the time is ever found to land less often with a chance of at most the level, however long it is
//! watched. Cost: a dozen or so runs where all land or none do, and more as the share nears a half.

use impish::internals::{commas, counted, drawn, number, with_stretch};
use impish::{Error, Histogram, Sample};

use crate::mark::Mark;
use crate::odds::log_ratio;
use crate::student::{Poll, Question, Reply, Student, Trouble};
use crate::task::{Expected, HeldCall};

/// A quick function gets this many runs, for the chart's sake, in at most so many seconds.
const FIRST: (u64, f64) = (100, 1.0);
/// One that is still in doubt goes on to this many.
const MOST: (u64, f64) = (20_000, 60.0);
/// However slow it is, it gets enough to fail by missing every time.
const FEWEST_RUNS: u64 = 30;
/// The chance that a wrong program is passed before its runs are up.
const EARLY_PASS: f64 = 1e-3;
/// As a share of the mistake's own figure.
const WIDEST_MISTAKE: f64 = 0.1;

#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub near: f64,
    pub within: f64,
}

impl Target {
    /// An answer comes with twelve digits.
    fn takes(self, figure: f64) -> bool {
        (figure - self.near).abs() <= self.within + 1e-11 * self.near.abs().max(self.within)
    }

    fn hits(self, figures: &Figures) -> u64 {
        figures.iter().filter(|it| self.takes(it.0)).map(|it| it.1).sum()
    }
}

/// Each figure, from the least, and how often it came.
pub(crate) type Figures = Vec<(f64, u64)>;

/// The finite ones, for a chart.
pub(crate) fn sample_of(figures: &Figures) -> Sample<f64> {
    figures
        .iter()
        .filter(|it| it.0.is_finite())
        .flat_map(|&(it, count)| std::iter::repeat_n(it, count as usize))
        .collect()
}

pub(crate) fn figures_in(poll: &Poll) -> Reply<Figures> {
    let read = |(answer, &count): (&String, &u64)| match answer.parse() {
        Ok(figure) => Ok((figure, count)),
        Err(_) => Err(Trouble::Fault(format!("gave {answer}, which is not one number"))),
    };
    let mut figures = poll.counts.iter().map(read).collect::<Reply<Figures>>()?;
    figures.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(figures)
}

/// Whether so many runs prove that their kind is the more common. `level` is the chance of a false proof.
fn are_most(some: u64, runs: u64, level: f64) -> bool {
    2 * some > runs && log_ratio(some as f64, runs, [0.5; 2]) >= -level.ln()
}

fn run(question: Question, target: Target, level: f64, student: &mut dyn Student) -> Reply<Figures> {
    let (mut poll, (mut runs, mut seconds)) = (Poll::new(question), FIRST);
    loop {
        poll.go_on(student, runs, seconds).map_err(|trouble| trouble.after("gave no answer:"))?;
        let (figures, made) = (figures_in(&poll)?, poll.runs());
        let hits = target.hits(&figures);
        let is_spent = made >= MOST.0 || (made >= FEWEST_RUNS && poll.seconds >= MOST.1);
        if is_spent || are_most(hits, made, EARLY_PASS) || are_most(made - hits, made, level) {
            return Ok(figures);
        }
        (runs, seconds) = ((2 * made).min(MOST.0), poll.seconds + 0.5);
    }
}

fn likely_mistake(call: &HeldCall, Target { near, within }: Target, figures: &Figures, runs: u64) -> Option<String> {
    let mut mistakes = Vec::from_iter(call.mistakes.iter().filter_map(|(name, expected)| match *expected {
        Expected::Figure { near: wrong, within } => {
            // A figure that is 100 times too large strays 100 times as far. The cap keeps other mistakes out.
            let scaled = (within * (wrong / near).abs()).min(WIDEST_MISTAKE * wrong.abs());
            Some((name.as_str(), Target { near: wrong, within: within.max(scaled) }))
        }
        _ => None,
    }));
    if 0.0 < near && near < 1.0 {
        mistakes.push((
            "it gives a percentage, and not a number from 0 to 1",
            Target { near: 100.0 * near, within: 100.0 * within },
        ));
        mistakes.push(("it gives the chance that it doesn't happen", Target { near: 1.0 - near, within }));
    }
    mistakes.into_iter().find(|(_, target)| 2 * target.hits(figures) > runs).map(|(name, _)| name.to_string())
}

fn chart(call: &str, Target { near, within }: Target, figures: &Figures) -> Result<(Vec<u8>, String), Error> {
    let histogram = Histogram::new().series("Yours", &sample_of(figures)).counts().y_label("Runs");
    let name = format!("Within {within} of {near}");
    drawn(&with_stretch(&histogram.title(call).x_label("Result"), &name, [near - within, near + within])?)
}

/// With enough digits to show a miss.
fn shown(figure: f64, target: Target) -> String {
    if target.within > 1e-3 * figure.abs() { number(figure) } else { figure.to_string() }
}

/// Gives the words for a call that lands.
pub(crate) fn hold(
    call: &HeldCall,
    place: usize,
    target: Target,
    level: f64,
    student: &mut dyn Student,
    mark: &mut Mark,
) -> Option<String> {
    let text = &call.text;
    let figures =
        run(Question::Figure { place }, target, level, student).map_err(|it| mark.note(it.after(text))).ok()?;
    let (runs, hits) = (figures.iter().map(|it| it.1).sum::<u64>(), target.hits(&figures));
    let range = match figures[..] {
        [(least, _), .., (most, _)] => {
            format!("Its results ran from {} to {}", shown(least, target), shown(most, target))
        }
        _ => format!("It gave {} each time", shown(figures[0].0, target)),
    };
    let landing = format!("within {} of {}", target.within, target.near);
    let words = format!("{text} landed {landing} in {} of {}. {range}", commas(hits), counted(runs, "run"));
    mark.draw(text, || chart(text, target, &figures));
    if 2 * hits > runs {
        mark.details.push(words + ".");
        if figures.len() == 1 {
            mark.remarks.push("Every run gave the same. That is usual for a formula, but not for a simulation.".into());
        }
        return Some(format!("{text} lands {landing}"));
    }
    if are_most(runs - hits, runs, level) {
        mark.fail(words);
        mark.suspect(likely_mistake(call, target, &figures, runs));
    } else {
        mark.note(Trouble::Unclear(words + ". That is too near half of the runs to tell whether most would land"));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact chance that a function which lands half of the time is ever failed, by following every path.
    #[test]
    fn a_borderline_function_is_failed_no_more_often_than_the_level() {
        let mut unfailed = vec![1.0];
        for runs in 1..=600 {
            let before = |misses: u64| unfailed.get(misses as usize).copied().unwrap_or(0.0);
            let reach = |misses: u64| (before(misses) + misses.checked_sub(1).map_or(0.0, before)) / 2.0;
            unfailed =
                (0..=runs).map(|misses| if are_most(misses, runs, 0.01) { 0.0 } else { reach(misses) }).collect();
        }
        let failed = 1.0 - unfailed.iter().sum::<f64>();
        assert!(failed > 1e-4 && failed <= 0.01, "{failed}");
    }

    #[test]
    fn the_fewest_runs_can_fail_one_question_of_a_hundred() {
        assert!(are_most(FEWEST_RUNS, FEWEST_RUNS, 1e-6));
    }
}
