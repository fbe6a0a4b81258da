use std::fmt;
use std::hash::Hash;

use super::game::Game;
use super::space::{Rules, Space, States};
use crate::dice::Dice;

/// Shows a game's states to an explorer, and then gives the outcome of each state that was found to end the game.
type WithStates<State, Outcome> =
    fn(&dyn Game<State = State, Outcome = Outcome>, &mut dyn FnMut(&mut dyn Space)) -> Vec<Outcome>;

/// Whether a large simulation may remember a game's moves. Return it from [`Game::memo`].
///
/// With it on, `simulate` runs `turn` once for each state and each way that the dice can fall, and notes where that
/// leads. It then plays every game turn by turn, with the same odds, but looks each move up. That is several times
/// faster. If the game is too large for such a table, or the run too short to repay it, the rules are run as usual.
/// So they are if learning meets a bad draw or a panic, which real games may never reach; and always in a program
/// built with `panic = "abort"`, where those could not be caught.
///
/// It is off by default because it asks more of the rules: what [`exact`](crate::Playable::exact) does.
pub struct Memo<G: Game + ?Sized> {
    pub(crate) with_states: Option<WithStates<G::State, G::Outcome>>,
}

impl<G: Game + ?Sized> Memo<G> {
    /// Run the rules for every turn of every game.
    pub fn off() -> Self {
        Memo { with_states: None }
    }

    /// Remember moves where that is faster. The rules must depend on nothing but the state and the dice.
    pub fn on() -> Self
    where
        G::State: Clone + Eq + Hash,
    {
        Memo {
            with_states: Some(|game, explore| {
                let mut states = states_of(game);
                explore(&mut states);
                states.into_outcomes()
            }),
        }
    }
}

impl<G: Game + ?Sized> fmt::Debug for Memo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.with_states.is_some() { "Memo::on()" } else { "Memo::off()" })
    }
}

pub(crate) fn states_of<G: Game<State: Clone + Eq + Hash> + ?Sized>(game: &G) -> States<&G> {
    States::new(game)
}

impl<G: Game<State: Clone + Eq + Hash> + ?Sized> Rules for &G {
    type State = G::State;
    type Outcome = G::Outcome;

    #[inline]
    fn start(&self, dice: &mut Dice) -> G::State {
        G::start(self, dice)
    }

    #[inline(always)]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        G::turn(self, state, dice);
    }

    #[inline]
    fn outcome(&self, state: &G::State) -> Option<G::Outcome> {
        G::outcome(self, state)
    }
}
