use std::sync::Arc;

use super::charts::StrategyGrid;
use super::cumulative::Wanted;
use super::sheets::{self, Sheet};
use super::values::Values;
use super::words::choices::Decision;
use super::words::midgame::{Places, Spread};
use super::words::{Page, choices, comparison, fit, midgame, mixes, samples, sweeps, whole};
use crate::engine::{Axis, Lines, Series, Standings, Transitions};
use crate::error::Result;
use crate::label::Label;
use crate::stats::{Comparison, Fit, Sample};
use crate::text::Name;

/// A whole table, however long, from `.table()` on any result that shows one.
///
/// Without `.table()`, a result shows at most 25 values, 60 fractions or 16 settings of a sweep, and only the two ends
/// of a number with over 24 digits. A notebook shows the first 5,000 rows of a whole table. Printing it, or `to_csv`,
/// gives them all.
///
/// ```
/// # use impish::prelude::*;
/// println!("{}", Chase::default().exact()?.turns().table().at_least());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Listing {
    rows: Arc<Rows>,
    wanted: Wanted,
}

pub(super) enum Rows {
    Values(Box<Values>),
    /// A game's outcomes, turns and scores, and the seed if they were simulated.
    Quantities(Vec<Values>, Option<u64>),
    Comparison(Comparison),
    /// With the place of a setting that was chosen.
    Sweep(Series, Option<usize>),
    Grid([Axis; 2], Label, Vec<f64>),
    Best(Vec<Decision>),
    /// Where each round begins, and its value.
    Rounds(Vec<(Name, f64)>),
    Strategy(StrategyGrid),
    /// As they are shown, and with a line for each history.
    Mixes(Box<[Lines; 2]>),
    Standings(Standings),
    Visits(Places),
    Transitions(Transitions),
    OverTime(Spread),
    Fit(Fit),
    Decimals(Sample<f64>),
    Pairs(Sample<(f64, f64)>),
    Finished(Page, Sheet),
}

impl Listing {
    pub(super) fn of(rows: Rows) -> Listing {
        Listing { rows: Arc::new(rows), wanted: Wanted::default() }
    }

    /// A table that is never shortened, with its CSV.
    pub(crate) fn finished(page: Page, sheet: Sheet) -> Listing {
        Listing::of(Rows::Finished(page, sheet))
    }

    /// Adds a column for the chance of each value or a greater one.
    ///
    /// A table that has no chances to add up, such as a sweep's, says so instead.
    pub fn at_least(&self) -> Listing {
        Listing { wanted: Wanted { at_least: true, ..self.wanted }, ..self.clone() }
    }

    /// Adds a column for the chance of each value or a lesser one.
    pub fn at_most(&self) -> Listing {
        Listing { wanted: Wanted { at_most: true, ..self.wanted }, ..self.clone() }
    }

    pub(crate) fn page(&self) -> Page {
        let page = match &*self.rows {
            Rows::Values(values) => return whole::values(values, self.wanted).notes(&values.data.remarks),
            Rows::Quantities(parts, seed) => return whole::quantities(parts, *seed, self.wanted),
            Rows::Comparison(all) => return comparison::whole(all, self.wanted),
            Rows::Sweep(series, chosen) => sweeps::whole(series, *chosen),
            Rows::Grid(axes, label, figures) => sweeps::grid(axes, label, figures),
            Rows::Best(decisions) => choices::whole(decisions),
            Rows::Rounds(values) => choices::rounds(values),
            Rows::Strategy(grid) => grid.page(),
            Rows::Mixes(lines) => mixes::whole(&lines[0]),
            Rows::Standings(standings) => choices::standings(standings),
            Rows::Visits(places) => midgame::visits(places, usize::MAX),
            Rows::Transitions(chain) => midgame::transitions(chain),
            Rows::OverTime(spread) => midgame::over_time(spread),
            Rows::Fit(result) => fit::whole(result),
            Rows::Decimals(_) | Rows::Pairs(_) => samples::whole(self.sheet()),
            Rows::Finished(page, _) => page.clone(),
        };
        whole::without_columns(page, self.wanted, "this table does not list the chances of values")
    }

    pub(super) fn sheet(&self) -> Result<Sheet> {
        Ok(match &*self.rows {
            Rows::Values(values) => sheets::results::values(values, self.wanted)?,
            Rows::Quantities(parts, _) => sheets::results::quantities(parts, self.wanted)?,
            Rows::Comparison(all) => sheets::results::sides(&all.sides, self.wanted, false),
            Rows::Sweep(series, _) => sheets::sweeps::series(series),
            Rows::Grid(axes, label, figures) => sheets::sweeps::grid(axes, label, figures),
            Rows::Best(decisions) => sheets::choices::best(decisions),
            Rows::Rounds(values) => sheets::choices::rounds(values),
            Rows::Strategy(grid) => grid.sheet(),
            Rows::Mixes(lines) => sheets::choices::mixes(&lines[1]),
            Rows::Standings(standings) => sheets::choices::standings(standings),
            Rows::Visits(places) => sheets::midgame::visits(places)?,
            Rows::Transitions(chain) => sheets::midgame::transitions(chain),
            Rows::OverTime(spread) => sheets::midgame::over_time(spread),
            Rows::Fit(result) => sheets::results::fit(result),
            Rows::Decimals(sample) => sheets::samples::decimals(sample)?,
            Rows::Pairs(sample) => sheets::samples::pairs(sample)?,
            Rows::Finished(page, sheet) => page.clone().sound().map(|_| sheet.clone())?,
        })
    }
}
