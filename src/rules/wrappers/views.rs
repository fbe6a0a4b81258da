//! Wrappers that borrow one game, and ask something else of it.

use std::fmt::Debug;
use std::hash::Hash;

use super::wrapper::{Wrapper, inner_lines, lines, passed_on};
use crate::dice::{Dice, Whose};
use crate::error::Result;
use crate::label::Label;
use crate::rules::game::{Game, Internal, Turn};
use crate::rules::postscript::Postscript;

/// The `Wrapper` methods for a state that is the game's own, or that and one thing more.
macro_rules! wraps {
    () => {
        wraps!((), state => (state, &()), (inner, _more) => inner);
    };
    ($more:ty) => {
        wraps!($more, state => (&state.0, &state.1), (inner, more) => (inner, more));
    };
    ($type:ty, $state:ident => $parts:expr, ($inner:ident, $more:ident) => $whole:expr) => {
        type Inner = G;
        type More = $type;

        fn games(&self) -> impl Iterator<Item = &G> {
            [self.game].into_iter()
        }

        fn split<'a>(&'a self, $state: &'a Self::State) -> (&'a G, &'a G::State, &'a $type) {
            let (inner, more) = $parts;
            (self.game, inner, more)
        }

        fn join($inner: G::State, $more: $type) -> Self::State {
            $whole
        }
    };
}

/// A game stopped after some turns, from [`after`](crate::Playable::after). Its state is the game's, and the turns so far.
pub struct After<'g, G, F> {
    pub(crate) game: &'g G,
    pub(crate) turns: u64,
    pub(crate) read: F,
}

impl<G: Game, T: Debug, F: Fn(&G::State) -> T> Wrapper for After<'_, G, F> {
    const HAS_OWN_OUTCOME: bool = true;
    wraps!(u64);
}

impl<G: Game, T: Debug, F: Fn(&G::State) -> T> Game for After<'_, G, F> {
    type State = (G::State, u64);
    type Outcome = T;

    fn start(&self, dice: &mut Dice) -> Self::State {
        (self.game.start(dice), 0)
    }

    #[inline]
    fn turn(&self, (state, turns): &mut Self::State, dice: &mut Dice) {
        self.game.turn(state, dice);
        *turns += 1;
    }

    #[inline]
    fn outcome(&self, (state, turns): &Self::State) -> Option<T> {
        (*turns >= self.turns || self.game.outcome(state).is_some()).then(|| (self.read)(state))
    }

    fn narrate(&self, turn: &Turn<'_, Self::State, T>) -> Option<String> {
        lines(self, turn)
    }

    fn outcome_label(&self) -> Label {
        Label::new(format!("After {}", crate::text::counted(self.turns, "turn")))
    }

    #[inline]
    fn last_turn(&self, _: Internal) -> Option<u64> {
        Some(self.turns)
    }

    #[inline]
    fn set_turns(&self, state: &mut Self::State, turns: u64, _: Internal) {
        state.1 = turns;
    }

    passed_on!();
}

/// Whether something ever holds in a game, from [`ever`](crate::Playable::ever).
pub struct Ever<'g, G, F> {
    pub(crate) game: &'g G,
    pub(crate) holds: F,
}

impl<G: Game, F: Fn(&G::State) -> bool> Wrapper for Ever<'_, G, F> {
    const HAS_OWN_OUTCOME: bool = true;
    wraps!();
}

impl<G: Game, F: Fn(&G::State) -> bool> Game for Ever<'_, G, F> {
    type State = G::State;
    type Outcome = bool;

    fn start(&self, dice: &mut Dice) -> G::State {
        self.game.start(dice)
    }

    #[inline]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        self.game.turn(state, dice);
    }

    #[inline]
    fn outcome(&self, state: &G::State) -> Option<bool> {
        if (self.holds)(state) { Some(true) } else { self.game.outcome(state).map(|_| false) }
    }

    fn narrate(&self, turn: &Turn<'_, G::State, bool>) -> Option<String> {
        lines(self, turn)
    }

    fn outcome_label(&self) -> Label {
        Label::new("Ever")
    }

    passed_on!();
}

/// A game that keeps a record as it goes, from [`tracking`](crate::Playable::tracking). Its state and its outcome are
/// the game's, each with the record.
pub struct Tracking<'g, G, T, F> {
    pub(crate) game: &'g G,
    pub(crate) first: T,
    pub(crate) update: F,
}

impl<G: Game<Outcome: Debug>, T: Clone + Debug + Eq + Hash, F: Fn(&mut T, &G::State)> Wrapper
    for Tracking<'_, G, T, F>
{
    const HAS_OWN_OUTCOME: bool = true;
    wraps!(T);
}

impl<G: Game<Outcome: Debug>, T: Clone + Debug + Eq + Hash, F: Fn(&mut T, &G::State)> Game for Tracking<'_, G, T, F> {
    type State = (G::State, T);
    type Outcome = (G::Outcome, T);

    fn start(&self, dice: &mut Dice) -> Self::State {
        let (state, mut record) = (self.game.start(dice), self.first.clone());
        (self.update)(&mut record, &state);
        (state, record)
    }

    #[inline]
    fn turn(&self, (state, record): &mut Self::State, dice: &mut Dice) {
        self.game.turn(state, dice);
        (self.update)(record, state);
    }

    #[inline]
    fn outcome(&self, (state, record): &Self::State) -> Option<Self::Outcome> {
        self.game.outcome(state).map(|outcome| (outcome, record.clone()))
    }

    fn narrate(&self, turn: &Turn<'_, Self::State, Self::Outcome>) -> Option<String> {
        lines(self, turn)
    }

    passed_on!();
}

/// The rest of a game, from [`starting_from`](crate::Playable::starting_from).
pub struct StartingFrom<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) state: G::State,
}

impl<G: Game<State: Clone>> Wrapper for StartingFrom<'_, G> {
    wraps!();

    fn check_more(&self) -> Result<()> {
        self.game.check_state(&self.state)
    }
}

impl<G: Game<State: Clone>> Game for StartingFrom<'_, G> {
    type State = G::State;
    type Outcome = G::Outcome;

    fn start(&self, _: &mut Dice) -> G::State {
        self.state.clone()
    }

    #[inline]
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
        // A game's remarks on being over at once are about its own start.
        if states.len() > 1 {
            self.game.postscript(states)
        } else {
            Postscript::new().remark("The game was already over.")
        }
    }

    fn outcome_label(&self) -> Label {
        self.game.outcome_label()
    }

    passed_on!();
}

/// A game whose score is one player's own points, from [`scored_for`](crate::Playable::scored_for).
pub struct ScoredFor<'g, G> {
    pub(crate) game: &'g G,
    pub(crate) whose: Whose,
}

impl<G: Game> Wrapper for ScoredFor<'_, G> {
    wraps!();
}

impl<G: Game> Game for ScoredFor<'_, G> {
    type State = G::State;
    type Outcome = G::Outcome;

    fn start(&self, dice: &mut Dice) -> G::State {
        dice.count_as_score(self.whose);
        self.game.start(dice)
    }

    #[inline]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        dice.count_as_score(self.whose);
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
