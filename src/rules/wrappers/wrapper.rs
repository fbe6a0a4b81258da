use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use crate::error::Result;
use crate::rules::game::{Game, Turn};
use crate::rules::limits::Limits;
use crate::rules::memo::{Keys, Memo};
use crate::text::{Name, counted};

type InnerState<W> = <<W as Wrapper>::Inner as Game>::State;

/// A game whose state is another game's, and something more.
pub(super) trait Wrapper: Game + Sized {
    type Inner: Game;
    type More: Clone + Eq + Hash;
    const HAS_OWN_OUTCOME: bool = false;

    /// There is at least one, if the check passes.
    fn games(&self) -> impl Iterator<Item = &Self::Inner>;
    fn split<'a>(&'a self, state: &'a Self::State) -> (&'a Self::Inner, &'a InnerState<Self>, &'a Self::More);
    fn join(inner: InnerState<Self>, more: Self::More) -> Self::State;

    fn check_more(&self) -> Result<()> {
        Ok(())
    }

    fn check_own_part(&self, _state: &Self::State) -> Result<()> {
        Ok(())
    }

    fn own_limits(&self) -> Option<Limits> {
        None
    }
}

/// Goes in a wrapper's `impl Game`. Notes and scores need no passing on: they go straight to the dice.
macro_rules! passed_on {
    () => {
        fn check(&self) -> $crate::error::Result<()> {
            self.games().try_for_each(Game::check)?;
            self.check_more()
        }

        fn check_state(&self, state: &Self::State) -> $crate::error::Result<()> {
            self.check_own_part(state)?;
            let (game, inner, _) = self.split(state);
            game.check_state(inner)
        }

        fn limits(&self) -> $crate::rules::limits::Limits {
            let theirs = || self.games().map(Game::limits).reduce(|first, second| first.loosest(&second));
            self.own_limits().or_else(theirs).unwrap_or_default()
        }

        fn memo(&self) -> $crate::rules::memo::Memo<Self> {
            super::wrapper::memo(self)
        }

        fn last_words(
            &self,
            state: &Self::State,
            you: Option<usize>,
            it: $crate::rules::game::Internal,
        ) -> Option<$crate::rules::game::LastWords> {
            let (game, inner, _) = self.split(state);
            let mut words = game.last_words(inner, you, it)?;
            words.tells_the_outcome &= !Self::HAS_OWN_OUTCOME;
            Some(words)
        }

        fn describe(&self, state: &Self::State, it: $crate::rules::game::Internal) -> Option<String> {
            let (game, inner, more) = self.split(state);
            // The game's own words would leave the wrapper's part out.
            game.describe(inner, it).filter(|_| size_of_val(more) == 0)
        }
    };
}
pub(super) use passed_on;

pub(super) fn memo<W: Wrapper>(wrapper: &W) -> Memo<W> {
    if !wrapper.games().all(|game| game.memo().is_on()) {
        return Memo::off();
    }
    Memo::with_keys(Keys {
        copy: |wrapper: &W, state| {
            let (game, inner, more) = wrapper.split(state);
            W::join((Keys::of(game).copy)(game, inner), more.clone())
        },
        are_equal: |wrapper, first, second| {
            let ((game, first, more), (_, second, theirs)) = (wrapper.split(first), wrapper.split(second));
            more == theirs && (Keys::of(game).are_equal)(game, first, second)
        },
        hash: |wrapper, state, mut hasher: &mut dyn Hasher| {
            let (game, inner, more) = wrapper.split(state);
            more.hash(&mut hasher);
            (Keys::of(game).hash)(game, inner, hasher);
        },
    })
}

/// The inner game's own lines for a turn.
pub(super) fn inner_lines<W: Wrapper>(wrapper: &W, turn: &Turn<'_, W::State, W::Outcome>) -> Option<String> {
    let (game, state, _) = wrapper.split(turn.state());
    game.narrate(&turn.about(state, game.outcome(state).as_ref()))
}

/// The same, and then the wrapper's own outcome.
pub(super) fn lines<W: Wrapper<Outcome: Debug>>(wrapper: &W, turn: &Turn<'_, W::State, W::Outcome>) -> Option<String> {
    let lines = inner_lines(wrapper, turn)?;
    let Some(outcome) = turn.outcome() else { return Some(lines) };
    let ending = format!("Outcome after {}: {}", counted(turn.number(), "turn"), Name::of(outcome).text);
    Some(if lines.is_empty() { ending } else { format!("{lines}\n{ending}") })
}
