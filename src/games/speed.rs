use std::fmt;
use std::ops::{Range, RangeInclusive};

use crate::dice::Dice;
use crate::error::{Result, require};
use crate::integer::Integer;

/// How far a runner moves in a turn. It is kept as it was given, so that a slip reaches the error message whole.
// It is `pub` only so that `IntoSpeed` can name it, and is not exported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Speed {
    least: i128,
    most: i128,
    leaves_out_its_end: bool,
}

/// A whole number, or a range of them. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "a speed is a whole number, such as 4, or a range of them, such as 1..=7",
    label = "not a speed"
)]
pub trait IntoSpeed {
    fn into_speed(self) -> Speed;
}

#[diagnostic::do_not_recommend]
impl<T: Integer> IntoSpeed for T {
    fn into_speed(self) -> Speed {
        Speed::between(self.widen(), self.widen())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Integer> IntoSpeed for RangeInclusive<T> {
    fn into_speed(self) -> Speed {
        Speed::between(self.start().widen(), self.end().widen())
    }
}

/// It is taken only to be refused, in words that give both of the ranges that it may mean.
#[diagnostic::do_not_recommend]
impl<T: Integer> IntoSpeed for Range<T> {
    fn into_speed(self) -> Speed {
        Speed { leaves_out_its_end: true, ..Speed::between(self.start.widen(), self.end.widen()) }
    }
}

impl Speed {
    #[inline]
    pub(super) fn between(least: i128, most: i128) -> Speed {
        Speed { least, most, leaves_out_its_end: false }
    }

    /// Only for a speed that has been checked.
    #[inline(always)]
    pub(super) fn ends(&self) -> (u32, u32) {
        (self.least as u32, self.most as u32)
    }

    #[inline(always)]
    pub(super) fn roll(&self, dice: &mut Dice) -> u32 {
        let (least, most) = self.ends();
        dice.roll(least..=most)
    }

    pub(super) fn can_move(&self) -> bool {
        self.most > 0
    }

    /// Checks the range, and that a move from just short of the goal can't overflow.
    pub(super) fn check(&self, name: &str, goal_name: &str, goal: u32) -> Result<()> {
        let Speed { least, most, leaves_out_its_end } = *self;
        require!(least >= 0 && most >= 0, "{name} is {self:?}, but a speed can't be negative");
        require!(least <= most, "{name} is {self:?}, which is empty: put the lower number first");
        require!(
            !leaves_out_its_end,
            "{name} is {self:?}, which leaves out the {most}. Write {least}..={most} to include it{}",
            if least < most { format!(", or else {least}..={}", most - 1) } else { String::new() }
        );
        require!(
            most <= (u32::MAX - goal.saturating_sub(1)).into(),
            "{name} is {self:?} and {goal_name} is {goal}, so a position could overflow: the limit is {}",
            u32::MAX
        );
        Ok(())
    }
}

impl fmt::Debug for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Speed { least, most, leaves_out_its_end: true } => write!(f, "{least}..{most}"),
            Speed { least, most, .. } if least == most => write!(f, "{least}"),
            Speed { least, most, .. } => write!(f, "{least}..={most}"),
        }
    }
}
