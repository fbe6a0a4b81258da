use crate::error::Result;
use crate::games::{self, move_bowser, move_mario, print_result};

/// The race's main function: it runs a whole race through the other three, and prints it.
///
/// (The `start_race` in the prelude prints only the banner.)
///
/// # Errors
/// Those of the other three, which a race to 100 never meets.
pub fn start_race() -> Result<()> {
    games::start_race();
    let (mut mario, mut bowser) = (0, 0);
    while !games::race_is_over(mario, bowser) {
        mario = move_mario(mario)?;
        bowser = move_bowser(bowser)?;
        games::print_positions(mario, bowser);
    }
    print_result(mario, bowser)
}
