//! Every way for the dice to fall in one turn, visited like the readings of an odometer.

use super::ask::{Ask, Share};
use super::fault;
use crate::error::Error;
use crate::text::{commas, counted};

/// One draw on the way down to the current branch.
struct Fork {
    ask: Ask,
    index: u64,
    share: Share,
    /// The chance of getting to this draw.
    reached: f64,
    /// The chance of getting here and drawing this index.
    taken: f64,
}

pub(crate) struct Branches {
    path: Vec<Fork>,
    depth: usize,
    /// Branches finished in this turn.
    finished: u64,
    branch_limit: u64,
    draw_limit: u64,
}

impl Branches {
    pub(super) fn new(branch_limit: u64, draw_limit: u64) -> Branches {
        Branches { path: Vec::new(), depth: 0, finished: 0, branch_limit, draw_limit }
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, ask: Ask) -> u64 {
        self.depth += 1;
        match self.path.get(self.depth - 1) {
            Some(fork) if fork.ask == ask => fork.index,
            Some(fork) => changed_its_mind(fork.ask, ask),
            None => self.open_fork(ask),
        }
    }

    #[inline(always)]
    fn open_fork(&mut self, ask: Ask) -> u64 {
        if self.depth as u64 > self.draw_limit {
            too_deep(self.draw_limit);
        }
        if ask.last >= self.branch_limit && ask.branches() > self.branch_limit as f64 {
            fault::raise(Branches::too_many(self.branch_limit, &format!("{ask} alone has more")));
        }
        let (reached, share) = (self.chance(), ask.share(0));
        self.path.push(Fork { ask, index: 0, share, reached, taken: share.of(reached) });
        0
    }

    /// The chance of the current branch.
    #[inline]
    pub fn chance(&self) -> f64 {
        self.path.last().map_or(1.0, |fork| fork.taken)
    }

    /// The same, exactly: it is the product of these.
    pub fn shares(&self) -> impl Iterator<Item = Share> {
        self.path.iter().map(|fork| fork.share)
    }

    /// How many branches the turn would have, if all made the same draws as this one.
    pub fn count_if_all_alike(&self) -> f64 {
        self.path.iter().map(|fork| fork.ask.branches()).product()
    }

    /// Call after each run of the turn. Gives the number of draws that it made.
    #[inline]
    pub fn rewind(&mut self) -> usize {
        if self.depth < self.path.len() {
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
        while let Some(fork) = self.path.last_mut() {
            if fork.ask.last - fork.index >= fork.share.times {
                fork.index += fork.share.times;
                let share = fork.ask.share(fork.index);
                if share != fork.share {
                    (fork.share, fork.taken) = (share, share.of(fork.reached));
                }
                return true;
            }
            self.path.pop();
        }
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
