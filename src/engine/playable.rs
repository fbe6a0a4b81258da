use std::fmt::Debug;
use std::hash::Hash;

use super::play::{self, DrawsFrom, Play};
use super::simulate::{self, Simulation};
use super::solve::{self, Solution};
use super::trials::Trials;
use crate::dice::fresh_seed;
use crate::error::Result;
use crate::rules::Limits;
use crate::rules::{Game, Limited};
use crate::stats::Fractions;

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
        play::run(self, DrawsFrom::Seed(seed))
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
        play::run(self, DrawsFrom::Script(draws))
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
        play::find(self, &trials.into(), &mut condition)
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
        simulate::run(self, trials.into().checked()?)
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
        solve::exact(self)
    }

    /// The same odds as exact fractions, in lowest terms. It costs more as their numbers grow.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// assert_eq!(Chase::default().exit(7).fractions()?.probability(&Fate::Escaped).to_string(), "1");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exact`](Self::exact).
    fn fractions(&self) -> Result<Fractions<Self::Outcome>>
    where
        Self::State: Clone + Eq + Hash,
        Self::Outcome: Ord,
    {
        solve::fractions(self)
    }

    /// The same game with some of its limits changed: `game.adjust_limits(|limits| limits.turns(5_000_000))`.
    #[must_use]
    fn adjust_limits(self, change: impl FnOnce(Limits) -> Limits) -> Limited<Self> {
        let limits = change(self.limits());
        self.with_limits(limits)
    }

    /// The same game with all of its limits replaced.
    #[must_use]
    fn with_limits(self, limits: Limits) -> Limited<Self> {
        Limited { game: self, limits }
    }
}

impl<G: Game> Playable for G {}
