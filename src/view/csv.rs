//! CSV exports. Numbers are written in full; everything else is quoted text.

use std::fmt::Debug;
use std::path::Path;

use super::file;
use crate::engine::{Sweep, SweepGrid};
use crate::error::Result;
use crate::stats::{Distribution, HasWeights, Tally};
use crate::text::Name;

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

fn save(path: &Path, csv: &str) -> Result<()> {
    // Excel reads UTF-8 only after this mark. pandas skips it.
    let mark = if csv.is_ascii() { "" } else { "\u{feff}" };
    file::save(path, "csv", Ok(format!("{mark}{csv}").into_bytes()))
}

macro_rules! save_csv {
    () => {
        /// Saves [`to_csv`](Self::to_csv) in a file.
        ///
        /// # Errors
        /// If the path can't be written, or ends in another extension than `.csv`.
        pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<()> {
            save(path.as_ref(), &self.to_csv())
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

impl<Setting> Sweep<Setting> {
    /// Each setting and its figure, as CSV with a header row.
    pub fn to_csv(&self) -> String {
        let mut rows =
            self.axis.names.iter().zip(&self.figures).map(|(name, figure)| format!("{},{figure:?}", field(name)));
        document(&[&self.axis.label.name, &self.label.name], &mut rows)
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
