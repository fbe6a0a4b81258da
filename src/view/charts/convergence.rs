use std::hash::Hash;
use std::sync::Arc;

use super::chart::Chart;
use super::mark::{Key, Mark, Shape};
use super::scale::{Scale, Spacing};
use crate::engine::{Convergence, Trials, converge, converge_on_mean};
use crate::error::Result;
use crate::integer::Integer;
use crate::label::Label;
use crate::rules::Game;
use crate::stats::{Estimate, Statistics};
use crate::text::counted;
use crate::view::canvas::colours::{BLUE, RED};
use crate::view::sheets::{Sheet, figure};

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

/// The same as [`convergence`], for the mean of a game's outcome.
///
/// ```
/// # use impish::prelude::*;
/// assert!(convergence_of_mean(&Strife::college(), 10_000)?.to_string().contains("exact value is $249,974"));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// As for `convergence`.
pub fn convergence_of_mean<G>(game: &G, trials: impl Into<Trials>) -> Result<Chart>
where
    G: Game<State: Clone + Eq + Hash, Outcome: Integer + Hash + Send> + Sync,
{
    let label = game.outcome_label();
    let label = Label { name: format!("{}, on average", label.name), ..label };
    converge_on_mean(
        game,
        &trials.into(),
        label,
        |odds| odds.outcomes().mean(),
        |run| Ok((run.outcomes().mean()?, run.outcomes().sd()?)),
    )
    .map(chart)
}

/// The same as [`convergence`], for the mean number of turns.
///
/// # Errors
/// As for `convergence`.
pub fn convergence_of_turns<G>(game: &G, trials: impl Into<Trials>) -> Result<Chart>
where
    G: Game<State: Clone + Eq + Hash, Outcome: Ord + Hash + Send> + Sync,
{
    let label = Label::new("Turns, on average");
    converge_on_mean(
        game,
        &trials.into(),
        label,
        |odds| Ok(odds.mean_turns()),
        |run| Ok((run.turns().mean()?, run.turns().sd()?)),
    )
    .map(chart)
}

fn chart(Convergence { exact, estimates, seed, label }: Convergence) -> Chart {
    let columns: Vec<_> = estimates.iter().map(|(games, it)| (*games as f64, it.low(), it.high())).collect();
    let points: Vec<_> = estimates.iter().map(|(games, it)| (*games as f64, it.value())).collect();
    let ((games, last), end) = (&estimates[estimates.len() - 1], points[points.len() - 1]);
    let low = 10_f64.powf(points[0].0.log10().floor());
    let x = Scale { low, high: 1.07 * end.0.max(10.0 * low), spacing: Spacing::Log, label: Label::new("Games played") };
    let y = Scale::around(estimates.iter().flat_map(|(_, it)| [it.low(), it.value(), it.high(), exact]), &label);
    let (games, exact_text) = (counted(*games, "game"), label.amount(exact));
    let summary = format!(
        "Line chart of an estimate as games add up. After {games} the estimate is {last}; the exact value is {exact_text}."
    );
    let legend = vec![
        Key::line("Simulated", BLUE),
        Key::patch("95% interval", BLUE, 0.2),
        Key::line(&format!("Exact: {exact_text}"), RED).dashed(1),
    ];
    let marks = vec![
        Mark::band(&columns, BLUE),
        Mark::line(vec![(x.low, exact), (x.high, exact)], 1.5, RED).dashed(1),
        Mark::line(points, 2.0, BLUE),
        Mark::new(Shape::Dots, vec![end], BLUE),
    ];
    let chart = Chart::new(format!("{}: the estimate as games add up", label.name), x, y, summary);
    let data = Arc::new(move || Ok(sheet(&estimates, &label, exact)));
    Chart { legend, marks, footnote: format!("These games came from seed {seed}."), data, ..chart }
}

fn sheet(estimates: &[(u64, Estimate)], label: &Label, exact: f64) -> Sheet {
    let row = |(games, it): &(u64, Estimate)| {
        [games.to_string()].into_iter().chain([it.value(), it.low(), it.high(), exact].map(figure)).collect()
    };
    Sheet::new(&["Games played", &label.name, "Low", "High", "Exact"], estimates.iter().map(row).collect())
}
