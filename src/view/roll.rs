//! `./lab roll`: the odds of some dice notation, side by side, as plain text.

use std::collections::BTreeSet;
use std::io::{Write, stdout};
use std::process::ExitCode;

use super::words::{Page, Table};
use crate::dice::{Dialect, Die, parse};
use crate::error::{Error, Result, require};
use crate::stats::{Statistics, Sum};
use crate::text::{self, commas, counted};

const USAGE: &str = "\
Usage: ./lab roll [--roll20 | --foundry] [--all] 'DICE'...

Prints the odds of each piece of dice notation, side by side: ./lab roll '4d6kh3' '3d6+2'
Put each in single quotes, since the shell has its own meanings for ! > < * and brackets.

  --roll20, --foundry   read the notation as that site does
  --all                 give every total a row of its own, however many there are";

/// A longer table has its totals gathered into ranges.
const MOST_ROWS: usize = 60;
/// In a long table, the totals at each end share a row as long as no die has more than this chance of them.
const RARE: f64 = 1e-4;

/// The Rust half of `./lab roll`. It is not part of the API.
pub fn serve_lab_roll(arguments: &[String]) -> ExitCode {
    match answer(arguments) {
        // A reader such as `head` may stop early, which is no failure.
        Ok(text) => drop(writeln!(stdout(), "{text}")),
        Err(error) => {
            eprintln!("lab: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn answer(arguments: &[String]) -> Result<String> {
    let (mut dialect, mut has_all_rows, mut notations) = (None, false, Vec::new());
    for argument in arguments {
        match argument.as_str() {
            "-h" | "--help" => return Ok(USAGE.to_string()),
            "--all" => has_all_rows = true,
            "--roll20" | "--foundry" => {
                let site = if argument == "--roll20" { Dialect::Roll20 } else { Dialect::Foundry };
                require!(*dialect.get_or_insert(site) == site, "give --roll20 or --foundry, but not both.");
            }
            option if option.starts_with("--") => {
                return Err(Error::new(format!("roll has no option {option}.\n{USAGE}")));
            }
            notation => notations.push(notation),
        }
    }
    require!(!notations.is_empty(), "roll needs some dice, as in: ./lab roll '4d6kh3'");
    require!(
        notations.len() == 1 || !notations.iter().any(|text| matches!(*text, "+" | "-" | "/")),
        "a roll that has spaces in it needs quotes around it, as in: ./lab roll '2d6 + 3'"
    );
    let dice: Vec<Die<i64>> = notations.iter().map(|text| parse(dialect, text, command)).collect::<Result<_>>()?;
    let names: Vec<String> = notations.iter().map(|text| text.trim().replace(char::is_control, " ")).collect();
    report(&names, &dice, has_all_rows)
}

fn command(dialect: Option<Dialect>, notation: &str) -> String {
    let option = dialect.map(|site| format!(" --{site:?}").to_lowercase()).unwrap_or_default();
    format!("./lab roll{option} '{}'", notation.replace('\'', r"'\''"))
}

fn report(names: &[String], dice: &[Die<i64>], has_all_rows: bool) -> Result<String> {
    let totals: BTreeSet<i64> = dice.iter().flat_map(|die| die.iter().map(|(&total, _)| total)).collect();
    let totals = Vec::from_iter(totals);
    let columns: Vec<Column> = dice.iter().map(Column::of).collect();
    let ranges = match has_all_rows || totals.len() <= MOST_ROWS {
        true => totals.iter().map(|&total| (total, total)).collect(),
        false => gathered(&totals, &columns),
    };
    let row = |name: String, cells: &dyn Fn(usize) -> Result<[String; 2]>| {
        let cells = (0..dice.len()).map(cells).collect::<Result<Vec<_>>>()?;
        Ok(std::iter::once(name).chain(cells.into_iter().flatten()).collect())
    };
    let mut rows = vec![row("Total".into(), &|_| Ok(["Chance".into(), "At least".into()]))?];
    for &(least, most) in &ranges {
        let name = if least == most { commas(least) } else { format!("{} to {}", commas(least), commas(most)) };
        rows.push(row(name, &|die| Ok(columns[die].cells(least, most)))?);
    }
    rows.push(row("Mean".into(), &|die| Ok([text::number(dice[die].mean()?), String::new()]))?);
    let head = row(String::new(), &|die| Ok([names[die].clone(), String::new()]))?;

    let meanings =
        names.iter().zip(dice).map(|(name, die)| format!("{name}: {}\n", die.words.as_deref().unwrap_or("")));
    let mut page =
        Page::default().paragraph(&meanings.collect::<String>()).table(&Table { head, rows, highlighted: None });
    if ranges.len() < totals.len() {
        let totals = counted(totals.len() as u64, "total");
        page = page.paragraph(&format!("Some rows hold a range. Add --all for a row for each of the {totals}."));
    }
    Ok(page.notes(dice.iter().flat_map(Die::remarks)).plain)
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
        let chance = percentage(Sum::of(self.chances[start..end].iter().copied()), end - start, self.totals.len());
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
