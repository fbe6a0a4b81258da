use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use super::chart::Chart;
use super::mark::{Key, Mark, Shape};
use super::scale::Scale;
use crate::dice::derived_seed;
use crate::engine::{Playable, Trials};
use crate::error::{Result, require};
use crate::integer::Number;
use crate::label::Label;
use crate::progress::Task;
use crate::rules::Game;
use crate::text::{Name, commas, counted};
use crate::view::canvas::Point;
use crate::view::canvas::colours::{self, INK};
use crate::view::sheets::{Sheet, field};
use crate::view::words::cell;

const MOST_GAMES: u64 = 2_000;
/// A longer game skips turns.
const MOST_POINTS: usize = 300;
/// With more outcomes than this, all paths are one colour.
const MOST_COLOURS: usize = 4;

/// One game's number, counting from 1, and its line.
type Path = (u64, Vec<Point>);

/// Many games at once: a line for each, of a number read off its state turn by turn, coloured by how it ends.
///
/// A game of more than 300 turns skips some, in the chart and in its CSV.
///
/// ```
/// # use impish::prelude::*;
/// let lives = paths(&Strife::college(), 100, Label::money("Money"), |player| player.money())?;
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// For more than 2,000 games, a number that isn't finite, and as for [`play`](Playable::play).
pub fn paths<G: Game, N: Number>(
    game: &G,
    trials: impl Into<Trials>,
    label: impl Into<Label>,
    read: impl Fn(&G::State) -> N,
) -> Result<Chart>
where
    G::State: Clone + Debug,
    G::Outcome: Clone + Debug + Ord,
{
    let mut groups: BTreeMap<G::Outcome, Vec<Path>> = BTreeMap::new();
    let seed = play_each(&trials.into(), &mut |number, seed| {
        let play = game.play_seed(seed)?;
        let points = path(play.states().len(), &|turn| read(&play.states()[turn]).to_f64())?;
        groups.entry(play.outcome().clone()).or_default().push((number, points));
        Ok(())
    })?;
    let groups = groups.into_iter().map(|(outcome, paths)| (Name::of(&outcome), paths)).collect();
    Ok(chart(groups, &game.outcome_label(), &label.into(), seed))
}

fn play_each(trials: &Trials, play: &mut dyn FnMut(u64, u64) -> Result<()>) -> Result<u64> {
    let trials = trials.checked()?;
    let (games, most) = (commas(trials.games), commas(MOST_GAMES));
    require!(trials.games <= MOST_GAMES, "games is {games}, but a chart of paths has room for at most {most}");
    Task { activity: "Playing", unit: "game", total: trials.games, may_end_early: false }.run(|meter| {
        (0..trials.games)
            .try_for_each(|number| play(number + 1, derived_seed(trials.seed, number)).map(|()| meter.add(1)))
    })?;
    Ok(trials.seed)
}

fn path(states: usize, read: &dyn Fn(usize) -> f64) -> Result<Vec<Point>> {
    let last = states - 1;
    let point = |turn: usize| {
        let number = read(turn);
        require!(
            number.is_finite(),
            "the number read off the state after turn {turn} is {number}, which can't be drawn"
        );
        Ok((turn as f64, number))
    };
    (0..last).step_by(last.div_ceil(MOST_POINTS).max(1)).chain([last]).map(point).collect()
}

fn sheet(groups: &[(Name, Vec<Path>)], head: &[String; 2]) -> Sheet {
    let mut games: Vec<_> =
        groups.iter().flat_map(|(name, paths)| paths.iter().map(move |path| (name, path))).collect();
    games.sort_by_key(|(_, path)| path.0);
    let rows = games.into_iter().flat_map(|(outcome, (number, points))| {
        points.iter().map(move |(turn, at)| vec![number.to_string(), field(outcome), turn.to_string(), at.to_string()])
    });
    Sheet::new(&["Game", &head[0], "Turn", &head[1]], rows.collect())
}

fn chart(groups: Vec<(Name, Vec<Path>)>, outcome: &Label, label: &Label, seed: u64) -> Chart {
    let points = || groups.iter().flat_map(|(_, paths)| paths).flat_map(|path| &path.1);
    let x = Scale::around(points().map(|point| point.0), &Label::new("Turns"));
    let y = Scale::around(points().map(|point| point.1), label);
    let games: usize = groups.iter().map(|(_, paths)| paths.len()).sum();
    let is_coloured = groups.len() <= MOST_COLOURS && groups[0].0 != Name::of(&());
    let colour = |index| colours::series(if is_coloured { index } else { 0 });
    let key = |(index, (name, paths)): (usize, &(Name, Vec<_>))| {
        Key::line(&format!("{} ({})", cell(name, outcome), commas(paths.len())), colour(index))
    };
    let legend: Vec<Key> = groups.iter().enumerate().filter(|_| is_coloured).map(key).collect();

    let mut marks = Vec::new();
    if y.low < 0.0 && y.high > 0.0 {
        marks.push(Mark::line(vec![(f64::NEG_INFINITY, 0.0), (f64::INFINITY, 0.0)], 1.0, INK));
    }
    let mut layers: Vec<_> = groups.iter().enumerate().collect();
    // The rarer outcomes go on top.
    layers.sort_by_key(|(_, (_, paths))| std::cmp::Reverse(paths.len()));
    for (index, (_, paths)) in layers {
        let crowd = if is_coloured { paths.len() } else { games };
        for (_, points) in paths {
            marks.push(Mark::new(Shape::Dots, points[points.len() - 1..].to_vec(), colour(index)).faded(0.6));
            marks.push(Mark::line(points.clone(), 1.5, colour(index)).faded((3.5 / (crowd as f64).sqrt()).min(0.9)));
        }
    }
    let endings: Vec<&str> = legend.iter().map(|key| key.name.as_str()).collect();
    let summary =
        format!("Chart with a line for each game{}{}.", if is_coloured { ": " } else { "" }, endings.join(" and "));
    let title = format!("{} in {}", label.name, counted(games as u64, "game"));
    let head = [outcome.name.clone(), label.name.clone()];
    let (footnote, data) = (
        format!("Each line is one game, and each dot is its end. These games came from seed {seed}."),
        Arc::new(move || Ok(sheet(&groups, &head))),
    );
    Chart { legend, marks, footnote, data, has_usual_title: false, ..Chart::new(title, x, y, summary) }
}
