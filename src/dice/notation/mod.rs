//! Dice as players write them, such as `4d6kh3`.
//!
//! The text is parsed to a small tree. The tree is put into words, and then worked out with [`Pool`](super::Pool) and
//! [`Die`]. The rules are those of Roll20's Dice Reference and of Foundry's article on dice modifiers.

mod arrangement;
mod cursor;
mod evaluate;
mod explosions;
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
use text::Text;

/// A site's way of reading dice notation, for [`Die::parse_as`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Roll20: `<` and `>` include their number, `r` re-rolls until it stops, and `!` explodes.
    Roll20,
    /// Foundry Virtual Tabletop: `<` and `>` leave their number out, `r` re-rolls once, and `x` explodes.
    Foundry,
}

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
    /// # Errors
    /// If the text has a mistake, which the error marks. If the two sites read it differently, as they do a bare `>`
    /// or `r`: the error gives both readings. If it has over 2,000 characters, brackets over 50 deep, or more dice
    /// than can be worked out in a few seconds.
    pub fn parse(notation: &str) -> Result<Die<i64>> {
        parse(None, notation, call_in_rust)
    }

    /// A die from dice notation, read as one site reads it.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// // On Roll20, <2 means 2 or less.
    /// assert_eq!(Die::parse_as(Dialect::Roll20, "2d6ro<2")?, Die::parse("2d6ro<=2")?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), and if the text uses a spelling that only the other site has.
    pub fn parse_as(dialect: Dialect, notation: &str) -> Result<Die<i64>> {
        parse(Some(dialect), notation, call_in_rust)
    }
}

/// Writes out how to ask for some notation in a dialect, for an error's advice.
pub(crate) type Ask = fn(Dialect, &str) -> String;

fn call_in_rust(dialect: Dialect, notation: &str) -> String {
    format!("Die::parse_as(Dialect::{dialect:?}, {notation:?})")
}

pub(crate) fn parse(dialect: Option<Dialect>, notation: &str, ask: Ask) -> Result<Die<i64>> {
    let text = Text::new(notation)?;
    let meaning = readings::meaning(&text, dialect, ask)?;
    let total = under_one_limit(|| evaluate::total(&meaning.tree)).map_err(|mistake| text.marked(&mistake))?;
    let mut die = total.noting(&meaning.notes);
    if meaning.tree.is_one_exploded_die() {
        die.extra_dice = ExtraDice::Separate;
    }
    die.words = Some(meaning.words.into());
    Ok(die)
}
