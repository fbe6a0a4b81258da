//! Who won, and by how much, where the rules have no `ending` to say so. It says only what is known.

use super::seating::Seating;
use crate::dice::Points;
use crate::text::{capitalised, commas, number};

/// What an ending is worth, before any points.
pub enum Worth {
    ToEach(Vec<f64>),
    /// From player 0's side, with the least and the greatest that any ending has.
    Payoff(f64, (f64, f64)),
}

pub fn lead(points: &Points) -> f64 {
    (points.of(0) - points.of(1)) as f64
}

/// It is empty if there is nothing to add to the outcome.
pub fn verdict(worth: Option<Worth>, points: &Points, seating: Seating) -> String {
    let (has_points, you) = (!points.each().is_empty(), seating.you);
    match worth {
        Some(Worth::ToEach(worths)) if !worths.is_empty() => {
            let totals = Vec::from_iter(worths.iter().enumerate().map(|(player, it)| it + points.of(player) as f64));
            let each = for_each(totals.len(), you, &|player, name| format!("{} to {name}", number(totals[player])));
            format!("{}The game was worth {each}.", winner(&totals, you, ""))
        }
        Some(Worth::Payoff(payoff, range)) if range != (0.0, 0.0) || !has_points => {
            by_payoff(payoff + lead(points), range, has_points, you)
        }
        _ if has_points => {
            let totals = Vec::from_iter((0..seating.players.max(points.each().len())).map(|player| points.of(player)));
            let each = for_each(totals.len(), you, &|player, name| format!("{name} scored {}", commas(totals[player])));
            format!("{}{}.", winner(&totals, you, " on points"), capitalised(&each))
        }
        _ => you.filter(|_| seating.players > 1).map_or_else(String::new, |you| format!("You were player {you}.")),
    }
}

/// A sentence and a space, or nothing in a game for one.
fn winner<T: PartialOrd>(totals: &[T], you: Option<usize>, how: &str) -> String {
    let winners = Vec::from_iter((0..totals.len()).filter(|&player| totals.iter().all(|it| *it <= totals[player])));
    let result = match (&winners[..], you) {
        _ if totals.len() < 2 => return String::new(),
        _ if winners.len() == totals.len() => "Nobody came out ahead".to_string(),
        (_, Some(you)) if !winners.contains(&you) => "You lost".to_string(),
        ([_], Some(_)) => "You won".to_string(),
        (_, Some(_)) => "You shared the win".to_string(),
        ([player], None) => format!("Player {player} won"),
        (_, None) => {
            capitalised(&listed(winners.iter().map(|player| format!("player {player}")).collect(), " and "))
                + " shared the win"
        }
    };
    format!("{result}{how}. ")
}

/// A phrase for each player, with yours first.
fn for_each(players: usize, you: Option<usize>, phrase: &dyn Fn(usize, &str) -> String) -> String {
    let others = (0..players).filter(|&player| Some(player) != you);
    let theirs = others.map(|player| phrase(player, &format!("player {player}")));
    listed(you.map(|you| phrase(you, "you")).into_iter().chain(theirs).collect(), ", and ")
}

fn listed(mut phrases: Vec<String>, and: &str) -> String {
    let last = phrases.pop().unwrap_or_default();
    if phrases.is_empty() { last } else { format!("{}{and}{last}", phrases.join(", ")) }
}

/// Payoffs of both signs are winnings. Any others, such as 1 and 0, don't tell a loss from a draw.
fn by_payoff(total: f64, (low, high): (f64, f64), has_points: bool, you: Option<usize>) -> String {
    let (you, amount) = (you.filter(|&you| you < 2), number(total.abs()));
    if low < 0.0 && high > 0.0 {
        return match you {
            _ if total == 0.0 => "Nothing was won or lost.".to_string(),
            Some(you) => format!("You {} {amount}.", if (total > 0.0) == (you == 0) { "won" } else { "lost" }),
            None => format!("Player 0 {} {amount}.", if total > 0.0 { "won" } else { "lost" }),
        };
    }
    let whom = match you {
        Some(0) => "you",
        Some(_) => "player 0, and lower is better for you",
        None => "player 0",
    };
    let worth = format!("The game was worth {} to {whom}.", number(total));
    if has_points || low == high || (total != low && total != high) {
        return worth;
    }
    let extreme = if (total == high) == (you != Some(1)) { "best" } else { "worst" };
    format!("That is the {extreme} result for {}. {worth}", if you.is_some() { "you" } else { "player 0" })
}
