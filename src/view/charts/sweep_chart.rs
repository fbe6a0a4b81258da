use std::sync::Arc;

use super::bars::{self, Bar, MOST_NAMES};
use super::chart::{Chart, ToChart, title_of};
use super::mark::{Key, Mark, Shape};
use super::recolour::{Wish, takes_colours};
use super::scale::Scale;
use crate::engine::{Series, Sweep};
use crate::error::{Result, require};
use crate::label::Label;
use crate::text::{self, Name};
use crate::view::canvas::colours;
use crate::view::sheets::{self, Sheet, quoted};
use crate::view::words::cell;

/// Several sweeps on one set of axes: lines over numbers, or bars over names. Simulated ones get their 95% intervals.
///
/// ```
/// # use impish::prelude::*;
/// let escapes = |exit| {
///     sweep(("Head start", 0..=8), "Chance of escape", move |feet| {
///         Ok(Chase::default().exit(exit).head_start(feet).exact()?.probability(&Fate::Escaped))
///     })
/// };
/// let chart = SweepChart::new().series("Near exit", &escapes(15)?).series("Far exit", &escapes(50)?).reference("Even", 0.5);
/// assert!(chart.to_string().contains("Far exit"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct SweepChart {
    series: Vec<(String, Series)>,
    references: Vec<(String, f64)>,
    title: Option<String>,
    x_label: Option<Label>,
    y_label: Option<String>,
    colours: Vec<Wish>,
}

takes_colours!(SweepChart);

impl SweepChart {
    /// A chart with no sweeps yet.
    pub fn new() -> SweepChart {
        SweepChart::default()
    }

    /// Adds a sweep. The axes take their names from the first.
    pub fn series<Setting>(&self, name: impl Into<String>, sweep: &Sweep<Setting>) -> SweepChart {
        let mut chart = self.clone();
        chart.series.push((name.into(), sweep.series.clone()));
        chart
    }

    /// Adds a named line at a figure, as [`Chart::reference`] does.
    pub fn reference(&self, name: impl Into<String>, figure: f64) -> SweepChart {
        let mut chart = self.clone();
        chart.references.push((name.into(), figure));
        chart
    }

    /// Sets the title. An empty one leaves it with none.
    pub fn title(&self, title: impl Into<String>) -> SweepChart {
        SweepChart { title: Some(title.into()), ..self.clone() }
    }

    /// Names the setting: under the chart, or up its side if bars lie down to make room for long names.
    pub fn x_label(&self, label: impl Into<Label>) -> SweepChart {
        SweepChart { x_label: Some(label.into()), ..self.clone() }
    }

    /// Names the figure.
    pub fn y_label(&self, label: impl Into<String>) -> SweepChart {
        SweepChart { y_label: Some(label.into()), ..self.clone() }
    }
}

/// The sweeps one under another, under the first one's names.
fn sheet(series: &[(String, Series)]) -> Sheet {
    let first = &series[0].1;
    let part = |(name, it): &(String, Series)| {
        let mut sheet = sheets::sweeps::series(it);
        sheet.head.splice(..2, [first.axis.label.name.clone(), first.label.name.clone()]);
        (quoted(name), sheet)
    };
    Sheet::stacked("Series", series.iter().map(part).collect())
}

impl ToChart for SweepChart {
    fn to_chart(&self) -> Result<Chart> {
        require!(!self.series.is_empty(), "the chart has no data: add a sweep with .series(name, &sweep)");
        let mut series = self.series.clone();
        for (_, Series { axis, label, .. }) in &mut series {
            axis.label = axis.label.overridden_by(self.x_label.as_ref().unwrap_or(&axis.label));
            label.name = self.y_label.as_ref().unwrap_or(&label.name).clone();
        }
        let chart = chart_of(&series).titled(self.title.clone());
        let chart = Chart { data: Arc::new(move || Ok(sheet(&series))), ..chart };
        let chart =
            self.references.iter().fold(chart, |chart, (name, figure)| chart.with_reference(name.clone(), *figure));
        chart.coloured(&self.colours).checked()
    }
}

impl<Setting> Sweep<Setting> {
    /// The figure against the setting: a line, or bars from zero if the settings aren't numbers.
    pub fn chart(&self) -> Chart {
        chart_of_one(self.series.clone())
    }
}

fn chart_of_one(series: Series) -> Chart {
    let chart = chart_of(&[(series.label.name.clone(), series.clone())]);
    Chart { data: Arc::new(move || Ok(sheets::sweeps::series(&series))), ..chart }
}

impl<Setting> ToChart for Sweep<Setting> {
    fn to_chart(&self) -> Result<Chart> {
        Ok(self.chart())
    }
}

fn chart_of(series: &[(String, Series)]) -> Chart {
    let are_numbers =
        series.iter().all(|(_, it)| !it.axis.label.is_names && it.axis.names.iter().all(|name| name.is_number));
    let chart = if are_numbers { lines(series) } else { bars(series) };
    let infinite = infinity_note(series.iter().flat_map(|(_, it)| &it.figures));
    Chart { footnote: format!("{} {infinite}", chart.footnote).trim().to_string(), ..chart }
}

fn bars(series: &[(String, Series)]) -> Chart {
    let first = &series[0].1;
    let mut names: Vec<&Name> = Vec::new();
    let mut is_cut = false;
    for name in series.iter().flat_map(|(_, it)| &it.axis.names) {
        match (names.contains(&name), names.len() < MOST_NAMES) {
            (false, true) => names.push(name),
            (is_known, _) => is_cut |= !is_known,
        }
    }
    let bars = |(series_name, it): &(String, Series)| {
        let bar = |name: &&Name| {
            let place = it.axis.names.iter().position(|other| other == *name)?;
            Some(Bar { figure: it.figures[place], interval: it.intervals.get(place).copied() })
        };
        (series_name.clone(), names.iter().map(bar).collect())
    };
    let texts = names.iter().map(|name| cell(name, &first.axis.label)).collect();
    let mut chart = bars::chart(texts, &series.iter().map(bars).collect::<Vec<_>>(), &first.axis.label, &first.label);
    if is_cut {
        chart.footnote += &format!(" The chart has room for only the first {MOST_NAMES} settings.");
    }
    chart
}

fn lines(series: &[(String, Series)]) -> Chart {
    let first = &series[0].1;
    let (mut bands, mut marks, mut legend) = (Vec::new(), Vec::new(), Vec::new());
    let mut summary = format!("Line chart of {} against {}", first.label.name, first.axis.label.name);
    for (index, (name, it)) in series.iter().enumerate() {
        let (colour, order) = (colours::series(index), it.axis.order());
        let x = |place: usize| it.axis.names[place].number().unwrap_or_default();
        let points: Vec<(f64, f64)> = order.iter().map(|&place| (x(place), it.figures[place])).collect();
        for run in points.split(|point| point.1.is_infinite()) {
            marks.push(Mark::line(run.to_vec(), 2.0, colour).dashed(index));
            marks.extend((points.len() <= 60 || run.len() == 1).then(|| Mark::new(Shape::Dots, run.to_vec(), colour)));
        }
        let column = |&place: &usize| it.intervals.get(place).map(|&(low, high)| (x(place), low, high));
        let columns: Vec<_> = order.iter().filter_map(column).collect();
        bands.extend(
            columns
                .split(|column| column.2.is_infinite())
                .filter(|run| !run.is_empty())
                .map(|run| Mark::band(run, colour)),
        );

        let words = it.label.among(&it.figures);
        let at =
            |place: usize| format!("{} at {}", words(it.figures[place]), cell(&it.axis.names[place], &it.axis.label));
        let is_named = series.len() > 1 || *name != it.label.name;
        let lead = if is_named { format!(". {name}:") } else { ",".to_string() };
        summary += &format!("{lead} from {} to {}", at(order[0]), at(order[order.len() - 1]));
        legend.extend(is_named.then(|| Key::line(name, colour).dashed(index)));
    }
    let footnote = if bands.is_empty() {
        ""
    } else {
        "Each shaded band is a 95% interval: the true figure is likely to be inside it."
    }
    .to_string();
    let marks = [bands, marks].concat();
    let settings = series.iter().flat_map(|(_, it)| it.axis.names.iter().filter_map(Name::number));
    let x = Scale::around(settings, &first.axis.label);
    let y = Scale::around(marks.iter().flat_map(|mark| &mark.points).map(|point| point.1), &first.label);
    let title = title_of(&first.label.name, &first.axis.label.name);
    Chart { marks, legend, footnote, ..Chart::new(title, x, y, summary + ".") }
}

pub(super) fn infinity_note<'a>(figures: impl Iterator<Item = &'a f64>) -> String {
    match figures.filter(|figure| figure.is_infinite()).count() {
        0 => String::new(),
        count => format!("The chart leaves out {}.", text::counted(count as u64, "infinite figure")),
    }
}
