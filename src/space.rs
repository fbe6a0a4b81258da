//! Numbers a game's states as they are found, so that the code which explores them needn't be generic.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::game::Game;

/// A cursor over a game's states. It begins before the start, and meets each state in the order found.
pub(crate) trait Space {
    /// Plays one turn from the current state (or the start), and gives the node of the state that results.
    fn follow(&mut self, dice: &mut Dice) -> u32;
    /// Moves on to the next state, and says whether the game goes on there. `None` when all have been met.
    fn advance(&mut self) -> Option<bool>;
    /// Roughly the memory that the states take, and the heap part of the newest one.
    fn bytes(&self) -> (usize, usize);
}

pub(crate) struct States<'a, G: Game + ?Sized> {
    game: &'a G,
    nodes: FxHashMap<G::State, u32>,
    waiting: VecDeque<G::State>,
    current: Option<G::State>,
    /// One for each state that ends the game, in the order of their nodes.
    outcomes: Vec<G::Outcome>,
    heap_total: usize,
    heap_newest: usize,
}

impl<'a, G: Game + ?Sized> States<'a, G>
where
    G::State: Clone + Eq + Hash,
{
    pub fn new(game: &'a G) -> Self {
        let (nodes, waiting, outcomes) = Default::default();
        States { game, nodes, waiting, current: None, outcomes, heap_total: 0, heap_newest: 0 }
    }

    pub fn into_outcomes(self) -> Vec<G::Outcome> {
        self.outcomes
    }

    #[inline(never)]
    fn add(&mut self, state: G::State) -> u32 {
        if std::mem::needs_drop::<G::State>() {
            let mut gauge = HeapGauge(0);
            state.hash(&mut gauge);
            self.heap_newest = gauge.0;
            self.heap_total += gauge.0;
        }
        let node = self.nodes.len() as u32 + 1;
        self.nodes.insert(state.clone(), node);
        self.waiting.push_back(state);
        node
    }
}

impl<G: Game + ?Sized> Space for States<'_, G>
where
    G::State: Clone + Eq + Hash,
{
    fn follow(&mut self, dice: &mut Dice) -> u32 {
        let state = match self.current.clone() {
            None => self.game.start(dice),
            Some(mut state) => {
                self.game.turn(&mut state, dice);
                state
            }
        };
        match self.nodes.get(&state) {
            Some(&node) => node,
            None => self.add(state),
        }
    }

    fn advance(&mut self) -> Option<bool> {
        let state = self.current.insert(self.waiting.pop_front()?);
        let outcome = self.game.outcome(state);
        let goes_on = outcome.is_none();
        self.outcomes.extend(outcome);
        Some(goes_on)
    }

    fn bytes(&self) -> (usize, usize) {
        // A growing hash table briefly holds three times its entries, and the queue holds another copy.
        let inline = self.nodes.len() * 4 * (size_of::<G::State>() + 8) + self.outcomes.len() * size_of::<G::Outcome>();
        (inline + 3 * self.heap_total, self.heap_newest)
    }
}

/// Estimates the heap behind a state from what its `Hash` reads, since `size_of` can't see into a `Vec`.
struct HeapGauge(usize);

impl Hasher for HeapGauge {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() + 4;
    }

    /// Collections hash their length this way, and each is an allocation.
    fn write_usize(&mut self, _: usize) {
        self.0 += 32;
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
