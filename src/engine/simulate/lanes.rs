//! Plays games through a table of moves, several side by side.
//!
//! A lone game waits on each look-up, and its end is a branch that the processor can't predict. Here each lane takes
//! a turn in rotation, and runs on from the end of one game into the next; the ends are picked out afterwards.

use super::crew::{Block, Shift};
use super::moves::Moves;
use crate::dice::{SLOTS_PER_WORD, Slots};
use crate::error::Result;
use crate::limits::too_many_turns;

/// One for each bit of a word.
const LANES: usize = 64;
/// Turns that each lane takes between counts.
const ROUNDS: usize = 32;

/// Each lane's state before a stretch of rounds, and then after each round.
type Trace = [[u16; LANES]; ROUNDS + 1];

/// Adds a block's games to the counts for each ending.
pub(super) fn play_block(
    moves: &Moves,
    block: &Block,
    turn_limit: u64,
    shift: &mut Shift<'_>,
    counts: &mut [u64],
) -> Result<()> {
    let mut slots = Slots::new(block.seed, moves.slots as u8);
    let mut trace: Trace = [[moves.first_ending; LANES]; ROUNDS + 1];
    // The round in which each lane's game began, or `None` once the lane is no longer needed. Every game that
    // is begun is played out and counted: taking the first to finish would favour short ones.
    let mut began: [Option<u64>; LANES] = std::array::from_fn(|lane| ((lane as u64) < block.games).then_some(0));
    let mut to_begin = block.games.saturating_sub(LANES as u64);
    let mut rounds_played = 0;
    while let Some(oldest) = began.iter().flatten().min() {
        if rounds_played - oldest > turn_limit {
            return Err(too_many_turns(turn_limit));
        }
        take_turns(moves, &mut slots, &mut trace);
        for (round, states) in (rounds_played..).zip(&trace[1..]) {
            let mut ends = ends_among(states, moves.first_ending);
            while ends != 0 {
                let lane = ends.trailing_zeros() as usize;
                ends &= ends - 1;
                let Some(first_round) = began[lane] else { continue };
                let turns = round - first_round + u64::from(moves.skips_start);
                if turns > turn_limit {
                    return Err(too_many_turns(turn_limit));
                }
                shift.count_turns(turns);
                counts[usize::from(states[lane] - moves.first_ending)] += 1;
                began[lane] = (to_begin > 0).then_some(round + 1);
                to_begin = to_begin.saturating_sub(1);
            }
        }
        rounds_played += ROUNDS as u64;
    }
    Ok(())
}

#[inline(never)]
fn take_turns(moves: &Moves, slots: &mut Slots, trace: &mut Trace) {
    trace[0] = trace[ROUNDS];
    let (next, states) = (&moves.next[..], trace.as_flattened_mut());
    for first in (0..LANES * ROUNDS).step_by(SLOTS_PER_WORD) {
        for (step, slot) in (first..).zip(slots.draw()) {
            states[step + LANES] = next[usize::from(states[step]) * moves.slots + slot];
        }
    }
}

/// A bit for each state that ends a game.
#[inline(always)]
fn ends_among(states: &[u16; LANES], first_ending: u16) -> u64 {
    let flags = states.map(|state| u8::from(state >= first_ending));
    // The multiplication gathers the low bits of eight bytes in the top byte.
    let bits = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |ends, eight| ends << 8 | bits(eight))
}
