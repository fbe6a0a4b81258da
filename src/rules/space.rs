//! A game's states behind a cursor, so that the code which explores them needn't be generic.

use std::hash::Hash;
use std::mem::needs_drop;

use super::found::{Footprint, Found};
use super::text_from_hash::text_from_hash;
use crate::dice::Dice;

/// What a refusal looks at, to find a part of the state that grows without end.
pub(crate) trait Wander {
    /// A node's state as text, if the game goes on there.
    fn describe(&self, node: usize) -> Option<String>;
    /// Plays random turns from a node, keeping none of their states. `guide` sees each as `describe` would give it.
    fn wander(&self, node: usize, dice: &mut Dice, guide: Guide<'_>);
}

pub(crate) type Guide<'a> = &'a mut dyn FnMut(Option<String>) -> Step;

/// A cursor over a game's states. It begins before the start, and meets each state in the order found.
pub(crate) trait Space: Wander {
    /// Plays one turn from the current state (or the start), and gives the node of the state that results.
    fn follow(&mut self, dice: &mut Dice) -> u32;
    /// Moves on to the next state, and says whether the game goes on there. `None` when all have been met.
    fn advance(&mut self) -> Option<bool>;
    /// The current state.
    fn node(&self) -> usize;
    fn footprint(&self) -> Footprint;
}

/// What to do with a turn that has been tried.
pub(crate) enum Step {
    Keep,
    TakeBack,
    Stop,
}

/// Plays turns as a guide says. `turn` gives the text of the state that it leaves.
pub(crate) fn wander_from<State: Clone>(
    mut here: State,
    dice: &mut Dice,
    guide: Guide<'_>,
    turn: impl Fn(&mut State, &mut Dice) -> Option<String>,
) {
    loop {
        let mut next = here.clone();
        dice.begin_turn();
        match guide(turn(&mut next, dice)) {
            Step::Keep => here = next,
            Step::TakeBack => {}
            Step::Stop => return,
        }
    }
}

/// The rules that exploring needs.
pub(crate) trait Rules {
    type State: Clone + Eq + Hash;
    type Outcome;

    fn start(&self, dice: &mut Dice) -> Self::State;
    fn turn(&self, state: &mut Self::State, dice: &mut Dice);
    fn outcome(&self, state: &Self::State) -> Option<Self::Outcome>;

    fn describe(&self, _: &Self::State) -> Option<String> {
        None
    }
}

pub(crate) struct States<R: Rules> {
    rules: R,
    pub found: Found<R::State>,
    /// One for each state that ends the game, in the order of their nodes.
    pub outcomes: Vec<R::Outcome>,
    current: usize,
}

impl<R: Rules> States<R> {
    pub fn new(rules: R) -> Self {
        States { rules, found: Found::with_capacity(0), outcomes: Vec::new(), current: 0 }
    }

    pub fn explored_by(mut self, explore: &mut dyn FnMut(&mut dyn Space)) -> Vec<R::Outcome> {
        explore(&mut self);
        self.outcomes
    }

    /// Frees all the rest.
    pub fn into_outcomes(self) -> Vec<R::Outcome> {
        self.outcomes
    }

    #[cold]
    fn text_if_going_on(&self, state: &R::State) -> Option<String> {
        self.rules.outcome(state).is_none().then(|| self.rules.describe(state).unwrap_or_else(|| text_from_hash(state)))
    }
}

impl<R: Rules> Wander for States<R> {
    fn describe(&self, node: usize) -> Option<String> {
        self.text_if_going_on(self.found.state(node))
    }

    fn wander(&self, node: usize, dice: &mut Dice, guide: Guide<'_>) {
        wander_from(self.found.state(node).clone(), dice, guide, |state, dice| {
            self.rules.turn(state, dice);
            self.text_if_going_on(state)
        });
    }
}

impl<R: Rules> Space for States<R> {
    fn follow(&mut self, dice: &mut Dice) -> u32 {
        let state = match self.found.states.get(self.current.wrapping_sub(1)).cloned() {
            None => dice.starting(|dice| self.rules.start(dice)),
            Some(mut state) => {
                self.rules.turn(&mut state, dice);
                state
            }
        };
        self.found.find_or_add(&state)
    }

    fn advance(&mut self) -> Option<bool> {
        let outcome = self.rules.outcome(self.found.states.get(self.current)?);
        self.current += 1;
        let goes_on = outcome.is_none();
        self.outcomes.extend(outcome);
        Some(goes_on)
    }

    fn node(&self) -> usize {
        self.current
    }

    fn footprint(&self) -> Footprint {
        // Sorting the outcomes takes a second copy of them, and a few words each.
        let outcomes = self.outcomes.len() * (2 * size_of::<R::Outcome>() + 48);
        self.found.footprint().plus(outcomes, needs_drop::<R::Outcome>())
    }
}
