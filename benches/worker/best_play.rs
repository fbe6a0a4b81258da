//! The jobs that find best play.

use impish::prelude::*;
use impish::{Best, BestByRounds};

use crate::Failure;
use crate::decisions::{Gambler, Pig, first_wins};
use crate::large_games::{Hunt, KeepSome, Shop, ZombieDice};
use crate::yahtzee::rules::Yahtzee;
use crate::yahtzee::words::FULL_CARD;

/// The value, and the number of states or rounds that were kept.
pub fn solve(game: &str, size: u32) -> Result<(f64, u64), Failure> {
    fn whole<State, Choice>(best: Best<State, Choice>) -> (f64, u64) {
        (best.value(), best.states().len() as u64)
    }
    fn by_rounds<State, Choice>(best: BestByRounds<State, Choice>) -> (f64, u64) {
        (best.value(), best.rounds())
    }
    let zombies = || ZombieDice::new(2, size as u8);
    let keep = |throws| KeepSome { dice: size as u8, throws, shares_throws: true, d6: Die::sides(6) };
    Ok(match game {
        "pig-alone" => (-Pig { goal: size, players: 1 }.best(|_| 0.0)?.value(), 0),
        "pig" => whole(Pig { goal: size, players: 2 }.best(first_wins)?),
        "gambler" => (Gambler(size).best(|&won| f64::from(won))?.value_of(&(size / 4)).unwrap_or(0.0), 0),
        "zombies" => whole(zombies().best(|&winner| f64::from(winner == 0))?),
        "zombies-by-rounds" => {
            by_rounds(zombies().patiently().best_by_rounds(Hunt::begins_turn, |&winner| f64::from(winner == 0))?)
        }
        "shop" => whole(Shop { weeks: size, shelves: 1_000, orders: 25, demand: Die::sides(100) }.best(|_| 0.0)?),
        "keep" => whole(keep(2).best(|&total| total.into())?),
        "keep-twice" => whole(keep(3).best(|&total| total.into())?),
        "yahtzee" => {
            let game = Yahtzee::new(&FULL_CARD[13 - size as usize..], 0, false);
            by_rounds(game.patiently().best_by_rounds(|card| card.throws == 0, |_| 0.0)?)
        }
        _ => return Err(format!("there is no game {game}").into()),
    })
}
