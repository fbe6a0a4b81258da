//! An exploded die's face is a total of several throws. Questions that might be about each throw are refused.

use crate::error::{Result, require};

/// Whether a face may hide the extra dice of an explosion.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::dice) enum ExtraDice {
    None,
    /// From `explode`, which adds them to their die. Games that keep dice do the same, but games that count don't.
    Added,
    /// From notation such as `d10!`, which says that each is a die of its own.
    Separate,
}

const AS_ONE: &str = "To treat a die and its extra dice as one die, put .as_one_die() after the die";

impl ExtraDice {
    #[inline]
    pub fn allow_counting(self, call: &str) -> Result<()> {
        require!(
            self == ExtraDice::None,
            "{call} can't see the extra dice of an exploded die, only their total. To count every die, use notation: \
             Die::parse(\"7d10x=10cs>=8\") explodes seven d10, and counts each die that shows 8 or more. For any other \
             question about every die, throw them one at a time in an experiment(|dice| …). {AS_ONE}"
        );
        Ok(())
    }

    pub fn allow_keeping(self, call: &str) -> Result<()> {
        require!(
            self != ExtraDice::Separate,
            "{call} can't see the extra dice of an exploded die, only their total. To choose among all the dice, use \
             notation: Die::parse(\"5d10!kh3\") explodes five d10, and keeps the highest three dice. {AS_ONE}"
        );
        Ok(())
    }
}
