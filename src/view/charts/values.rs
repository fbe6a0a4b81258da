//! The chart of one tally, sample or distribution on its own.

use super::bar_chart::BarChart;
use super::chart::{Chart, ToChart};
use super::histogram::Histogram;
use crate::error::Result;
use crate::integer::fits_64_bits;
use crate::stats::{Sample, Weighted};
use crate::text::Name;
use crate::view::words::results::as_numbers;

/// A histogram of numbers, or else bars.
pub(crate) fn chart_of_values(data: &Weighted<Name>) -> Result<Chart> {
    let name = data.label.name.clone();
    let chart = match as_numbers(data).filter(|numbers| numbers.values.iter().all(|&value| fits_64_bits(value))) {
        Some(numbers) => Histogram::new().with_series(name, numbers).to_chart(),
        None => BarChart::new().with_series(name, data.clone()).to_chart(),
    };
    Ok(Chart { legend: Vec::new(), ..chart? })
}

pub(crate) fn chart_of_sample(sample: &Sample<f64>) -> Result<Chart> {
    Ok(Chart { legend: Vec::new(), ..Histogram::new().series(sample.label.name.as_str(), sample).to_chart()? })
}
