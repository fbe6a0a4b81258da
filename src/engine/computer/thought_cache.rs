//! What the computer has thought already, within a bound.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::thought::Thought;
use crate::error::Result;
use crate::rules::Found;

/// A thread that wants a state which another is searching waits for this to be filled.
pub type Slot = Arc<OnceLock<Result<Thought>>>;

struct Generation<State> {
    states: Found<State>,
    slots: Vec<Slot>,
}

impl<State: Eq + Hash> Generation<State> {
    fn new() -> Self {
        Generation { states: Found::with_capacity(0), slots: Vec::new() }
    }

    fn slot(&self, state: &State) -> Option<Slot> {
        self.states.node(state).map(|node| Arc::clone(&self.slots[node - 1]))
    }
}

/// Two generations, the young one first. When that is full, the old one is forgotten, but for what was asked again.
pub struct ThoughtCache<State> {
    generations: Mutex<[Generation<State>; 2]>,
    /// Those of the young generation's thoughts.
    thought_bytes: AtomicUsize,
    most_bytes: usize,
}

impl<State: Clone + Eq + Hash> ThoughtCache<State> {
    pub fn new(most_bytes: usize) -> Self {
        let generations = Mutex::new([Generation::new(), Generation::new()]);
        ThoughtCache { generations, thought_bytes: AtomicUsize::new(0), most_bytes }
    }

    /// A slot that holds the state's thought. `think` is asked only if that isn't remembered.
    pub fn recall(&self, state: &State, think: &dyn Fn() -> Result<Thought>) -> Slot {
        let (slot, is_new) = self.slot(state);
        if let (Ok(thought), true) = (slot.get_or_init(think), is_new) {
            self.thought_bytes.fetch_add(thought.bytes(), Relaxed);
        }
        slot
    }

    /// And whether it is new to the young generation.
    fn slot(&self, state: &State) -> (Slot, bool) {
        let [young, old] = &mut *self.generations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = young.slot(state) {
            return (slot, false);
        }
        let slot = old.slot(state).unwrap_or_default();
        if young.states.footprint().least_bytes + self.thought_bytes.load(Relaxed) > self.most_bytes / 2 {
            *old = std::mem::replace(young, Generation::new());
            self.thought_bytes.store(0, Relaxed);
        }
        young.states.find_or_add(state);
        young.slots.push(Arc::clone(&slot));
        (slot, true)
    }
}
