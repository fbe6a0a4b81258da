use std::fmt;
use std::hash::Hash;

use crate::game::Game;
use crate::space::{Space, States};

/// Lends a game's states to a visitor, and then gives the outcome of each state that was found to end the game.
type Lend<State, Outcome> =
    fn(&dyn Game<State = State, Outcome = Outcome>, &mut dyn FnMut(&mut dyn Space)) -> Vec<Outcome>;

/// Whether a large simulation may remember a game's moves. Return it from [`Game::memo`].
///
/// With it on, `simulate` runs `turn` once for each state and each way that the dice can fall, and notes where that
/// leads. It then plays every game turn by turn, with the same odds, but looks each move up. That is several times
/// faster. If the game is too large for such a table, or the run too short to repay it, the rules are run as usual.
///
/// It is off by default because it asks more of the rules: what [`exact`](crate::Playable::exact) does.
pub struct Memo<G: Game + ?Sized> {
    pub(crate) lend: Option<Lend<G::State, G::Outcome>>,
}

impl<G: Game + ?Sized> Memo<G> {
    /// Run the rules for every turn of every game.
    pub fn off() -> Self {
        Memo { lend: None }
    }

    /// Remember moves where that is faster. The rules must depend on nothing but the state and the dice.
    pub fn on() -> Self
    where
        G::State: Clone + Eq + Hash,
    {
        Memo {
            lend: Some(|game, visit| {
                let mut states = States::new(game);
                visit(&mut states);
                states.into_outcomes()
            }),
        }
    }
}

impl<G: Game + ?Sized> fmt::Debug for Memo<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.lend.is_some() { "Memo::on()" } else { "Memo::off()" })
    }
}
