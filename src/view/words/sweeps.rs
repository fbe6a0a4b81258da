//! Sweeps as tables.

use super::page::Page;
use super::results::cell;
use super::table::Table;
use crate::engine::{Aim, Axis, Series};
use crate::label::Label;
use crate::text::{Name, commas};

const MOST_ROWS: usize = 16;

pub(crate) fn setting_names(axis: &Axis) -> Vec<String> {
    axis.names.iter().map(|name| cell(name, &axis.label)).collect()
}

fn rows(series: &Series, places: impl Iterator<Item = usize>) -> Table {
    let Series { axis, label, figures, intervals } = series;
    let words = label.among(figures);
    let row = |place: usize| {
        let interval = intervals.get(place).map(|&(low, high)| format!("{} to {}", words(low), words(high)));
        [cell(&axis.names[place], &axis.label), words(figures[place])].into_iter().chain(interval).collect()
    };
    let head = [axis.label.name.as_str(), &label.name, "95% interval"];
    Table::new(&head[..if intervals.is_empty() { 2 } else { 3 }], places.map(row).collect())
}

pub(crate) fn whole(series: &Series, chosen: Option<usize>) -> Page {
    let table = Table { highlighted: chosen, ..rows(series, 0..series.figures.len()) };
    Page::default().table(&table)
}

pub(crate) fn table(series: &Series) -> Page {
    let count = series.figures.len();
    let every = count.div_ceil(MOST_ROWS);
    if every == 1 {
        return whole(series, None);
    }
    let page = Page::default().table(&rows(series, (0..count - 1).step_by(every).chain([count - 1])));
    page.paragraph(&format!(
        "The table has one in {every} of the {} settings, and the last. To see them all, add .table().",
        commas(count)
    ))
}

/// `around` is the chosen setting's place, between those of its neighbours.
pub(crate) fn chosen(series: &Series, around: [Option<usize>; 3], best: usize, aim: Aim) -> Page {
    let Series { axis, label, figures, .. } = series;
    let table =
        Table { highlighted: Some(usize::from(around[0].is_some())), ..rows(series, around.into_iter().flatten()) };
    let (setting, figure) = (cell(&axis.names[best], &axis.label), label.among(figures)(figures[best]));
    let opening = match aim {
        Aim::Near(target) => format!("Closest to {}", cell(&Name::of(&target), label)),
        Aim::Highest => "Highest".to_string(),
        Aim::Lowest => "Lowest".to_string(),
    };
    let mut words = format!("{opening}: {} = {setting} gives {figure}.", axis.label.name);
    for (side, order) in [("above", std::cmp::Ordering::Greater), ("below", std::cmp::Ordering::Less)] {
        if matches!(aim, Aim::Near(target) if figures.iter().all(|figure| figure.partial_cmp(&target) == Some(order))) {
            words += &format!(" Every figure is {side} the target, so a wider sweep may come closer.");
        }
    }
    Page::default().paragraph(&words).table(&table)
}

/// Laid out as the heat map is.
pub(crate) fn grid([x, y]: &[Axis; 2], label: &Label, figures: &[f64]) -> Page {
    let words = label.among(figures);
    let row = |(place, name): (usize, String)| {
        [name].into_iter().chain(figures[place..].iter().step_by(y.names.len()).map(|&figure| words(figure))).collect()
    };
    let rows = setting_names(y).into_iter().enumerate().rev().map(row).collect();
    let table = Table { head: [vec![String::new()], setting_names(x)].concat(), rows, highlighted: None };
    Page::default()
        .paragraph(&format!("{} by {} (across) and {} (up)", label.name, x.label.name, y.label.name))
        .table(&table)
}
