use std::fmt;
use std::sync::Arc;

use super::mark::{Key, Mark};
use super::scale::Scale;
use crate::error::{Error, Result};
use crate::text;
use crate::view::canvas::colours::{Colour, INK};
use crate::view::sheets::{LazySheet, Sheet};
use crate::view::words::with_notes;

/// A finished chart, such as a sweep's line, a heat map or many games' paths.
///
/// A notebook shows it inline. Printed, it gives its description in words.
///
/// ```
/// # use impish::prelude::*;
/// let chart = Chase::default().leads(100)?.title("A hundred chases");
/// chart.save(std::env::temp_dir().join("impish-leads.png"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Chart {
    pub(crate) title: String,
    /// The title says nothing that the summary does not, so the description leaves it out.
    pub(crate) has_usual_title: bool,
    pub(crate) x: Scale,
    pub(crate) y: Scale,
    pub(crate) legend: Vec<Key>,
    pub(crate) marks: Vec<Mark>,
    /// The scale of a heat map's colours.
    pub(crate) heat: Option<Scale>,
    pub(crate) footnote: String,
    /// What the chart shows, for those who can't see it.
    pub(crate) summary: String,
    /// They follow the footnote.
    pub(crate) remarks: Vec<String>,
    pub(crate) data: LazySheet,
    /// Each of its own colours that the user has changed, and what to.
    pub(crate) recoloured: Vec<(Colour, Colour)>,
    /// A bad setting, which waits until the chart is used.
    pub(crate) fault: Option<Error>,
}

/// Any kind of chart. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a chart, a histogram, a bar chart or a sweep")]
pub trait ToChart {
    fn to_chart(&self) -> Result<Chart>;
}

impl ToChart for Chart {
    fn to_chart(&self) -> Result<Chart> {
        self.clone().checked()
    }
}

impl Chart {
    pub(crate) fn new(title: String, x: Scale, y: Scale, summary: String) -> Chart {
        Chart {
            title,
            has_usual_title: true,
            x,
            y,
            legend: Vec::new(),
            marks: Vec::new(),
            heat: None,
            footnote: String::new(),
            summary,
            remarks: Vec::new(),
            data: Arc::new(|| Ok(Sheet::default())),
            recoloured: Vec::new(),
            fault: None,
        }
    }

    pub(super) fn checked(self) -> Result<Chart> {
        self.fault.clone().map_or(Ok(self), Err)
    }

    pub(super) fn small_print(&self) -> String {
        with_notes(&self.footnote, &self.remarks)
    }

    /// The same chart with another title. An empty one leaves it with none.
    pub fn title(&self, title: impl Into<String>) -> Chart {
        self.clone().titled(Some(title.into()))
    }

    /// With the user's title, if there is one.
    pub(super) fn titled(self, title: Option<String>) -> Chart {
        match title {
            Some(title) => Chart { title, has_usual_title: false, ..self },
            None => self,
        }
    }

    /// The same chart with another label under it.
    pub fn x_label(&self, label: impl Into<String>) -> Chart {
        Chart { x: self.x.named(label.into()), ..self.clone() }
    }

    /// The same chart with another label up its side.
    pub fn y_label(&self, label: impl Into<String>) -> Chart {
        Chart { y: self.y.named(label.into()), ..self.clone() }
    }

    /// The same chart with a named line across it, such as even odds at 0.5. The axis grows to take it in.
    ///
    /// A value that the axis can't show is mentioned in a footnote instead.
    pub fn reference(&self, name: impl Into<String>, value: f64) -> Chart {
        self.with_reference(name.into(), value)
    }

    pub(super) fn with_reference(&self, name: String, value: f64) -> Chart {
        let mut chart = self.clone();
        let is_sideways = chart.y.is_names();
        let scale = if is_sideways { &mut chart.x } else { &mut chart.y };
        if !scale.take_in(value) {
            chart.footnote =
                format!("{} The line for {name}, at {value}, is off the chart.", chart.footnote).trim().to_string();
            return chart;
        }
        chart.summary += &format!(" A line marks {name}, at {}.", scale.label.amount(value));
        let ends = [f64::NEG_INFINITY, f64::INFINITY].map(|end| if is_sideways { (value, end) } else { (end, value) });
        chart.marks.push(Mark::line(ends.to_vec(), 1.0, INK));
        chart.legend.push(Key::line(&name, INK));
        chart
    }

    #[cfg(feature = "internals")]
    pub(crate) fn with_stretch(mut self, name: &str, ends: [f64; 2]) -> Chart {
        let colour = crate::view::canvas::colours::series(1);
        if ends.map(|end| self.x.take_in(end)) == [true; 2] {
            let corners = vec![(ends[0], self.y.low), (ends[1], self.y.high)];
            self.marks.insert(0, Mark::new(super::mark::Shape::Bar, corners, colour).faded(0.3));
            self.legend.push(Key::patch(name, colour, 0.3));
        }
        self
    }
}

/// A footnote on a series' games that have no value.
pub(super) fn left_over_note(name: &str, share: f64) -> String {
    format!(
        "For {name}, the chart leaves out the games that never end or were cut off: {}.",
        text::share_of_games(share)
    )
}

/// A usual title: "Chance by Head start". Either name may be empty.
pub(super) fn title_of(figure: &str, setting: &str) -> String {
    if figure.is_empty() || setting.is_empty() {
        format!("{figure}{setting}")
    } else {
        format!("{figure} by {setting}")
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(fault) = &self.fault {
            return write!(f, "Error: {fault}");
        }
        let title = if self.has_usual_title { "" } else { &self.title };
        let stop = if title.is_empty() || title.ends_with(['.', '?', '!']) { "" } else { "." };
        f.write_str(format!("{title}{stop} {} {}", self.summary, self.small_print()).trim())
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chart({:?})", self.title)
    }
}
