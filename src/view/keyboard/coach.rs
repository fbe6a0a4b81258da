//! Who gives the hints and the review.

use std::fmt::Debug;
use std::hash::Hash;

use super::verdict::{Worth, lead};
use crate::dice::{Dice, Points, caught};
use crate::engine::{Best, BestByRounds, Choosable, Computer, start};
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, checked_worth};
use crate::view::listing::Listing;

/// The computer searches each way for a game to start, or so many at random if there are more.
const MOST_STARTS: usize = 100;

/// What a coach makes of a state, from one player's side.
pub struct Opinion<Choice> {
    pub value: f64,
    /// Each choice, its value and whether it is among the best for the player to move.
    pub options: Vec<(Choice, f64, bool)>,
}

/// It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a coach for this game",
    note = "a coach is `&best` or `&computer`. Is a `&` or a `?` missing?"
)]
pub trait Coach<State, Choice, Outcome> {
    /// An exact coach speaks from player 0's side, whichever it is asked for.
    fn is_exact(&self) -> bool;
    fn hint(&self, state: &State) -> Result<Listing>;
    fn opinion(&self, state: &State, side: usize) -> Result<Opinion<Choice>>;
    /// The value of the whole game, before even the luck of its start.
    fn opening(&self, side: usize) -> Result<f64>;
    fn result(&self, state: &State, outcome: &Outcome, points: &Points, side: usize) -> Result<f64>;
    /// `None` for an ending that the coach can't put a figure on.
    fn worth(&self, state: &State, outcome: &Outcome, players: usize) -> Option<Worth>;
}

fn known<T>(answer: Option<T>, state: &dyn Debug) -> Result<T> {
    answer.ok_or_else(|| Error::new(format!("the state {state:?} can't arise in the game that the coach solved")))
}

impl<State: Debug + Eq + Hash, Choice: Clone + Debug, Outcome> Coach<State, Choice, Outcome> for &Best<State, Choice> {
    fn is_exact(&self) -> bool {
        true
    }

    fn hint(&self, state: &State) -> Result<Listing> {
        self.advice(state)
    }

    fn opinion(&self, state: &State, _: usize) -> Result<Opinion<Choice>> {
        Ok(Opinion { value: known(self.value_of(state), state)?, options: known(self.options(state), state)? })
    }

    fn opening(&self, _: usize) -> Result<f64> {
        Ok(self.value())
    }

    fn result(&self, state: &State, _: &Outcome, points: &Points, _: usize) -> Result<f64> {
        Ok(known(self.value_of(state), state)? + lead(points))
    }

    fn worth(&self, state: &State, _: &Outcome, _: usize) -> Option<Worth> {
        Some(Worth::Payoff(self.value_of(state)?, self.payoff_range))
    }
}

impl<State: Clone + Debug + Eq + Hash, Choice: Clone + Debug, Outcome> Coach<State, Choice, Outcome>
    for &BestByRounds<State, Choice>
{
    fn is_exact(&self) -> bool {
        true
    }

    fn hint(&self, state: &State) -> Result<Listing> {
        self.advice(state)
    }

    fn opinion(&self, state: &State, _: usize) -> Result<Opinion<Choice>> {
        let options = self.options(state)?;
        Ok(Opinion { value: known(self.value_of(state), state)?, options })
    }

    fn opening(&self, _: usize) -> Result<f64> {
        Ok(self.value())
    }

    fn result(&self, state: &State, _: &Outcome, points: &Points, _: usize) -> Result<f64> {
        Ok(known(self.value_of(state), state)? + lead(points))
    }

    fn worth(&self, state: &State, _: &Outcome, _: usize) -> Option<Worth> {
        // It has forgotten the other endings.
        self.value_of(state).map(|payoff| Worth::Payoff(payoff, (payoff, payoff)))
    }
}

impl<G: ChoiceGame<State: Clone + Eq + Hash>> Coach<G::State, G::Choice, G::Outcome> for &Computer<'_, G> {
    fn is_exact(&self) -> bool {
        false
    }

    fn hint(&self, state: &G::State) -> Result<Listing> {
        self.advice(state)
    }

    fn opinion(&self, state: &G::State, side: usize) -> Result<Opinion<G::Choice>> {
        let options = self.options(state, side)?;
        Ok(Opinion { value: options.iter().find(|option| option.2).map_or(0.0, |option| option.1), options })
    }

    fn opening(&self, side: usize) -> Result<f64> {
        let (mut starts, draws) = (Vec::new(), self.game.limits().draws_when_playing());
        let start = |dice: &mut Dice| {
            dice.clear_points();
            (start(&self.game.played_at_random(), dice), dice.points().clone())
        };
        caught(|| {
            if !Dice::listing(draws).each_way(MOST_STARTS, |dice| starts.push((start(dice), dice.branches().chance())))
            {
                let mut dice = Dice::for_simulation(0, draws);
                starts = Vec::from_iter((0..MOST_STARTS).map(|_| (start(&mut dice), 1.0 / MOST_STARTS as f64)));
            }
            Ok(())
        })?;
        let value = |state: &G::State, points: &Points| match self.game.outcome(state) {
            Some(outcome) => self.result(state, &outcome, points, side),
            None => Ok(self.opinion(state, side)?.value + points.of(side) as f64),
        };
        starts.iter().map(|((state, points), chance)| Ok(chance * value(state, points)?)).sum()
    }

    fn result(&self, _: &G::State, outcome: &G::Outcome, points: &Points, side: usize) -> Result<f64> {
        Ok(checked_worth((self.worth)(outcome, side), side)? + points.of(side) as f64)
    }

    fn worth(&self, _: &G::State, outcome: &G::Outcome, players: usize) -> Option<Worth> {
        let worths = (0..players).map(|player| checked_worth((self.worth)(outcome, player), player).ok());
        worths.collect::<Option<_>>().map(Worth::ToEach)
    }
}

pub type AnyCoach<'a, G> =
    dyn Coach<<G as ChoiceGame>::State, <G as ChoiceGame>::Choice, <G as ChoiceGame>::Outcome> + 'a;
