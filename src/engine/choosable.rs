use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::best::{self, Best, BestByRounds};
use super::computer::Computer;
use super::equilibrium::{Equilibrium, equilibrium};
use super::tournament::{Seating, Tournament};
use crate::dice::Dice;
use crate::error::Result;
use crate::rules::{
    AtRandom, ChoiceGame, IntoChoice, Keep, Limited, Limits, Patiently, Plain, PlayedAs, PlayedBy, UsingDice,
    WithPlayer,
};

/// What can be done with any [`ChoiceGame`]. There is nothing to implement.
///
/// A strategy is a closure from the state to a choice, or to an `Option` of one. `None`, or a choice that isn't on
/// offer, is an error when the game is played. It is given the whole state, even if the rules can hide some of it.
pub trait Choosable: ChoiceGame + Sized {
    /// An ordinary [`Game`](crate::Game), in which one strategy makes every player's choices.
    fn played_by<D: IntoChoice<Self::Choice>, F: Fn(&Self::State) -> D>(
        &self,
        strategy: F,
    ) -> PlayedBy<'_, Self, Plain<F>> {
        PlayedBy { game: self, strategy: Plain(strategy) }
    }

    /// The same, for a strategy that uses the dice.
    fn played_with_dice<D: IntoChoice<Self::Choice>, F: Fn(&Self::State, &mut Dice) -> D>(
        &self,
        strategy: F,
    ) -> PlayedBy<'_, Self, UsingDice<F>> {
        PlayedBy { game: self, strategy: UsingDice(strategy) }
    }

    /// The same, with every choice equally likely: a baseline.
    fn played_at_random(&self) -> PlayedBy<'_, Self, AtRandom> {
        PlayedBy { game: self, strategy: AtRandom }
    }

    /// Fixes one player's strategy, and leaves the others to choose. Players are numbered from 0.
    ///
    /// It is an error, when the game is used, if that player has a strategy already or never seems to have a turn. For
    /// one who seldom has a turn, have the rules say how many [`players`](ChoiceGame::players) there are.
    fn with_player<D: IntoChoice<Self::Choice>, F: Fn(&Self::State) -> D>(
        &self,
        player: usize,
        strategy: F,
    ) -> WithPlayer<&Self, Plain<F>> {
        WithPlayer::new(self, player, Plain(strategy))
    }

    /// The same, for a strategy that uses the dice.
    fn with_dice_player<D: IntoChoice<Self::Choice>, F: Fn(&Self::State, &mut Dice) -> D>(
        &self,
        player: usize,
        strategy: F,
    ) -> WithPlayer<&Self, UsingDice<F>> {
        WithPlayer::new(self, player, UsingDice(strategy))
    }

    /// Finds the best play. Player 0 makes the mean of the payoff plus the score as high as it can be, and player 1 as
    /// low. The score is player 0's [points](Dice::score_for) less player 1's.
    ///
    /// Both players see the whole state. If that holds hidden cards, use [`equilibrium`](Self::equilibrium) or the
    /// [`computer`](Self::computer). Rules that [`hide`](ChoiceGame::hide) something from the mover are refused.
    ///
    /// # Errors
    /// As for [`exact`](crate::Playable::exact); and for a state with no choices, a payoff that isn't finite, a score
    /// that goes on for ever, a third player who is still free, or an answer that can't be vouched for. Also where a
    /// player may do best never to finish, unless the rules give an [`endless_worth`](ChoiceGame::endless_worth).
    fn best(&self, payoff: impl Fn(&Self::Outcome) -> f64) -> Result<Best<Self::State, Self::Choice>>
    where
        Self::State: Clone + Eq + Hash,
    {
        best::best(self, &payoff)
    }

    /// The same answer as [`best`](Self::best), for a game that is too large to hold whole but is played in rounds.
    ///
    /// `begins_round` says whether a round begins at a state, as `start` or `turn` leaves it. The rounds are solved
    /// one at a time on every core, and only the values where they begin are kept. Rounds that can lead back to each
    /// other are solved together.
    ///
    /// The result keeps a copy of the game, to work a round out again, so the game needs `#[derive(Clone)]`.
    ///
    /// # Errors
    /// As for `best`. The limits on states and memory hold for each round, and for the values that are kept. The limit
    /// on steps holds for all the work together.
    fn best_by_rounds(
        &self,
        begins_round: impl Fn(&Self::State) -> bool + Sync,
        payoff: impl Fn(&Self::Outcome) -> f64 + Sync,
    ) -> Result<BestByRounds<Self::State, Self::Choice>>
    where
        Self: Keep + Sync,
        Self::State: Clone + Eq + Hash + Send,
    {
        best::best_by_rounds(self, &begins_round, &payoff)
    }

    /// Finds the best mixes of choices, in a game where the players can't see everything.
    ///
    /// `view` says what the player to move can see now. Each player also remembers what they saw and chose on their own
    /// earlier turns. For two players who choose at once, let one choose first, and leave that choice out of the
    /// other's view. `payoff` is as for [`best`](Self::best), and scores add to it.
    ///
    /// It goes on until the [gap](Equilibrium::gap) is under 0.00001, or under that share of the stakes where those are
    /// less than 1. Where they are so large that rounding would hide that gap, it goes as far as rounding allows.
    ///
    /// ```
    /// use impish::prelude::*;
    ///
    /// /// Player 0 hides a coin in one hand. Player 1 wins 1 for finding it in hand 0, and 3 in hand 1.
    /// struct WhichHand;
    ///
    /// impl ChoiceGame for WhichHand {
    ///     type State = Vec<u8>; // the choices so far
    ///     type Choice = u8;
    ///     type Outcome = i32;
    ///
    ///     fn start(&self, _dice: &mut Dice) -> Vec<u8> { vec![] }
    ///     fn player(&self, chosen: &Vec<u8>) -> usize { chosen.len() }
    ///     fn choices(&self, _chosen: &Vec<u8>) -> Vec<u8> { vec![0, 1] }
    ///     fn turn(&self, chosen: &mut Vec<u8>, hand: &u8, _dice: &mut Dice) { chosen.push(*hand) }
    ///     fn outcome(&self, chosen: &Vec<u8>) -> Option<i32> {
    ///         match chosen[..] { [0, 0] => Some(-1), [1, 1] => Some(-3), [_, _] => Some(0), _ => None }
    ///     }
    /// }
    ///
    /// // All that a player sees is whose turn it is.
    /// let solved = WhichHand.equilibrium(|chosen| chosen.len(), |&won| won.into())?;
    /// assert!((solved.value() + 0.75).abs() < 1e-5);
    /// assert!(solved.chance(&0, &1).is_some_and(|chance| (chance - 0.25).abs() < 1e-4));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// For two states that the player to move can't tell apart but that have different choices, a view that shows
    /// more than the rules' [`hide`](ChoiceGame::hide) leaves, a game that can go on for ever, a third player who is still free, or too many histories; and as for `best`. If the gap can't be reached
    /// within the limit on steps, the error names one that [`equilibrium_within`](Self::equilibrium_within) can reach.
    fn equilibrium<View: Clone + Debug + Eq + Hash>(
        &self,
        view: impl Fn(&Self::State) -> View,
        payoff: impl Fn(&Self::Outcome) -> f64,
    ) -> Result<Equilibrium<Self::State, View, Self::Choice>>
    where
        Self::State: Clone + Eq + Hash,
    {
        equilibrium(self, None, &view, &payoff)
    }

    /// The same, until the gap is under the one that you give, in the payoff's own unit.
    ///
    /// # Errors
    /// As for [`equilibrium`](Self::equilibrium), and if the gap is not above 0.
    fn equilibrium_within<View: Clone + Debug + Eq + Hash>(
        &self,
        gap: f64,
        view: impl Fn(&Self::State) -> View,
        payoff: impl Fn(&Self::Outcome) -> f64,
    ) -> Result<Equilibrium<Self::State, View, Self::Choice>>
    where
        Self::State: Clone + Eq + Hash,
    {
        equilibrium(self, Some(gap), &view, &payoff)
    }

    /// An ordinary [`Game`](crate::Game), in which each player who isn't fixed plays as an equilibrium says.
    ///
    /// It is an error, when the game is played, if it comes to a turn that can't arise in the game that was solved.
    fn played_as<'a, View>(
        &'a self,
        equilibrium: &'a Equilibrium<Self::State, View, Self::Choice>,
    ) -> PlayedAs<'a, Self, &'a Equilibrium<Self::State, View, Self::Choice>>
    where
        Self::State: Clone + Eq + Hash,
    {
        PlayedAs::new(self, equilibrium, Some(Clone::clone))
    }

    /// A player for a game that is too large for [`best`](Self::best), or has more than two players.
    ///
    /// `worth` says what an outcome is worth to a player, in any unit, and each player plays for their own.
    /// Their own [points](Dice::score_for) add to it.
    ///
    /// The computer sees the whole state, but for what the rules [`hide`](ChoiceGame::hide) from it.
    fn computer<'a>(&'a self, worth: impl Fn(&Self::Outcome, usize) -> f64 + Send + Sync + 'a) -> Computer<'a, Self>
    where
        Self::State: Clone + Eq + Hash,
    {
        Computer::new(self, Arc::new(worth))
    }

    /// A tournament with no entrants yet, for one player or two. Games are judged by their payoff plus their score.
    fn tournament<'a>(&'a self, payoff: impl Fn(&Self::Outcome) -> f64 + 'a) -> Tournament<'a, Self> {
        Tournament::new(self, Box::new(move |outcome, _| payoff(outcome)), Seating::Duel)
    }

    /// A tournament in which each strategy takes every seat in turn, against another in all the other seats. Use it for
    /// three or more players.
    ///
    /// `worth` says what an outcome is worth to a player, as for [`computer`](Self::computer). `simulate` plays its
    /// number of games for each seat.
    fn rotating_tournament<'a>(&'a self, worth: impl Fn(&Self::Outcome, usize) -> f64 + 'a) -> Tournament<'a, Self> {
        Tournament::new(self, Box::new(worth), Seating::Rotating)
    }

    /// The same game with all its limits lifted, as [`Playable::patiently`](crate::Playable::patiently) describes.
    #[must_use]
    fn patiently(&self) -> Patiently<'_, Self> {
        Patiently { game: self }
    }

    /// The same game with some of its limits changed.
    #[must_use]
    fn adjust_limits(self, change: impl FnOnce(Limits) -> Limits) -> Limited<Self> {
        Limited { limits: change(self.limits()), game: self }
    }
}

impl<G: ChoiceGame> Choosable for G {}
