//! What a strategy is, and its plain kinds. None of these can be named outside this crate.

use std::fmt::Debug;
use std::mem::needs_drop;

use super::choice_game::ChoiceGame;
use crate::dice::Dice;
use crate::error::Error;
use crate::rules::game::Internal;

/// What a user's closure may return: a choice, or an `Option` of one.
#[diagnostic::on_unimplemented(message = "a strategy must give a `{Choice}`, or an `Option` of one, not `{Self}`")]
pub trait IntoChoice<Choice> {
    fn into_choice(self) -> Option<Choice>;
}

impl<Choice> IntoChoice<Choice> for Choice {
    fn into_choice(self) -> Option<Choice> {
        Some(self)
    }
}

impl<Choice> IntoChoice<Choice> for Option<Choice> {
    fn into_choice(self) -> Option<Choice> {
        self
    }
}

/// What players 0 and 1 remember of earlier turns, each as a number that only their strategy understands.
///
/// A game begins with zeros. Most strategies need none, so `PlayedBy` and `WithPlayer` offer zeros on every
/// turn. `PlayedAs` keeps them.
pub type Recollections = [u32; 2];

/// Whatever makes a player's choices. `Self: Sized` spares a tournament compiling what it never calls.
pub trait Strategy<G: ChoiceGame> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        offered: &[G::Choice],
        memory: &mut Recollections,
        dice: &mut Dice,
    ) -> Option<G::Choice>;

    /// Its choice, where that needs no dice.
    fn foreseen(&self, _: &G::State) -> Option<G::Choice>
    where
        Self: Sized,
    {
        None
    }

    /// Hears of each choice that is made, a fixed player's too.
    #[inline(always)]
    fn observe(&self, _: &G::Choice)
    where
        Self: Sized,
    {
    }

    /// A choice that isn't on offer is a bad draw.
    fn choose(&self, game: &G, state: &G::State, memory: &mut Recollections, dice: &mut Dice) -> G::Choice
    where
        Self: Sized,
    {
        let offered = offered(game, state);
        match self.propose(game, state, &offered, memory, dice) {
            Some(choice) if offered.contains(&choice) => choice,
            Some(choice) => Dice::refuse(Error::new(format!(
                "the strategy chose {choice:?} in the state {state:?}, where the choices are {offered:?}"
            ))),
            None => Dice::refuse(Error::new(format!(
                "the strategy gave None for the state {state:?}, but it must choose from {offered:?}"
            ))),
        }
    }
}

/// The choices in a state where the game goes on. To have none is a bad draw.
#[inline(always)]
pub(crate) fn offered<G: ChoiceGame>(game: &G, state: &G::State) -> Vec<G::Choice> {
    let choices = game.choices(state);
    if choices.is_empty() {
        no_choices(state);
    }
    choices
}

#[cold]
fn no_choices(state: &dyn Debug) -> ! {
    Dice::refuse(Error::new(format!("there are no choices in the state {state:?}, but the game isn't over")))
}

/// One of the choices on offer, each equally likely.
#[inline(always)]
pub(crate) fn any_choice<G: ChoiceGame>(game: &G, state: &G::State, dice: &mut Dice) -> G::Choice {
    // A short list is read at fixed places, and dropped before the draw, so that the compiler needn't allocate it.
    let choices = game.choices(state);
    let (few, count) = match &choices[..] {
        [a, b] if !needs_drop::<G::Choice>() => ([a.clone(), b.clone(), b.clone()], 2),
        [a, b, c] if !needs_drop::<G::Choice>() => ([a.clone(), b.clone(), c.clone()], 3),
        [] => no_choices(state),
        choices => return dice.pick(choices),
    };
    drop(choices);
    dice.pick(&few[..count])
}

/// A turn in which a free player chooses at random. The luck before the next choice is left to the caller.
pub(crate) fn any_turn<G: ChoiceGame>(game: &G, state: &mut G::State, dice: &mut Dice) {
    dice.involve(game.player(state));
    let choice = game.fixed_choice(state, dice, Internal).unwrap_or_else(|| any_choice(game, state, dice));
    game.turn(state, &choice, dice);
}

#[derive(Clone)]
pub struct Plain<F>(pub(crate) F);

impl<G: ChoiceGame, D: IntoChoice<G::Choice>, F: Fn(&G::State) -> D> Strategy<G> for Plain<F> {
    fn propose(
        &self,
        _: &G,
        state: &G::State,
        _: &[G::Choice],
        _: &mut Recollections,
        _: &mut Dice,
    ) -> Option<G::Choice> {
        self.0(state).into_choice()
    }

    fn foreseen(&self, state: &G::State) -> Option<G::Choice> {
        self.0(state).into_choice()
    }
}

#[derive(Clone)]
pub struct UsingDice<F>(pub(crate) F);

impl<G: ChoiceGame, D: IntoChoice<G::Choice>, F: Fn(&G::State, &mut Dice) -> D> Strategy<G> for UsingDice<F> {
    fn propose(
        &self,
        _: &G,
        state: &G::State,
        _: &[G::Choice],
        _: &mut Recollections,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        self.0(state, dice).into_choice()
    }
}

pub struct AtRandom;

impl<G: ChoiceGame> Strategy<G> for AtRandom {
    fn propose(
        &self,
        _: &G,
        _: &G::State,
        offered: &[G::Choice],
        _: &mut Recollections,
        dice: &mut Dice,
    ) -> Option<G::Choice> {
        Some(dice.pick(offered))
    }
}
