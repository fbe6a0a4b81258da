//! After a refusal, finds the part of the state that seems to grow without end.
//!
//! States are found in order of their distance from the start, so a part that is larger in late states than in early
//! ones is growing. That is true of many a finite game too. So from a late state, random turns are played, and each
//! that shrinks the part or ends the game is taken back. A part that is still setting records at the end is reported.

use crate::dice::{Dice, catch_faults};
use crate::quiet::try_quietly;
use crate::rules::{Step, Wander};

const FEWEST_STATES: usize = 100;
const SAMPLES: usize = 200;
const MOST_SUSPECTS: usize = 6;
const MOST_TURNS: usize = 20_000;
/// Of all the states on one climb. A list that grows makes each dearer than the last.
const MOST_CHARACTERS: usize = 4_000_000;
const MOST_DRAWS: u64 = 10_000;
const LONGEST_SHOWN: usize = 200;

/// Something about a state that can be measured.
#[derive(Clone, PartialEq)]
struct Gauge {
    /// `None` for the whole state.
    part: Option<String>,
    is_length: bool,
}

/// A sentence that names the growing part and shows a late state, if any part seems to grow without end.
pub(super) fn diagnosis(space: &dyn Wander, found: usize) -> Option<String> {
    let mut diagnosis = None;
    if found >= FEWEST_STATES {
        try_quietly(&mut || diagnosis = diagnose(space, found));
    }
    diagnosis
}

fn diagnose(space: &dyn Wander, found: usize) -> Option<String> {
    // Runs of neighbours, since every second or third state may be an ending.
    let sample = |from: usize, to: usize| -> Vec<(usize, String)> {
        let starts = (from..to).step_by((8 * (to - from)).div_ceil(SAMPLES).max(8));
        starts
            .flat_map(|start| start..to.min(start + 8))
            .filter_map(|node| Some((node, space.describe(node)?)))
            .collect()
    };
    let (early, late) = (sample(1, found / 4), sample(found - found / 8, found + 1));
    let greatest = |states: &[(usize, String)], gauge: &Gauge| {
        states.iter().enumerate().map(|(place, (_, text))| (reading(text, gauge), place)).max()
    };
    let suspects = readings(&late.last()?.1).into_iter().filter_map(|(gauge, _)| {
        let (most, place) = greatest(&late, &gauge)?;
        (most > greatest(&early, &gauge)?.0).then_some((gauge, most, &late[place]))
    });
    let (gauge, _, (_, text)) =
        suspects.take(MOST_SUSPECTS).find(|(gauge, most, (node, _))| keeps_growing(space, *node, gauge, *most))?;
    let shown = match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.clone(),
    };
    let part = gauge.part.unwrap_or_else(|| "it".to_string());
    let advice = match gauge.is_length {
        true => "keeps getting longer. Keep only what the next turn needs to know",
        false => "keeps growing. Put a cap on it, with .min(…)",
    };
    Some(format!("The states seem to go on without end: in a late one, {shown}, {part} {advice}."))
}

fn keeps_growing(space: &dyn Wander, node: usize, gauge: &Gauge, mut record: u128) -> bool {
    let (mut turns, mut characters, mut last_record) = (0, 0, 0);
    let mut guide = |text: Option<String>| {
        (turns, characters) = (turns + 1, characters + text.as_ref().map_or(0, String::len));
        match text.map(|text| reading(&text, gauge)) {
            _ if turns > MOST_TURNS || characters > MOST_CHARACTERS => Step::Stop,
            Some(now) if now >= record => {
                (record, last_record) = (now, if now > record { turns } else { last_record });
                Step::Keep
            }
            _ => Step::TakeBack,
        }
    };
    let mut dice = Dice::for_simulation(0, MOST_DRAWS);
    // A number that overflows on the way was still growing.
    try_quietly(&mut || {
        _ = catch_faults(&mut || {
            space.wander(node, &mut dice, &mut guide);
            Ok(())
        });
    });
    last_record > turns - turns / 4 - usize::from(turns > 0) && last_record > 0
}

fn reading(state: &str, gauge: &Gauge) -> u128 {
    readings(state).into_iter().find(|(other, _)| other == gauge).map_or(0, |(_, reading)| reading)
}

/// The largest number in each of a state's parts and the length of each, and then the length of the whole.
fn readings(state: &str) -> Vec<(Gauge, u128)> {
    let largest =
        |text: &str| text.split(|it: char| !it.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).max();
    let length = |text: &str| if text.starts_with('"') { text.len() } else { text.matches(',').count() } as u128;
    let (parts, mut readings) = (parts(state), Vec::new());
    for (place, text) in parts.iter().enumerate() {
        let field = text.split_once(": ").filter(|(name, _)| name.chars().all(|it| it.is_alphanumeric() || it == '_'));
        let (part, value) = match field {
            Some((name, value)) => (Some(format!("`{name}`")), value),
            None => ((parts.len() > 1).then(|| format!("part {}", place + 1)), *text),
        };
        readings.push((Gauge { part: part.clone(), is_length: false }, largest(value).unwrap_or(0)));
        readings.push((Gauge { part, is_length: true }, length(value)));
    }
    // A list's items are parts too, but only until it has more of them.
    readings.truncate(4 * MOST_SUSPECTS);
    readings.push((Gauge { part: None, is_length: true }, length(state)));
    readings
}

/// The fields of a struct or a tuple in its `Debug` form, or else the whole text.
fn parts(state: &str) -> Vec<&str> {
    let Some(open) = state.find(['(', '{', '[', '"']).filter(|_| state.ends_with([')', '}'])) else {
        return vec![state];
    };
    let mut depth = 0;
    let is_between_parts = |letter: char| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth == 0
    };
    state[open + 1..state.len() - 1].split(is_between_parts).map(str::trim).collect()
}
