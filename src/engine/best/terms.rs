//! What the solver must know of a game, beyond its model.

use crate::error::Result;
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
        Ok(Terms { endless: endless_worth(game, 0)?, par, is_contest })
    }
}
