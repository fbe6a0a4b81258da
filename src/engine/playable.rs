use std::fmt::Debug;
use std::hash::Hash;

use super::explore::Driver;
use super::given::Given;
use super::kinds::{Countable, Explorable, Listable};
use super::midgame::{self, Forecast, OverTime, Transitions, Visits};
use super::play::{self, DrawsFrom, Play};
use super::simulate::{self, Simulation};
use super::solve::{self, Solution};
use super::trials::Trials;
use crate::dice::{Whose, fresh_seed};
use crate::error::Result;
use crate::integer::Integer;
use crate::label::Label;
use crate::rules::Limits;
use crate::rules::{After, Ever, ScoredFor, StartingFrom, Tracking};
use crate::rules::{Game, Limited, Patiently};
use crate::stats::{Decimal, Distribution, Fractions, Sample, Tally};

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
    /// A smooth draw is given as its bits, as in `0.25_f64.to_bits() as i64`.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let caught = Chase::default().replay(&[1, 4, 1, 4])?;
    /// assert_eq!((*caught.outcome(), caught.turns()), (Fate::Captured, 2));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Also if the list is too short or too long, or has a value that its draw can't give.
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
        Self::Outcome: Countable + Send,
    {
        simulate::run(self, trials.into().checked()?)
    }

    /// Plays many games whose outcome is an `f64`, or a pair of them, and keeps each outcome.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let gap = experiment(|dice| (dice.uniform(0.0..1.0) - dice.uniform(0.0..1.0)).abs());
    /// assert!((gap.sample(100_000)?.mean()? - 1.0 / 3.0).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// With its chart, it takes up to 100 bytes a game. So the usual limit on memory allows 10 million games.
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate), and if an outcome is NaN or infinite. The error then gives the seed of such
    /// a game.
    fn sample(&self, trials: impl Into<Trials>) -> Result<Sample<Self::Outcome>>
    where
        Self: Sync,
        Self::Outcome: Decimal,
    {
        simulate::sample::run(self, trials.into().checked()?)
    }

    /// Works out the exact odds, by following every way that the dice can fall from every state.
    ///
    /// The cost is the number of states times the branches in a turn.
    ///
    /// # Errors
    /// Also if the rules are seen to depend on something besides the state and the dice, or make a smooth draw.
    fn exact(&self) -> Result<Solution<Self::Outcome>>
    where
        Self::State: Explorable,
        Self::Outcome: Listable,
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
        Self::State: Explorable,
        Self::Outcome: Listable,
    {
        solve::fractions(self, Driver::FRACTIONS, None)
    }

    /// Only the games whose outcome meets a condition. Follow it with `.exact()`, `.fractions()` or `.simulate(games)`
    /// to learn how long those games take, and what they score.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let captures = Chase::default().given(|fate| *fate == Fate::Captured).exact()?;
    /// assert!(captures.mean_turns() < Chase::default().exact()?.mean_turns());
    /// # Ok::<(), Error>(())
    /// ```
    fn given<F: Fn(&Self::Outcome) -> bool>(&self, event: F) -> Given<'_, Self, F> {
        Given { game: self, event }
    }

    /// A game whose outcome is read off the state after so many turns, or at the end if that comes sooner.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// assert_eq!(Chase::default().after(1, |chase| chase.imp()).exact()?.outcomes().max()?, 12);
    /// # Ok::<(), Error>(())
    /// ```
    fn after<T, F: Fn(&Self::State) -> T>(&self, turns: u64, read: F) -> After<'_, Self, F> {
        After { game: self, turns, read }
    }

    /// A game whose outcome is whether something ever holds, the start included. It is over as soon as it does.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let close_call = Chase::default().ever(|chase| chase.imp() == chase.golem() + 1).exact()?;
    /// # Ok::<(), Error>(())
    /// ```
    fn ever<F: Fn(&Self::State) -> bool>(&self, holds: F) -> Ever<'_, Self, F> {
        Ever { game: self, holds }
    }

    /// A game that keeps a record, which `update` changes at the start and after each turn. It joins the outcome.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let college = Strife::college();
    /// let with_peak = college.tracking(0, |peak: &mut i64, player| *peak = player.money().max(*peak));
    /// let (money, peak) = *with_peak.play()?.outcome();
    /// assert!(peak >= money);
    /// # Ok::<(), Error>(())
    /// ```
    fn tracking<T, F: Fn(&mut T, &Self::State)>(&self, first: T, update: F) -> Tracking<'_, Self, T, F> {
        Tracking { game: self, first, update }
    }

    /// The rest of the game from any state, even one that can't arise or is already over.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let what_now = Chase::default().starting_from(ChaseState::new(20, 18)).exact()?;
    /// # Ok::<(), Error>(())
    /// ```
    fn starting_from(&self, state: Self::State) -> StartingFrom<'_, Self> {
        StartingFrom { game: self, state }
    }

    /// The same game, with one player's own [points](crate::Dice::score_for) as its score.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let both_roll = experiment(|dice| {
    ///     for (player, sides) in [(0, 6), (1, 10)] {
    ///         let face = dice.roll(1..=sides);
    ///         dice.score_for(player, face);
    ///     }
    /// });
    /// assert_eq!(both_roll.scored_for(1).fractions()?.mean_score()?.to_string(), "11/2");
    /// # Ok::<(), Error>(())
    /// ```
    fn scored_for(&self, player: usize) -> ScoredFor<'_, Self> {
        ScoredFor { game: self, whose: Whose::Player(player) }
    }

    /// The share of its turns that the game spends at each value, in the long run. One that ends stays where it ended.
    ///
    /// If it can settle into one of several loops, each loop counts by the chance of getting into it.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let clock = game_with_turns(|_| 0, |hour, dice| *hour = (*hour + dice.roll(1..=2)) % 4, |_| None::<()>);
    /// assert!((clock.long_run(|&hour| hour)?.probability(&3) - 0.25).abs() < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exact`](Self::exact).
    fn long_run<T: Ord>(&self, read: impl Fn(&Self::State) -> T) -> Result<Distribution<T>>
    where
        Self::State: Clone + Eq + Hash,
    {
        midgame::long_run(self, read)
    }

    /// The mean number of visits to each place, and the chance of ever being there.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// assert!((Strife::college().visits(|player| player.tile())?.chance(&1)? - 1.0 / 6.0).abs() < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exact`](Self::exact).
    fn visits<Place: Ord>(&self, read: impl Fn(&Self::State) -> Place) -> Result<Visits<Place>>
    where
        Self::State: Clone + Eq + Hash,
    {
        midgame::visits(self, read)
    }

    /// For every state, the chance of an event from there, and the mean turns left.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let forecast = Chase::default().forecast(|fate| *fate == Fate::Escaped)?;
    /// assert!(forecast.chance(&ChaseState::new(20, 18))? < 0.7);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exact`](Self::exact).
    fn forecast(&self, event: impl Fn(&Self::Outcome) -> bool) -> Result<Forecast<Self::State>>
    where
        Self::State: Clone + Eq + Hash,
    {
        midgame::forecast(self, event)
    }

    /// The exact odds of a figure at the start and after each turn, up to 10,000.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let money = Strife::college().over_time(12, Label::money("Money"), |player| player.money())?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exact`](Self::exact), where a state counts once for each turn that it can come up on.
    fn over_time<N: Integer>(
        &self,
        turns: u64,
        label: impl Into<Label>,
        read: impl Fn(&Self::State) -> N,
    ) -> Result<OverTime<Distribution<N>>>
    where
        Self::State: Clone + Eq + Hash,
    {
        midgame::over_time(self, turns, label.into(), read)
    }

    /// The same as [`over_time`](Self::over_time), from many games, on one thread.
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate).
    fn simulate_over_time<N: Integer>(
        &self,
        trials: impl Into<Trials>,
        turns: u64,
        label: impl Into<Label>,
        read: impl Fn(&Self::State) -> N,
    ) -> Result<OverTime<Tally<N>>> {
        midgame::simulate_over_time(self, &trials.into(), turns, label.into(), read)
    }

    /// The game's Markov chain, as a table and a state diagram.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// println!("{}", Race::default().finish(1).mario_speed(1..=1).transitions()?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`exact`](Self::exact), and for more than 120 states.
    fn transitions(&self) -> Result<Transitions>
    where
        Self::State: Clone + Debug + Eq + Hash,
    {
        midgame::transitions(self)
    }

    /// The same game with all its limits lifted, for when one has stopped it and you are willing to wait.
    ///
    /// The work may take half of the memory that the machine has free, and is refused if it needs more. It prints its
    /// progress, and Stop in a notebook or Ctrl-C in a terminal ends it. A game that never ends is played until then.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let marathon = Race::default().finish(5_000_000);
    /// assert!(marathon.simulate(1).is_err());
    /// assert!(marathon.patiently().simulate(1)?.mean_turns() > 1_000_000.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    fn patiently(&self) -> Patiently<'_, Self> {
        Patiently { game: self }
    }

    /// The same game with some of its limits changed: `game.adjust_limits(|limits| limits.turns(5_000_000))`.
    #[must_use]
    fn adjust_limits(self, change: impl FnOnce(Limits) -> Limits) -> Limited<Self> {
        let limits = change(self.limits());
        Limited { game: self, limits }
    }
}

impl<G: Game> Playable for G {}
