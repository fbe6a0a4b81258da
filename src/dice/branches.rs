//! Every way for the dice to fall in one turn, visited like the readings of an odometer.

use super::ask::{Ask, Share};
use super::fault;
use crate::error::Error;
use crate::text::{commas, counted};

/// One draw on the way down to the current branch.
struct Fork {
    ask: Ask,
    index: u64,
    is_even: bool,
    /// The weight of the first branch, as floats.
    first: (f64, f64),
    /// The chance of getting to this draw.
    reached: f64,
    /// The chance of getting here and drawing this index.
    taken: f64,
}

#[derive(Default)]
pub(crate) struct Branches {
    /// The forks of the current branch, and after them those of earlier ones, which the next often meets again.
    forks: Vec<Fork>,
    live: usize,
    depth: usize,
    chance: f64,
    /// Branches finished in this turn.
    finished: u64,
    branch_limit: u64,
    draw_limit: u64,
}

impl Branches {
    pub(super) fn new(branch_limit: u64, draw_limit: u64) -> Branches {
        Branches { chance: 1.0, branch_limit, draw_limit, ..Branches::default() }
    }

    /// The quick way to draw, if the last draw at this depth was the same.
    #[inline(always)]
    pub(super) fn draw_again(&mut self, ask: Ask) -> Option<u64> {
        let fork = self.forks.get_mut(self.depth).filter(|fork| fork.ask == ask)?;
        self.depth += 1;
        if self.depth > self.live {
            self.live = self.depth;
            (fork.index, fork.reached) = (0, self.chance);
            self.chance = self.chance * fork.first.0 / fork.first.1;
            fork.taken = self.chance;
        }
        Some(fork.index)
    }

    pub(super) fn draw_anew(&mut self, ask: Ask) -> u64 {
        if self.depth < self.live {
            changed_its_mind(self.forks[self.depth].ask, ask);
        }
        if self.depth as u64 >= self.draw_limit {
            too_deep(self.draw_limit);
        }
        if ask.last >= self.branch_limit && ask.branches() > self.branch_limit as f64 {
            fault::raise(Branches::too_many(self.branch_limit, &format!("{ask} alone has more")));
        }
        let fork =
            Fork { ask, index: 0, is_even: ask.is_even(), first: ask.share(0).as_floats(), reached: 0.0, taken: 0.0 };
        match self.forks.get_mut(self.depth) {
            Some(old) => *old = fork,
            None => self.forks.push(fork),
        }
        self.draw_again(ask).unwrap_or_default()
    }

    fn path(&self) -> &[Fork] {
        &self.forks[..self.live]
    }

    /// The chance of the current branch.
    #[inline]
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// The same, exactly: it is the product of these.
    pub fn shares(&self) -> impl Iterator<Item = Share> {
        self.path().iter().map(|fork| fork.ask.share(fork.index))
    }

    /// How many branches the turn would have, if all made the same draws as this one.
    pub fn count_if_all_alike(&self) -> f64 {
        self.path().iter().map(|fork| fork.ask.branches()).product()
    }

    /// Call after each run of the turn. Gives the number of draws that it made.
    #[inline]
    pub fn rewind(&mut self) -> usize {
        if self.depth < self.live {
            fault::raise(Branches::impure("made fewer draws"));
        }
        std::mem::take(&mut self.depth)
    }

    /// Moves to the next branch. After the last it gives false, and is ready for another turn.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.finished += 1;
        if self.finished > self.branch_limit {
            fault::raise(Branches::too_many(self.branch_limit, "it had followed that many, and more were left"));
        }
        while let Some(fork) = self.forks.get_mut(self.live.wrapping_sub(1)) {
            let width = if fork.is_even { 1 } else { fork.ask.share(fork.index).times };
            if fork.ask.last - fork.index >= width {
                fork.index += width;
                if !fork.is_even {
                    let (factor, divisor) = fork.ask.share(fork.index).as_floats();
                    fork.taken = fork.reached * factor / divisor;
                }
                self.chance = fork.taken;
                return true;
            }
            self.live -= 1;
        }
        self.chance = 1.0;
        self.finished = 0;
        false
    }

    #[cold]
    pub fn impure(evidence: &str) -> Error {
        Error::new(format!(
            "exact needs rules that depend only on the state and the dice, but run again from the same state with \
             the same draws, a turn {evidence}. Do the rules use a counter, a clock or other randomness?"
        ))
    }

    #[cold]
    pub fn too_many(limit: u64, evidence: &str) -> Error {
        let message = format!(
            "exact stopped at its limit of {} branches in one turn: {evidence}. Spread the draws over several turns, \
             or use simulate.",
            commas(limit)
        );
        Error::limit(message, "branches", limit)
    }
}

#[cold]
fn changed_its_mind(before: Ask, now: Ask) -> ! {
    fault::raise(Branches::impure(&format!("asked for {now} in place of {before}")))
}

#[cold]
fn too_deep(limit: u64) -> ! {
    let message = format!(
        "exact stopped at its limit of {} in one turn, and the turn wanted more. Make each re-roll a turn of its \
         own, or use simulate.",
        counted(limit, "draw")
    );
    fault::raise(Error::limit(message, "draws", limit))
}
