//! Best play, the computer's play and tournaments as tables.

use std::fmt::Debug;

use super::page::Page;
use super::table::Table;
use crate::engine::{Best, BestByRounds, Fortune, Playtest, Seats, Seen, Standings};
use crate::label::Label;
use crate::stats::{Estimate, Statistics};
use crate::text::{self, Name, commas, counted};

const MOST_ROWS: usize = 12;
const MOST_OPTIONS: usize = 4;
const SAW_EVERYTHING: &str = "Every player saw everything.";

/// A state that has several choices. Each has its worth, and whether it is among the best.
pub(crate) struct Decision {
    pub state: Name,
    pub options: Vec<(Name, f64, bool)>,
}

impl Decision {
    pub fn first<State: Debug, Choice: Debug>(best: &Best<State, Choice>, count: usize) -> Vec<Decision> {
        let decisions = best.decisions().take(count).map(|(state, options)| Decision {
            state: Name::of(state),
            options: options.map(|(choice, worth, is_best)| (Name::of(choice), worth, is_best)).collect(),
        });
        decisions.collect()
    }
}

pub(crate) fn best<State: Debug, Choice: Debug>(best: &Best<State, Choice>) -> Page {
    let first = Decision::first(best, MOST_ROWS);
    page(best.value(), best.states().len(), best.decisions().count(), &first)
}

pub(crate) fn by_rounds<State, Choice>(best: &BestByRounds<State, Choice>) -> Page {
    let (value, rounds) = (text::number(best.value()), counted(best.rounds(), "round"));
    let words = format!(
        "Best play is worth {value}. The game has {rounds}. {SAW_EVERYTHING} To see what to do in any state, add \
         .advice(&state)."
    );
    let solved_whole = "No round ever began, so the game was solved whole. The first closure of best_by_rounds is given \
        states as start or turn leaves them, before the luck of before_choice.";
    Page::default().paragraph(&words).notes(&(best.rounds() == 0).then(|| solved_whole.to_string()))
}

pub(crate) fn rounds(values: &[(Name, f64)]) -> Page {
    let rows = values.iter().map(|(state, value)| vec![state.text.clone(), text::number(*value)]);
    Page::default().table(&Table::new(&["A round begins at", "Value"], rows.collect()))
}

/// One state's choices, from the best to the worst.
pub(crate) fn advice(Decision { options, .. }: &Decision) -> Page {
    let value = options.iter().find(|option| option.2).map_or(0.0, |option| option.1);
    let cost = |&(_, worth, is_best): &(Name, f64, bool)| if is_best { 0.0 } else { (value - worth).abs() };
    let mut ranked: Vec<_> = options.iter().collect();
    ranked.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    // Every figure has the same decimals: enough for three digits of the least cost, unless that is tiny beside the value.
    let least = ranked.iter().map(|option| cost(option)).find(|&cost| cost > 0.0).unwrap_or(value);
    let places = text::places_for(least, 3).min(text::places_for(value, 8));
    let words = |figure: f64| match figure.abs() {
        0.0 => "0".to_string(),
        size if size < 1e15 && size >= 0.1_f64.powi(places as i32) => text::decimals(figure, places),
        _ => text::number(figure),
    };
    let row = |option: &(Name, f64, bool)| {
        vec![option.0.text.clone(), words(option.1), if option.2 { "best".to_string() } else { words(cost(option)) }]
    };
    let table = Table::new(&["Choice", "Value", "What it costs"], ranked.into_iter().map(row).collect());
    Page::default().table(&Table { highlighted: Some(0), ..table })
}

pub(crate) fn whole(decisions: &[Decision]) -> Page {
    Page::default().table(&rows(decisions, usize::MAX))
}

fn rows(decisions: &[Decision], most_options: usize) -> Table {
    let rows = decisions.iter().map(|decision| row(decision, most_options)).collect();
    Table::new(&["State", "Best choice", "Value", "What another choice costs"], rows)
}

fn row(Decision { state, options }: &Decision, most_options: usize) -> Vec<String> {
    let (best, mut others): (Vec<_>, Vec<_>) = options.iter().partition(|option| option.2);
    let worth = best.first().map_or(0.0, |option| option.1);
    others.sort_by(|a, b| (worth - a.1).abs().total_cmp(&(worth - b.1).abs()));
    let shortened = |mut parts: Vec<String>, joint: &str| {
        if parts.len() > most_options {
            parts.splice(most_options - 1.., [format!("{} more", parts.len() + 1 - most_options)]);
        }
        parts.join(joint)
    };
    let costs = others
        .iter()
        .map(|(name, other, _)| format!("{}: {}", name.text, text::number((worth - other).abs())))
        .collect();
    vec![
        state.text.clone(),
        shortened(best.into_iter().map(|option| option.0.text.clone()).collect(), " or "),
        text::number(worth),
        shortened(costs, "; "),
    ]
}

fn page(value: f64, states: usize, decisions: usize, first: &[Decision]) -> Page {
    let mut page = Page::default().paragraph(&format!(
        "Best play is worth {}. The game has {}. {SAW_EVERYTHING}",
        text::number(value),
        counted(states as u64, "state")
    ));
    if decisions > 0 {
        page = page.table(&rows(first, MOST_OPTIONS));
    }
    if decisions <= MOST_ROWS {
        return page;
    }
    page.paragraph(&format!(
        "These are the first {MOST_ROWS} of {} states with a choice. You can draw them with .grid(…). To see them all, add .table().",
        commas(decisions)
    ))
}

pub(crate) fn computer(playouts: i128) -> Page {
    Page::default().paragraph(&format!(
        "A computer player that makes {} playouts for each choice. It sees all that the rules don't hide. \
         choice(&state) is its choice, and advice(&state) shows its thinking.",
        commas(playouts)
    ))
}

/// Each choice with its estimate and its visits, from the best to the worst.
pub(crate) fn thinking(options: &[(Name, f64, u32)], mover: usize, playouts: u64, is_from_a_view: bool) -> Page {
    let sight = if is_from_a_view { "only what that player can" } else { "the whole state" };
    let row = |(choice, worth, visits): &(Name, f64, u32)| vec![choice.text.clone(), estimate(*worth), commas(visits)];
    let table = Table::new(&["Choice", "Estimate", "Visits"], options.iter().map(row).collect());
    Page::default().table(&Table { highlighted: Some(0), ..table }).paragraph(&format!(
        "These are estimates of the worth to player {mover}, from {}. The computer sees {sight}.",
        counted(playouts, "playout")
    ))
}

/// With none of the digits that would tell a search's 0.999999999 from 1.
pub(crate) fn estimate(worth: f64) -> String {
    text::number(format!("{worth:.6e}").parse().unwrap_or(worth))
}

pub(crate) fn seats(seats: &Seats) -> Page {
    chances_of(seats).seed(Some(seats.seed())).notes(&seats.remarks)
}

fn chances_of(seats: &Seats) -> Page {
    let Seats { chances, games, ties, .. } = seats;
    let rows =
        chances.iter().enumerate().map(|(player, it)| vec![player.to_string(), it.value_text(), it.interval_text()]);
    let (first, fair_share) = (&chances[0], 1.0 / chances.len() as f64);
    let verdict = match first.contains(fair_share) {
        true => {
            "they don't show that player 0 wins more or less often than that. More games could find a smaller effect"
        }
        false if first.low() > fair_share => "player 0 wins more often than that",
        false => "player 0 wins less often than that",
    };
    let (fair, games) = (text::number(fair_share), counted(*games, "game"));
    let mut words = format!("A fair share is {fair}. These are estimates from {games}, and {verdict}.");
    let favoured = chances.iter().enumerate().filter(|(_, chance)| chance.low() > fair_share);
    if let Some((player @ 1.., _)) = favoured.max_by(|a, b| a.1.value().total_cmp(&b.1.value())) {
        words += &format!(" Player {player} won most often.");
    }
    if *ties > 0 {
        words += &format!(" There was a tie in {}, and those who tied share the win.", counted(*ties, "game"));
    }
    let sight = match seats.seen {
        Seen::Everything => SAW_EVERYTHING,
        Seen::View => "Each computer saw only its own view.",
        Seen::SecretsToo => "The strategy was given the whole state, hidden things and all.",
    };
    let table = Table::new(&["Player", "Chance of winning", "95% interval"], rows.collect());
    Page::default().paragraph(sight).table(&table).paragraph(&words)
}

/// A figure that was the same in every game has no interval.
fn with_interval(estimate: &Estimate) -> String {
    if estimate.high().is_finite() { estimate.short_text() } else { estimate.value_text() }
}

pub(crate) fn playtest(playtest: &Playtest) -> Page {
    let row = |Fortune { name, offered, taken, won }: &Fortune| {
        let won = won.as_ref().map_or_else(|| "never taken".to_string(), Estimate::short_text);
        vec![name.text.clone(), with_interval(offered), taken.short_text(), won]
    };
    let head = ["Choice", "On offer, times a game", "Taken, when on offer", "Its taker won"];
    let turns = playtest.turns();
    let length = match (turns.estimate_mean(), turns.min(), turns.max()) {
        (Ok(mean), Ok(least), Ok(most)) if least < most => {
            format!("A game lasted from {} to {}, with a mean of {mean}.", commas(least), counted(most, "turn"))
        }
        (_, _, most) => format!("Every game lasted {}.", counted(most.unwrap_or(0), "turn")),
    };
    Page::default()
        .table(&Table::new(&head, playtest.kinds.iter().map(row).collect()))
        .paragraph(&format!(
            "Over all the choices, the taker won with a chance of {}. A strong choice and a choice that is made when ahead \
             look alike here. To tell which it is, change it and test again. The figures in brackets are 95% intervals, \
             which allow for the choices in one game being related.",
            text::number(playtest.usual)
        ))
        .then(&chances_of(playtest.seats()))
        .paragraph(&length)
        .seed(Some(playtest.seats().seed()))
        .notes(&playtest.seats().remarks)
}

pub(crate) fn standings(standings: &Standings) -> Page {
    let Standings { names, results, remarks, .. } = standings;
    // What an equilibrium loses within its gap is noise.
    let settled = |figure: f64| if figure.abs() <= standings.gap { 0.0 } else { figure };
    let (label, figures) = (Label::new(""), Vec::from_iter(results.iter().flatten().map(|result| settled(result.0))));
    let words = label.among(&figures);
    let row = |(name, results): (&String, &Vec<_>)| {
        let cell = |(figure, estimate): &(f64, Option<Estimate>)| {
            estimate.as_ref().map_or_else(|| words(settled(*figure)), |it| it.short_text())
        };
        [name.clone()].into_iter().chain(results.iter().map(cell)).collect()
    };
    let head = match results[0].len() {
        1 => vec!["Strategy".to_string(), "Mean payoff".to_string()],
        _ => {
            let seat = if standings.rotates { "In each seat in turn" } else { "As player 0" };
            [seat.to_string()].into_iter().chain(names.iter().map(|name| format!("against {name}"))).collect()
        }
    };
    let page =
        Page::default().table(&Table { head, rows: names.iter().zip(results).map(row).collect(), highlighted: None });
    let page = if results[0][0].1.is_some() {
        page.paragraph("The figures in brackets are 95% intervals. The true mean is likely to lie between them.")
    } else {
        page
    };
    page.seed(standings.seed()).notes(remarks)
}
