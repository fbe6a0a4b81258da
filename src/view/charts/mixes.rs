//! An equilibrium's mixes: a bar for each view, shared out among its choices.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::chart::{Chart, ToChart};
use super::mark::{Key, Mark, Shape};
use super::scale::Scale;
use crate::engine::{Equilibrium, Extent, Line, Lines};
use crate::error::Result;
use crate::label::Label;
use crate::text::counted;
use crate::view::canvas::colours::{self, PAPER};
use crate::view::sheets;
use crate::view::words::mixes::{MOST_LINES, chance_text, history_number, mix_text};

/// A longer view loses the names of its fields, to fit beside its bar.
const LONG_VIEW: usize = 36;
const MOST_DESCRIBED: usize = 12;

impl<State, View: Debug + Eq + Hash, Choice: Debug + PartialEq> Equilibrium<State, View, Choice> {
    /// The chart that a notebook shows, to give it another title. It has the 24 views that arise most often.
    pub fn chart(&self) -> Chart {
        chart(self.lines(None, Extent::Arising(MOST_LINES)))
    }
}

impl<State, View: Debug + Eq + Hash, Choice: Debug + PartialEq> ToChart for Equilibrium<State, View, Choice> {
    fn to_chart(&self) -> Result<Chart> {
        Ok(self.chart())
    }
}

/// `Seen { card: King, pot: 2 }` as `King, 2`.
fn without_field_names(view: &str) -> String {
    let inside = view.split_once(" { ").and_then(|(_, rest)| rest.strip_suffix(" }")).unwrap_or(view);
    Vec::from_iter(inside.split(' ').filter(|word| !word.ends_with(':'))).join(" ")
}

fn row_names(all: &Lines) -> Vec<String> {
    let is_long = all.lines.iter().any(|line| line.view.text.chars().count() > LONG_VIEW);
    let name = |(place, line): (usize, &Line)| {
        let view = if is_long { without_field_names(&line.view.text) } else { line.view.text.clone() };
        let history = match line.history {
            Some(_) => format!(", history {}", history_number(&all.lines, place)),
            None => String::new(),
        };
        let player = if all.summary.has_two_players { format!("Player {}: ", line.player) } else { String::new() };
        format!("{player}{view}{history}")
    };
    all.lines.iter().enumerate().map(name).collect()
}

pub(crate) fn chart(all: Lines) -> Chart {
    let (mut legend, mut marks) = (Vec::<Key>::new(), Vec::new());
    for (line, y) in all.lines.iter().zip((0..all.lines.len()).rev().map(|row| row as f64)) {
        let mut left = 0.0;
        for (choice, chance) in line.mix.iter().filter(|(_, chance)| *chance > 0.0) {
            let place = legend.iter().position(|key| key.name == choice.text).unwrap_or(legend.len());
            let colour = colours::blend(colours::series(place), PAPER, 0.15);
            legend.extend((place == legend.len()).then(|| Key::patch(&choice.text, colour, 1.0)));
            let words = match chance_text(*chance, line.places) {
                always if *chance == 1.0 => format!("{always} {}", choice.text),
                chance => format!("{}: {chance}", choice.text),
            };
            // Alone in a bar, a number would pass for its chance.
            let texts = [words].into_iter().chain((!choice.is_number).then(|| choice.text.clone())).collect();
            marks.push(Mark::new(Shape::Block { texts }, vec![(left, y + 0.45), (left + chance, y - 0.45)], colour));
            left += chance;
        }
    }
    let mut names = row_names(&all);
    let said = all.lines.iter().zip(&names).take(MOST_DESCRIBED);
    let said = said.map(|(line, name)| format!(" {name}: {}.", mix_text(&line.mix, line.places, 4)));
    let more = if names.len() > MOST_DESCRIBED { " And more." } else { "" };
    let summary = format!("Chart of the mix of choices for each view.{}{more}", String::from_iter(said));
    names.extend(names.is_empty().then(|| "No choices".to_string()));
    names.reverse();
    let notes = [
        (all.rarer > 0).then(|| format!("The chart has no room for {}.", counted(all.rarer as u64, "more row"))),
        all.lines.iter().any(|line| line.history.is_some()).then(|| {
            "A history is what a player saw and chose earlier. The equilibrium's table lists each one.".to_string()
        }),
    ];
    let title = match all.reply {
        Some(_) => "The best reply to your strategy",
        None => "How often to make each choice",
    };
    let (x, y) = (Scale::new(0.0, 1.0, false, &Label::new("Chance")), Scale::of_names(names, &Label::new("View")));
    Chart {
        legend,
        marks,
        footnote: Vec::from_iter(notes.into_iter().flatten()).join(" "),
        remarks: all.remarks.clone(),
        data: Arc::new(move || Ok(sheets::choices::mixes(&all))),
        ..Chart::new(title.to_string(), x, y, summary)
    }
}
