//! The words of a game of Strife.

use super::state::StrifeState;
use crate::rules::Turn;
use crate::text::{counted, dollars};

#[derive(Clone, Copy)]
pub(super) enum Event<'a> {
    Moved { roll: u32, tile: u32 },
    Paid { paydays: u32, pay: i64 },
    Card(i64),
    Career,
    SameJob,
    Hired { title: &'a str, salary: i64 },
    House { price: i64 },
    Retired { pension: i64 },
}

impl From<Event<'_>> for String {
    fn from(event: Event<'_>) -> String {
        match event {
            Event::Moved { roll, tile } => format!("rolled {roll}, to tile {tile:>2}."),
            Event::Paid { paydays: 0, .. } => String::new(),
            Event::Paid { paydays: 1, pay } => format!("PAYDAY: {}.", signed(pay)),
            Event::Paid { paydays, pay } => format!("{paydays} PAYDAYS: {}.", signed(pay)),
            Event::Card(amount) => format!("STRIFE card: {}.", signed(amount)),
            Event::Career => "CAREER:".to_string(),
            Event::SameJob => "CAREER: same job.".to_string(),
            Event::Hired { title, salary } => format!("Hired as {title} at {}.", dollars(salary)),
            Event::House { price } => format!("HOUSE: {}.", signed(-price)),
            Event::Retired { pension } => format!("RETIRE: {}.", signed(pension)),
        }
    }
}

pub(super) fn lines(turn: &Turn<'_, StrifeState, i64>) -> String {
    let opening = if turn.number() == 0 { "START.".to_string() } else { format!("Turn {:>2}:", turn.number()) };
    let events = turn.notes().iter().filter(|note| !note.is_empty()).fold(opening, |line, note| line + " " + note);
    let line = format!("{events:<78} Balance {:>9}", dollars(turn.state().money()));
    match turn.outcome() {
        Some(&money) => format!("{line}\nRetired after {} with {}.", counted(turn.number(), "turn"), dollars(money)),
        None => line,
    }
}

fn signed(amount: i64) -> String {
    format!("{}{}", if amount < 0 { "" } else { "+" }, dollars(amount))
}
