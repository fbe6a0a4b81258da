//! Solves one set of nodes that can all reach each other, in either direction.
//!
//! **Elimination never subtracts.** It solves each set of states that can reach each other by eliminating them, the
//! cheapest first. A state's chance of moving on is the sum of its ways out. It is never taken as one minus its chance
//! of staying, which would lose the digits of a loop that is seldom left. A loop that only ever goes back to a few
//! states takes a single pass. A large tangle of states goes to `krylov`, which does subtract, and so gives
//! an answer only with a proof of its digits.

mod depth_first;
mod elimination;
mod krylov;
mod matrix;
mod node;

pub(crate) use node::Direction;

use crate::engine::explore::{Budget, Chain};
use crate::error::Result;
use crate::stats::Sum;
use elimination::{Elimination, SMALL_MATRIX};
use krylov::Tangle;
use node::Node;

const OUTSIDE: u32 = u32::MAX;
/// Elimination is slow where a loop has more nodes than this, on average, at each distance from one of them.
const WIDE: usize = 100;

/// Looks at one loop of a chain at a time.
pub(crate) struct Loops<'a> {
    chain: &'a Chain,
    members: Vec<u32>,
    /// Each node's place in the loop at hand.
    places: Vec<u32>,
}

impl<'a> Loops<'a> {
    pub fn new(chain: &'a Chain) -> Self {
        Loops { chain, members: Vec::new(), places: Vec::new() }
    }

    /// Turns to a component, unless it is a lone node that is never come back to.
    #[inline]
    pub fn enter(&mut self, members: &[u32]) -> bool {
        if matches!(members, [node] if !self.chain.targets_of(*node as usize).contains(node)) {
            return false;
        }
        self.enter_part(members.iter().copied());
        true
    }

    /// Turns to any set of nodes.
    pub fn enter_part(&mut self, members: impl Iterator<Item = u32>) {
        self.places.resize(self.chain.len(), OUTSIDE);
        self.members.drain(..).for_each(|node| self.places[node as usize] = OUTSIDE);
        self.members.extend(members);
        self.members.iter().zip(0..).for_each(|(&node, place)| self.places[node as usize] = place);
    }

    pub fn has(&self, node: usize) -> bool {
        self.places[node] != OUTSIDE
    }

    /// A member's place among them.
    pub fn place_of(&self, node: usize) -> usize {
        self.places[node] as usize
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|&node| node as usize)
    }

    /// A member's moves out of the loop.
    pub fn exits(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        self.chain.moves(node).filter(|&(target, _)| self.places[target] == OUTSIDE)
    }

    pub fn is_closed(&self) -> bool {
        self.members().all(|node| self.exits(node).next().is_none())
    }

    /// A figure for each member of a loop that has a way out. [`Direction`] says what it and a load mean.
    pub fn solve(
        &self,
        direction: Direction,
        load: &dyn Fn(usize) -> f64,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<f64>> {
        let moves: usize = self.members().map(|node| self.chain.targets_of(node).len()).sum();
        Elimination::check_memory(self.chain.bytes(), self.members.len(), moves, budget)?;
        budget.spend(40 * self.members.len() + 4 * moves)?;
        if let Some(figures) = self.solve_depth_first(moves, direction, load) {
            return Ok(figures);
        }
        if self.members.len() > SMALL_MATRIX
            && let Some(figures) = self.solve_if_wide(moves, direction, load, budget)?
        {
            return Ok(figures);
        }
        let nodes = self.members().map(|node| {
            let inner = self.chain.moves(node).filter(|&(target, _)| target != node && self.places[target] != OUTSIDE);
            let mut moves: Vec<(u32, f64)> = inner.map(|(target, chance)| (self.places[target], chance)).collect();
            if self.chain.has_twins {
                moves.sort_by_key(|step| step.0);
                moves = moves
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|same| (same[0].0, Sum::of(same.iter().map(|step| step.1))))
                    .collect();
            }
            Node { moves, exit: Sum::of(self.exits(node).map(|(_, chance)| chance)), load: load(node) }
        });
        Elimination::new(nodes.collect(), direction, self.chain.bytes()).solve(budget)
    }

    fn solve_if_wide(
        &self,
        moves: usize,
        direction: Direction,
        load: &dyn Fn(usize) -> f64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<f64>>> {
        budget.check_memory(self.chain.bytes() + Tangle::bytes(self.members.len(), moves))?;
        let tangle = Tangle::new(self.members.len(), &|place, see| {
            let (node, mut exit) = (self.members[place] as usize, Sum::default());
            for (target, chance) in self.chain.moves(node).filter(|&(target, _)| target != node) {
                match self.places[target] {
                    OUTSIDE => exit.add(chance),
                    place => see(place, chance),
                }
            }
            exit.value()
        });
        if self.members.len() < WIDE * tangle.depth {
            return Ok(None);
        }
        tangle.solve(direction, &Vec::from_iter(self.members().map(load)), budget)
    }
}
