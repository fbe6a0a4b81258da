//! Notation as it was pasted, made plain, and errors that mark a place in it.

use std::fmt;

use crate::error::{Error, Result, require};
use crate::text::commas;

const MOST_CHARACTERS: usize = 2_000;
/// How much of a long text an error shows, on each side of the place.
const CONTEXT: usize = 30;

/// Some characters of the text, from `start` up to `end`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub start: usize,
    pub end: usize,
}

pub(super) struct Mistake {
    pub message: String,
    pub place: Place,
    pub is_limit: bool,
    pub offers: Vec<Offer>,
}

/// One thing that the writer may have meant.
pub(super) struct Offer {
    /// It follows the word "To".
    pub purpose: String,
    pub place: Place,
    /// What could be written at the place, best first. With none, the text stays as it is, and a site is named.
    pub spellings: Vec<String>,
    /// Whether its purpose is Foundry's reading, should the sites disagree on the new text.
    pub is_foundrys: bool,
}

impl Offer {
    pub fn as_written(purpose: impl Into<String>) -> Offer {
        Place { start: 0, end: 0 }.offer(purpose, [])
    }

    pub fn on_foundry(self) -> Offer {
        Offer { is_foundrys: true, ..self }
    }
}

impl Mistake {
    pub fn offering(self, offers: impl IntoIterator<Item = Offer>) -> Mistake {
        Mistake { offers: offers.into_iter().collect(), ..self }
    }
}

pub(super) type OrMistake<T> = std::result::Result<T, Mistake>;

impl Place {
    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { message: message.into(), place: self, is_limit: false, offers: Vec::new() }
    }

    pub fn offer(self, purpose: impl Into<String>, spellings: impl IntoIterator<Item = String>) -> Offer {
        Offer { purpose: purpose.into(), place: self, spellings: spellings.into_iter().collect(), is_foundrys: false }
    }
}

pub(super) struct Text(pub Vec<char>);

impl Text {
    pub fn new(pasted: &str) -> Result<Text> {
        let length = pasted.chars().count();
        require!(
            length <= MOST_CHARACTERS,
            "the notation has {} characters, but the limit is {}",
            commas(length),
            commas(MOST_CHARACTERS)
        );
        let plain: String = pasted.replace('≥', ">=").replace('≤', "<=").chars().filter_map(plain).collect();
        require!(!plain.trim().is_empty(), "the notation is empty. Write some dice, such as 2d6+3");
        Ok(Text(plain.trim().chars().collect()))
    }

    pub fn at(&self, place: Place) -> String {
        self.0[place.start..place.end.min(self.0.len())].iter().collect()
    }

    /// The places must be in order.
    pub fn replacing(&self, changes: &[(Place, String)]) -> Text {
        let mut characters = self.0.clone();
        for (place, new) in changes.iter().rev() {
            characters.splice(place.start..place.end, new.chars());
        }
        Text(characters)
    }

    pub fn marked(&self, mistake: &Mistake) -> Error {
        let message = format!("{}\n{}", mistake.message, self.with_carets(mistake.place));
        if mistake.is_limit { Error::at_a_limit(message) } else { Error::new(message) }
    }

    /// Two indented lines: the text, and carets under the place.
    fn with_carets(&self, place: Place) -> String {
        let end = place.end.clamp(place.start + 1, place.start + 2 * CONTEXT);
        let shown = Place { start: place.start.saturating_sub(CONTEXT), end: end + CONTEXT };
        let before = if shown.start > 0 { "…" } else { "" };
        let after = if shown.end < self.0.len() { "…" } else { "" };
        let gap = " ".repeat(place.start - shown.start + before.chars().count());
        format!("    {before}{}{after}\n    {gap}{}", self.at(shown), "^".repeat(end - place.start))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(&self.0))
    }
}

/// What a character of a rule book, a web page or a full-width keyboard stands for.
fn plain(character: char) -> Option<char> {
    match character {
        '−' | '\u{2010}'..='\u{2015}' => Some('-'),
        '×' | '✕' | '∗' | '·' | '⋅' => Some('*'),
        '÷' | '∕' => Some('/'),
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        // These have no width.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ if character.is_whitespace() || character.is_control() => Some(' '),
        _ => Some(character),
    }
}
