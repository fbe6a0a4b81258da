//! Strategies that remember earlier turns, which the state may have forgotten.

use std::cell::Cell;

use super::choice_game::ChoiceGame;
use super::strategy::Strategy;
use crate::dice::Dice;

/// What players 0 and 1 remember, each as a number that only their strategy understands. A game begins with zeros.
pub type Memory = [u32; 2];

/// It can't be named or implemented outside this crate.
pub trait Recalling<G: ChoiceGame> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        offered: &[G::Choice],
        memory: &mut Memory,
        dice: &mut Dice,
    ) -> Option<G::Choice>;
}

/// An ordinary strategy, in the company of those that remember.
pub struct Forgetful<S>(pub S);

impl<G: ChoiceGame, S: Strategy<G>> Recalling<G> for Forgetful<S> {
    fn propose(
        &self,
        _: &G,
        state: &G::State,
        offered: &[G::Choice],
        _: &mut Memory,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        self.0.propose(state, offered, dice)
    }
}

/// The other way round: it keeps the memory itself, so it serves for one game that is never wound back.
pub struct InMind<'a, G, R> {
    pub game: &'a G,
    pub strategy: &'a R,
    pub memory: Cell<Memory>,
}

impl<G: ChoiceGame, R: Recalling<G>> Strategy<G> for InMind<'_, G, R> {
    fn propose(&self, state: &G::State, offered: &[G::Choice], dice: &mut Dice) -> Option<G::Choice> {
        let mut memory = self.memory.get();
        let choice = self.strategy.propose(self.game, state, offered, &mut memory, dice);
        self.memory.set(memory);
        choice
    }
}
