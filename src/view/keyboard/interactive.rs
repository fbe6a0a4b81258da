use std::fmt::{self, Debug};

use super::as_player::AsPlayer;
use super::coach::{AnyCoach, Coach};
use super::sitting::Sitting;
use crate::dice::fresh_seed;
use crate::engine::{Equilibrium, Play};
use crate::error::Result;
use crate::rules::ChoiceGame;

/// Lets you play any [`ChoiceGame`] yourself, in a notebook or a terminal. There is nothing to implement.
pub trait Interactive: ChoiceGame<State: Clone, Outcome: Debug> + Sized {
    /// Plays one game, and asks at the keyboard for each player who isn't fixed by
    /// [`with_player`](crate::Choosable::with_player).
    ///
    /// Type a choice's number or name, or `hint`, `undo`, `help` or `quit`. Hints, and the review at the end, need a
    /// coach: see [`coached_by`](Self::coached_by).
    ///
    /// It shows the whole state, unless the rules [`hide`](ChoiceGame::hide) some of it. Then it shows only the mover's
    /// view until the game is over, it pauses between people who share the keyboard, and there is no `undo`.
    ///
    /// A turn with only one choice plays itself. If a choice's name could be mistaken for a number in the list, the
    /// list's numbers are written `#1`, `#2` and so on. If a choice is named like a command, type `/quit` or the like
    /// for the command.
    ///
    /// # Errors
    /// As for [`play`](crate::Playable::play). A game that you quit, or whose input ends, has no outcome: it gives an
    /// error for which [`Error::is_quit`](crate::Error::is_quit) is true.
    fn play_yourself(&self) -> Result<Play<Self::State, Self::Outcome>> {
        self.play_yourself_seed(fresh_seed())
    }

    /// The same, from a seed. The same seed and the same choices give the same game.
    ///
    /// # Errors
    /// As for `play_yourself`.
    fn play_yourself_seed(&self, seed: u64) -> Result<Play<Self::State, Self::Outcome>> {
        Sitting::play(self, None, seed)
    }

    /// Names who gives the hints and the review: `&best` or `&computer`.
    fn coached_by<'a>(&'a self, coach: impl Coach<Self::State, Self::Choice, Self::Outcome> + 'a) -> Coached<'a, Self> {
        Coached { game: self, coach: Box::new(coach) }
    }

    /// Seats you as player 0 or 1 in a game with hidden things, ready for `.play_yourself()`. The equilibrium takes the
    /// other seat and gives the hints, and you are shown only your own view.
    fn as_player<'a, View>(
        &'a self,
        player: usize,
        equilibrium: &'a Equilibrium<Self::State, View, Self::Choice>,
    ) -> AsPlayer<'a, Self, View> {
        AsPlayer { game: self, player, equilibrium }
    }
}

impl<G: ChoiceGame<State: Clone, Outcome: Debug>> Interactive for G {}

/// A game with a coach, from [`coached_by`](Interactive::coached_by).
#[must_use]
pub struct Coached<'a, G: ChoiceGame> {
    game: &'a G,
    coach: Box<AnyCoach<'a, G>>,
}

impl<G: ChoiceGame<State: Clone, Outcome: Debug>> Coached<'_, G> {
    /// As [`Interactive::play_yourself`], with hints. It ends with a review of what each choice cost, and of the luck.
    ///
    /// The review splits the result into four parts: what the game was worth at the start, what your choices cost, what
    /// the other players' choices gave you or cost you, and luck, which is all the rest. A computer as coach may charge
    /// too much for a good choice that it overlooked, and its errors also end up in the line for luck.
    ///
    /// # Errors
    /// As for that method.
    pub fn play_yourself(&self) -> Result<Play<G::State, G::Outcome>> {
        self.play_yourself_seed(fresh_seed())
    }

    /// The same, from a seed.
    ///
    /// # Errors
    /// As for `play_yourself`.
    pub fn play_yourself_seed(&self, seed: u64) -> Result<Play<G::State, G::Outcome>> {
        Sitting::play(self.game, Some(&*self.coach), seed)
    }
}

impl<G: ChoiceGame> Debug for Coached<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Coached(a game that is ready for .play_yourself())")
    }
}
