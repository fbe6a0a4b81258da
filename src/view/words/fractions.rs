//! Exact fractions as a table.

use dashu_ratio::RBig;

use super::page::Page;
use super::results::cell;
use super::table::Table;
use crate::stats::{Fraction, Weighted};
use crate::text::{self, Name, commas};

const MOST_ROWS: usize = 60;
const MOST_DIGITS: usize = 24;

/// A huge fraction keeps the two ends of each number, and says how long they are.
fn short(fraction: &Fraction) -> String {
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

fn with_decimal(fraction: &Fraction) -> String {
    if fraction.0.is_int() {
        short(fraction)
    } else {
        format!("{}, about {}", short(fraction), text::number(fraction.to_f64()))
    }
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
    let row = |&place: &usize| {
        let chance = data.weights[place];
        let odds = if chance < 1e-300 {
            "1 in over 1e300".to_string()
        } else {
            format!("1 in {}", text::number(1.0 / chance))
        };
        vec![cell(&data.values[place], &data.label), short(&chances[place]), text::probability(chance), odds]
    };
    let mut page = Page::default();
    if !places.is_empty() {
        page = page
            .table(&Table::new(&[&data.label.name, "Fraction", "Decimal", "Odds"], places.iter().map(row).collect()));
    }
    if places.len() < chances.len() {
        page = page
            .paragraph(&format!("These are the likeliest {MOST_ROWS} of {}; to_csv() has all.", commas(chances.len())));
    }
    let mean = data
        .values
        .iter()
        .zip(chances)
        .try_fold(RBig::ZERO, |sum, (name, chance)| Some(sum + &chance.0 * RBig::from(name.integer()?)));
    if !never_ends.0.is_zero() {
        return page.paragraph(&format!("The game never ends with a probability of {}.", with_decimal(never_ends)));
    }
    let mean = mean.filter(|_| chances.len() > 1 && !data.label.is_names).map(|mean| ("Mean:", Fraction(mean)));
    let others = [("Turns: mean", mean_turns), ("Score: mean", mean_score)];
    mean.into_iter()
        .chain(others.into_iter().filter_map(|(name, mean)| Some((name, mean.filter(|mean| !mean.0.is_zero())?))))
        .fold(page, |page, (name, figure)| page.paragraph(&format!("{name} {}.", with_decimal(&figure))))
}
