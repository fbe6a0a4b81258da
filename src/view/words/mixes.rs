//! An equilibrium in words, with only the digits that its gap supports.

use super::page::Page;
use super::table::Table;
use crate::engine::{Line, Lines, Summary};
use crate::text::{self, Name, commas, counted};

/// The lines that a result shows by itself.
pub(crate) const MOST_LINES: usize = 24;
const MOST_CHOICES: usize = 8;
/// Where the gap allows, a value has so many digits, and the stakes would have one more.
const DIGITS: i32 = 4;

/// The power of ten at which a figure's digits stop.
#[derive(Clone, Copy)]
pub(crate) struct Precision(i32);

impl Precision {
    /// For figures that may be out by `error`. The truth is then within one unit of the last digit.
    pub fn within(error: f64, summary: &Summary) -> Precision {
        let Summary { value, stakes, rounding, .. } = *summary;
        let scales =
            [(stakes > rounding).then_some(stakes / 10.0), (value.abs() > 1e-4 * stakes).then_some(value.abs())];
        let finest =
            scales.into_iter().flatten().map(|scale| scale.log10().floor() as i32 + 1 - DIGITS).min().unwrap_or(0);
        Precision(finest.max((2.0 * error.max(rounding)).log10().ceil() as i32).max(-300))
    }

    fn of_value(summary: &Summary) -> Precision {
        Precision::within(summary.doubt(), summary)
    }

    fn unit(self) -> f64 {
        10.0_f64.powi(self.0)
    }

    pub fn text(self, figure: f64) -> String {
        self.rounded(figure, f64::round)
    }

    fn rounded(self, figure: f64, round: fn(f64) -> f64) -> String {
        let units = round(figure / self.unit());
        let figure = units * self.unit();
        match self.0 {
            _ if units == 0.0 => "0".to_string(),
            -12.. if figure.abs() < 1e15 => text::decimals(figure, (-self.0).max(0) as usize),
            _ => format!("{figure:.*e}", units.abs().log10() as usize),
        }
    }
}

fn value_text(summary: &Summary) -> String {
    let precision = Precision::of_value(summary);
    if summary.gap <= summary.rounding || 100.0 * precision.unit() <= summary.stakes {
        return precision.text(summary.value);
    }
    let (finer, (low, high)) = (Precision(precision.0 - 2), summary.bounds);
    format!("between {} and {}", finer.rounded(low, f64::floor), finer.rounded(high, f64::ceil))
}

pub(crate) fn chance_text(chance: f64, places: usize) -> String {
    let least = 0.1_f64.powi(places as i32);
    match chance {
        0.0 => "never".to_string(),
        1.0 => "always".to_string(),
        _ if chance < least / 2.0 => format!("under {}", text::decimals(least, places)),
        _ if chance >= 1.0 - least / 2.0 => format!("over {}", text::decimals(1.0 - least, places)),
        _ => text::decimals(chance, places),
    }
}

/// The choices that are ever made. If those are too many, the likeliest.
pub(crate) fn mix_text(mix: &[(Name, f64)], places: usize, most: usize) -> String {
    let mut made = Vec::from_iter(mix.iter().filter(|(_, chance)| *chance > 0.0));
    if let [(only, _)] = made[..] {
        return format!("always {}", only.text);
    }
    let mut rest = None;
    if made.len() > most {
        made.sort_by(|a, b| b.1.total_cmp(&a.1));
        rest = Some(format!("and {} more", commas(made.drain(most - 1..).count())));
    }
    let parts = made.iter().map(|(choice, chance)| format!("{}: {}", choice.text, chance_text(*chance, places)));
    Vec::from_iter(parts.chain(rest)).join(", ")
}

fn heading(Lines { summary, reply, .. }: &Lines) -> String {
    let Some((against, equilibrium)) = reply else {
        let proof = match summary.gap {
            gap if gap <= summary.rounding => "That is exact, but for rounding.".to_string(),
            gap => format!("Neither player can gain more than {} by playing in any other way.", gap_text(gap)),
        };
        let whose = if summary.has_two_players { " to player 0. Player 1 loses whatever player 0 wins" } else { "" };
        return format!("With these mixes, the game is worth {}{whose}. {proof}", value_text(summary));
    };
    // The strategy may be partly the equilibrium's, and is then no more exact than that.
    let precision = Precision::of_value(equilibrium);
    let (value, usual) = (precision.text(summary.value), value_text(equilibrium));
    let cost = precision.text((summary.value - equilibrium.value).abs());
    match summary.has_two_players {
        true => format!(
            "If player {against} uses your strategy, and player {} makes the best reply, the game is worth {value} to \
             player 0. With the equilibrium it is worth {usual}, so your strategy gives away {cost} a game.",
            1 - against
        ),
        false => format!(
            "With your strategy, the game is worth {value}. With the best one it is worth {usual}, so yours gives away \
             {cost} a game."
        ),
    }
}

/// One digit, rounded up.
fn gap_text(gap: f64) -> String {
    Precision((gap / 0.9).log10().floor() as i32).rounded(gap, f64::ceil)
}

/// A line's place among those of its view, which come together, from 1.
pub(crate) fn history_number(lines: &[Line], place: usize) -> usize {
    let is_same = |other: &&Line| (other.player, &other.view) == (lines[place].player, &lines[place].view);
    lines[..=place].iter().rev().take_while(is_same).count()
}

fn table(Lines { lines, reply, summary, .. }: &Lines, most_choices: usize) -> Table {
    let gains = reply.map(|(_, equilibrium)| Precision::of_value(&equilibrium));
    let has_players = summary.has_two_players && reply.is_none();
    let has_histories = lines.iter().any(|line| line.history.is_some());
    let row = |(place, line): (usize, &Line)| {
        let history = line.history.as_ref().map(|turns| format!("History {}: {turns}", history_number(lines, place)));
        let cells = [
            has_players.then(|| line.player.to_string()),
            Some(line.view.text.clone()),
            has_histories.then(|| history.unwrap_or_default()),
            Some(mix_text(&line.mix, line.places, most_choices)),
            Some(frequency_text(line)),
            gains.map(|precision| precision.text(line.gain)),
        ];
        cells.into_iter().flatten().collect()
    };
    let head = [
        has_players.then_some("Player"),
        Some("Sees"),
        has_histories.then_some("Earlier"),
        Some("Chooses"),
        Some("Times a game"),
        gains.map(|_| "Gain"),
    ];
    Table::new(&Vec::from_iter(head.into_iter().flatten()), lines.iter().enumerate().map(row).collect())
}

fn frequency_text(&Line { frequency, places, .. }: &Line) -> String {
    match frequency {
        0.0 => "0".to_string(),
        ..1e-6 => "under 0.000001".to_string(),
        _ => text::decimals(frequency, text::places_for(frequency * (1.0 + 1e-9), places.min(2) as u8)),
    }
}

/// The table, and what a reader must know to read it.
fn body(page: Page, all: &Lines, most_choices: usize) -> Page {
    if all.lines.is_empty() {
        return page.notes(&all.remarks);
    }
    let rows = |count: usize| counted(count as u64, "more row");
    let sentences = [
        all.lines.iter().any(|line| line.history.is_some()).then(|| {
            "Where a view is played differently after different histories, each history has a row of its own."
                .to_string()
        }),
        all.reply.map(|(against, _)| {
            format!(
                "This is player {}'s reply. \"Gain\" is what that player would lose a game by using the equilibrium's \
                 mix in that row. Where it is 0, that mix does as well.",
                1 - against
            )
        }),
        (all.rarer > 0).then(|| {
            let kept = if all.reply.is_some() { "that gain most" } else { "that arise most often" };
            format!("These are the rows {kept}. To see {}, add .table().", rows(all.rarer + all.unseen))
        }),
        (all.rarer == 0 && all.unseen > 0).then(|| {
            format!(
                "Some turns arise only if the other player strays from these mixes. To see {}, add .table().",
                rows(all.unseen)
            )
        }),
    ];
    let words = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
    let page = page.table(&table(all, most_choices));
    if words.is_empty() { page } else { page.paragraph(&words) }.notes(&all.remarks)
}

pub(crate) fn page(lines: &Lines) -> Page {
    body(Page::default().paragraph(&heading(lines)), lines, MOST_CHOICES)
}

pub(crate) fn whole(lines: &Lines) -> Page {
    body(Page::default(), lines, usize::MAX)
}
