//! Tallies and distributions as small tables.

use super::page::Page;
use super::table::Table;
use crate::error::Result;
use crate::label::Label;
use crate::stats::{Estimate, Quantity, Real, Statistics, Sum, Tally, Weighted};
use crate::text::{self, Name, commas, counted};

/// Up to this many values are listed one by one. More get a summary if they are numbers, or else the likeliest.
pub(super) const MOST_ROWS: usize = 25;
const SUMMARY_ROWS: [&str; 7] = ["Mean", "Standard deviation", "Least", "5% point", "Median", "95% point", "Greatest"];

pub(crate) fn cell(name: &Name, label: &Label) -> String {
    match (name.integer(), name.number()) {
        (Some(whole), _) => label.whole(whole),
        (None, Some(number)) if label.is_money => label.amount(number),
        // A setting such as 0.1 + 0.2 is meant as 0.3.
        (None, Some(number)) => format!("{number:.11e}").parse::<f64>().unwrap_or(number).to_string(),
        (None, None) => name.text.clone(),
    }
}

/// The data as numbers, if that is what all its values are.
pub(crate) fn as_numbers(data: &Weighted<Name>) -> Option<Weighted<i128>> {
    let numbers: Vec<i128> = data.values.iter().map(Name::integer).collect::<Option<_>>()?;
    (!numbers.is_empty() && numbers.is_sorted() && !data.label.is_names)
        .then(|| data.converted(|name| name.integer().unwrap_or_default()))
}

/// The data as decimals, if all its values are numbers.
pub(super) fn as_decimals(data: &Weighted<Name>) -> Option<Weighted<Real>> {
    let numbers: Vec<f64> = data.values.iter().map(Name::number).collect::<Option<_>>()?;
    (!numbers.is_empty() && numbers.is_sorted() && !data.label.is_names)
        .then(|| data.converted(|name| Real(name.number().unwrap_or_default())))
}

pub(super) fn mean_text<T: Quantity>(data: &Weighted<T>) -> Result<String> {
    let (mean, sd) = (data.mean()?, data.sd());
    Ok(match (data.is_exact, sd) {
        (true, sd) => data.label.amount_within(mean, sd.unwrap_or(0.0)),
        (false, sd) => Estimate::of_mean(mean, sd?, data.total as u64, data.label.clone()).to_string(),
    })
}

/// One text for each of the `SUMMARY_ROWS`.
pub(super) fn summary<T: Quantity>(data: &Weighted<T>) -> Vec<String> {
    let sd = data.sd();
    let whole = |value: Result<T>| value.map(|value| value.text(&data.label, *sd.as_ref().unwrap_or(&0.0)));
    let figures = [
        mean_text(data),
        sd.clone().map(|sd| data.label.amount(sd)),
        whole(data.min()),
        whole(data.quantile(0.05)),
        whole(data.median()),
        whole(data.quantile(0.95)),
        whole(data.max()),
    ];
    figures.into_iter().map(|figure| figure.unwrap_or_else(|_| "not known".to_string())).collect()
}

pub(super) fn summary_table(head: &[&str], columns: &[Vec<String>]) -> Table {
    let row = |(index, name): (usize, &&str)| {
        std::iter::once(name.to_string()).chain(columns.iter().map(|column| column[index].clone())).collect()
    };
    Table::new(head, SUMMARY_ROWS.iter().enumerate().map(row).collect())
}

pub(super) fn heads(data: &Weighted<Name>) -> Vec<&str> {
    let figures: &[&str] = if data.is_exact { &["Probability"] } else { &["Games", "Chance", "95% interval"] };
    [&[data.label.name.as_str()], figures].concat()
}

/// The cells under those, for some of the data's weight.
pub(super) fn figures(data: &Weighted<Name>, weight: f64) -> Vec<String> {
    if data.is_exact {
        return vec![text::probability(weight)];
    }
    let estimate = Estimate::of_chance(weight as u64, data.total as u64);
    vec![commas(weight as u64), estimate.value_text(), estimate.interval_text()]
}

/// A row for each value, or for the likeliest and then the rest.
fn listing(data: &Weighted<Name>) -> Table {
    let mut order: Vec<usize> = (0..data.values.len()).collect();
    if order.len() > MOST_ROWS {
        order.sort_by(|&a, &b| data.weights[b].total_cmp(&data.weights[a]));
    }
    let (listed, rest) = order.split_at(if order.len() > MOST_ROWS { MOST_ROWS - 1 } else { order.len() });
    let row = |name: String, places: &[usize]| {
        [vec![name], figures(data, Sum::of(places.iter().map(|&place| data.weights[place])))].concat()
    };
    let mut rows: Vec<_> = listed.iter().map(|&index| row(cell(&data.values[index], &data.label), &[index])).collect();
    if !rest.is_empty() {
        rows.push(row(format!("{} others", commas(rest.len())), rest));
    }
    Table::new(&heads(data), rows)
}

/// The values of a tally or distribution, with their mean if they are numbers.
fn values(data: &Weighted<Name>) -> Page {
    let page = Page::default();
    match as_numbers(data).filter(|_| data.values.len() > 1) {
        Some(numbers) if data.values.len() > MOST_ROWS => {
            page.table(&summary_table(&["", &data.label.name], &[summary(&numbers)]))
        }
        _ if data.values.is_empty() => page,
        numbers => {
            let mean = numbers.and_then(|numbers| mean_text(&numbers).ok());
            mean.iter().fold(page.table(&listing(data)), |page, mean| page.paragraph(&format!("Mean: {mean}.")))
        }
    }
}

pub(crate) fn tally(data: &Weighted<Name>, games: u64) -> Page {
    if let Some(fault) = &data.fault {
        return Page::error(fault);
    }
    Page::default()
        .paragraph(&format!("These are the counts from {}.", counted(games, "game")))
        .then(&values(data))
        .notes(&data.remarks)
}

pub(crate) fn simulation(data: &Weighted<Name>, turns: &Tally<u64>, seed: u64) -> Page {
    let page = Page::default()
        .paragraph(&format!("This is a simulation of {}, from seed {seed}.", counted(turns.games(), "game")))
        .then(&values(data));
    match (turns.estimate_mean(), turns.min(), turns.max()) {
        (Ok(_), Ok(least), Ok(most @ 1..)) if least == most => {
            page.paragraph(&format!("Every game took {}.", counted(most, "turn")))
        }
        (Ok(mean), Ok(least), Ok(most @ 1..)) => page.paragraph(&format!(
            "The mean number of turns was {mean}. The shortest game took {}, and the longest {}.",
            commas(least),
            commas(most)
        )),
        _ => page,
    }
}

pub(crate) fn distribution(data: &Weighted<Name>) -> Page {
    Page::or_error(data.require_sound().map(|()| with_leftover(values(data), data).notes(&data.remarks)))
}

/// Adds a line on a game's score, if it has one.
pub(crate) fn with_score(page: Page, mean: Option<(Label, Result<String>)>) -> Page {
    match mean {
        Some((label, Ok(mean))) if label.name == "Score" => page.paragraph(&format!("The mean score is {mean}.")),
        Some((label, Ok(mean))) => page.paragraph(&format!("The mean of {} is {mean}.", label.name.to_lowercase())),
        Some((_, Err(error))) => page.missing("The score has no mean", &error),
        None => page,
    }
}

pub(super) fn with_leftover(page: Page, data: &Weighted<Name>) -> Page {
    if data.leftover() == 0.0 {
        return page;
    }
    page.paragraph(&format!(
        "Games that were cut off or never end are left out. They have a probability of {}.",
        text::probability(data.leftover())
    ))
}

pub(crate) fn solution(data: &Weighted<Name>, mean_turns: f64, states: u64) -> Page {
    if mean_turns == 0.0 {
        return Page::default().paragraph("These are exact odds.").then(&values(data));
    }
    let ending = if mean_turns.is_finite() {
        format!("The mean number of turns is {}.", text::number(mean_turns))
    } else {
        format!("The game never ends with a probability of {}.", text::probability(data.leftover()))
    };
    let opening = format!("These are exact odds. The game has {}.", counted(states, "state"));
    Page::default().paragraph(&opening).then(&values(data)).paragraph(&ending)
}

/// The first few values with their weights, for `Debug`.
pub(crate) fn brief(data: &Weighted<Name>) -> String {
    if let Some(fault) = &data.fault {
        return format!("Error: {fault}");
    }
    let pairs = data.values.iter().zip(&data.weights).take(4);
    let mut parts: Vec<String> = pairs.map(|(name, weight)| format!("{}: {weight}", name.text)).collect();
    parts.extend((data.values.len() > 4).then(|| format!("and {} more", data.values.len() - 4)));
    parts.join(", ")
}
