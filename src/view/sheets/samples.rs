//! Samples, with a row for each game.

use super::sheet::{Sheet, figure};
use crate::error::Result;
use crate::stats::Sample;

/// `./lab check` reads this as a key.
pub(crate) fn decimals(sample: &Sample<f64>) -> Result<Sheet> {
    Ok(Sheet::new(&[&sample.label.name], sample.some()?.iter().map(|&value| vec![figure(value)]).collect()))
}

pub(crate) fn pairs(sample: &Sample<(f64, f64)>) -> Result<Sheet> {
    let rows = sample.some()?.iter().map(|pair| vec![figure(pair.0), figure(pair.1)]);
    Ok(Sheet::new(&["First", "Second"], rows.collect()))
}
