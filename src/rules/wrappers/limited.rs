use super::wrapper::{Wrapper, inner_lines, passed_on};
use crate::dice::Dice;
use crate::label::Label;
use crate::rules::game::{Game, Turn};
use crate::rules::limits::Limits;
use crate::rules::postscript::Postscript;

/// A game under other [`Limits`], from [`Playable::with_limits`](crate::Playable::with_limits).
#[derive(Clone, Debug)]
pub struct Limited<G> {
    pub(crate) game: G,
    pub(crate) limits: Limits,
}

impl<G: Game> Wrapper for Limited<G> {
    type Inner = G;
    type More = ();

    fn games(&self) -> impl Iterator<Item = &G> {
        [&self.game].into_iter()
    }

    fn split<'a>(&'a self, state: &'a G::State) -> (&'a G, &'a G::State, &'a ()) {
        (&self.game, state, &())
    }

    fn join(inner: G::State, (): ()) -> G::State {
        inner
    }

    fn own_limits(&self) -> Option<Limits> {
        Some(self.limits.clone())
    }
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

    fn narrate(&self, turn: &Turn<'_, G::State, G::Outcome>) -> Option<String> {
        inner_lines(self, turn)
    }

    fn postscript(&self, states: &[G::State]) -> Postscript {
        self.game.postscript(states)
    }

    fn outcome_label(&self) -> Label {
        self.game.outcome_label()
    }

    passed_on!();
}
