//! Dice as players write them, such as `4d6kh3`.
//!
//! The text is parsed to a small tree. The tree is put into words, and then worked out with [`Pool`](super::Pool) and
//! [`Die`]. The rules are those of Roll20's Dice Reference and of Foundry's article on dice modifiers.

mod advice;
mod arrangement;
mod cursor;
mod dialect;
mod doubts;
mod evaluate;
mod explosions;
mod foreign;
mod handfuls;
mod modifiers;
mod parser;
mod readings;
mod spellings;
mod text;
mod tree;
mod words;

use super::die::{Die, ExtraDice, under_one_limit};
use crate::error::Result;
use advice::{Adviser, Ask};
use text::Text;

pub use dialect::Dialect;

impl Die<i64> {
    /// A die from dice notation. It shows what the notation means in words, above its odds.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let ability = Die::parse("4d6kh3")?; // Throw four d6 and add the highest three.
    /// assert_eq!(ability.fractions()?.mean()?.to_string(), "15869/1296");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// It takes the spellings of both Roll20 and Foundry. Explosions are followed until the chance of any more is
    /// under 1e-12, and the die's note says so.
    ///
    /// [`Dialect`] has each site's rules. `d%` is `d100`, and `2d20kh` is `2d20kh1`. `max` and `min` pick among totals,
    /// so `max(1, 1d4-2)` is never less than 1. Capitals, spaces, a printed `−` or `×`, a leading `/r` or `/roll`,
    /// `[[double brackets]]` and a `# comment` are all fine. Common spellings from Avrae, Dice Maiden and AnyDice, such
    /// as `8d6mi2`, are not read, but the error gives the spelling to use.
    ///
    /// # Errors
    /// If the text has a mistake, which the error marks. If the two sites read it differently, as they do a bare `>`
    /// or `r`, or if it probably means something else, as `3d6x2` does: the error gives a spelling for each meaning.
    /// If it has over 2,000 characters, brackets over 50 deep, or more dice
    /// than can be worked out in a few seconds.
    pub fn parse(notation: &str) -> Result<Die<i64>> {
        parse(None, notation, call_in_rust)
    }

    /// A die from dice notation, read as one site reads it, even where [`parse`](Self::parse) suspects a mistake.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// // On Roll20, <2 means 2 or less.
    /// assert_eq!(Die::parse_as(Dialect::Roll20, "2d6ro<2")?, Die::parse("2d6ro<=2")?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text has a mistake or is too large, or uses a spelling that only the other site has. On Foundry, also if
    /// that site would lose a number, as it does in `7d10xcs>=8`. Write `7d10x=10cs>=8`.
    pub fn parse_as(dialect: Dialect, notation: &str) -> Result<Die<i64>> {
        parse(Some(dialect), notation, call_in_rust)
    }
}

fn call_in_rust(dialect: Option<Dialect>, notation: &str) -> String {
    match dialect {
        Some(site) => format!("Die::parse_as(Dialect::{site:?}, {notation:?})"),
        None => format!("Die::parse({notation:?})"),
    }
}

pub(crate) fn parse(dialect: Option<Dialect>, notation: &str, ask: Ask) -> Result<Die<i64>> {
    let text = Text::new(notation)?;
    let adviser = Adviser { text: &text, dialect, ask };
    let meaning = readings::meaning(&text, dialect).map_err(|refusal| adviser.error(&refusal))?;
    let mut die = under_one_limit(|| evaluate::total(&meaning.tree)).map_err(|mistake| text.marked(&mistake))?;
    if meaning.tree.is_one_exploded_die() {
        die.extra_dice = ExtraDice::Separate;
    }
    die.words = Some(meaning.words.into());
    Ok(die)
}
