//! Bars from zero, grouped by name.

use super::chart::{Chart, title_of};
use super::mark::{Key, Mark, Shape};
use super::scale::{Scale, Spacing};
use crate::label::Label;
use crate::view::canvas::colours::{self, INK};
use crate::view::canvas::font;

pub(super) const MOST_NAMES: usize = 60;
/// About the width of a plot.
const ROOM: f64 = 640.0;

#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub figure: f64,
    pub interval: Option<(f64, f64)>,
}

/// Each series has a bar or none for each name. The bars lie on their sides if the names need the room.
pub(super) fn chart(names: Vec<String>, series: &[(String, Vec<Option<Bar>>)], across: &Label, up: &Label) -> Chart {
    let slot = ROOM / names.len() as f64;
    let is_sideways = names.iter().any(|name| font::width(name, 12.0) + 14.0 > slot.min(200.0));
    let width = (0.8_f64).min(0.2 * names.len() as f64 * series.len() as f64) / series.len() as f64;
    let bars = || series.iter().flat_map(|(_, bars)| bars.iter().flatten());
    let ends = |bar: &Bar| {
        [bar.figure]
            .into_iter()
            .chain(bar.interval.into_iter().flat_map(<[f64; 2]>::from))
            .filter(|end| end.is_finite())
    };
    let figures: Vec<f64> = bars().map(|bar| bar.figure).collect();
    let words = up.among(&figures);
    let widest = figures.iter().map(|&figure| font::width(&words(figure), 12.0)).fold(0.0, f64::max);
    let has_figures = if is_sideways { series.len() == 1 || figures.len() <= 16 } else { widest + 4.0 <= slot * width }
        && widest < 90.0;

    let (mut marks, mut said) = (Vec::new(), Vec::new());
    for (index, (series_name, bars)) in series.iter().enumerate() {
        let offset = (index as f64 - (series.len() - 1) as f64 / 2.0) * width;
        let present = || {
            (0..)
                .map(f64::from)
                .zip(bars)
                .zip(&names)
                .filter_map(|((slot, bar), name)| Some((slot + offset, (*bar)?, name)))
        };
        for (centre, bar, _) in present().filter(|(_, bar, _)| bar.figure.is_finite()) {
            let corners = [(centre - 0.47 * width, 0.0), (centre + 0.47 * width, bar.figure)];
            marks.extend(
                (bar.figure != 0.0)
                    .then(|| Mark::new(Shape::Bar, corners.to_vec(), colours::series(index)).faded(0.85)),
            );
            if let Some((low, high)) = bar.interval.filter(|(low, high)| (high - low).is_finite()) {
                let cap = (0.15 * width).min(0.008 * names.len() as f64);
                let whisker = [(-cap, low), (cap, low), (0.0, low), (0.0, high), (-cap, high), (cap, high)];
                marks.push(Mark::line(whisker.map(|(aside, end)| (centre + aside, end)).to_vec(), 1.5, INK));
            }
            let is_negative = bar.figure < 0.0;
            let end = ends(&bar).fold(bar.figure, if is_negative { f64::min } else { f64::max });
            let figure = Shape::Figure { text: words(bar.figure), is_sideways: false, is_negative };
            marks.extend(has_figures.then(|| Mark::new(figure, vec![(centre, end)], INK)));
        }
        let listed: Vec<String> =
            present().take(12).map(|(_, bar, name)| format!("{name} {}", words(bar.figure))).collect();
        said.push(format!(
            "{series_name}: {}{}.",
            listed.join(", "),
            if present().count() > 12 { ", and more" } else { "" }
        ));
    }

    let (low, high) = bars().flat_map(ends).fold((0.0_f64, 0.0_f64), |(low, high), end| (low.min(end), high.max(end)));
    let room = (high / 2.0 - low / 2.0) * if is_sideways && has_figures { 0.5 } else { 0.18 };
    let (low, high) = (
        if low < 0.0 { (low - room).max(f64::MIN) } else { 0.0 },
        if high > 0.0 { (high + room).min(f64::MAX) } else { 0.0 },
    );
    let figures = Scale::new(low, if high - low < 1e-280 { 1.0 } else { high }, false, up);
    let summary = format!("Bar chart of {} by {}. {}", up.name, across.name, said.join(" "));
    let key = |(index, (name, _)): (usize, &(String, _))| Key::patch(name, colours::series(index), 0.85);
    let legend = series.iter().enumerate().map(key).filter(|key| series.len() > 1 || key.name != up.name).collect();
    let footnote = if bars().any(|bar| bar.interval.is_some()) {
        "The black line on each bar is a 95% interval: the true figure is likely to be on it."
    } else {
        ""
    }
    .to_string();
    let chart = Chart {
        legend,
        marks,
        footnote,
        ..Chart::new(title_of(&up.name, &across.name), Scale::of_names(names, across), figures, summary)
    };
    if is_sideways { on_its_side(chart) } else { chart }
}

/// Lays upright bars down, with the first name at the top. Any other chart stays as it is.
pub(super) fn on_its_side(mut chart: Chart) -> Chart {
    let (Spacing::Names(names), false) = (&mut chart.x.spacing, chart.y.is_names()) else { return chart };
    names.reverse();
    let last = names.len() as f64 - 1.0;
    for mark in &mut chart.marks {
        mark.points.iter_mut().for_each(|point| *point = (point.1, last - point.0));
        if let Shape::Figure { is_sideways, .. } = &mut mark.shape {
            *is_sideways = true;
        }
    }
    Chart { x: chart.y, y: chart.x, ..chart }
}
