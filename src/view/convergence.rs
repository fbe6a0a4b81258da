use std::hash::Hash;

use super::chart::{Chart, Key, Mark};
use super::colours::{BLUE, RED};
use super::ticks::Scale;
use crate::engine::{Convergence, Trials, converge};
use crate::error::Result;
use crate::label::Label;
use crate::rules::Game;
use crate::text::{self, commas, counted};

/// A chart of an event's simulated chance as the games add up, with its 95% interval closing in on the exact value.
///
/// ```
/// # use impish::prelude::*;
/// let chart = convergence(&Chase::default(), 100_000, |fate| *fate == Fate::Escaped)?;
/// assert!(chart.to_string().contains("exact value is 0.7978"));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// As for [`simulate`](crate::Playable::simulate) and [`exact`](crate::Playable::exact).
pub fn convergence<G>(game: &G, trials: impl Into<Trials>, event: impl Fn(&G::Outcome) -> bool) -> Result<Chart>
where
    G: Game + Sync,
    G::State: Clone + Eq + Hash,
    G::Outcome: Ord + Hash + Send,
{
    converge(game, &trials.into(), &event).map(chart)
}

fn chart(Convergence { exact, estimates, seed }: Convergence) -> Chart {
    let columns: Vec<_> = estimates.iter().map(|(games, it)| ((*games as f64).log10(), it.low(), it.high())).collect();
    let points: Vec<_> = columns.iter().zip(&estimates).map(|(column, (_, it))| (column.0, it.value())).collect();
    let (games, last) = &estimates[estimates.len() - 1];
    let end = points[points.len() - 1];

    let (low, high) = (points[0].0.floor(), end.0.max(points[0].0.floor() + 1.0));
    let ticks = (low as u32..=high as u32).map(|power| (f64::from(power), commas(10_u128.pow(power)))).collect();
    let x = Scale { low, high: high + 0.03, ticks, name: "Games played".to_string() };
    let y = Scale::around(columns.iter().flat_map(|&(_, low, high)| [low, high, exact]), &Label::new("Chance"));
    let (games, exact_text) = (counted(*games, "game"), text::number(exact));
    let summary = format!("Convergence plot. After {games} the estimate is {last}; the exact value is {exact_text}.");
    let legend = vec![
        Key { name: "Simulated".to_string(), colour: BLUE, fill: None },
        Key { name: "95% interval".to_string(), colour: BLUE, fill: Some(0.2) },
        Key { name: format!("Exact: {exact_text}"), colour: RED, fill: None },
    ];
    let marks = vec![
        Mark::Band { columns, colour: BLUE, opacity: 0.2 },
        Mark::Line { points: vec![(x.low, exact), (x.high, exact)], thickness: 1.5, colour: RED, opacity: 1.0 },
        Mark::Line { points, thickness: 2.0, colour: BLUE, opacity: 1.0 },
        Mark::Dot { centre: end, colour: BLUE, opacity: 1.0 },
    ];
    Chart { legend, marks, footnote: format!("Seed {seed}."), ..Chart::new(String::new(), x, y, summary) }
}
