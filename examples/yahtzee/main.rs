//! Solves solitaire Yahtzee from its rules, and says what to keep from one opening throw. It takes a few minutes:
//! `cargo run --release --example yahtzee`

mod rules;
mod words;

use impish::prelude::*;
use rules::Yahtzee;

fn main() -> Result<(), Error> {
    let game = Yahtzee::with_card("all", 0, false)?;
    let best = game.patiently().best_by_rounds(|card| card.throws == 0, |_| 0.0)?;
    println!("Best play scores {:.8} on average, from {} rounds.", best.value(), best.rounds());
    println!("{}", best.advice(&game.showing([1, 1, 3, 4, 6], 1)?)?);
    Ok(())
}
