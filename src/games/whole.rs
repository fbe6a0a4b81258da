use std::fmt;

use crate::error::{Result, require};

/// A setting that must fit a `u32`. It is kept as it was given, so that a slip reaches the error message whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Whole(pub i128);

impl Whole {
    /// Only for a game whose settings have been checked.
    #[inline(always)]
    pub fn get(self) -> u32 {
        self.0 as u32
    }

    pub fn checked(self, name: &str) -> Result<u32> {
        let Whole(number) = self;
        require!(number >= 0, "{name} is {number}, but it can't be negative");
        require!(number <= u32::MAX.into(), "{name} is {number}, but the most that it can be is {}", u32::MAX);
        Ok(self.get())
    }
}

impl fmt::Debug for Whole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
