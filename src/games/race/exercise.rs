//! The four functions that the exercise asks for, as fronts to the default race's own rules.

use super::{Race, RaceState, transcript};
use crate::dice::{Dice, fresh_seed};
use crate::error::{Error, Result};
use crate::rules::Game;

/// Prints only the race's banner; [`exercise::start_race`](crate::exercise::start_race) runs a whole race.
///
/// With the other three functions, it lets you write the exercise's loop yourself:
///
/// ```
/// # use impish::prelude::*;
/// start_race();
/// let (mut mario, mut bowser) = (0, 0);
/// while mario < 100 && bowser < 100 {
///     mario = move_mario(mario)?;
///     bowser = move_bowser(bowser)?;
///     println!("Mario is at position {mario}.\nBowser is at position {bowser}.");
/// }
/// print_result(mario, bowser)?;
/// # Ok::<(), Error>(())
/// ```
pub fn start_race() {
    println!("{}", transcript::BANNER);
}

/// Bowser's position after one more turn: 1 or 2 further on. Prints nothing.
///
/// # Errors
/// If the position would overflow.
pub fn move_bowser(bowser: u32) -> Result<u32> {
    advance("bowser", bowser, Race::bowsers_move)
}

/// Mario's position after one more turn: the same half the time, and otherwise 1 to 10 further on. Prints nothing.
///
/// # Errors
/// If the position would overflow.
pub fn move_mario(mario: u32) -> Result<u32> {
    advance("mario", mario, Race::marios_move)
}

/// Prints who won a race to 100 that ended at these positions.
///
/// # Errors
/// If neither has reached 100.
pub fn print_result(mario: u32, bowser: u32) -> Result<()> {
    let race = Race::default();
    let winner = race.outcome(&RaceState { mario, bowser }).ok_or_else(|| {
        Error::new(format!(
            "mario is {mario} and bowser is {bowser}, but the race isn't over until one reaches {}",
            race.finish.get()
        ))
    })?;
    println!("{}", transcript::result(winner));
    Ok(())
}

pub(crate) fn print_positions(mario: u32, bowser: u32) {
    println!("{}", transcript::positions(&RaceState { mario, bowser }));
}

pub(crate) fn race_is_over(mario: u32, bowser: u32) -> bool {
    Race::default().outcome(&RaceState { mario, bowser }).is_some()
}

fn advance(name: &str, position: u32, roll: fn(&Race, &mut Dice) -> u32) -> Result<u32> {
    let race = Race::default();
    let distance = roll(&race, &mut Dice::seeded(fresh_seed(), race.limits().draws_when_playing()));
    position
        .checked_add(distance)
        .ok_or_else(|| Error::new(format!("{name} is {position}, so a move of {distance} would overflow")))
}
