//! Tallies, distributions and comparisons as small tables.

use super::page::Page;
use super::table::Table;
use crate::error::Result;
use crate::label::Label;
use crate::stats::{Comparison, Estimate, Statistics, Sum, Tally, Weighted};
use crate::text::{self, Name, commas, counted};

/// Up to this many values are listed one by one. More get a summary if they are numbers, or else the likeliest.
const MOST_ROWS: usize = 12;
const SUMMARY_ROWS: [&str; 7] = ["Mean", "Standard deviation", "Least", "5% point", "Median", "95% point", "Greatest"];

pub(super) fn cell(name: &Name, label: &Label) -> String {
    match (name.integer(), name.number()) {
        (Some(whole), _) => label.whole(whole),
        (None, Some(number)) if label.is_money => label.amount(number),
        // A setting such as 0.1 + 0.2 is meant as 0.3.
        (None, Some(number)) => format!("{number:.11e}").parse::<f64>().unwrap_or(number).to_string(),
        (None, None) => name.text.clone(),
    }
}

/// The data as numbers, if that is what all its values are.
fn as_numbers(data: &Weighted<Name>) -> Option<Weighted<i128>> {
    let numbers: Vec<i128> = data.values.iter().map(Name::integer).collect::<Option<_>>()?;
    (!numbers.is_empty() && numbers.is_sorted()).then(|| data.with_values(numbers))
}

/// One text for each of the `SUMMARY_ROWS`.
fn summary(data: &Weighted<i128>) -> Vec<String> {
    let amount = |figure: Result<f64>| figure.map(|figure| data.label.amount(figure));
    let whole = |value: Result<i128>| value.map(|value| data.label.whole(value));
    let figures = [
        amount(data.mean()),
        amount(data.sd()),
        whole(data.min()),
        whole(data.quantile(0.05)),
        whole(data.median()),
        whole(data.quantile(0.95)),
        whole(data.max()),
    ];
    figures.into_iter().map(|figure| figure.unwrap_or_else(|_| "not known".to_string())).collect()
}

fn summary_table(head: &[&str], columns: &[Vec<String>]) -> Table {
    let row = |(index, name): (usize, &&str)| {
        std::iter::once(name.to_string()).chain(columns.iter().map(|column| column[index].clone())).collect()
    };
    Table::new(head, SUMMARY_ROWS.iter().enumerate().map(row).collect())
}

/// A row for each value, or for the likeliest and then the rest. `figures` gives the cells for a set of values.
fn listing(data: &Weighted<Name>, head: &[&str], figures: &dyn Fn(&[usize]) -> Vec<String>) -> Table {
    let mut order: Vec<usize> = (0..data.values.len()).collect();
    if order.len() > MOST_ROWS {
        order.sort_by(|&a, &b| data.weights[b].total_cmp(&data.weights[a]));
    }
    let (listed, rest) = order.split_at(if order.len() > MOST_ROWS { MOST_ROWS - 1 } else { order.len() });
    let row = |name: String, indices: &[usize]| [vec![name], figures(indices)].concat();
    let mut rows: Vec<_> = listed.iter().map(|&index| row(cell(&data.values[index], &data.label), &[index])).collect();
    if !rest.is_empty() {
        rows.push(row(format!("{} others", commas(rest.len())), rest));
    }
    Table::new(&[&[data.label.name.as_str()], head].concat(), rows)
}

/// The values of a tally or distribution, with their mean if they are numbers.
fn values(data: &Weighted<Name>, head: &[&str], figures: &dyn Fn(&[usize]) -> Vec<String>) -> Page {
    let numbers = as_numbers(data);
    let mean = numbers.as_ref().filter(|_| data.values.len() > 1).and_then(|numbers| {
        let (mean, sd) = (numbers.mean().ok()?, numbers.sd().ok()?);
        let estimate = || Estimate::of_mean(mean, sd, data.total as u64, data.label.clone()).to_string();
        Some(if data.is_exact { data.label.amount(mean) } else { estimate() })
    });
    match (numbers, mean) {
        (Some(numbers), mean) if data.values.len() > MOST_ROWS => {
            let mut column = summary(&numbers);
            column.splice(..usize::from(mean.is_some()), mean);
            Page::default().table(&summary_table(&["", &data.label.name], &[column]))
        }
        (_, Some(mean)) => Page::default().table(&listing(data, head, figures)).paragraph(&format!("Mean: {mean}.")),
        _ if data.values.is_empty() => Page::default(),
        _ => Page::default().table(&listing(data, head, figures)),
    }
}

fn counted_values(data: &Weighted<Name>, counts: &[u64]) -> Page {
    let games = counts.iter().sum();
    values(data, &["Games", "Chance", "95% interval"], &|indices| {
        let count = indices.iter().map(|&index| counts[index]).sum();
        let estimate = Estimate::of_chance(count, games);
        vec![commas(count), estimate.value_text(), estimate.interval_text()]
    })
}

fn exact_values(data: &Weighted<Name>) -> Page {
    values(data, &["Probability"], &|indices| {
        vec![text::probability(Sum::of(indices.iter().map(|&i| data.weights[i])))]
    })
}

pub(super) fn tally(data: &Weighted<Name>, counts: &[u64]) -> Page {
    let games = counted(counts.iter().sum(), "game");
    Page::default().paragraph(&format!("A tally of {games}.")).then(&counted_values(data, counts))
}

pub(super) fn simulation(data: &Weighted<Name>, counts: &[u64], turns: &Tally<u64>, seed: u64) -> Page {
    let page = Page::default()
        .paragraph(&format!("{} from seed {seed}.", counted(turns.games(), "game")))
        .then(&counted_values(data, counts));
    match (turns.estimate_mean(), turns.min(), turns.max()) {
        (Ok(mean), Ok(least), Ok(most)) => {
            page.paragraph(&format!("Turns: mean {mean}, from {} to {}.", commas(least), commas(most)))
        }
        _ => page,
    }
}

pub(super) fn distribution(data: &Weighted<Name>) -> Page {
    let page = exact_values(data);
    if data.leftover() == 0.0 {
        return page;
    }
    page.paragraph(&format!(
        "Left over, for games that were cut off or never end: {}.",
        text::probability(data.leftover())
    ))
}

pub(super) fn solution(data: &Weighted<Name>, mean_turns: f64, states: u64) -> Page {
    let ending = if mean_turns.is_finite() {
        format!("Turns: mean {}.", text::number(mean_turns))
    } else {
        format!("The game never ends with a probability of {}.", text::probability(data.leftover()))
    };
    let opening = format!("Exact odds, from {}.", counted(states, "state"));
    Page::default().paragraph(&opening).then(&exact_values(data)).paragraph(&ending)
}

pub(super) fn comparison(both: &Comparison) -> Page {
    let [(first_name, first), (second_name, second)] = &both.sides;
    let head = [first.label.name.as_str(), first_name, second_name];
    let table = match (as_numbers(first), as_numbers(second)) {
        (Some(first), Some(second)) => summary_table(&head, &[summary(&first), summary(&second)]),
        _ => chances_side_by_side(&head, [first, second]),
    };
    let chances = [("above", both.above()), ("level with", both.level()), ("below", both.below())]
        .map(|(how, chance)| vec![format!("{first_name} ends {how} {second_name}"), text::number(chance)]);
    Page::default().table(&table).table(&Table::new(&["In one play of each", "Chance"], chances.to_vec()))
}

fn chances_side_by_side(head: &[&str], sides: [&Weighted<Name>; 2]) -> Table {
    let mut names: Vec<&Name> = Vec::new();
    for name in sides.iter().flat_map(|side| &side.values) {
        if names.len() <= MOST_ROWS && !names.contains(&name) {
            names.push(name);
        }
    }
    let has_more = names.len() > MOST_ROWS;
    names.truncate(MOST_ROWS);
    let row = |text: &str, event: &dyn Fn(&Name) -> bool| {
        [vec![text.to_string()], sides.map(|side| text::number(side.probability_of(event))).to_vec()].concat()
    };
    let mut rows: Vec<_> = names.iter().map(|&name| row(&name.text, &|other| other == name)).collect();
    rows.extend(has_more.then(|| row("Others", &|other| !names.contains(&other))));
    Table::new(head, rows)
}

/// The first few values with their weights, for `Debug`.
pub(super) fn brief(data: &Weighted<Name>) -> String {
    let pairs = data.values.iter().zip(&data.weights).take(4);
    let mut parts: Vec<String> = pairs.map(|(name, weight)| format!("{}: {weight}", name.text)).collect();
    parts.extend((data.values.len() > 4).then(|| format!("and {} more", data.values.len() - 4)));
    parts.join(", ")
}
