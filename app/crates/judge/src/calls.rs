//! Any call, held to built-in odds, to a teacher's key or sample, or to one figure.

use impish::internals::commas;
use impish::{Error, Label, Playable};

use crate::mark::Mark;
use crate::odds::{self, Counts, Odds, Value};
use crate::settings::Settings;
use crate::student::{Poll, Question, Reply, Student};
use crate::task::{Expected, HeldCall, Key};
use crate::{figure, sample, strife};

const CALLS: u64 = 30_000;
/// What so many calls are sure to catch.
const PROMISED: f64 = 0.03;
/// A function that has fitted so far goes on to this many, for as many seconds as it has left of these.
const MOST_CALLS: u64 = 400_000;
const SECONDS_FOR_MORE: f64 = 5.0;

/// The odds under each reading of the rules that passes.
fn readings(expected: &Expected, settings: &Settings) -> Result<Vec<Odds>, Error> {
    if let Expected::Key(key) = expected {
        return Ok(vec![odds_in(key)]);
    }
    let chases = settings.readings.iter().map(|reading| reading.of(&settings.chase.chase()).exact());
    let ties = settings.race.allows_ties.map_or(vec![false, true], |allowed| vec![allowed]);
    let races = ties.into_iter().map(|allowed| settings.race.game().allow_ties(allowed).exact());
    match expected.name() {
        "college" => Ok(vec![strife::odds(&settings.college)?]),
        "career" => Ok(vec![strife::odds(&settings.career)?]),
        "chase" => chases.map(|odds| Ok(Odds::of(Label::new("Fate"), odds?.outcomes()))).collect(),
        "chase-seconds" => chases.map(|odds| Ok(Odds::of(Label::new("Seconds"), odds?.turns()))).collect(),
        "race" => races.map(|odds| Ok(Odds::of(Label::new("Winner"), odds?.outcomes()))).collect(),
        "race-turns" => races.take(1).map(|odds| Ok(Odds::of(Label::new("Turns"), odds?.turns()))).collect(),
        name => Err(Error::new(format!("there are no odds '{name}'"))),
    }
}

fn odds_in(&Key { ref label, ref chances, unlisted, rounding, .. }: &Key) -> Odds {
    // What was rounded to 0 can still happen.
    let chances = chances.iter().map(|(value, chance)| (Value::read(value), chance.max(rounding * f64::EPSILON)));
    Odds { unlisted, rounding, ..Odds::new(Label::new(label), chances) }
}

/// The teacher's own, with their values spelt as the right odds spell them.
fn teachers_mistakes(call: &HeldCall, right: &Odds, settings: &Settings) -> Result<Vec<(String, Odds)>, Error> {
    let mut mistakes = Vec::new();
    for (name, expected) in &call.mistakes {
        for odds in readings(expected, settings)? {
            let chances = odds.chances.iter().map(|(value, &chance)| (as_in(right, &value.to_string()), chance));
            mistakes.push((name.clone(), Odds { chances: Odds::new(Label::new(""), chances).chances, ..odds }));
        }
    }
    Ok(mistakes)
}

pub(crate) fn rehearse(call: &HeldCall, settings: &Settings) -> Result<(), Error> {
    if let Expected::Figure { .. } | Expected::Sample(_) = call.expected {
        return Ok(());
    }
    let right = &readings(&call.expected, settings)?[0];
    match teachers_mistakes(call, right, settings)?.iter().find(|mistake| mistake.1.chances == right.chances) {
        Some((name, _)) => Err(Error::new(format!("the mistake \"{name}\" has the same odds as the right answer"))),
        None => Ok(()),
    }
}

/// Python's True is its 1, and a chase's function gives either where its odds say Escaped.
fn as_in(odds: &Odds, answer: &str) -> Value {
    let alike = [["true", "1", "escaped"], ["false", "0", "captured"]].into_iter().find(|it| it[..2].contains(&answer));
    let mut spellings = [answer].into_iter().chain(alike.into_iter().flatten()).map(Value::read);
    spellings.find(|value| odds.chances.contains_key(value)).unwrap_or_else(|| Value::read(answer))
}

fn counts_of(answers: &Poll, odds: &Odds) -> Counts {
    let mut counts = Counts::new();
    answers.counts.iter().for_each(|(answer, count)| *counts.entry(as_in(odds, answer)).or_default() += count);
    counts
}

/// The tests stay fair however long they go on, so a quick function gets more runs for as long as it fits.
fn counts_from(student: &mut dyn Student, place: usize, odds: &Odds, fits: &dyn Fn(&Counts) -> bool) -> Reply<Counts> {
    let mut answers = Poll::of(student, Question::Call { place }, CALLS)?;
    if fits(&counts_of(&answers, odds)) {
        answers.go_on(student, MOST_CALLS, SECONDS_FOR_MORE)?;
    }
    Ok(counts_of(&answers, odds))
}

/// Gives the words for a call that fits.
fn hold(
    calls: &[HeldCall],
    place: usize,
    settings: &Settings,
    student: &mut dyn Student,
    mark: &mut Mark,
) -> Result<Option<String>, Error> {
    let (held, level) = (&calls[place], mark.false_alarm / calls.len() as f64);
    if let Expected::Figure { near, within } = held.expected {
        return Ok(figure::hold(held, place, figure::Target { near, within }, level, student, mark));
    }
    if let Expected::Sample(key) = &held.expected {
        return Ok(sample::hold(held, place, key, level, student, mark));
    }
    let (call, name, readings) = (held.text.as_str(), held.expected.name(), readings(&held.expected, settings)?);
    let mut mistakes = match name {
        "college" => strife::mistakes(&settings.college, &settings.career),
        "career" => strife::mistakes(&settings.career, &settings.college),
        _ => Vec::new(),
    };
    let misfit = |odds: &Odds, counts: &Counts| {
        let rivals = mistakes.iter().map(|mistake| &mistake.1);
        odds.misfit(counts, 0.9 * level).or_else(|| odds.outdone(counts, rivals, 0.1 * level))
    };
    let fitted = |counts: &Counts| readings.iter().find(|odds| misfit(odds, counts).is_none());
    let counts = match counts_from(student, place, &readings[0], &|counts| fitted(counts).is_some()) {
        Ok(counts) => counts,
        Err(trouble) => {
            mark.note(trouble.after(&format!("{call} gave no answer:")));
            return Ok(None);
        }
    };
    let (closest, runs) = (fitted(&counts).unwrap_or(&readings[0]), counts.values().sum());
    mark.chart(call, &counts, closest);
    let Some(sign) = misfit(closest, &counts) else {
        mark.details.push(format!("{call} fits the exact odds over {} calls.", commas(runs)));
        let rounding = 2.0 * closest.rounding;
        mark.weigh(call, [runs, CALLS], closest.margin(runs, 0.9 * level) + rounding, PROMISED + rounding);
        return Ok(Some(format!("{call} fits {name}")));
    };
    mark.fail(format!("{call} gave {sign}"));
    if !mistakes.is_empty() {
        mistakes.extend(strife::shifts(closest, &counts));
    }
    let mistake = odds::fitting_mistake(&counts, teachers_mistakes(held, closest, settings)?);
    let mistake = mistake.or_else(|| odds::likely_mistake(&counts, mistakes));
    let place = if calls.len() > 1 { format!("in {call}, ") } else { String::new() };
    mark.suspect(mistake.map(|mistake| place + &mistake));
    Ok(None)
}

pub(crate) fn mark(
    calls: &[HeldCall],
    settings: &Settings,
    student: &mut dyn Student,
    mark: &mut Mark,
) -> Result<(), Error> {
    let mut fitting = Vec::new();
    for place in 0..calls.len() {
        fitting.extend(hold(calls, place, settings, student, mark)?);
    }
    mark.reading = fitting.join(", and ");
    Ok(())
}
