use super::game::{Game, Turn};
use super::limits::Limits;
use super::memo::Memo;
use super::postscript::Postscript;
use crate::dice::Dice;
use crate::error::Result;
use crate::label::Label;

/// A game under other [`Limits`], from [`Playable::with_limits`](crate::Playable::with_limits).
#[derive(Clone, Debug)]
pub struct Limited<G> {
    pub(crate) game: G,
    pub(crate) limits: Limits,
}

impl<G: Game> Game for Limited<G> {
    type State = G::State;
    type Outcome = G::Outcome;

    #[inline]
    fn start(&self, dice: &mut Dice) -> G::State {
        self.game.start(dice)
    }

    #[inline(always)]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        self.game.turn(state, dice);
    }

    #[inline]
    fn outcome(&self, state: &G::State) -> Option<G::Outcome> {
        self.game.outcome(state)
    }

    fn check(&self) -> Result<()> {
        self.game.check()
    }

    fn narrate(&self, turn: &Turn<'_, G::State, G::Outcome>) -> Option<String> {
        self.game.narrate(turn)
    }

    fn postscript(&self, states: &[G::State]) -> Postscript {
        self.game.postscript(states)
    }

    fn outcome_label(&self) -> Label {
        self.game.outcome_label()
    }

    fn limits(&self) -> Limits {
        self.limits.clone()
    }

    fn memo(&self) -> Memo<Self> {
        Memo { with_states: self.game.memo().with_states }
    }
}
