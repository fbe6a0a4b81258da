use std::fmt;

use super::mark::{Key, Mark};
use super::scale::Scale;
use crate::error::Result;
use crate::view::canvas::colours::INK;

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
    pub(crate) x: Scale,
    pub(crate) y: Scale,
    pub(crate) legend: Vec<Key>,
    pub(crate) marks: Vec<Mark>,
    /// The scale of a heat map's colours.
    pub(crate) heat: Option<Scale>,
    pub(crate) footnote: String,
    /// What the chart shows, for those who can't see it.
    pub(crate) summary: String,
}

/// Any kind of chart. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a chart, a histogram, a bar chart or a sweep")]
pub trait ToChart {
    fn to_chart(&self) -> Result<Chart>;
}

impl ToChart for Chart {
    fn to_chart(&self) -> Result<Chart> {
        Ok(self.clone())
    }
}

impl Chart {
    pub(crate) fn new(title: String, x: Scale, y: Scale, summary: String) -> Chart {
        Chart { title, x, y, legend: Vec::new(), marks: Vec::new(), heat: None, footnote: String::new(), summary }
    }

    /// The same chart with another title.
    pub fn title(&self, title: impl Into<String>) -> Chart {
        Chart { title: title.into(), ..self.clone() }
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
            chart.footnote = format!("{} Not shown: {name}, at {value}.", chart.footnote).trim().to_string();
            return chart;
        }
        chart.summary += &format!(" A line marks {name}, at {}.", scale.label.amount(value));
        let ends = [f64::NEG_INFINITY, f64::INFINITY].map(|end| if is_sideways { (value, end) } else { (end, value) });
        chart.marks.push(Mark::line(ends.to_vec(), 1.0, INK));
        chart.legend.push(Key { name, colour: INK, fill: None });
        chart
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stop = if self.title.is_empty() || self.title.ends_with(['.', '?', '!']) { "" } else { "." };
        f.write_str(format!("{}{stop} {} {}", self.title, self.summary, self.footnote).trim())
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chart({:?})", self.title)
    }
}
