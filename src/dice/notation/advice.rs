//! Writes a refusal, with a way to ask for each meaning. Each whole text that it offers has been read first.

use super::Dialect::{self, Foundry, Roll20};
use super::readings::{Attempt, Refusal, meaning};
use super::text::{Offer, Place, Text};
use crate::error::Error;

/// Writes out how to ask for some notation: as a call in Rust, or as a command.
pub(crate) type Ask = fn(Option<Dialect>, &str) -> String;

/// How many later mistakes are mended in one piece of advice.
const MOST_MENDED: usize = 4;

pub(super) struct Adviser<'a> {
    pub text: &'a Text,
    pub dialect: Option<Dialect>,
    pub ask: Ask,
}

impl Adviser<'_> {
    pub fn error(&self, refusal: &Refusal) -> Error {
        let (marked, ways): (String, Vec<String>) = match refusal {
            Refusal::Mistake(mistake, words) => {
                let line =
                    |offer: &Offer| Some(format!("To {}, {}", offer.purpose, self.way(offer, words.as_deref())?));
                (self.text.marked(mistake).to_string(), mistake.offers.iter().filter_map(line).collect())
            }
            Refusal::Disagreement(attempts) => {
                let signs = attempts.iter().flat_map(|attempt| &attempt.found.bare_signs).map(|(place, _)| place);
                let disputes = attempts.iter().flat_map(|attempt| &attempt.found.disputes);
                let place = signs.chain(disputes).next().copied().unwrap_or(Place { start: 0, end: self.text.0.len() });
                let marked = self.text.marked(&place.mistake("Roll20 and Foundry read this in different ways."));
                (marked.to_string(), attempts.iter().map(|attempt| self.explained(attempt)).collect())
            }
        };
        Error::new([vec![marked], ways].concat().join("\n"))
    }

    fn way(&self, offer: &Offer, words: Option<&str>) -> Option<String> {
        let Some(first) = offer.spellings.first() else {
            let call =
                [Roll20, Foundry].into_iter().find_map(|site| self.call_that_means(words?, self.text, Some(site)));
            return call.map(|call| format!("use {call}"));
        };
        let call = |dialect| Some((self.ask)(dialect, &mended(self.text, offer, dialect, MOST_MENDED)?.to_string()));
        let on_foundry = || {
            let respelt = self.text.replacing(&[(offer.place, first.clone())]);
            let is_disputed = matches!(meaning(&respelt, None), Err(Refusal::Disagreement(_)));
            call(Some(Foundry)).filter(|_| offer.is_foundrys && is_disputed)
        };
        Some(match call(self.dialect).or_else(|| call(None)).or_else(on_foundry) {
            Some(call) => format!("use {call}"),
            // The text has another fault too, which will get its own message.
            None => format!("write {first} in place of {}", self.text.at(offer.place)),
        })
    }

    fn call_that_means(&self, words: &str, text: &Text, dialect: Option<Dialect>) -> Option<String> {
        meaning(text, dialect).is_ok_and(|it| it.words == words).then(|| (self.ask)(dialect, &text.to_string()))
    }

    /// One site's reading in words, with the ways to ask for it.
    fn explained(&self, attempt: &Attempt) -> String {
        let site = attempt.site;
        let words = match &attempt.meaning {
            Ok(meaning) => meaning.words.as_str(),
            Err(mistake) => return format!("{site:?}'s way fails: {}", mistake.message),
        };
        let respelt = self.text.replacing(&attempt.found.bare_signs);
        let ways = [(&respelt, None), (self.text, Some(site)), (&respelt, Some(Roll20)), (&respelt, Some(Foundry))];
        let way = ways.into_iter().find_map(|(text, dialect)| self.call_that_means(words, text, dialect));
        let way = way.unwrap_or_else(|| format!("only {site:?}'s spellings, in {}", (self.ask)(Some(site), "…")));
        format!("{site:?}'s way: {words} For that, use {way}")
    }
}

/// The text with an offer taken up, if it can then be read. A later mistake is mended too, if it has the same cure
/// or only one.
fn mended(text: &Text, offer: &Offer, dialect: Option<Dialect>, more: usize) -> Option<Text> {
    offer.spellings.iter().find_map(|spelling| {
        let text = text.replacing(&[(offer.place, spelling.clone())]);
        match meaning(&text, dialect) {
            Ok(_) => Some(text),
            Err(Refusal::Mistake(next, _)) if more > 0 => {
                let cure = next.offers.iter().find(|it| next.offers.len() == 1 || it.purpose == offer.purpose)?;
                mended(&text, cure, dialect, more - 1)
            }
            Err(_) => None,
        }
    })
}
