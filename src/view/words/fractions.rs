//! Exact fractions as a table.

use dashu_int::IBig;

use super::page::Page;
use super::results::cell;
use super::table::Table;
use crate::label::Label;
use crate::stats::{Fraction, RunningTotal, Weighted};
use crate::text::{self, Name, commas};

const MOST_ROWS: usize = 60;
const MOST_DIGITS: usize = 24;

/// A huge fraction keeps the two ends of each number, and says how long they are.
pub(super) fn short(fraction: &Fraction) -> String {
    let part = |digits: String| match digits.len() {
        ..=MOST_DIGITS => digits,
        length => format!(
            "{}…{} ({} digits)",
            &digits[..6],
            &digits[length - 3..],
            commas(digits.trim_start_matches('-').len())
        ),
    };
    let top = part(fraction.numerator());
    if fraction.0.is_int() { top } else { format!("{top}/{}", part(fraction.denominator())) }
}

fn with_decimal(fraction: &Fraction, label: &Label) -> String {
    let exactly = if label.is_money { text::with_dollar_sign(&short(fraction)) } else { short(fraction) };
    if fraction.0.is_int() { exactly } else { format!("{exactly}, about {}", label.amount(fraction.to_f64())) }
}

pub(super) fn rows(data: &Weighted<Name>, chances: &[Fraction], places: impl Iterator<Item = usize>) -> Table {
    let row = |place: usize| {
        let chance = data.weights[place];
        let odds = if chance < 1e-300 { "over 1e300".to_string() } else { text::number(1.0 / chance) };
        let name = cell(&data.values[place], &data.label);
        vec![name, short(&chances[place]), text::probability(chance), format!("1 in {odds}")]
    };
    Table::new(&[&data.label.name, "Fraction", "Decimal", "Odds"], places.map(row).collect())
}

fn mean(data: &Weighted<Name>, chances: &[Fraction]) -> Option<Fraction> {
    let numbers: Vec<i128> = data.values.iter().map(Name::integer).collect::<Option<_>>()?;
    (chances.len() > 1 && !data.label.is_names)
        .then(|| RunningTotal::of(chances.iter().zip(numbers.into_iter().map(IBig::from))))
}

pub(crate) fn page(
    data: &Weighted<Name>,
    chances: &[Fraction],
    never_ends: &Fraction,
    [mean_turns, mean_score]: [Option<Fraction>; 2],
) -> Page {
    let mut places: Vec<usize> = (0..chances.len()).collect();
    places.sort_by(|&a, &b| data.weights[b].total_cmp(&data.weights[a]));
    places.truncate(MOST_ROWS);
    places.sort_unstable();
    let (mut page, plain) = (Page::default(), &Label::new(""));
    if !places.is_empty() {
        page = page.table(&rows(data, chances, places.iter().copied()));
    }
    if places.len() < chances.len() {
        page = page.paragraph(&format!(
            "These are the likeliest {MOST_ROWS} values of {}. To see them all, add .table().",
            commas(chances.len())
        ));
    }
    if !never_ends.0.is_zero() {
        let chance = with_decimal(never_ends, plain);
        return page.paragraph(&format!("The game never ends with a probability of {chance}."));
    }
    let unless_zero = |mean: Option<Fraction>| mean.filter(|mean| !mean.0.is_zero());
    for (name, mean, label) in [
        ("Mean:", mean(data, chances), &data.label),
        ("Turns: mean", unless_zero(mean_turns), plain),
        ("Score: mean", unless_zero(mean_score), plain),
    ] {
        if let Some(mean) = mean {
            page = page.paragraph(&format!("{name} {}.", with_decimal(&mean, label)));
        }
    }
    page
}
