//! Games that need no struct of their own.

use std::fmt::{self, Debug};

use super::game::{Game, Internal, Turn};
use super::limits::Limits;
use crate::dice::{Dice, Die};
use crate::error::Result;
use crate::label::Label;
use crate::stats::HasWeights;
use crate::text::Name;

/// A question with no turns, from [`experiment`].
#[derive(Clone, Copy)]
pub struct Experiment<F>(F);

/// A closure as a [`Game`]: it makes its draws, and gives the outcome.
///
/// ```
/// # use impish::prelude::*;
/// let doubles = experiment(|dice| dice.roll(1..=6) == dice.roll(1..=6));
/// assert_eq!(doubles.fractions()?.probability(&true).to_string(), "1/6");
/// # Ok::<(), Error>(())
/// ```
pub fn experiment<Outcome, F: Fn(&mut Dice) -> Outcome>(draw: F) -> Experiment<F> {
    Experiment(draw)
}

impl<Outcome: Clone + Debug, F: Fn(&mut Dice) -> Outcome> Game for Experiment<F> {
    type State = Outcome;
    type Outcome = Outcome;

    #[inline]
    fn start(&self, dice: &mut Dice) -> Outcome {
        self.0(dice)
    }

    fn turn(&self, _: &mut Outcome, _: &mut Dice) {}

    #[inline]
    fn outcome(&self, outcome: &Outcome) -> Option<Outcome> {
        Some(outcome.clone())
    }

    fn narrate(&self, turn: &Turn<'_, Outcome, Outcome>) -> Option<String> {
        let events = crate::text::capitalised(&turn.events());
        Some(format!("{events}{}Outcome: {}", if events.is_empty() { "" } else { "\n" }, Name::of(turn.state()).text))
    }
}

/// One throw.
impl<T: Clone + Debug> Game for Die<T> {
    type State = T;
    type Outcome = T;

    #[inline]
    fn start(&self, dice: &mut Dice) -> T {
        dice.throw(self)
    }

    fn turn(&self, _: &mut T, _: &mut Dice) {}

    #[inline]
    fn outcome(&self, face: &T) -> Option<T> {
        Some(face.clone())
    }

    fn check(&self) -> Result<()> {
        self.parts().map(drop)
    }

    fn limits(&self) -> Limits {
        if self.is_patient { Limits::new().patient() } else { Limits::new() }
    }

    fn outcome_label(&self) -> Label {
        self.weighted().label.clone()
    }

    fn narrate(&self, turn: &Turn<'_, T, T>) -> Option<String> {
        Some(crate::text::capitalised(&turn.events()))
    }

    fn small_print(&self, _: Internal) -> Vec<String> {
        self.remarks().to_vec()
    }
}

/// A game made of three closures, from [`game_with_turns`].
#[derive(Clone, Copy)]
pub struct GameWithTurns<Start, Step, End>(Start, Step, End);

/// A [`Game`] from its three rules, for a quick cell.
///
/// ```
/// # use impish::prelude::*;
/// let to_ten = game_with_turns(|_| 0, |sum, dice| *sum += dice.roll(1..=6), |&sum| (sum >= 10).then_some(sum));
/// assert_eq!(to_ten.exact()?.outcomes().max()?, 15);
/// # Ok::<(), Error>(())
/// ```
pub fn game_with_turns<State, Outcome, Start, Step, End>(
    start: Start,
    turn: Step,
    outcome: End,
) -> GameWithTurns<Start, Step, End>
where
    Start: Fn(&mut Dice) -> State,
    Step: Fn(&mut State, &mut Dice),
    End: Fn(&State) -> Option<Outcome>,
{
    GameWithTurns(start, turn, outcome)
}

impl<State, Outcome, Start, Step, End> Game for GameWithTurns<Start, Step, End>
where
    Start: Fn(&mut Dice) -> State,
    Step: Fn(&mut State, &mut Dice),
    End: Fn(&State) -> Option<Outcome>,
{
    type State = State;
    type Outcome = Outcome;

    #[inline]
    fn start(&self, dice: &mut Dice) -> State {
        self.0(dice)
    }

    #[inline(always)]
    fn turn(&self, state: &mut State, dice: &mut Dice) {
        self.1(state, dice);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.2(state)
    }
}

impl<F> Debug for Experiment<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("An experiment. Add .play(), .simulate(games), .exact() or .fractions()")
    }
}

impl<Start, Step, End> Debug for GameWithTurns<Start, Step, End> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("A game. Add .play(), .simulate(games), .exact() or .fractions()")
    }
}
