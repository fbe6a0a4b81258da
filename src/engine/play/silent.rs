//! Plays a game and keeps no record of it.

use crate::dice::{Dice, catch_faults};
use crate::error::Result;
use crate::rules::{Game, Limits, too_many_turns};

/// The outcome, and the number of turns.
#[inline(always)]
pub(crate) fn play_game<G: Game>(game: &G, dice: &mut Dice, turn_limit: u64) -> Result<(G::Outcome, u64)> {
    dice.begin_turn();
    let mut state = game.start(dice);
    let mut turns = 0_u64;
    loop {
        if let Some(outcome) = game.outcome(&state) {
            return Ok((outcome, turns));
        }
        if turns == turn_limit {
            return Err(too_many_turns(turns));
        }
        turns = turns.wrapping_add(1);
        dice.begin_turn();
        game.turn(&mut state, dice);
    }
}

/// Plays one game and keeps nothing but its outcome.
pub(crate) fn play_silently<G: Game>(game: &G, dice: &mut Dice, limits: &Limits) -> Result<G::Outcome> {
    let mut outcome = None;
    catch_faults(&mut || play_game(game, dice, limits.turns).map(|ending| outcome = Some(ending.0)))?;
    Ok(outcome.expect("a game that ends without an error has an outcome"))
}
