use std::fmt::Debug;
use std::hash::Hash;

use super::log::Source;
use super::{Play, Simulation, Solution, Trials, exact, find, play, simulate};
use crate::dice::fresh_seed;
use crate::error::Result;
use crate::game::{Game, Limited};
use crate::limits::Limits;

/// What can be done with any [`Game`]. There is nothing to implement.
///
/// # Errors
/// Each of these fails if the game's [`check`](Game::check) does, on a bad draw of the [`Dice`](crate::Dice), and past
/// one of the game's [`Limits`].
pub trait Playable: Game + Sized {
    /// Plays one new game. [`Play::seed`] tells how to see it again.
    fn play(&self) -> Result<Play<Self::State, Self::Outcome>>
    where
        Self::State: Clone + Debug,
        Self::Outcome: Debug,
    {
        self.play_seed(fresh_seed())
    }

    /// Plays the game that a seed gives. It is the same game on every machine and in every release.
    fn play_seed(&self, seed: u64) -> Result<Play<Self::State, Self::Outcome>>
    where
        Self::State: Clone + Debug,
        Self::Outcome: Debug,
    {
        play::run(self, Source::Seed(seed))
    }

    /// Plays a game from given draws: a roll's value, 1 or 0 for a chance, and a pick's index from 0.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let caught = Chase::default().replay(&[1, 4, 1, 4])?;
    /// assert_eq!((*caught.outcome(), caught.turns()), (Fate::Captured, 2));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Also if the script is too short or too long, or has a value that its draw can't give.
    fn replay(&self, draws: &[i64]) -> Result<Play<Self::State, Self::Outcome>>
    where
        Self::State: Clone + Debug,
        Self::Outcome: Debug,
    {
        play::run(self, Source::Script(draws))
    }

    /// Shows me one: plays up to `trials` games, one after another, and gives the first that meets a condition.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let upset = Race::default().find(100_000, |race| *race.outcome() == Winner::Bowser)?;
    /// assert!(upset.to_string().ends_with("Bowser wins the race."));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Also if none of the games meets the condition.
    fn find(
        &self,
        trials: impl Into<Trials>,
        mut condition: impl FnMut(&Play<Self::State, Self::Outcome>) -> bool,
    ) -> Result<Play<Self::State, Self::Outcome>>
    where
        Self::State: Clone + Debug,
        Self::Outcome: Debug,
    {
        find::run(self, &trials.into(), &mut condition)
    }

    /// Plays many games and counts their outcomes and turns. Pass a number of games, or [`Trials`].
    ///
    /// # Errors
    /// Also for zero games or threads.
    fn simulate(&self, trials: impl Into<Trials>) -> Result<Simulation<Self::Outcome>>
    where
        Self: Sync,
        Self::Outcome: Ord + Hash + Send,
    {
        simulate::run(self, trials.into().plan()?)
    }

    /// Works out the exact odds, by following every way that the dice can fall from every state.
    ///
    /// The cost is the number of states times the branches in a turn.
    ///
    /// # Errors
    /// Also if the rules are seen to depend on something besides the state and the dice.
    fn exact(&self) -> Result<Solution<Self::Outcome>>
    where
        Self::State: Clone + Eq + Hash,
        Self::Outcome: Ord,
    {
        exact::run(self)
    }

    /// The same game under other limits.
    #[must_use]
    fn with_limits(self, limits: Limits) -> Limited<Self> {
        Limited { game: self, limits }
    }
}

impl<G: Game> Playable for G {}
