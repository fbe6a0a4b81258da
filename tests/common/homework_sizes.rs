//! Games of the size that homework has, written the natural way.

use impish::prelude::*;

/// A token steps along a random axis of a box, upward with so many chances in so many. A wall holds it back. It starts
/// in one corner, and the game ends in the opposite one.
pub fn lattice<const AXES: usize>(side: u16, up: u32, out_of: u32) -> impl Game<State = [u16; AXES], Outcome = ()> {
    game_with_turns(
        |_| [0; AXES],
        move |place: &mut [u16; AXES], dice| {
            let along = &mut place[dice.roll(0..AXES)];
            *along = if dice.chance(up, out_of) { (*along + 1).min(side - 1) } else { along.saturating_sub(1) };
        },
        move |place| (*place == [side - 1; AXES]).then_some(()),
    )
}

/// Two dice take a token round 40 squares. Passing the start pays 200, each square has its own rent, and the game ends
/// when the money runs out.
pub fn rents() -> impl Game<State = (u32, i64), Outcome = ()> {
    game_with_turns(
        |_| (0, 500),
        |(square, money): &mut (u32, i64), dice| {
            *square += dice.roll(1..=6) + dice.roll(1..=6);
            *money += if *square >= 40 { 200 } else { 0 };
            *square %= 40;
            *money -= i64::from(*square * 37 % 71);
        },
        |&(_, money)| (money < 0).then_some(()),
    )
}
