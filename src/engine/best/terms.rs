//! What the solver must know of a game, beyond its model.

use crate::error::{Result, require};
use crate::rules::{ChoiceGame, endless_worth};

#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// What play that never ends pays, if the rules say. If they don't, it is taken as 0, and must not matter.
    pub endless: Option<f64>,
    /// The value that divides wins from losses. A game that is all about its score has none.
    pub par: Option<f64>,
    /// Whether both players are free to choose.
    pub is_contest: bool,
}

impl Terms {
    pub fn of(game: &impl ChoiceGame, payoffs: &[f64], has_scores: bool, is_contest: bool) -> Result<Terms> {
        let (low, high) = payoffs.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let par = if low >= high { (!has_scores).then_some(0.0) } else { Some(low.midpoint(high)) };
        let par = par.map(|par| if low < 0.0 && high > 0.0 { 0.0 } else { par });
        let endless = endless_worth(game, 0)?;
        if let Some(worth) = endless.filter(|&it| is_contest && it != 0.0 && low <= high && (it < low || it > high)) {
            require!(
                endless_worth(game, 1)? != endless,
                "endless_worth gives {worth} to both players, which is beyond every ending's payoff. But what is bad for \
                 player 0 is good for player 1. Give a draw's payoff, or else give player 1 the opposite: {}",
                -worth
            );
        }
        Ok(Terms { endless, par, is_contest })
    }
}
