use std::fmt;
use std::ops::RangeInclusive;

use crate::dice::Dice;
use crate::error::{Result, require};

/// How far a runner moves in a turn, ends included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Speed {
    pub least: u32,
    pub most: u32,
}

impl Speed {
    pub fn new(range: RangeInclusive<u32>) -> Speed {
        Speed { least: *range.start(), most: *range.end() }
    }

    #[inline(always)]
    pub fn roll(self, dice: &mut Dice) -> u32 {
        dice.roll(self.least..=self.most)
    }

    /// Checks the range, and that a move from just short of the goal can't overflow.
    pub fn check(self, name: &str, goal_name: &str, goal: u32) -> Result<()> {
        require!(self.least <= self.most, "{name} is {self:?}, which is empty: put the lower number first");
        require!(
            goal.saturating_sub(1).checked_add(self.most).is_some(),
            "{name} is {self:?} and {goal_name} is {goal}, so a position could overflow: the limit is {}",
            u32::MAX
        );
        Ok(())
    }
}

impl fmt::Debug for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..={}", self.least, self.most)
    }
}
