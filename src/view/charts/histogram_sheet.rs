//! A histogram's series, as CSV. A function here takes a head for each series.

use crate::stats::Weighted;
use crate::stats::bins::Bins;
use crate::view::cumulative::{Column, bounds_at};
use crate::view::sheets::{Sheet, figure, quoted, results};

type Series = [(String, Weighted<i128>)];

/// Writes the two ends of a row.
type Span<'a> = &'a dyn Fn((i128, i128)) -> Vec<String>;

fn of_spans(spans: impl Iterator<Item = (i128, i128)>, span: Span<'_>) -> Sheet {
    Sheet::new(&["From", "To"], spans.map(span).collect())
}

fn all_values(series: &Series) -> impl Iterator<Item = i128> {
    series.iter().flat_map(|(_, data)| data.values.iter().copied())
}

/// For each kind of game that has no value: its name, and its probability in each series.
fn leftovers(series: &Series) -> Vec<(String, Vec<f64>)> {
    results::leftovers(&series.iter().map(|(_, data)| data.missing).collect::<Vec<_>>())
}

pub(super) fn curves(series: &Series, heads: Vec<String>, span: Span<'_>, is_at_least: bool) -> Sheet {
    let mut values: Vec<i128> = all_values(series).collect();
    values.sort_unstable();
    values.dedup();
    let (mut sheet, mut columns) = (of_spans(values.iter().map(|&value| (value, value)), span), Vec::new());
    for ((_, data), head) in series.iter().zip(heads) {
        columns.push(sheet.head.len());
        sheet.add_chances(&Column::new(head, bounds_at(data, &values, is_at_least)));
    }
    for (name, chances) in leftovers(series) {
        let mut row = vec![String::new(); sheet.head.len()];
        row[0] = name;
        columns.iter().zip(chances).for_each(|(&column, chance)| row[column] = figure(chance));
        sheet.rows.push(row);
    }
    sheet
}

/// `height` takes a series' place, and a bin's weight and width.
pub(super) fn bars(
    series: &Series,
    heads: Vec<String>,
    span: Span<'_>,
    bins: &Bins,
    height: &dyn Fn(usize, f64, i128) -> f64,
    is_density: bool,
) -> Sheet {
    let left_off = |is_below: bool| {
        let values = || all_values(series).filter(|&it| bins.bin_of(it).is_none() && (it < bins.first) == is_below);
        values().min().zip(values().max())
    };
    let spans: Vec<(i128, i128)> =
        left_off(true).into_iter().chain((0..bins.count).map(|bin| bins.span(bin))).chain(left_off(false)).collect();
    let mut sheet = of_spans(spans.iter().copied(), span);
    for (place, ((_, data), head)) in series.iter().zip(heads).enumerate() {
        let of_span = |&(from, to): &(i128, i128)| {
            let within = data.values.partition_point(|&it| it < from)..data.values.partition_point(|&it| it <= to);
            figure(height(place, data.weights[within].iter().fold(0.0, |sum, it| sum + it), to - from + bins.grid))
        };
        sheet.add_column(head, spans.iter().map(of_span));
    }
    for (name, chances) in leftovers(series) {
        // These games have no width, and so no density.
        let unit = if is_density { quoted("(probability)") } else { String::new() };
        let heights = chances.iter().enumerate().map(|(place, &chance)| figure(height(place, chance, 1)));
        sheet.rows.push([name, unit].into_iter().chain(heights).collect());
    }
    sheet
}
