//! The table of `./lab roll`: each total's chance, for several dice side by side.

use std::collections::BTreeSet;

use impish::internals::{commas, counted, number, table_about};
use impish::{Die, Error, Statistics};

/// A longer table has its totals gathered into ranges.
const MOST_ROWS: usize = 60;
/// In a long table, the totals at each end share a row as long as no die has more than this chance of them.
const RARE: f64 = 1e-4;

/// `meanings` goes above the table.
pub fn table(names: &[String], dice: &[Die<i64>], meanings: &str, has_all_rows: bool) -> Result<String, Error> {
    let totals: BTreeSet<i64> = dice.iter().flat_map(|die| die.iter().map(|(&total, _)| total)).collect();
    let totals = Vec::from_iter(totals);
    let columns: Vec<Column> = dice.iter().map(Column::of).collect();
    let ranges = match has_all_rows || totals.len() <= MOST_ROWS {
        true => totals.iter().map(|&total| (total, total)).collect(),
        false => gathered(&totals, &columns),
    };
    let row = |name: String, cells: &dyn Fn(usize) -> Result<[String; 2], Error>| {
        let cells = (0..dice.len()).map(cells).collect::<Result<Vec<_>, _>>()?;
        Ok::<_, Error>(std::iter::once(name).chain(cells.into_iter().flatten()).collect())
    };
    let mut rows = vec![row("Total".into(), &|_| Ok(["Chance".into(), "At least".into()]))?];
    for &(least, most) in &ranges {
        let name = if least == most { commas(least) } else { format!("{} to {}", commas(least), commas(most)) };
        rows.push(row(name, &|die| Ok(columns[die].cells(least, most)))?);
    }
    rows.push(row("Mean".into(), &|die| Ok([number(dice[die].mean()?), String::new()]))?);
    let head = row(String::new(), &|die| Ok([names[die].clone(), String::new()]))?;
    let all = counted(totals.len() as u64, "total");
    let advice = format!("Some rows hold a range. Add --all for a row for each of the {all}.");
    Ok(table_about(dice, meanings, head, rows, (ranges.len() < totals.len()).then_some(advice)))
}

/// One die's totals, least first, with the chance of each, and of that much or more.
struct Column {
    totals: Vec<i64>,
    chances: Vec<f64>,
    at_least: Vec<f64>,
}

impl Column {
    fn of(die: &Die<i64>) -> Column {
        let (totals, chances): (Vec<i64>, Vec<f64>) = die.iter().map(|(&total, chance)| (total, chance)).unzip();
        let mut at_least = vec![0.0; totals.len() + 1];
        (0..totals.len()).rev().for_each(|place| at_least[place] = at_least[place + 1] + chances[place]);
        Column { totals, chances, at_least }
    }

    fn place(&self, total: i64) -> usize {
        self.totals.partition_point(|&known| known < total)
    }

    fn chance_of_at_least(&self, total: i64) -> f64 {
        self.at_least[self.place(total)]
    }

    fn cells(&self, least: i64, most: i64) -> [String; 2] {
        let (start, end) = (self.place(least), self.totals.partition_point(|&known| known <= most));
        let chance = percentage(self.chances[start..end].iter().sum(), end - start, self.totals.len());
        [chance, percentage(self.at_least[start], self.totals.len() - start, self.totals.len())]
    }
}

/// The chance of `some` of `all` the totals. Only what is impossible reads as nothing, and what is certain as 100%.
fn percentage(chance: f64, some: usize, all: usize) -> String {
    match chance {
        _ if some == 0 => "-".to_string(),
        _ if some == all => "100%".to_string(),
        ..0.00005 => "<0.01%".to_string(),
        0.99995.. => ">99.99%".to_string(),
        _ => format!("{:.2}%", 100.0 * chance),
    }
}

/// One range for each rare end, and ranges with equally many totals between them.
fn gathered(totals: &[i64], columns: &[Column]) -> Vec<(i64, i64)> {
    let is_rarely_missed = |&total: &i64| columns.iter().all(|it| it.chance_of_at_least(total) >= 1.0 - RARE);
    let is_often_reached = |&total: &i64| columns.iter().any(|it| it.chance_of_at_least(total) > RARE);
    let start = totals.partition_point(is_rarely_missed).saturating_sub(1);
    let end = totals.partition_point(is_often_reached).max(start + 1);
    let middle = totals[start..end].chunks((end - start).div_ceil(MOST_ROWS - 2));
    let parts = [&totals[..start]].into_iter().chain(middle).chain([&totals[end..]]);
    parts.filter_map(|part| Some((*part.first()?, *part.last()?))).collect()
}
