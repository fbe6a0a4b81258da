//! The Game of Strife's odds, and those of the usual mistakes in it. One is named only if its odds fit the answers.

use impish::internals::{dollars, strife_mistakes};
use impish::{Distribution, Error, Label, Playable, Strife};

use crate::odds::{Counts, Odds, Value};

fn of_money(money: &Distribution<i64>) -> Odds {
    Odds::of(Label::money("Final money"), money)
}

pub(crate) fn odds(game: &Strife) -> Result<Odds, Error> {
    Ok(of_money(game.exact()?.outcomes()))
}

/// `other` is the other way to start.
pub(crate) fn mistakes(game: &Strife, other: &Strife) -> Vec<(String, Odds)> {
    strife_mistakes(game, other).into_iter().map(|(name, money)| (name, of_money(&money))).collect()
}

/// The right odds, moved by each round amount that is near the gap between the means.
pub(crate) fn shifts(right: &Odds, counts: &Counts) -> Vec<(String, Odds)> {
    let amount = |value: &Value| value.whole().unwrap_or_default();
    let games: f64 = counts.values().sum::<u64>() as f64;
    let seen: f64 = counts.iter().map(|(value, &count)| amount(value) as f64 * count as f64 / games).sum();
    let gap = seen - right.chances.iter().map(|(value, chance)| amount(value) as f64 * chance).sum::<f64>();
    let nearest = (gap / 500.0).round().clamp(-1e12, 1e12) as i64;
    let shifted = |by: i64| {
        let way = if by < 0 { "low" } else { "high" };
        let moved =
            right.chances.iter().map(|(value, &chance)| (Value::Whole(amount(value).saturating_add(by)), chance));
        let name = format!("every game ends {} too {way}: is the starting money right?", dollars(by.abs()));
        (name, Odds::new(right.label.clone(), moved))
    };
    (nearest - 6..=nearest + 6).filter(|&steps| steps != 0).map(|steps| shifted(500 * steps)).collect()
}
