//! `table`, `to_csv` and `save_csv`, for everything that shows a table.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;

use super::file::{self, Format};
use crate::dice::Die;
use crate::engine::{
    Best, BestByRounds, Closest, Equilibrium, Extent, OverTime, Playtest, Seats, Simulation, Solution, Standings,
    Sweep, SweepGrid, Transitions, Visits,
};
use crate::error::Result;
use crate::integer::Integer;
use crate::label::Label;
use crate::stats::{Comparison, Distribution, Fit, Fraction, Fractions, HasWeights, Sample, Tally};
use crate::text::Name;
use crate::view::charts::{Histogram, StrategyGrid};
use crate::view::listing::{Listing, Rows};
use crate::view::sheets;
use crate::view::values::Values;
use crate::view::words::choices::{self, Decision};
use crate::view::words::midgame::{Places, Spread};
use crate::view::words::{Page, two_way::TwoWay};

impl Listing {
    /// The table as CSV with a header row, with any columns for "at least" and "at most".
    ///
    /// - Numbers are written in full, with no commas in them. Names and other text are in quotes. `true` and `false` in
    ///   the `Is best` column, `inf`, `-inf` and empty fields have no quotes.
    /// - A spreadsheet would run text that starts with `=`, `+`, `-` or `@` as a formula, so such text gets a `'` in
    ///   front.
    /// - If games were cut off or never end, and they are more than a billionth of all games, a last row named
    ///   `Cut off` or `Never ends` gives their probability, or their count in a histogram of counts.
    /// - If a chance of "at least" or "at most" may be too low, a column marked `(upper bound)` gives the most that it
    ///   can be.
    /// - A saved file with letters such as `é` in it starts with the UTF-8 byte-order mark, so that Excel reads them
    ///   properly.
    ///
    /// Python's pandas guesses the type of a field even if it is in quotes. If your labels look like `007` or `None`,
    /// give `read_csv` the options `dtype={"Outcome": str}` and `keep_default_na=False`.
    ///
    /// # Errors
    /// If any of the table could not be worked out.
    pub fn to_csv(&self) -> Result<String> {
        Ok(self.sheet()?.text())
    }

    /// Saves [`to_csv`](Self::to_csv) in a file. A file of your own at that path is first renamed, as to `name.old.csv`.
    ///
    /// # Errors
    /// As for `to_csv`, and if the path can't be written or ends in another extension than `.csv`.
    pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write_csv(path.as_ref())
    }

    fn write_csv(&self, path: &Path) -> Result<()> {
        file::save(path, &[Format::Csv(&|| self.sheet())])
    }
}

/// The comment says what the CSV holds.
macro_rules! tables {
    ($($(#[$csv:meta])* [$($generics:tt)*] $type:ty, $it:ident => $rows:expr;)*) => {$(
        impl<$($generics)*> $type {
            /// The whole table, with every row, where the usual display may shorten it.
            pub fn table(&self) -> Listing {
                let $it = self;
                Listing::of($rows)
            }

            $(#[$csv])*
            ///
            /// It has a header row.
            ///
            /// # Errors
            /// As for [`Listing::to_csv`].
            pub fn to_csv(&self) -> Result<String> {
                self.table().to_csv()
            }

            /// Saves [`to_csv`](Self::to_csv) in a file.
            ///
            /// # Errors
            /// As for [`Listing::save_csv`].
            pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
                self.table().write_csv(path.as_ref())
            }
        }
    )*};
}

tables! {
    /// Each value and its count, as CSV.
    [T: Debug] Tally<T>, tally => Rows::Values(Box::new(Values::of_tally(tally)));
    /// Each value and its probability, as CSV. A [`leftover`](Self::leftover) above 10⁻⁹ comes last, as "Cut off" or
    /// "Never ends".
    [T: Debug] Distribution<T>, odds => Rows::Values(Box::new(Values::of(odds.weighted())));
    /// Each value, in the order of the games, as CSV. `./lab check` takes it as a key.
    [] Sample<f64>, sample => Rows::Decimals(sample.clone());
    /// Each pair, in the order of the games, as CSV.
    [] Sample<(f64, f64)>, sample => Rows::Pairs(sample.clone());
    /// Each face and its probability, as CSV.
    [T: Debug] Die<T>, die => Rows::Values(Box::new(Values::of(die.weighted())));
    /// Each outcome and its probability, as a fraction in full and as a decimal, as CSV. A probability above 10⁻⁹ of
    /// never ending comes last.
    [T: Debug] Fractions<T>, odds => Rows::Values(Box::new(Values::of_fractions(odds)));
    /// The count of each outcome, each length and any scores, as CSV. The first column says which.
    [T: Debug] Simulation<T>, run => Rows::Quantities(Values::of_simulation(run), Some(run.seed()));
    /// The probability of each outcome, each length and any scores, as CSV. The first column says which.
    [T: Debug] Solution<T>, odds => Rows::Quantities(Values::of_solution(odds), None);
    /// Each value and its probability on each side, as CSV.
    [] Comparison, all => Rows::Comparison(all.clone());
    /// Each outcome or run of outcomes that the verdict rests on, with its count and the count expected, as CSV.
    [] Fit, fit => Rows::Fit(fit.clone());
    /// Each setting and its figure, as CSV.
    [Setting] Sweep<Setting>, sweep => Rows::Sweep(sweep.series.clone(), None);
    /// Each setting of the whole sweep and its figure, as CSV.
    [Setting] Closest<Setting>, it => Rows::Sweep(it.sweep.series.clone(), Some(it.best));
    /// Each pair of settings and its figure, as CSV.
    [X, Y] SweepGrid<X, Y>, grid => Rows::Grid(grid.axes.clone(), grid.label.clone(), grid.figures.clone());
    /// Each choice in each state that has several, with its value and whether it is among the best, as CSV.
    [State: Debug, Choice: Debug] Best<State, Choice>,
        best => Rows::Best(Decision::first(best, usize::MAX));
    /// Each state at which a round begins, and its value, as CSV.
    [State: Debug, Choice] BestByRounds<State, Choice>,
        best => Rows::Rounds(best.round_values().map(|(state, value)| (Name::of(state), value)).collect());
    /// The chance of each choice after each view and history that a player's own strategy can lead to, as CSV.
    [State, View: Debug + Eq + Hash, Choice: Debug + PartialEq] Equilibrium<State, View, Choice>,
        it => Rows::Mixes(Box::new([Extent::Planned, Extent::EachHistory].map(|extent| it.lines(None, extent))));
    /// Each cell's two numbers and its best choice, as CSV.
    [] StrategyGrid, grid => Rows::Strategy(grid.clone());
    /// Each pairing and its mean payoff, with the ends of its 95% interval if it was simulated, as CSV.
    [] Standings, standings => Rows::Standings(standings.clone());
    /// Each player's chance of winning, with the ends of its 95% interval, as CSV.
    [] Seats, seats => Rows::Finished(choices::seats(seats), sheets::choices::seats(seats));
    /// Each figure, with the player or the choice that it is about and the ends of its 95% interval, as CSV.
    [] Playtest, it => Rows::Finished(choices::playtest(it), sheets::choices::playtest(it));
    /// Each place, its mean visits and the chance of ever being there, as CSV.
    [Place: Debug] Visits<Place>, visits => Rows::Visits(Places::of(visits));
    /// Each move from one state to another and its chance, as CSV.
    [] Transitions, chain => Rows::Transitions(chain.clone());
    /// Each turn, with the mean, the median and the edges of the chart's bands, as CSV.
    [N: Integer] OverTime<Distribution<N>>, it => Rows::OverTime(Spread::of(it));
    /// Each turn, with the mean, the median and the edges of the chart's bands, as CSV.
    [N: Integer] OverTime<Tally<N>>, it => Rows::OverTime(Spread::of(it));
}

fn two_way(pairs: &TwoWay, labels: [Label; 2], fractions: Option<&[Fraction]>) -> Listing {
    let (page, sheet) =
        pairs.listed(labels, fractions).unwrap_or_else(|error| (Page::error(&error), Default::default()));
    Listing::finished(page, sheet)
}

macro_rules! two_way_tables {
    ($($type:ident, $it:ident => $fractions:expr;)*) => {$(
        impl<A: Ord + Debug, B: Ord + Debug> $type<(A, B)> {
            /// A table with the first of each pair down the side, the second across the top, and totals in the margins.
            ///
            /// It may have 5,000 rows and 200 columns. A tally gives counts, and exact odds give probabilities.
            pub fn two_way(&self, first: impl Into<Label>, second: impl Into<Label>) -> Listing {
                let $it = self;
                two_way(&TwoWay::of($it.weighted()), [first.into(), second.into()], $fractions)
            }
        }
    )*};
}

two_way_tables! {
    Tally, tally => None;
    Distribution, odds => None;
    Die, die => None;
    Fractions, odds => Some(&odds.chances);
}

impl Histogram {
    /// Each bin's least and greatest value and each series' height in it, as CSV with a header row.
    ///
    /// The values that the chart leaves off get one more row on each side. A curve has a row for every value.
    ///
    /// # Errors
    /// If it has no data or a bad setting.
    pub fn to_csv(&self) -> Result<String> {
        Ok(self.sheet()?.text())
    }

    /// Saves [`to_csv`](Self::to_csv) in a file.
    ///
    /// # Errors
    /// As for `to_csv`, and if the path can't be written or ends in another extension than `.csv`.
    pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
        file::save(path.as_ref(), &[Format::Csv(&|| self.sheet())])
    }
}
