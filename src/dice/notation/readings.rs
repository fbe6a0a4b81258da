//! Settles what a text means. With no dialect it is read as each site would, and the two must come to the same words.

use super::Dialect::{self, Foundry, Roll20};
use super::parser::{self, Findings, Reading};
use super::text::{Mistake, OrMistake, Text};
use super::tree::Node;
use super::words;

pub(super) struct Meaning {
    pub tree: Node,
    pub words: String,
}

pub(super) enum Refusal {
    /// With the text's own meaning in words, if it has one.
    Mistake(Mistake, Option<String>),
    Disagreement(Box<[Attempt; 2]>),
}

/// A text as one site would read it.
pub(super) struct Attempt {
    pub site: Dialect,
    pub meaning: OrMistake<Meaning>,
    pub found: Findings,
}

impl Attempt {
    fn under(text: &Text, reading: Reading) -> Attempt {
        let (tree, found) = parser::parse(text, reading);
        Attempt { site: reading.signs, meaning: tree.map(|tree| Meaning { words: words::of(&tree), tree }), found }
    }

    fn strictly(text: &Text, site: Dialect) -> Attempt {
        Attempt::under(text, Reading { asked: Some(site), signs: site, rules: Some(site) })
    }

    /// Both sites' spellings are allowed. If they are all one site's, its rules apply, but for the bare signs: players
    /// write those from habit.
    fn loosely(text: &Text, site: Dialect) -> Attempt {
        let reading = Reading { asked: None, signs: site, rules: None };
        let mut sites = parser::parse(text, reading).1.sites;
        sites.dedup();
        Attempt::under(text, Reading { rules: Some(if let [only] = sites[..] { only } else { site }), ..reading })
    }

    fn words(&self) -> Option<&str> {
        self.meaning.as_ref().ok().map(|meaning| meaning.words.as_str())
    }

    fn doubt(&self) -> Option<&str> {
        self.found.doubts.first().map(|doubt| doubt.message.as_str())
    }

    fn settled(self) -> Result<Meaning, Refusal> {
        match self.found.doubts.into_iter().next() {
            Some(doubt) => Err(Refusal::Mistake(doubt, self.meaning.ok().map(|meaning| meaning.words))),
            None => self.meaning.map_err(|mistake| Refusal::Mistake(mistake, None)),
        }
    }
}

pub(super) fn meaning(text: &Text, dialect: Option<Dialect>) -> Result<Meaning, Refusal> {
    if let Some(site) = dialect {
        return Attempt::strictly(text, site).settled();
    }
    let [roll20, foundry] = [Roll20, Foundry].map(|site| Attempt::loosely(text, site));
    // A doubt comes before a disagreement, unless it would hide a reading that one site really has.
    let is_real = |attempt: &Attempt| {
        let strict = Attempt::strictly(text, attempt.site);
        attempt.doubt().is_none() && strict.words().is_some() && strict.words() == attempt.words()
    };
    let is_in_doubt = match (roll20.doubt(), foundry.doubt()) {
        (ours, theirs) if ours == theirs => ours.is_some(),
        _ => foundry.found.bare_signs.is_empty() && !is_real(&roll20) && !is_real(&foundry),
    };
    if !is_in_doubt && roll20.words() != foundry.words() {
        return Err(Refusal::Disagreement(Box::new([roll20, foundry])));
    }
    // Advice goes by Foundry's reading where it can, since its < and > are those of arithmetic.
    if foundry.doubt().is_none() && roll20.doubt().is_some() { roll20.settled() } else { foundry.settled() }
}
