//! A game whose strategies remember. Their memory goes in the state, so that the rules stay pure.

use std::fmt::{self, Debug};
use std::ops::Deref;

use super::wrapper::{Wrapper, inner_lines, memo};
use crate::dice::Dice;
use crate::error::Result;
use crate::label::Label;
use crate::rules::choices::{ChoiceGame, PlayedBy, Recollections, Strategy};
use crate::rules::game::{Game, Internal, LastWords, Turn};
use crate::rules::limits::Limits;
use crate::rules::memo::Memo;
use crate::rules::postscript::Postscript;

/// A game's state, together with what its players remember. Read it as the state itself, or write `*state` for that.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Remembered<State> {
    state: State,
    memory: Recollections,
}

impl<State> Deref for Remembered<State> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl<State: Debug> Debug for Remembered<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

type CopyState<G> = fn(&<G as ChoiceGame>::State) -> <G as ChoiceGame>::State;

/// A [`ChoiceGame`] with an equilibrium in every seat, from [`played_as`](crate::Choosable::played_as). It is a [`Game`].
pub struct PlayedAs<'g, G: ChoiceGame, S> {
    inner: PlayedBy<'g, G, S>,
    /// A postscript needs copies of the states. A tournament has none, and so doesn't ask for `Clone`.
    copy: Option<CopyState<G>>,
}

impl<'g, G: ChoiceGame, S> PlayedAs<'g, G, S> {
    pub(crate) fn new(game: &'g G, strategy: S, copy: Option<CopyState<G>>) -> Self {
        PlayedAs { inner: PlayedBy { game, strategy }, copy }
    }
}

impl<'g, G: ChoiceGame, S: Strategy<G>> Wrapper for PlayedAs<'g, G, S> {
    type Inner = PlayedBy<'g, G, S>;
    type More = Recollections;

    fn games(&self) -> impl Iterator<Item = &Self::Inner> {
        std::iter::once(&self.inner)
    }

    fn split<'a>(&'a self, it: &'a Self::State) -> (&'a Self::Inner, &'a G::State, &'a Recollections) {
        (&self.inner, &it.state, &it.memory)
    }

    fn join(state: G::State, memory: Recollections) -> Self::State {
        Remembered { state, memory }
    }
}

impl<G: ChoiceGame, S: Strategy<G>> Game for PlayedAs<'_, G, S> {
    type State = Remembered<G::State>;
    type Outcome = G::Outcome;

    fn start(&self, dice: &mut Dice) -> Self::State {
        Remembered { state: self.inner.start(dice), memory: Recollections::default() }
    }

    #[inline]
    fn turn(&self, Remembered { state, memory }: &mut Self::State, dice: &mut Dice) {
        self.inner.turn_with(state, memory, dice);
    }

    #[inline]
    fn outcome(&self, state: &Self::State) -> Option<G::Outcome> {
        self.inner.outcome(state)
    }

    fn check(&self) -> Result<()> {
        self.inner.check()
    }

    fn check_state(&self, state: &Self::State) -> Result<()> {
        self.inner.check_state(state)
    }

    fn narrate(&self, turn: &Turn<'_, Self::State, G::Outcome>) -> Option<String> {
        inner_lines(self, turn)
    }

    fn postscript(&self, states: &[Self::State]) -> Postscript {
        let Some(copy) = self.copy else { return Postscript::new() };
        self.inner.postscript(&Vec::from_iter(states.iter().map(|state| copy(state))))
    }

    fn outcome_label(&self) -> Label {
        self.inner.outcome_label()
    }

    fn limits(&self) -> Limits {
        self.inner.limits()
    }

    fn memo(&self) -> Memo<Self> {
        memo(self)
    }

    fn last_words(&self, state: &Self::State, you: Option<usize>, _: Internal) -> Option<LastWords> {
        self.inner.last_words(state, you, Internal)
    }

    fn describe(&self, state: &Self::State, _: Internal) -> Option<String> {
        self.inner.describe(state, Internal)
    }
}
