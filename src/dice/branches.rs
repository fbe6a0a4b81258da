//! Every way for the dice to fall in one turn, visited like the readings of an odometer.

use super::ask::{Ask, Kind};
use super::fault;
use crate::error::Error;
use crate::limits::Limits;
use crate::text::{commas, counted};

/// One draw on the way down to the current branch.
struct Fork {
    ask: Ask,
    index: u64,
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

    #[inline]
    fn open_fork(&mut self, ask: Ask) -> u64 {
        if self.depth as u64 > self.draw_limit {
            too_deep(self.draw_limit);
        }
        let size = ask.last as f64 + 1.0;
        let reached = self.chance();
        let taken = match ask.kind {
            Kind::Chance { times: 0 } => reached,
            Kind::Chance { times } => reached * (times as f64 / size),
            _ if ask.last >= self.branch_limit => too_wide(self.branch_limit),
            _ => reached / size,
        };
        self.path.push(Fork { ask, index: 0, reached, taken });
        0
    }

    /// The chance of the current branch.
    #[inline]
    pub fn chance(&self) -> f64 {
        self.path.last().map_or(1.0, |fork| fork.taken)
    }

    /// The same as so many times in so many, unless that overflows.
    pub fn fraction(&self) -> Option<(u64, u64)> {
        self.path.iter().try_fold((1_u64, 1_u64), |(times, out_of), Fork { ask, index, .. }| {
            let size = ask.last.checked_add(1)?;
            let share = match ask.kind {
                Kind::Chance { times } if *index < times => times,
                Kind::Chance { times } => size - times,
                Kind::Roll { .. } | Kind::Pick => 1,
            };
            Some((times.checked_mul(share)?, out_of.checked_mul(size)?))
        })
    }

    /// Call after each run of the turn. Gives the number of draws that it made.
    #[inline]
    pub fn rewind(&mut self) -> usize {
        if self.depth < self.path.len() {
            fault::raise(Branches::impure("made fewer draws").to_string());
        }
        std::mem::take(&mut self.depth)
    }

    /// Moves to the next branch. After the last it gives false, and is ready for another turn.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.finished += 1;
        if self.finished > self.branch_limit {
            too_wide(self.branch_limit);
        }
        while let Some(fork) = self.path.last_mut() {
            let last = fork.ask.last;
            match fork.ask.kind {
                Kind::Chance { times } if fork.index < times && times <= last => {
                    fork.index = times;
                    fork.taken = fork.reached * ((last - times + 1) as f64 / (last as f64 + 1.0));
                    return true;
                }
                Kind::Roll { .. } | Kind::Pick if fork.index < last => {
                    fork.index += 1;
                    return true;
                }
                _ => self.path.pop(),
            };
        }
        self.finished = 0;
        false
    }

    pub fn impure(evidence: &str) -> Error {
        Error::new(format!(
            "exact needs rules that depend only on the state and the dice, but run again from the same state with \
             the same draws, a turn {evidence}. Do the rules use a counter, a clock or other randomness?"
        ))
    }
}

#[cold]
fn changed_its_mind(before: Ask, now: Ask) -> ! {
    fault::raise(Branches::impure(&format!("asked for {now} in place of {before}")).to_string())
}

#[cold]
fn too_deep(limit: u64) -> ! {
    fault::raise(format!(
        "exact stopped at its limit of {} in one turn. Make each re-roll a turn of its own, or use simulate. {}",
        counted(limit, "draw"),
        Limits::how_to_raise("draws")
    ))
}

#[cold]
fn too_wide(limit: u64) -> ! {
    fault::raise(format!(
        "exact stopped at its limit of {} branches in one turn. Spread the draws over several turns, or use \
         simulate. {}",
        commas(limit),
        Limits::how_to_raise("branches")
    ))
}
