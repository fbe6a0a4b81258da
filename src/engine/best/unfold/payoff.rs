use crate::dice::Branches;
use crate::engine::best::evaluation::Prospect;
use crate::error::{Result, require};
use crate::rules::ChoiceGame;

/// What a state that ends the game is worth.
pub fn payoff_at<G: ChoiceGame>(game: &G, state: &G::State, payoff: &dyn Fn(&G::Outcome) -> f64) -> Result<Prospect> {
    checked_payoff(game, state, payoff).map(Prospect::of_ending)
}

pub fn checked_payoff<G: ChoiceGame>(game: &G, state: &G::State, payoff: &dyn Fn(&G::Outcome) -> f64) -> Result<f64> {
    let payoff = payoff(&game.outcome(state).ok_or_else(|| Branches::impure("no longer ended the game"))?);
    require!(
        payoff.abs() <= 1e300,
        "the payoff is {payoff:?} for the game that ends in the state {state:?}, but it must be a finite number, within 10^300"
    );
    Ok(payoff)
}

/// The least and the greatest.
pub fn range_of(payoffs: &mut dyn Iterator<Item = f64>) -> (f64, f64) {
    payoffs.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), payoff| (low.min(payoff), high.max(payoff)))
}
