//! CSV exports. Numbers are written in full; everything else is quoted text.

use std::fmt::Debug;
use std::path::Path;

use super::file;
use crate::engine::{Best, Series, Simulation, Sweep, SweepGrid};
use crate::error::Result;
use crate::stats::{Comparison, Distribution, Fractions, HasWeights, Tally};
use crate::text::Name;
use crate::view::charts::{Histogram, StrategyGrid};
use crate::view::words::Categories;

fn quoted(text: &str) -> String {
    // A spreadsheet would run text that starts like a formula, quoted or not.
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

fn field(name: &Name) -> String {
    if name.is_number { name.text.clone() } else { quoted(&name.text) }
}

fn document(head: &[&str], rows: &mut dyn Iterator<Item = String>) -> String {
    let head = head.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(",");
    std::iter::once(head).chain(rows).map(|row| row + "\n").collect()
}

fn save(path: &Path, csv: Result<String>) -> Result<()> {
    // Excel reads UTF-8 only after this mark. pandas skips it.
    file::save(
        path,
        "csv",
        csv.map(|csv| format!("{}{csv}", if csv.is_ascii() { "" } else { "\u{feff}" }).into_bytes()),
    )
}

macro_rules! save_csv {
    () => {
        /// Saves [`to_csv`](Self::to_csv) in a file.
        ///
        /// # Errors
        /// If the path can't be written, or ends in another extension than `.csv`.
        pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
            save(path.as_ref(), Ok(self.to_csv()))
        }
    };
}

impl<T: Debug> Tally<T> {
    /// Each value and its count, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let mut rows = self.iter().map(|(value, count)| format!("{},{count}", field(&Name::of(value))));
        document(&[&self.weighted().label.name, "Count"], &mut rows)
    }

    save_csv!();
}

impl<T: Debug> Distribution<T> {
    /// Each value and its probability, as CSV with a header row. The [`leftover`](Self::leftover) has no row.
    pub fn to_csv(&self) -> String {
        let mut rows = self.iter().map(|(value, chance)| format!("{},{chance:?}", field(&Name::of(value))));
        document(&[&self.weighted().label.name, "Probability"], &mut rows)
    }

    save_csv!();
}

impl<T: Debug> Fractions<T> {
    /// Each outcome and its probability, as a fraction in full and as a decimal, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let mut rows = self.iter().map(|(value, it)| {
            format!("{},{},{},{:?}", field(&Name::of(value)), it.numerator(), it.denominator(), it.to_f64())
        });
        document(&[&self.weighted().label.name, "Numerator", "Denominator", "Probability"], &mut rows)
    }

    save_csv!();
}

impl<Setting> Sweep<Setting> {
    /// Each setting and its figure, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let Series { axis, label, figures, intervals } = &self.series;
        let interval =
            |place| intervals.get(place).map_or(String::new(), |(low, high): &(f64, f64)| format!(",{low:?},{high:?}"));
        let mut rows = axis
            .names
            .iter()
            .zip(figures)
            .enumerate()
            .map(|(place, (name, figure))| format!("{},{figure:?}{}", field(name), interval(place)));
        document(&[&axis.label.name, &label.name, "Low", "High"][..if intervals.is_empty() { 2 } else { 4 }], &mut rows)
    }

    save_csv!();
}

impl<X, Y> SweepGrid<X, Y> {
    /// Each pair of settings and its figure, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let [x, y] = &self.axes;
        let pairs = x.names.iter().flat_map(|x| y.names.iter().map(move |y| (field(x), field(y))));
        let mut rows = pairs.zip(&self.figures).map(|((x, y), figure)| format!("{x},{y},{figure:?}"));
        document(&[&x.label.name, &y.label.name, &self.label.name], &mut rows)
    }

    save_csv!();
}

impl<T: Debug> Simulation<T> {
    /// The count of each outcome and then of each length, as CSV with a header row. The first column says which.
    pub fn to_csv(&self) -> String {
        let label = quoted(&self.outcomes().weighted().label.name);
        let outcomes =
            self.outcomes().iter().map(|(value, count)| format!("{label},{},{count}", field(&Name::of(value))));
        let turns = self.turns().iter().map(|(turns, count)| format!("\"Turns\",{turns},{count}"));
        document(&["Quantity", "Value", "Count"], &mut outcomes.chain(turns))
    }

    save_csv!();
}

impl<State: Debug, Choice: Debug> Best<State, Choice> {
    /// Each choice in each state that has several, with its value and whether it is among the best, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let mut rows = self.decisions().flat_map(|(state, options)| {
            let state = field(&Name::of(state));
            options.map(move |(choice, worth, is_best)| {
                format!("{state},{},{worth:?},{is_best}", field(&Name::of(choice)))
            })
        });
        document(&["State", "Choice", "Value", "Is best"], &mut rows)
    }

    save_csv!();
}

impl StrategyGrid {
    /// Each cell's two numbers and its best choice, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let mut rows = self.cells.iter().map(|((x, y), words)| format!("{x},{y},{}", quoted(words)));
        document(&[&self.labels[0].name, &self.labels[1].name, "Best choice"], &mut rows)
    }

    save_csv!();
}

impl Comparison {
    /// Each value and its probability on each side, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let (names, weights) = Categories::lined_up(&self.sides);
        let mut rows = names.iter().enumerate().map(|(place, name)| {
            let sides = self.sides.iter().zip(&weights);
            sides.fold(field(name), |row, ((_, data), weights)| format!("{row},{:?}", weights[place] / data.total))
        });
        let head = [&self.sides[0].1.label.name].into_iter().chain(self.sides.iter().map(|(name, _)| name));
        document(&head.map(String::as_str).collect::<Vec<_>>(), &mut rows)
    }

    save_csv!();
}

impl Histogram {
    /// Each bin's least and greatest value and each series' height in it, as CSV with a header row.
    ///
    /// Values that the chart leaves off have no row.
    ///
    /// # Errors
    /// If it has no data or a bad setting.
    pub fn to_csv(&self) -> Result<String> {
        let (bins, height, series) = self.binned()?;
        let mut rows = (0..bins.count).map(|bin| {
            let (from, to) = bins.span(bin);
            series.iter().fold(format!("{from},{to}"), |row, it| format!("{row},{:?}", it.of_bins[bin]))
        });
        let heads: Vec<String> =
            series.iter().map(|it| format!("{}: {}", it.name, self.height_name(height, &bins))).collect();
        Ok(document(&["From", "To"].into_iter().chain(heads.iter().map(String::as_str)).collect::<Vec<_>>(), &mut rows))
    }

    /// Saves [`to_csv`](Self::to_csv) in a file.
    ///
    /// # Errors
    /// As for `to_csv`, and if the path can't be written or ends in another extension than `.csv`.
    pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), self.to_csv())
    }
}
