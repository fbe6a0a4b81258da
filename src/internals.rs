//! What the programs behind `./lab` need, beyond the API. No kernel compiles this, and it may change in any release.

use crate::dice::{Dialect, Die};
use crate::error::Result;
use crate::label::Label;
use crate::stats::{Distribution, Missing};
use crate::view::charts::{Chart, ToChart};
use crate::view::notebook::Exhibit;
use crate::view::words::{Page, Table};

pub use crate::exercise::check::untimed::{FALSE_ALARM, SURELY, check_untimed, margin, too_slow};
pub use crate::exercise::check::{Call, STANDARD};
pub use crate::exercise::reading::{READINGS, Reading};
pub use crate::exercise::strife_mistakes::strife_mistakes;
pub use crate::text::{capitalised, commas, counted, decimals, dollars, number};

/// A whole number, as the label would have it shown.
pub fn labelled(number: i64, label: &Label) -> String {
    label.whole(number.into())
}

/// `unlisted` is the chance of any other value.
pub fn distribution<T: Ord>(values: Vec<T>, chances: &[f64], unlisted: f64, label: Label) -> Distribution<T> {
    Distribution::merged(values, chances, Missing { anywhere: unlisted, ..Missing::default() }, label)
}

/// A chart as a PNG, and in words.
pub fn drawn(chart: &impl Exhibit) -> Result<(Vec<u8>, String)> {
    chart.exhibit().and_then(Page::sound).map(|page| (page.png.unwrap_or_default(), page.plain))
}

/// The same chart, with the stretch from `low` to `high` shaded. Its axis grows to take that in.
pub fn with_stretch(chart: &impl ToChart, name: &str, [low, high]: [f64; 2]) -> Result<Chart> {
    Ok(chart.to_chart()?.with_stretch(name, [low, high]))
}

/// As [`Die::parse`], with the notation in words. `spell` writes a piece of notation as a user would have to ask for it.
pub fn parse(
    dialect: Option<Dialect>,
    notation: &str,
    spell: fn(Option<Dialect>, &str) -> String,
) -> Result<(Die<i64>, String)> {
    let die = crate::dice::parse(dialect, notation, spell)?;
    let words = die.words.as_deref().unwrap_or_default().to_string();
    Ok((die, words))
}

/// A table about some dice as plain text, with a paragraph above it, perhaps one below it, and the dice's own notes.
pub fn table_about(
    dice: &[Die<i64>],
    above: &str,
    head: Vec<String>,
    rows: Vec<Vec<String>>,
    below: Option<String>,
) -> String {
    let page = Page::default().paragraph(above).table(&Table { head, rows, highlighted: None });
    below.iter().fold(page, |page, words| page.paragraph(words)).notes(dice.iter().flat_map(Die::remarks)).plain
}
