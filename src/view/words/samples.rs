//! Samples as small tables.

use super::page::Page;
use super::results::{summary, summary_table};
use super::table::Table;
use crate::error::Result;
use crate::stats::{Decimal, HasWeights, Sample};
use crate::text::counted;
use crate::view::sheets::Sheet;

fn opening<T: Decimal>(sample: &Sample<T>) -> Result<Page> {
    let size = sample.some()?.len() as u64;
    Ok(Page::default().paragraph(&match sample.seed() {
        Some(seed) => format!("This is a sample of {}, from seed {seed}.", counted(size, "game")),
        None => format!("This is a sample of {}.", counted(size, "value")),
    }))
}

pub(crate) fn decimals(sample: &Sample<f64>) -> Page {
    let table = || summary_table(&["", &sample.label.name], &[summary(sample.weighted())]);
    Page::or_error(opening(sample).map(|page| page.table(&table())))
}

pub(crate) fn pairs(sample: &Sample<(f64, f64)>) -> Page {
    Page::or_error(opening(sample).map(|page| {
        let halves = [sample.map(|pair| pair.0), sample.map(|pair| pair.1)];
        let columns = halves.map(|half| summary(half.labelled(sample.label.clone()).weighted()));
        let page = page.table(&summary_table(&["", "First", "Second"], &columns));
        page.paragraph(&match sample.estimate_correlation() {
            Ok(correlation) => format!("The correlation is {correlation}."),
            Err(error) => crate::text::capitalised(&format!("{error}.")),
        })
    }))
}

/// Every value, with all its digits.
pub(crate) fn whole(sheet: Result<Sheet>) -> Page {
    Page::or_error(sheet.map(|Sheet { head, rows }| Page::default().table(&Table { head, rows, highlighted: None })))
}
