//! Shares a simulation's games among threads, in blocks that don't depend on how many threads there are.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use crate::dice::{catch_faults, derived_seed};
use crate::engine::cores::on_threads;
use crate::engine::trials::CheckedTrials;
use crate::error::{Error, Result};
use crate::label::Label;
use crate::progress::{Meter, Task};
use crate::rules::Limits;
use crate::stats::Tally;

/// Games shorter than this are counted in an array.
const SHORT_GAME: usize = 1_024;

pub(super) struct Block {
    /// How many games come before it.
    pub first: u64,
    pub games: u64,
    pub seed: u64,
}

struct Queue<'a> {
    trials: CheckedTrials,
    block_size: u64,
    next: AtomicU64,
    closed: AtomicBool,
    meter: &'a Meter,
}

/// One thread's part of the work.
pub(super) struct Worker<'a> {
    queue: &'a Queue<'a>,
    block_number: u64,
    block_games: u64,
    short_games: [u64; SHORT_GAME],
    long_games: FxHashMap<u64, u64>,
}

impl Worker<'_> {
    pub fn next_block(&mut self) -> Option<Block> {
        let Queue { trials, block_size, next, closed, meter } = self.queue;
        meter.add(self.block_games);
        if closed.load(Relaxed) {
            return None;
        }
        self.block_number = next.fetch_add(1, Relaxed);
        let first = self.block_number.saturating_mul(*block_size);
        self.block_games = trials.games.saturating_sub(first).min(*block_size);
        (self.block_games > 0).then(|| Block {
            first,
            games: self.block_games,
            seed: derived_seed(trials.seed, self.block_number),
        })
    }

    #[inline(always)]
    pub fn count_turns(&mut self, turns: u64) {
        if turns < SHORT_GAME as u64 {
            let count = &mut self.short_games[turns as usize];
            *count = count.wrapping_add(1);
        } else {
            self.count_long_game(turns);
        }
    }

    #[cold]
    fn count_long_game(&mut self, turns: u64) {
        *self.long_games.entry(turns).or_insert(0) += 1;
    }
}

/// However a worker ends, by an error or a panic too, the others take no more blocks.
impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.queue.closed.store(true, Relaxed);
    }
}

#[derive(Default)]
struct Totals {
    turns: Vec<u64>,
    counts: Vec<u64>,
    /// With their block numbers: the earliest is the one that a single thread would have met.
    errors: Vec<(u64, Error)>,
}

/// Runs `work` once on each thread, and gives the tally of turns.
pub(super) fn run(
    trials: CheckedTrials,
    largest_block: u64,
    limits: &Limits,
    work: &(dyn Fn(&mut Worker<'_>) -> Result<()> + Sync),
) -> Result<Tally<u64>> {
    // Small runs get small blocks, so that a few slow games still spread over the cores.
    let block_size = (trials.games / 64).clamp(1, largest_block);
    let threads = trials.games.div_ceil(block_size).min(trials.threads as u64);
    let totals = Mutex::new(Totals::default());
    Task { activity: "Simulating", unit: "game", total: trials.games, may_end_early: false }.run_with(
        limits.is_patient(),
        |meter| {
            let queue = &Queue { trials, block_size, next: AtomicU64::new(0), closed: AtomicBool::new(false), meter };
            let do_share = || {
                let (short_games, long_games) = ([0; SHORT_GAME], FxHashMap::default());
                let mut worker = Worker { queue, block_number: 0, block_games: 0, short_games, long_games };
                let result = catch_faults(&mut || work(&mut worker));
                let mut totals = totals.lock().expect("no thread panics while it holds the totals");
                totals.errors.extend(result.err().map(|error| (worker.block_number, error)));
                for (turns, count) in (0..).zip(worker.short_games).chain(worker.long_games.drain()) {
                    if count > 0 {
                        totals.turns.push(turns);
                        totals.counts.push(count);
                    }
                }
            };
            on_threads(threads as usize, &do_share);
        },
    );
    let totals = totals.into_inner().expect("no thread panics while it holds the totals");
    match totals.errors.into_iter().min_by_key(|(block_number, _)| *block_number) {
        Some((_, error)) => Err(error),
        None => Ok(Tally::merged(totals.turns, &totals.counts, Label::new("Turns"))),
    }
}
