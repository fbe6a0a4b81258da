//! Visits, transitions and figures over time as tables.

use std::fmt::Debug;

use super::page::Page;
use super::table::Table;
use crate::engine::{Counts, OverTime, Transitions, Visits};
use crate::integer::Integer;
use crate::label::Label;
use crate::stats::{HasWeights, Statistics, Weighted};
use crate::text::{self, Name, commas, counted};

pub(crate) const MOST_ROWS: usize = 12;
/// With more states than this, the table lists the moves and is no longer square.
const MOST_COLUMNS: usize = 12;

/// Visits, with the places by name.
pub(crate) struct Places {
    pub names: Vec<Name>,
    pub counts: Counts,
}

impl Places {
    pub fn of<Place: Debug>(visits: &Visits<Place>) -> Places {
        let names = visits.places.iter().map(|place| Name::of(place)).collect();
        Places { names, counts: visits.counts.clone() }
    }
}

pub(crate) fn visits(Places { names, counts }: &Places, most_rows: usize) -> Page {
    let mut places: Vec<usize> = (0..names.len()).collect();
    if places.len() > most_rows {
        places.sort_by(|&a, &b| counts.means[b].total_cmp(&counts.means[a]));
        places.truncate(most_rows);
    }
    let chances = counts.chances(&places);
    let row = |(row, &place): (usize, &usize)| {
        let chance = chances.as_ref().map_or("past the limits".to_string(), |all| text::probability(all[row]));
        vec![names[place].text.clone(), text::number(counts.means[place]), chance]
    };
    let rows = places.iter().enumerate().map(row).collect();
    let mut page = Page::default().table(&Table::new(&["Place", "Mean visits", "Chance of ever"], rows));
    if let Err(error) = &chances {
        page = page.missing("The chances are missing", error);
    }
    if names.len() > most_rows {
        let count = commas(names.len());
        page = page
            .paragraph(&format!("These are the busiest {most_rows} of {count} places. To see them all, add .table()."));
    }
    page
}

/// A figure over time, summed up turn by turn.
pub(crate) struct Spread {
    pub label: Label,
    /// The mean, and the points that the head names.
    pub turns: Vec<(f64, [i128; 5])>,
    /// Where the figures came from, in sentences.
    pub source: String,
}

impl Spread {
    pub const HEAD: [&str; 7] = ["Turn", "Mean", "5% point", "25% point", "Median", "75% point", "95% point"];

    pub fn of<N: Integer, Data: HasWeights<N>>(figure: &OverTime<Data>) -> Spread {
        let turns: Vec<_> = figure.turns.iter().map(|data| data.weighted().converted(|value| value.widen())).collect();
        Spread::of_numbers(&turns, figure.seed)
    }

    fn of_numbers(turns: &[Weighted<i128>], seed: Option<u64>) -> Spread {
        // Every game has a figure on every turn, so none of these can fail.
        let summed_up = |data: &Weighted<i128>| {
            (
                data.mean().unwrap_or(f64::NAN),
                [0.05, 0.25, 0.5, 0.75, 0.95].map(|q| data.quantile(q).unwrap_or_default()),
            )
        };
        let games = counted(turns[0].total as u64, "game");
        let source = seed.map_or("Exact".to_string(), |seed| format!("{games} from seed {seed}"));
        Spread {
            label: turns[0].label.clone(),
            turns: turns.iter().map(summed_up).collect(),
            source: format!("{source}. A game that has ended keeps its last figure."),
        }
    }
}

pub(crate) fn over_time(Spread { label, turns, source }: &Spread) -> Page {
    let row = |(turn, (mean, points)): (usize, &(f64, [i128; 5]))| {
        [commas(turn), label.amount(*mean)].into_iter().chain(points.map(|point| label.whole(point))).collect()
    };
    let table = Table::new(&Spread::HEAD, turns.iter().enumerate().map(row).collect());
    Page::default().paragraph(&format!("{} over time", label.name)).table(&table).paragraph(source)
}

pub(crate) fn transitions(Transitions { names, moves }: &Transitions) -> Page {
    let sources = || moves.iter().enumerate().filter(|(_, row)| !row.is_empty());
    let table = if names.len() <= MOST_COLUMNS + 1 {
        let row = |(node, row): (usize, &std::collections::BTreeMap<usize, f64>)| {
            [names[node].clone()]
                .into_iter()
                .chain(
                    (1..names.len())
                        .map(|target| row.get(&target).map_or("0".to_string(), |&it| text::probability(it))),
                )
                .collect()
        };
        Table {
            head: [&["From \\ to".to_string()], &names[1..]].concat(),
            rows: sources().map(row).collect(),
            highlighted: None,
        }
    } else {
        let rows = sources().flat_map(|(node, row)| {
            row.iter().map(move |(&target, &chance)| {
                vec![names[node].clone(), names[target].clone(), text::probability(chance)]
            })
        });
        Table::new(&["From", "To", "Chance"], rows.collect())
    };
    let endings: Vec<&str> =
        names.iter().zip(moves).filter(|(_, row)| row.is_empty()).map(|(name, _)| name.as_str()).collect();
    Page::default().table(&table).paragraph(&if endings.is_empty() {
        "The game never ends.".to_string()
    } else {
        format!("The game ends in: {}.", endings.join(", "))
    })
}
