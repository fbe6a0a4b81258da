//! A quick look at a game, for what its rules don't say outright. The luck is seeded, so it always sees the same.

use super::choice_game::{ChoiceGame, luck_before_choice};
use crate::dice::{Dice, caught};
use crate::error::Result;
use crate::rules::game::Internal;

const LONGEST_GAME: usize = 10_000;
/// So many turns are allowed for each game that is asked for.
const USUAL_GAME: usize = 100;

/// Shows `see` each state in which a player chooses or the game is over, until it gives true. Says whether it did.
///
/// Every player chooses at random, a fixed one too. Each branch of a draw is as likely as any other, so that rare
/// events come up.
pub(crate) fn in_random_games<G: ChoiceGame>(
    game: &G,
    games: usize,
    see: &mut dyn FnMut(&G::State, &Dice) -> bool,
) -> Result<bool> {
    let (mut dice, mut turns_left) = (Dice::probing(game.limits().draws_when_playing()), games * USUAL_GAME);
    caught(|| {
        for _ in 0..games {
            dice.take_score();
            dice.begin_turn();
            let mut state = game.start(&mut dice);
            for _ in 0..LONGEST_GAME {
                luck_before_choice(game, &mut state, &mut dice);
                if see(&state, &dice) {
                    return Ok(true);
                }
                let choices = if game.outcome(&state).is_none() { game.free_choices(&state, Internal) } else { vec![] };
                if choices.is_empty() {
                    break;
                }
                let Some(fewer) = turns_left.checked_sub(1) else { return Ok(false) };
                turns_left = fewer;
                dice.begin_turn();
                game.turn(&mut state, &dice.pick(&choices), &mut dice);
            }
        }
        Ok(false)
    })
}
