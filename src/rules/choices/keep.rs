//! A copy of a game that borrows nothing, for a result to keep.

use super::choice_game::ChoiceGame;
use crate::rules::wrappers::Patiently;

/// It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "best_by_rounds keeps a copy of the game, so its struct needs `#[derive(Clone)]`",
    note = "a strategy given to with_player must own what it uses, as a `move` closure does. Put adjust_limits before with_player"
)]
pub trait Keep: ChoiceGame {
    type Kept: ChoiceGame<State = Self::State, Choice = Self::Choice> + Send + Sync + 'static;

    /// It has the same rules, but needn't have the same limits.
    fn kept(&self) -> Self::Kept;
}

impl<G: ChoiceGame + Clone + Send + Sync + 'static> Keep for G {
    type Kept = G;

    fn kept(&self) -> G {
        self.clone()
    }
}

impl<G: Keep> Keep for Patiently<'_, G> {
    type Kept = G::Kept;

    fn kept(&self) -> G::Kept {
        self.game.kept()
    }
}
