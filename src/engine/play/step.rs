//! The one play loop. Whatever plays a game turn by turn watches this.

use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::rules::{Game, too_many_turns};

#[inline(always)]
pub(crate) fn start<G: Game>(game: &G, dice: &mut Dice) -> G::State {
    dice.begin_turn();
    dice.starting(|dice| game.start(dice))
}

/// Plays from a state that so many turns have led to, and gives the outcome and the turns in all.
///
/// `watch` sees that state and each one after it, with the turns so far and whether the game is over. The loop owns
/// the state and the count: to borrow them costs a simulation a tenth of its speed.
#[inline(always)]
pub(crate) fn play_to_the_end<G: Game, Stop: From<Error>>(
    game: &G,
    mut state: G::State,
    mut turns: u64,
    dice: &mut Dice,
    turn_limit: u64,
    mut watch: impl FnMut(&G::State, u64, bool, &Dice) -> std::result::Result<(), Stop>,
) -> std::result::Result<(G::Outcome, u64), Stop> {
    loop {
        if let Some(outcome) = game.outcome(&state) {
            watch(&state, turns, true, dice)?;
            return Ok((outcome, turns));
        }
        watch(&state, turns, false, dice)?;
        if turns == turn_limit {
            return Err(too_many_turns(turns).into());
        }
        // It can't overflow, but a notebook compiles with overflow checks.
        turns = turns.wrapping_add(1);
        dice.begin_turn();
        game.turn(&mut state, dice);
    }
}

/// The same, for a watcher who says whether to go on. A game that is stopped before its end gives `None`.
#[inline(always)]
pub(crate) fn play_on<G: Game>(
    game: &G,
    state: G::State,
    turns: u64,
    dice: &mut Dice,
    turn_limit: u64,
    mut goes_on: impl FnMut(&G::State, u64, bool, &Dice) -> Result<bool>,
) -> Result<Option<G::Outcome>> {
    let ending = play_to_the_end(game, state, turns, dice, turn_limit, |state, turns, is_over, dice| {
        if goes_on(state, turns, is_over, dice)? || is_over { Ok(()) } else { Err(None) }
    });
    match ending {
        Ok((outcome, _)) => Ok(Some(outcome)),
        Err(None) => Ok(None),
        Err(Some(error)) => Err(error),
    }
}
