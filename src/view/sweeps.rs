//! Sweeps as tables, line charts and heat maps.

use super::chart::{Chart, Mark};
use super::colours::{self, BLUE, GRID};
use super::page::Page;
use super::results::cell;
use super::table::Table;
use super::ticks::{self, Scale};
use crate::engine::{Axis, Sweep, SweepGrid};
use crate::label::Label;
use crate::text::{self, Name, commas};

const MOST_ROWS: usize = 16;

impl<Setting> Sweep<Setting> {
    /// The figure against the setting, as a line chart. Settings that aren't numbers get a dot each.
    pub fn chart(&self) -> Chart {
        line_chart(&self.axis, &self.label, &self.figures)
    }
}

impl<X, Y> SweepGrid<X, Y> {
    /// The figures as a heat map.
    pub fn chart(&self) -> Chart {
        heat_map(&self.axes, &self.label, &self.figures)
    }
}

fn names(axis: &Axis) -> Vec<String> {
    axis.names.iter().map(|name| cell(name, &axis.label)).collect()
}

fn rows(axis: &Axis, label: &Label, figures: &[f64], indices: impl Iterator<Item = usize>) -> Table {
    let row = |index: usize| vec![cell(&axis.names[index], &axis.label), label.amount(figures[index])];
    Table::new(&[&axis.label.name, &label.name], indices.map(row).collect())
}

pub(super) fn table(axis: &Axis, label: &Label, figures: &[f64]) -> Page {
    let every = figures.len().div_ceil(MOST_ROWS);
    let page = Page::default().table(&rows(axis, label, figures, (0..figures.len()).step_by(every)));
    if every == 1 {
        return page;
    }
    page.paragraph(&format!(
        "The table has one in {every} of the {} settings; to_csv() has all.",
        commas(figures.len())
    ))
}

pub(super) fn closest(axis: &Axis, label: &Label, figures: &[f64], best: usize, target: f64) -> Page {
    let first = best.saturating_sub(1);
    let table =
        Table { highlighted: Some(best - first), ..rows(axis, label, figures, first..figures.len().min(best + 2)) };
    let (setting, figure) = (cell(&axis.names[best], &axis.label), label.amount(figures[best]));
    let mut words =
        format!("Closest to {}: {} = {setting} gives {figure}.", cell(&Name::of(&target), label), axis.label.name);
    for (side, order) in [("above", std::cmp::Ordering::Greater), ("below", std::cmp::Ordering::Less)] {
        if figures.iter().all(|figure| figure.partial_cmp(&target) == Some(order)) {
            words += &format!(" Every figure is {side} the target, so a wider sweep may come closer.");
        }
    }
    Page::default().paragraph(&words).table(&table)
}

pub(super) fn grid_table([x, y]: &[Axis; 2], label: &Label, figures: &[f64]) -> Page {
    let row = |(name, figures): (String, &[f64])| {
        std::iter::once(name).chain(figures.iter().map(|&figure| label.amount(figure))).collect()
    };
    let rows = names(x).into_iter().zip(figures.chunks(y.names.len())).map(row).collect();
    let table = Table { head: [vec![String::new()], names(y)].concat(), rows, highlighted: None };
    Page::default()
        .paragraph(&format!("{} by {} (down) and {} (across)", label.name, x.label.name, y.label.name))
        .table(&table)
}

fn line_chart(axis: &Axis, label: &Label, figures: &[f64]) -> Chart {
    let numbers: Option<Vec<f64>> = axis.names.iter().map(Name::number).collect();
    let (x, xs) = match &numbers {
        Some(numbers) => (Scale::around(numbers.iter().copied(), &axis.label), numbers.clone()),
        None => (Scale::of_names(names(axis), &axis.label), (0..figures.len()).map(|slot| slot as f64).collect()),
    };
    let mut points: Vec<(f64, f64)> = xs.into_iter().zip(figures.iter().copied()).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut marks = Vec::new();
    for run in points.split(|point| point.1.is_infinite()) {
        if numbers.is_some() {
            marks.push(Mark::Line { points: run.to_vec(), thickness: 2.0, colour: BLUE, opacity: 1.0 });
        }
        if numbers.is_none() || points.len() <= 60 || run.len() == 1 {
            marks.extend(run.iter().map(|&centre| Mark::Dot { centre, colour: BLUE, opacity: 1.0 }));
        }
    }
    let at = |index: usize| format!("{} at {}", label.amount(figures[index]), cell(&axis.names[index], &axis.label));
    let summary =
        format!("Line chart of {} against {}, from {} to {}.", label.name, x.name, at(0), at(figures.len() - 1));
    let y = Scale::around(figures.iter().copied(), label);
    Chart { marks, footnote: infinity_note(figures), ..Chart::new(String::new(), x, y, summary) }
}

fn heat_map([x, y]: &[Axis; 2], label: &Label, figures: &[f64]) -> Chart {
    let finite: Vec<f64> = figures.iter().copied().filter(|figure| figure.is_finite()).collect();
    let (low, high) = ticks::bounds(&finite);
    let heat = Scale::new(low, high, false, label);
    // As many decimals as tell the cells apart.
    let places = (1.0 - (high - low).log10().floor()).clamp(0.0, 12.0) as usize;
    let mark = |(index, &figure): (usize, &f64)| {
        let centre = ((index / y.names.len()) as f64, (index % y.names.len()) as f64);
        let colour = if figure.is_finite() { colours::heat(heat.share(figure)) } else { GRID };
        let least_shown = 0.1_f64.powi(places as i32);
        let text = match figure {
            _ if label.is_money || figure.is_infinite() => label.amount(figure),
            _ if figure > 0.0 && figure < least_shown / 2.0 => format!("<{}", text::decimals(least_shown, places)),
            _ => text::decimals(figure, places),
        };
        Mark::Cell { centre, colour, text }
    };
    let marks = figures.iter().enumerate().map(mark).collect();
    let extreme = |pick: fn(f64, f64) -> f64| label.amount(figures.iter().copied().fold(figures[0], pick));
    let (across, up) = (&x.label.name, &y.label.name);
    let summary = format!(
        "Heat map of {} by {across} and {up}, from {} to {}.",
        label.name,
        extreme(f64::min),
        extreme(f64::max)
    );
    let chart =
        Chart::new(String::new(), Scale::of_names(names(x), &x.label), Scale::of_names(names(y), &y.label), summary);
    Chart { marks, heat: Some(heat), footnote: infinity_note(figures), ..chart }
}

fn infinity_note(figures: &[f64]) -> String {
    match figures.iter().filter(|figure| figure.is_infinite()).count() {
        0 => String::new(),
        count => format!("Off the scale: {}.", text::counted(count as u64, "infinite figure")),
    }
}
