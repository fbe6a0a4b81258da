use std::sync::Arc;

use super::chart::Chart;
use super::mark::{Key, Mark, Shape};
use super::scale::{Scale, Spacing};
use crate::engine::{Averaged, Convergence, Countable, Explorable, Playable, Trials, converge, converge_on_mean};
use crate::error::Result;
use crate::label::Label;
use crate::rules::Game;
use crate::stats::{Estimate, Statistics};
use crate::text::counted;
use crate::view::canvas::colours::{BLUE, RED};
use crate::view::sheets::{Sheet, figure};

/// A chart of an event's simulated chance as the games add up, with its 95% interval closing in on the exact value.
///
/// A game with a smooth draw, or one that is too large for `exact`, gets no exact line. If its state or its outcome holds
/// a decimal, let the outcome be 1.0 or 0.0, and use [`convergence_of_mean`].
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
    G::State: Explorable,
    G::Outcome: Countable + Send,
{
    converge(game, &trials.into(), &event).map(chart)
}

/// The same as [`convergence`], for the mean of a game's outcome, which may be a decimal.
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
    G: Game<Outcome: Averaged<G>>,
{
    let label = game.outcome_label();
    let label = Label { name: format!("{}, on average", label.name), ..label };
    let moments = |trials| G::Outcome::moments(game, trials);
    converge_on_mean(&trials.into(), label, &|| G::Outcome::exact_mean(game), &moments).map(chart)
}

/// The same as [`convergence`], for the mean number of turns.
///
/// # Errors
/// As for `convergence`.
pub fn convergence_of_turns<G>(game: &G, trials: impl Into<Trials>) -> Result<Chart>
where
    G: Game<State: Explorable, Outcome: Countable + Send> + Sync,
{
    let exact = || Some(game.exact().map(|odds| odds.mean_turns()));
    let moments = |trials| game.simulate(trials).and_then(|run| Ok((run.turns().mean()?, run.turns().sd()?)));
    converge_on_mean(&trials.into(), Label::new("Turns, on average"), &exact, &moments).map(chart)
}

fn chart(Convergence { exact, estimates, seed, label }: Convergence) -> Chart {
    let columns: Vec<_> = estimates.iter().map(|(games, it)| (*games as f64, it.low(), it.high())).collect();
    let points: Vec<_> = estimates.iter().map(|(games, it)| (*games as f64, it.value())).collect();
    let ((games, last), end) = (&estimates[estimates.len() - 1], points[points.len() - 1]);
    let low = 10_f64.powf(points[0].0.log10().floor());
    let x = Scale { low, high: 1.07 * end.0.max(10.0 * low), spacing: Spacing::Log, label: Label::new("Games played") };
    let y = Scale::around(estimates.iter().flat_map(|(_, it)| [it.low(), it.value(), it.high()]).chain(exact), &label);
    let mut legend = vec![Key::line("Simulated", BLUE), Key::patch("95% interval", BLUE, 0.2)];
    let mut marks = vec![Mark::band(&columns, BLUE)];
    let mut footnote = format!("These games came from seed {seed}.");
    let mut summary =
        format!("Line chart of an estimate as games add up. After {} the estimate is {last}", counted(*games, "game"));
    if let Some(exact) = exact {
        summary += &format!("; the exact value is {}", label.amount(exact));
        legend.push(Key::line(&format!("Exact: {}", label.amount(exact)), RED).dashed(1));
        marks.push(Mark::line(vec![(x.low, exact), (x.high, exact)], 1.5, RED).dashed(1));
    } else {
        footnote += " There is no exact line, because the game has too many ways to go.";
    }
    marks.extend([Mark::line(points, 2.0, BLUE), Mark::new(Shape::Dots, vec![end], BLUE)]);
    let chart = Chart::new(format!("{}: the estimate as games add up", label.name), x, y, summary + ".");
    let data = Arc::new(move || Ok(sheet(&estimates, &label, exact)));
    Chart { legend, marks, footnote, data, ..chart }
}

fn sheet(estimates: &[(u64, Estimate)], label: &Label, exact: Option<f64>) -> Sheet {
    let row = |(games, it): &(u64, Estimate)| {
        [games.to_string()]
            .into_iter()
            .chain([it.value(), it.low(), it.high()].into_iter().chain(exact).map(figure))
            .collect()
    };
    let head = ["Games played", &label.name, "Low", "High", "Exact"];
    Sheet::new(&head[..4 + usize::from(exact.is_some())], estimates.iter().map(row).collect())
}
