//! How the two sites spell their modifiers.

use super::Dialect::{self, Foundry, Roll20};
use super::tree::End::{self, Highest, Lowest};
use super::tree::Explosion;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Modifier {
    Keep(End),
    Drop(End),
    Clamp(End),
    /// A bare `r`, which the sites read differently.
    Reroll,
    RerollOnce,
    RerollUntilItStops,
    Explode(Explosion),
    /// A condition on its own.
    Target,
    CountSuccesses,
    CountFailures,
    DeductFailures,
    Sort,
    /// A site has it, and impish doesn't. This says what it does, and what to do instead.
    Missing(&'static str, &'static str),
}

#[derive(Clone, Copy)]
pub(super) struct Spelling {
    pub text: &'static str,
    pub modifier: Modifier,
    /// The one site that has it, and what to do on the other.
    pub only_on: Option<(Dialect, &'static str)>,
}

const fn both(text: &'static str, modifier: Modifier) -> Spelling {
    Spelling { text, modifier, only_on: None }
}

const fn only(site: Dialect, text: &'static str, modifier: Modifier, elsewhere: &'static str) -> Spelling {
    Spelling { text, modifier, only_on: Some((site, elsewhere)) }
}

pub(super) const TARGET: Spelling = only(Roll20, "", Modifier::Target, "put cs before the condition");

const NO_SUCH_THING: &str = "there is no such modifier";

const USE_A_POOL: &str = "In Rust, a Pool can answer such questions.";

const SPELLINGS: [Spelling; 30] = [
    both("k", Modifier::Keep(Highest)),
    both("kh", Modifier::Keep(Highest)),
    both("kl", Modifier::Keep(Lowest)),
    both("d", Modifier::Drop(Lowest)),
    both("dl", Modifier::Drop(Lowest)),
    both("dh", Modifier::Drop(Highest)),
    both("r", Modifier::Reroll),
    both("cs", Modifier::CountSuccesses),
    both("cf", Modifier::CountFailures),
    only(Roll20, "ro", Modifier::RerollOnce, "write r"),
    only(Roll20, "!", Modifier::Explode(Explosion::Separate), "write x"),
    only(Roll20, "!!", Modifier::Explode(Explosion::Compounding), NO_SUCH_THING),
    only(Roll20, "!p", Modifier::Explode(Explosion::Penetrating), NO_SUCH_THING),
    only(Roll20, "f", Modifier::DeductFailures, "write df"),
    only(Roll20, "s", Modifier::Sort, "leave it out"),
    only(Roll20, "sa", Modifier::Sort, "leave it out"),
    only(Roll20, "sd", Modifier::Sort, "leave it out"),
    only(Foundry, "rr", Modifier::RerollUntilItStops, "write r"),
    only(Foundry, "x", Modifier::Explode(Explosion::Separate), "write ! to explode, or * to multiply"),
    only(Foundry, "xo", Modifier::Explode(Explosion::Once), NO_SUCH_THING),
    only(Foundry, "df", Modifier::DeductFailures, "write f"),
    only(Foundry, "min", Modifier::Clamp(Lowest), NO_SUCH_THING),
    only(Foundry, "max", Modifier::Clamp(Highest), NO_SUCH_THING),
    both("m", Modifier::Missing("shows matching dice on Roll20", "It changes no total, so leave it out.")),
    both("mt", Modifier::Missing("counts matching dice on Roll20", USE_A_POOL)),
    both("ms", Modifier::Missing("gives a margin of success on Foundry", "Subtract the target, as in 3d6-10.")),
    both("sf", Modifier::Missing("subtracts the faces of failures on Foundry", USE_A_POOL)),
    both("even", Modifier::Missing("counts even dice on Foundry", USE_A_POOL)),
    both("odd", Modifier::Missing("counts odd dice on Foundry", USE_A_POOL)),
    both("!!p", Modifier::Missing("both compounds and penetrates", "Use one of !! and !p.")),
];

/// The longest spelling at the start of the text.
pub(super) fn first_in(text: &str) -> Option<Spelling> {
    SPELLINGS.into_iter().filter(|spelling| text.starts_with(spelling.text)).max_by_key(|spelling| spelling.text.len())
}

/// Whether some letters are all modifiers, as `xcs` is and `fire` is not.
pub(super) fn are_all_known(mut letters: &str) -> bool {
    while let Some(spelling) = first_in(letters) {
        letters = &letters[spelling.text.len()..];
    }
    letters.is_empty()
}
