use std::fmt::Debug;

use super::page::Page;
use super::results::{cell, figures, heads};
use super::sweeps;
use super::table::Table;
use crate::dice::Die;
use crate::engine::{Series, Sweep};
use crate::stats::{Distribution, HasWeights, Tally, Weighted};
use crate::text::{self, Name};

/// A whole table, however long, from `.table()` on a tally, a distribution or a sweep.
///
/// ```
/// # use impish::prelude::*;
/// println!("{}", Chase::default().exact()?.turns().table().at_least());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Listing {
    rows: Rows,
    has_at_least: bool,
    has_at_most: bool,
}

#[derive(Clone)]
enum Rows {
    Values(Weighted<Name>),
    Settings(Series),
}

impl Listing {
    fn of(rows: Rows) -> Listing {
        Listing { rows, has_at_least: false, has_at_most: false }
    }

    /// Adds a column for the chance of each value or a greater one. A sweep's table has no such column.
    pub fn at_least(&self) -> Listing {
        Listing { has_at_least: true, ..self.clone() }
    }

    /// Adds a column for the chance of each value or a lesser one.
    pub fn at_most(&self) -> Listing {
        Listing { has_at_most: true, ..self.clone() }
    }

    pub(crate) fn page(&self) -> Page {
        let data = match &self.rows {
            Rows::Values(Weighted { fault: Some(fault), .. }) => return Page::error(fault),
            Rows::Values(data) => data,
            Rows::Settings(series) => return Page::default().table(&sweeps::rows(series, 0..series.figures.len())),
        };
        let row = |(name, &weight): (&Name, &f64)| [vec![cell(name, &data.label)], figures(data, weight)].concat();
        let mut table = Table::new(&heads(data), data.values.iter().zip(&data.weights).map(row).collect());
        for (name, is_at_least, _) in [("At least", true, self.has_at_least), ("At most", false, self.has_at_most)]
            .into_iter()
            .filter(|column| column.2)
        {
            table.head.push(name.to_string());
            table
                .rows
                .iter_mut()
                .zip(data.cumulative_chances(is_at_least))
                .for_each(|(row, chance)| row.push(text::probability(chance)));
        }
        super::results::with_leftover(Page::default().table(&table), data)
    }
}

impl<T: Debug> Tally<T> {
    /// A row for every value, where the usual display would shorten the table.
    pub fn table(&self) -> Listing {
        Listing::of(Rows::Values(self.weighted().named()))
    }
}

impl<T: Debug> Distribution<T> {
    /// A row for every value, where the usual display would shorten the table.
    pub fn table(&self) -> Listing {
        Listing::of(Rows::Values(self.weighted().named()))
    }
}

impl<T: Debug> Die<T> {
    /// A row for every face, where the usual display would shorten the table.
    pub fn table(&self) -> Listing {
        Listing::of(Rows::Values(self.weighted().named()))
    }
}

impl<Setting> Sweep<Setting> {
    /// A row for every setting, where the usual display would shorten the table.
    pub fn table(&self) -> Listing {
        Listing::of(Rows::Settings(self.series.clone()))
    }
}
