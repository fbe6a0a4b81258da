//! A strategy, seen over two numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

use super::chart::{Chart, ToChart};
use super::mark::{Key, Mark, Shape};
use super::scale::Scale;
use crate::engine::Best;
use crate::error::{Result, require};
use crate::integer::Integer;
use crate::label::Label;
use crate::text::{Name, counted};
use crate::view::canvas::colours::{self, Colour, PAPER};
use crate::view::sheets::{Sheet, quoted};
use crate::view::words::{Page, Table};

const MOST_STEPS: usize = 300;
/// Grey is kept for "It depends".
const HUES: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];
const MOST_LISTED: usize = 12;
const DEPENDS: &str = "It depends";

/// The best choice over two numbers, from [`Best::grid`]. A notebook shows it as a chart, and it prints as a table.
#[derive(Clone)]
#[must_use]
pub struct StrategyGrid {
    labels: [Label; 2],
    pub(crate) cells: BTreeMap<(i128, i128), String>,
    /// All the game's choices, if they are few. Each then has the same colour in every grid.
    all_choices: Vec<String>,
}

impl<State, Choice: Debug + PartialEq> Best<State, Choice> {
    /// The best choice over two numbers read off the state: the first across, and the second up.
    ///
    /// The closure gives `None` for states to leave out. A cell names the choices that are best in all the states
    /// behind it, or says "It depends" if there is none. States with only one choice are left out.
    ///
    /// # Errors
    /// If no state is left, or a number takes more than 300 values.
    pub fn grid<X: Integer, Y: Integer>(
        &self,
        across: impl Into<Label>,
        up: impl Into<Label>,
        read: impl Fn(&State) -> Option<(X, Y)>,
    ) -> Result<StrategyGrid> {
        let mut cells: BTreeMap<(i128, i128), Vec<&Choice>> = BTreeMap::new();
        for (state, options) in self.decisions() {
            let Some((x, y)) = read(state) else { continue };
            let best: Vec<&Choice> = options.filter(|option| option.2).map(|option| option.0).collect();
            cells
                .entry((x.widen(), y.widen()))
                .and_modify(|common| common.retain(|choice| best.contains(choice)))
                .or_insert(best);
        }
        let words = |common: Vec<&Choice>| {
            common.iter().map(|choice| Name::of(choice).text).reduce(|all, next| format!("{all} or {next}"))
        };
        let cells = cells.into_iter().map(|(at, common)| (at, words(common).unwrap_or_else(|| DEPENDS.to_string())));
        let all_choices = self.few_choices().unwrap_or_default();
        StrategyGrid { labels: [across.into(), up.into()], cells: cells.collect(), all_choices }.checked()
    }

    fn few_choices(&self) -> Option<Vec<String>> {
        let mut choices: Vec<&Choice> = Vec::new();
        for (choice, ..) in self.decisions().flat_map(|(_, options)| options) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
            if choices.len() > HUES.len() {
                return None;
            }
        }
        Some(choices.into_iter().map(|choice| Name::of(choice).text).collect())
    }
}

impl StrategyGrid {
    fn checked(self) -> Result<StrategyGrid> {
        require!(
            !self.cells.is_empty(),
            "the grid has no data: the closure gave None for every state that has a choice to make"
        );
        for (label, steps) in self.labels.iter().zip(self.steps()) {
            require!(
                steps.len() <= MOST_STEPS,
                "\"{}\" takes {} values, but a grid has room for {MOST_STEPS}",
                label.name,
                steps.len()
            );
        }
        Ok(self)
    }

    fn steps(&self) -> [Vec<i128>; 2] {
        [|at: &(i128, i128)| at.0, |at: &(i128, i128)| at.1]
            .map(|part| self.cells.keys().map(part).collect::<BTreeSet<_>>().into_iter().collect())
    }

    /// Laid out as the chart is.
    pub(crate) fn page(&self) -> Page {
        let ([xs, ys], [across, up]) = (self.steps(), &self.labels);
        let row = |&y: &i128| {
            [up.whole(y)]
                .into_iter()
                .chain(xs.iter().map(|&x| self.cells.get(&(x, y)).cloned().unwrap_or_default()))
                .collect()
        };
        let head = [String::new()].into_iter().chain(xs.iter().map(|&x| across.whole(x))).collect();
        let table = Table { head, rows: ys.iter().rev().map(row).collect(), highlighted: None };
        Page::default()
            .paragraph(&format!("The best choice by {} (across) and {} (up)", across.name, up.name))
            .table(&table)
    }

    pub(crate) fn sheet(&self) -> Sheet {
        let rows = self.cells.iter().map(|((x, y), words)| vec![x.to_string(), y.to_string(), quoted(words)]);
        Sheet::new(&[&self.labels[0].name, &self.labels[1].name, "Best choice"], rows.collect())
    }
}

impl ToChart for StrategyGrid {
    fn to_chart(&self) -> Result<Chart> {
        Ok(self.chart())
    }
}

fn shade(index: usize) -> Colour {
    colours::blend(colours::series(index / HUES.len() * 8 + HUES[index % HUES.len()]), PAPER, 0.35)
}

impl StrategyGrid {
    /// The chart that a notebook shows, to give it another title.
    pub fn chart(&self) -> Chart {
        let steps = self.steps();
        let is_plain = |side: usize| {
            steps[side].iter().all(|step| step.abs() < 1 << 40)
                && steps[side][steps[side].len() - 1] - steps[side][0] < 2 * steps[side].len() as i128
        };
        let are_plain = [is_plain(0), is_plain(1)];
        let [x, y] = [0, 1].map(|side| match (&steps[side], &self.labels[side]) {
            (steps, label) if are_plain[side] => {
                Scale::new(steps[0] as f64 - 0.5, steps[steps.len() - 1] as f64 + 0.5, true, label)
            }
            (steps, label) => Scale::of_names(steps.iter().map(|&step| label.whole(step)).collect(), label),
        });
        let place = |side: usize, value: i128| {
            if are_plain[side] { value as f64 } else { steps[side].partition_point(|&step| step < value) as f64 }
        };
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        self.cells.values().for_each(|words| *counts.entry(words).or_default() += 1);
        let mut names: Vec<&str> = counts.keys().copied().collect();
        names.sort_by_key(|&name| (name == DEPENDS, name.contains(" or ")));
        let rest = names.iter().copied().filter(|&name| self.all_choices.iter().all(|choice| choice != name));
        let in_order = self.all_choices.iter().map(String::as_str).chain(rest);
        let mut colours: BTreeMap<&str, Colour> = in_order.zip((0..).map(shade)).collect();
        colours.insert(DEPENDS, Colour(190, 190, 190));
        let cell = |(at, words): (&(i128, i128), &String)| {
            Mark::new(
                Shape::Cell { figure: f64::NAN, text: words.clone() },
                vec![(place(0, at.0), place(1, at.1))],
                colours[words.as_str()],
            )
        };
        let legend = names.iter().map(|&name| Key::patch(name, colours[name], 1.0)).collect();
        let listed =
            names.iter().take(MOST_LISTED).map(|name| format!("{name} in {}", counted(counts[name] as u64, "cell")));
        let more = (names.len() > MOST_LISTED).then(|| format!("and {} more", names.len() - MOST_LISTED));
        let listed = listed.chain(more).collect::<Vec<_>>().join(", ");
        let summary = format!("Chart of the best choice by {} and {}: {listed}.", x.label.name, y.label.name);
        let notes = [
            (counts.contains_key(DEPENDS), "A grey cell stands for several states, which don't share a best choice."),
            (self.cells.len() < steps[0].len() * steps[1].len(), "In a white cell, there is no choice to make."),
        ];
        let footnote = notes.iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<_>>().join(" ");
        let marks = self.cells.iter().map(cell).collect();
        let (title, grid) = (format!("The best choice by {} and {}", x.label.name, y.label.name), self.clone());
        let data = Arc::new(move || Ok(grid.sheet()));
        Chart { legend, footnote, marks, data, ..Chart::new(title, x, y, summary) }
    }
}
