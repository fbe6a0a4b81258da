//! Builds the chain by running each state's turn once for every way that the dice can fall.

use super::budget::Budget;
use super::chain::Chain;
use crate::dice::{Branches, Dice, catch_faults};
use crate::error::Result;
use crate::space::Space;
use crate::stats::Sum;

const STEPS_PER_BRANCH: usize = 32;
const STEPS_PER_DRAW: usize = 4;
/// A move to a state found much earlier or later than the current one waits on main memory.
const NEARBY_STATES: usize = 100_000;
const STEPS_PER_CACHE_MISS: usize = 300;
/// To catch impure rules, the turns of the first states run twice, and so do those of one state in so many after.
const ALWAYS_REPEATED: usize = 64;
const THEN_REPEATED_EVERY: usize = 61;
/// A turn with many branches is held to the limits along the way, after this much work.
const STEPS_BETWEEN_CHECKS: usize = 100_000;

struct Explorer<'a, 'b> {
    space: &'a mut dyn Space,
    budget: &'a mut Budget<'b>,
    dice: Dice,
    chain: Chain,
    /// The moves out of the current state, and each node's place in that list. Stale places are told by their target.
    moves: Vec<(u32, Sum)>,
    places: Vec<u32>,
    unpaid_steps: usize,
    steps_per_copy: usize,
}

pub(super) fn chain_of(space: &mut dyn Space, budget: &mut Budget<'_>) -> Result<Chain> {
    let mut explorer = Explorer {
        space,
        dice: Dice::branching(budget.limits.branches, budget.limits.draws_when_solving()),
        budget,
        chain: Chain { first_move: vec![0], targets: Vec::new(), chances: Vec::new() },
        moves: Vec::new(),
        places: vec![0],
        unpaid_steps: 0,
        steps_per_copy: 0,
    };
    catch_faults(&mut || {
        let mut next = Some(true);
        while let Some(goes_on) = next {
            if goes_on {
                explorer.add_moves()?;
            }
            explorer.chain.first_move.push(explorer.chain.targets.len());
            next = explorer.space.advance();
        }
        explorer.check_limits()
    })?;
    Ok(explorer.chain)
}

impl Explorer<'_, '_> {
    fn add_moves(&mut self) -> Result<()> {
        let node = self.chain.len();
        let repeat = node < ALWAYS_REPEATED || node.is_multiple_of(THEN_REPEATED_EVERY);
        loop {
            let target = self.run_branch();
            if repeat && self.run_branch() != target {
                return Err(Branches::impure("led to a different state"));
            }
            self.add_chance(target)?;
            if self.unpaid_steps > STEPS_BETWEEN_CHECKS {
                self.check_limits()?;
            }
            if !self.dice.branches().advance() {
                break;
            }
        }
        self.chain.targets.extend(self.moves.iter().map(|&(target, _)| target));
        self.chain.chances.extend(self.moves.drain(..).map(|(_, chance)| chance.value()));
        Ok(())
    }

    #[inline(always)]
    fn run_branch(&mut self) -> u32 {
        let target = self.space.follow(&mut self.dice);
        let draws = self.dice.branches().rewind();
        self.unpaid_steps += STEPS_PER_BRANCH + STEPS_PER_DRAW * draws + self.steps_per_copy;
        if (target as usize).abs_diff(self.chain.len()) > NEARBY_STATES {
            self.unpaid_steps += STEPS_PER_CACHE_MISS;
        }
        target
    }

    #[inline(always)]
    fn add_chance(&mut self, target: u32) -> Result<()> {
        if target as usize == self.places.len() {
            self.places.push(0);
            if self.places.len().is_power_of_two() {
                // Early checks learn the size of a state before many large ones have piled up.
                self.check_limits()?;
            }
        }
        let chance = self.dice.branches().chance();
        let place = &mut self.places[target as usize];
        match self.moves.get_mut(*place as usize) {
            Some((known, sum)) if *known == target => sum.add(chance),
            _ => {
                *place = self.moves.len() as u32;
                self.moves.push((target, Sum::from(chance)));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn check_limits(&mut self) -> Result<()> {
        let states = self.places.len() - 1;
        let (total_bytes, heap_bytes) = self.space.bytes();
        self.steps_per_copy = heap_bytes / 4 + total_bytes / states.max(1) / 64;
        self.budget.check_states(states)?;
        self.budget.check_memory(total_bytes + self.chain.bytes() + self.moves.len() * 24)?;
        self.budget.spend(std::mem::take(&mut self.unpaid_steps))
    }
}
