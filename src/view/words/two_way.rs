//! Pairs as a two-way table: the first of each pair down the side, the second across the top, and totals in the margins.

use std::collections::BTreeSet;
use std::fmt::Debug;

use super::fractions::short;
use super::page::Page;
use super::results::{cell, with_leftover};
use super::table::Table;
use crate::error::{Result, require};
use crate::label::Label;
use crate::stats::{Fraction, RunningTotal, Sum, Weighted};
use crate::text::{self, Name, commas};
use crate::view::sheets::{Sheet, field, figure, quoted};

const MOST_COLUMNS: usize = 200;
const MOST_ROWS: usize = 5_000;

pub(crate) struct TwoWay {
    /// The names down the side, and across the top.
    names: [Vec<Name>; 2],
    /// For each pair of the data, its row and its column.
    places: Vec<[usize; 2]>,
    data: Weighted<Name>,
}

/// The different values, and the place of each value among them.
fn sides<'a, T: Ord + Debug + 'a>(values: impl Iterator<Item = &'a T> + Clone) -> (Vec<Name>, Vec<usize>) {
    let sorted = Vec::from_iter(BTreeSet::from_iter(values.clone()));
    (
        sorted.iter().map(|value| Name::of(value)).collect(),
        values.map(|it| sorted.partition_point(|&low| low < it)).collect(),
    )
}

impl TwoWay {
    pub fn of<A: Ord + Debug, B: Ord + Debug>(data: &Weighted<(A, B)>) -> TwoWay {
        let (down, rows) = sides(data.values.iter().map(|pair| &pair.0));
        let (across, columns) = sides(data.values.iter().map(|pair| &pair.1));
        let places = rows.into_iter().zip(columns).map(<[usize; 2]>::from).collect();
        TwoWay { names: [down, across], places, data: data.converted(|_| Name::of(&0)) }
    }

    /// The pairs in each cell. The last row and the last column are the totals.
    fn cells(&self) -> Vec<Vec<Vec<usize>>> {
        let [down, across] = self.names.each_ref().map(Vec::len);
        let mut cells = vec![vec![Vec::new(); across + 1]; down + 1];
        for (pair, &[row, column]) in self.places.iter().enumerate() {
            for (row, column) in [(row, column), (row, across), (down, column), (down, across)] {
                cells[row][column].push(pair);
            }
        }
        cells
    }

    /// As it is shown, and as a field of CSV.
    fn weight(&self, pairs: &[usize], fractions: Option<&[Fraction]>) -> (String, String) {
        let weight = Sum::of(pairs.iter().map(|&pair| self.data.weights[pair]));
        match fractions {
            Some(chances) => {
                let exactly = RunningTotal::of(pairs.iter().map(|&pair| (&chances[pair], 1.into())));
                (short(&exactly), figure(exactly.to_f64()))
            }
            None if !self.data.is_exact => (commas(weight as u64), (weight as u64).to_string()),
            None => {
                (if pairs.is_empty() { "0".to_string() } else { text::probability(weight.min(1.0)) }, figure(weight))
            }
        }
    }

    pub fn listed(&self, labels: [Label; 2], fractions: Option<&[Fraction]>) -> Result<(Page, Sheet)> {
        self.data.require_whole("a two-way table", f64::INFINITY)?;
        let [down, across] = &self.names;
        require!(
            down.len() <= MOST_ROWS && across.len() <= MOST_COLUMNS,
            "a two-way table can have {} rows and {MOST_COLUMNS} columns, but this one would have {} and {}. Put the \
             values in groups first, with .map(…)",
            commas(MOST_ROWS),
            commas(down.len()),
            commas(across.len())
        );
        let corner = format!("{} \\ {}", labels[0].name, labels[1].name);
        let head = |names: Vec<String>| [vec![corner.clone()], names, vec!["All".to_string()]].concat();
        let shown = head(across.iter().map(|name| cell(name, &labels[1])).collect());
        let mut table = Table { head: shown, rows: Vec::new(), highlighted: None };
        let mut sheet = Sheet { head: head(across.iter().map(|name| name.text.clone()).collect()), rows: Vec::new() };
        let starts = down.iter().map(|name| (cell(name, &labels[0]), field(name)));
        for (start, cells) in starts.chain([("All".to_string(), quoted("All"))]).zip(self.cells()) {
            let (shown, fields) = [start].into_iter().chain(cells.iter().map(|it| self.weight(it, fractions))).unzip();
            table.rows.push(shown);
            sheet.rows.push(fields);
        }
        let kind = if self.data.is_exact { "exact probabilities" } else { "counts of games" };
        let [side, top] = labels.map(|label| label.name);
        let page = Page::default()
            .paragraph(&format!("These are {kind}. {side} is down the side, and {top} is across the top."));
        Ok((with_leftover(page.table(&table), &self.data).notes(&self.data.remarks), sheet))
    }
}
