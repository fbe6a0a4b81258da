use crate::dice::MOST_PLAYERS;
use crate::quiet::catch_quietly;
use crate::rules::{ChoiceGame, Internal, players_seen};

/// Who is playing.
#[derive(Clone, Copy)]
pub struct Seating {
    pub players: usize,
    /// The player at the keyboard, if there is exactly one.
    pub you: Option<usize>,
}

impl Seating {
    /// Where the rules don't say, random games show who has a turn: one game may end before someone's first.
    pub fn of<G: ChoiceGame>(game: &G) -> Seating {
        let seats = match game.players() {
            // A fault in a game that nobody is playing must not stop this one.
            0 => catch_quietly(|| players_seen(game)).and_then(Result::ok).map_or(0, |seen| seen.0),
            players => (1 << players.min(MOST_PLAYERS)) - 1,
        };
        Seating::at(seats, &|player| game.has_strategy(player, Internal))
    }

    /// There is a bit in `seats` for each player.
    fn at(seats: u64, has_strategy: &dyn Fn(usize) -> bool) -> Seating {
        let players = (u64::BITS - seats.leading_zeros()) as usize;
        let mut people = (0..players).filter(|&player| (seats >> player) & 1 == 1 && !has_strategy(player));
        Seating { players, you: people.next().filter(|_| people.next().is_none()) }
    }
}
