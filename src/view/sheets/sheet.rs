//! Numbers are written in full; everything else is quoted text.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::error::Result;
use crate::text::Name;
use crate::view::cumulative::Column;

pub(crate) fn quoted(text: &str) -> String {
    // A spreadsheet would run text that starts like a formula, quoted or not.
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

pub(crate) fn field(name: &Name) -> String {
    if name.is_number { name.text.clone() } else { quoted(&name.text) }
}

pub(crate) fn figure(value: f64) -> String {
    format!("{value:?}")
}

/// Makes a picture's data only if it is asked for.
pub(crate) type LazySheet = Arc<dyn Fn() -> Result<Sheet> + Send + Sync + UnwindSafe + RefUnwindSafe>;

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    /// Plain text, not yet quoted.
    pub head: Vec<String>,
    /// Finished fields. A short row ends in blanks.
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn new(head: &[&str], rows: Vec<Vec<String>>) -> Sheet {
        Sheet { head: head.iter().map(|name| name.to_string()).collect(), rows }
    }

    pub fn add_column(&mut self, name: impl Into<String>, fields: impl IntoIterator<Item = String>) {
        for (row, field) in self.rows.iter_mut().zip(fields) {
            row.resize(self.head.len(), String::new());
            row.push(field);
        }
        self.head.push(name.into());
    }

    /// Chances that may be too low get a second column, for the most that they can be.
    pub fn add_chances(&mut self, column: &Column) {
        let rows = || column.rows.iter();
        self.add_column(&column.name, rows().map(|row| row.map(|(low, _)| figure(low)).unwrap_or_default()));
        if column.is_in_doubt() {
            let highs = rows().map(|row| row.map(|(_, high)| figure(high)).unwrap_or_default());
            self.add_column(format!("{} (upper bound)", column.name), highs);
        }
    }

    /// Sheets one under another, with a first column that tells them apart. Columns of the same name line up.
    pub fn stacked(name: &str, parts: Vec<(String, Sheet)>) -> Sheet {
        let mut all = Sheet::new(&[name], Vec::new());
        for (key, part) in parts {
            let mut places = Vec::new();
            for name in part.head {
                let known = (1..all.head.len()).find(|place| all.head[*place] == name && !places.contains(place));
                places.push(known.unwrap_or(all.head.len()));
                all.head.extend(known.is_none().then_some(name));
            }
            for row in part.rows {
                let mut fields = vec![String::new(); all.head.len()];
                fields[0].clone_from(&key);
                row.into_iter().zip(&places).for_each(|(field, &place)| fields[place] = field);
                all.rows.push(fields);
            }
        }
        all
    }

    pub fn text(&self) -> String {
        let head: Vec<String> = self.head.iter().map(|name| quoted(name)).collect();
        let line = |row: &Vec<String>| row.join(",") + &",".repeat(head.len().saturating_sub(row.len())) + "\n";
        std::iter::once(&head).chain(&self.rows).map(line).collect()
    }
}
