//! Whether the rules hide anything, and the checks that `hide` and `redeal` agree.

use std::fmt::Debug;

use super::choice_game::{ChoiceGame, luck_before_choice};
use super::defaults::is_written;
use super::random_games::in_random_games;
use super::strategy::offered;
use crate::dice::{Dice, caught};
use crate::error::{Error, Result};
use crate::rules::game::Internal;

const GAMES_TO_LOOK_AT: usize = 50;

/// Whether the rules have `hide` and `redeal`, which it tries on a spare state. To have just one is an error.
pub(crate) fn has_secrets<G: ChoiceGame>(game: &G, mut spare: G::State) -> Result<bool> {
    let (author, mut dice) = (game.author(Internal), Dice::for_simulation(0, game.limits().draws_when_playing()));
    let hides = is_written(author, &mut || game.hide(&mut spare, 0));
    both_or_neither(hides, is_written(author, &mut || game.redeal(&mut spare, &mut dice)))
}

/// The same, for a caller who has no state yet.
pub(crate) fn starts_with_secrets<G: ChoiceGame>(game: &G, seed: u64) -> Result<bool> {
    let mut dice = Dice::seeded(seed, game.limits().draws_when_playing()).without_record();
    caught(|| {
        let mut state = dice.starting(|dice| game.start(dice));
        luck_before_choice(game, &mut state, &mut dice);
        has_secrets(game, state)
    })
}

fn both_or_neither(hides: bool, redeals: bool) -> Result<bool> {
    match (hides, redeals) {
        (true, false) => Err(Error::new(
            "the rules have hide, but no redeal. Add fn redeal(&self, state: &mut Self::State, dice: &mut Dice), which \
             puts back at random what hide took out",
        )),
        (false, true) => Err(Error::new(
            "the rules have redeal, but no hide. Add fn hide(&self, state: &mut Self::State, viewer: usize), which takes \
             out what that player can't see",
        )),
        _ => Ok(hides),
    }
}

/// A redeal with no luck in it either undoes `hide`, which is to peek, or always guesses the same. One state can't show
/// that, since only one deal may fit it, so this looks at some whole games.
pub(crate) fn require_luck_in_redeal<G: ChoiceGame<State: Clone>>(game: &G) -> Result<()> {
    let (mut dice, mut example) = (Dice::seeded(0, game.limits().draws_when_playing()).without_record(), None);
    let has_luck = in_random_games(game, GAMES_TO_LOOK_AT, &mut |state, _| {
        if game.outcome(state).is_none() {
            let mut state = view_of(game, state, game.player(state));
            let view = format!("{state:?}");
            game.redeal(&mut state, &mut dice);
            example = example.take().or_else(|| (format!("{state:?}") != view).then_some(view));
        }
        dice.drawn_this_turn() > 0
    })?;
    example.filter(|_| !has_luck).map_or(Ok(()), |view| {
        Err(Error::new(format!(
            "redeal puts things back without ever using the dice, as it did for the view {view}. Put them back at \
             random, with dice.deal or dice.shuffle"
        )))
    })
}

#[inline(always)]
pub(crate) fn view_of<G: ChoiceGame<State: Clone>>(game: &G, state: &G::State, viewer: usize) -> G::State {
    let mut view = state.clone();
    game.hide(&mut view, viewer);
    view
}

/// What the player to move knows.
pub(crate) struct Sight<'a, G: ChoiceGame> {
    pub mover: usize,
    pub view: &'a G::State,
    pub choices: &'a [G::Choice],
}

impl<G: ChoiceGame<State: Clone>> Sight<'_, G> {
    /// A state that the mover can't tell from the true one. If `redeal` gives any other, that is a bad draw.
    #[inline]
    pub fn redealt(&self, game: &G, dice: &mut Dice, are_alike: impl Fn(&G::State, &G::State) -> bool) -> G::State {
        let mut state = self.view.clone();
        dice.begin_turn();
        game.redeal(&mut state, dice);
        let again = view_of(game, &state, self.mover);
        if !are_alike(&again, self.view) {
            another_view(self.mover, self.view, &state, &again);
        }
        if game.outcome(&state).is_some() {
            disagree(self.mover, self.view, &state, "the game is over");
        }
        self.require_same_turn(&state, game.player(&state), &offered(game, &state));
        state
    }

    /// The choices may come in any order.
    #[inline]
    pub fn require_same_turn(&self, state: &G::State, mover: usize, choices: &[G::Choice]) {
        if mover != self.mover || choices != self.choices {
            self.look_closer(state, mover, choices);
        }
    }

    #[inline(never)]
    fn look_closer(&self, state: &G::State, mover: usize, choices: &[G::Choice]) {
        if mover != self.mover {
            disagree(self.mover, self.view, state, &format!("it is player {mover}'s turn"));
        }
        let is_among = |some: &[G::Choice], all: &[G::Choice]| some.iter().all(|choice| all.contains(choice));
        if !is_among(choices, self.choices) || !is_among(self.choices, choices) {
            let fact = format!("the choices are {choices:?}, and not {:?}", self.choices);
            disagree(self.mover, self.view, state, &fact);
        }
    }
}

/// The mover's view, and a stand-in for the state that depends on that view alone. Even the order of the true state's
/// choices could give a card away.
pub(crate) fn view_and_stand_in<G: ChoiceGame<State: Clone>>(
    game: &G,
    state: &G::State,
    redeals: usize,
    are_alike: impl Fn(&G::State, &G::State) -> bool,
) -> (G::State, G::State) {
    let (mover, mut dice) = (game.player(state), Dice::for_simulation(0, game.limits().draws_when_playing()));
    let view = view_of(game, state, mover);
    let sight = Sight { mover, view: &view, choices: &offered(game, state) };
    let stand_in = sight.redealt(game, &mut dice, &are_alike);
    (1..redeals).for_each(|_| drop(sight.redealt(game, &mut dice, &are_alike)));
    (view, stand_in)
}

#[cold]
fn another_view(viewer: usize, view: &dyn Debug, state: &dyn Debug, again: &dyn Debug) -> ! {
    Dice::refuse(Error::new(format!(
        "hide and redeal don't agree. Player {viewer}'s view was {view:?}, and redeal made that into the state \
         {state:?}. Hiding it again gave {again:?}, but it must give the same view. Does hide sort the cards that it puts \
         back, and does redeal leave alone what the player can see?"
    )))
}

#[cold]
fn disagree(viewer: usize, view: &dyn Debug, state: &dyn Debug, fact: &str) -> ! {
    Dice::refuse(Error::new(format!(
        "hide takes out too much. Player {viewer} is to move, with the view {view:?}. The state {state:?} looks the same \
         to them, but there {fact}. Leave in the view whatever decides whose turn it is, and what they may do"
    )))
}
