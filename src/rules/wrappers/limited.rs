use super::wrapper::{Wrapper, inner_lines, passed_on};
use crate::dice::Dice;
use crate::label::Label;
use crate::rules::game::{Game, Internal, Turn};
use crate::rules::limits::Limits;
use crate::rules::postscript::Postscript;

/// A game under other [`Limits`], from [`Playable::adjust_limits`](crate::Playable::adjust_limits).
#[derive(Clone, Debug)]
pub struct Limited<G> {
    pub(crate) game: G,
    pub(crate) limits: Limits,
}

/// A game with its limits lifted, from [`Playable::patiently`](crate::Playable::patiently) or
/// [`Choosable::patiently`](crate::Choosable::patiently).
#[derive(Debug)]
pub struct Patiently<'g, G> {
    pub(crate) game: &'g G,
}

impl<G> Limited<G> {
    fn inner(&self) -> &G {
        &self.game
    }

    pub(crate) fn changed_limits(&self, _: impl FnOnce() -> Limits) -> Limits {
        self.limits.clone()
    }
}

impl<G> Patiently<'_, G> {
    fn inner(&self) -> &G {
        self.game
    }

    /// They are worked out for each run, from the memory that is free then.
    pub(crate) fn changed_limits(&self, own: impl FnOnce() -> Limits) -> Limits {
        own().patient()
    }
}

macro_rules! same_game_under_other_limits {
    ($($type:ty),*) => {$(
        impl<G: Game> Wrapper for $type {
            type Inner = G;
            type More = ();

            fn games(&self) -> impl Iterator<Item = &G> {
                [self.inner()].into_iter()
            }

            fn split<'a>(&'a self, state: &'a G::State) -> (&'a G, &'a G::State, &'a ()) {
                (self.inner(), state, &())
            }

            fn join(inner: G::State, (): ()) -> G::State {
                inner
            }

            fn own_limits(&self) -> Option<Limits> {
                Some(self.changed_limits(|| self.game.limits()))
            }
        }

        impl<G: Game> Game for $type {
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

            #[inline]
            fn last_turn(&self, it: Internal) -> Option<u64> {
                self.game.last_turn(it)
            }

            #[inline]
            fn set_turns(&self, state: &mut G::State, turns: u64, it: Internal) {
                self.game.set_turns(state, turns, it);
            }

            passed_on!();
        }
    )*};
}
same_game_under_other_limits!(Limited<G>, Patiently<'_, G>);
