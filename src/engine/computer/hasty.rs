//! How a playout chooses, where the search knows nothing yet.

use super::settings::RuleOfThumb;
use crate::dice::Dice;
use crate::error::Error;
use crate::rules::{ChoiceGame, Recollections, Strategy, any_choice, offered, view_of};
use crate::text::counted;

#[cold]
pub fn never_ended(turns: u64, state: &dyn std::fmt::Debug) -> Error {
    Error::at_a_limit(format!(
        "one of the computer's playouts from the state {state:?} had not ended after {}, so it can't tell what that \
         state is worth. If the game can end, give the computer a .rule_of_thumb(…) that leads to the end. If it can \
         go on for ever, count the turns in the state, and end the game after some number of them",
        counted(turns, "turn")
    ))
}

/// By the rule of thumb, or else at random. With `HIDES`, the rule is given only the mover's view.
pub struct Hasty<'a, G: ChoiceGame, const HIDES: bool>(pub Option<&'a RuleOfThumb<'a, G>>);

impl<G: ChoiceGame<State: Clone>, const HIDES: bool> Hasty<'_, G, HIDES> {
    #[inline(always)]
    fn by_rule(&self, game: &G, state: &G::State) -> Option<G::Choice> {
        if HIDES { self.0?(&view_of(game, state, game.player(state))) } else { self.0?(state) }
    }
}

impl<G: ChoiceGame<State: Clone>, const HIDES: bool> Strategy<G> for Hasty<'_, G, HIDES> {
    fn propose(
        &self,
        game: &G,
        state: &G::State,
        _: &[G::Choice],
        _: &mut Recollections,
        _: &mut Dice,
    ) -> Option<G::Choice> {
        self.by_rule(game, state)
    }

    #[inline(always)]
    fn choose(&self, game: &G, state: &G::State, _: &mut Recollections, dice: &mut Dice) -> G::Choice {
        match self.by_rule(game, state) {
            None => any_choice(game, state, dice),
            Some(choice) => if_on_offer(game, state, choice),
        }
    }
}

#[inline(never)]
fn if_on_offer<G: ChoiceGame>(game: &G, state: &G::State, choice: G::Choice) -> G::Choice {
    let offered = offered(game, state);
    if !offered.contains(&choice) {
        Dice::refuse(Error::new(format!(
            "the rule of thumb chose {choice:?} in the state {state:?}, where the choices are {offered:?}"
        )));
    }
    choice
}
