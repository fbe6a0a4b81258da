//! Charts of a game under way.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::bars::{self, Bar};
use super::chart::{Chart, ToChart};
use super::mark::{Key, Mark, Shape};
use super::scale::Scale;
use super::sweep_chart::infinity_note;
use crate::engine::{Forecast, OverTime, Play, Visits};
use crate::error::Result;
use crate::integer::Integer;
use crate::label::Label;
use crate::stats::{Distribution, Tally};
use crate::text::{self, Name, counted};
use crate::view::canvas::colours::BLUE;
use crate::view::sheets;
use crate::view::words::midgame::{Places, Spread};

impl<State: Debug + Eq + Hash> Forecast<State> {
    /// The chance of the event as one game unfolds, as a broadcast shows a match.
    ///
    /// # Errors
    /// If the play has a state that can't arise in the game that was forecast.
    pub fn chart<Outcome>(&self, play: &Play<State, Outcome>) -> Result<Chart> {
        let chances = play.states().iter().map(|state| self.chance(state)).collect::<Result<_>>()?;
        Ok(unfolding(chances, play.seed()))
    }
}

fn unfolding(chances: Vec<f64>, seed: Option<u64>) -> Chart {
    let points: Vec<(f64, f64)> =
        (0..).map(f64::from).zip(chances.iter().copied()).step_by(chances.len().div_ceil(2_000)).collect();
    let last = chances.len() - 1;
    let points = [points, vec![(last as f64, chances[last])]].concat();
    let (x, y) = (
        Scale::around([0.0, last.max(2) as f64].into_iter(), &Label::new("Turns")),
        Scale::new(-0.03, 1.03, false, &Label::new("Chance from here")),
    );
    let (first, end) = (text::number(chances[0]), text::number(chances[last]));
    let summary = format!(
        "Line chart of the chance over one game, from {first} at the start to {end} after {}.",
        counted(last as u64, "turn")
    );
    let dots = (points.len() <= 60).then(|| Mark::new(Shape::Dots, points.clone(), BLUE));
    let marks = [Mark::line(points, 2.0, BLUE)].into_iter().chain(dots).collect();
    let columns = [(y.label.name.clone(), chances)];
    Chart {
        marks,
        data: Arc::new(move || Ok(sheets::midgame::by_turn("Turn", &columns))),
        footnote: seed.map_or(String::new(), |seed| format!("This game came from seed {seed}.")),
        ..Chart::new("The chance as one game unfolds".to_string(), x, y, summary)
    }
}

macro_rules! over_time {
    ($($data:ident),*) => {$(
        impl<N: Integer> OverTime<$data<N>> {
            /// The median turn by turn, within bands for the middle half and the middle 90% of games.
            pub fn chart(&self) -> Chart {
                fan(Spread::of(self))
            }
        }

        impl<N: Integer> ToChart for OverTime<$data<N>> {
            fn to_chart(&self) -> Result<Chart> {
                Ok(self.chart())
            }
        }
    )*};
}
over_time!(Distribution, Tally);

fn fan(spread: Spread) -> Chart {
    let (label, last) = (&spread.label, spread.turns.len() - 1);
    let turns = || (0..).map(f64::from).zip(spread.turns.iter().map(|(_, points)| points.map(|point| point as f64)));
    let band = |low: usize, high: usize| {
        Mark::band(&turns().map(|(turn, points)| (turn, points[low], points[high])).collect::<Vec<_>>(), BLUE)
    };
    let median = Mark::line(turns().map(|(turn, points)| (turn, points[2])).collect(), 2.0, BLUE);
    let marks = vec![band(0, 4), band(1, 3), median];
    let legend = [("Median", None), ("Middle half", Some(0.36)), ("Middle 90%", Some(0.2))]
        .map(|(name, fill)| fill.map_or(Key::line(name, BLUE), |fill| Key::patch(name, BLUE, fill)));
    let x = Scale::around([0.0, last.max(2) as f64].into_iter(), &Label::new("Turns"));
    let y = Scale::around(marks[0].points.iter().map(|point| point.1), label);
    let [first, end] = [0, last].map(|turn| label.whole(spread.turns[turn].1[2]));
    let summary = format!(
        "{} over time. The median goes from {first} to {end} after {}.",
        label.name,
        counted(last as u64, "turn")
    );
    let chart = Chart {
        legend: legend.to_vec(),
        marks,
        footnote: spread.source.clone(),
        ..Chart::new(format!("{} over time", label.name), x, y, summary)
    };
    Chart { data: Arc::new(move || Ok(sheets::midgame::over_time(&spread))), ..chart }
}

impl<Place: Debug> Visits<Place> {
    /// The mean visits to each place, as bars.
    pub fn chart(&self) -> Chart {
        visits(Places::of(self))
    }
}

impl<Place: Debug> ToChart for Visits<Place> {
    fn to_chart(&self) -> Result<Chart> {
        Ok(self.chart())
    }
}

fn visits(places: Places) -> Chart {
    let chart = visit_bars(&places.names, &places.counts.means);
    Chart {
        title: "Mean visits to each place".to_string(),
        data: Arc::new(move || sheets::midgame::visits(&places)),
        ..chart
    }
}

fn visit_bars(names: &[Name], means: &[f64]) -> Chart {
    let (across, up) = (Label::new("Place"), Label::new("Mean visits"));
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by(|&a, &b| means[b].total_cmp(&means[a]));
    let summary = format!(
        "Bar chart of the mean visits to each place. The busiest is {}, with {}.",
        names[order[0]].text,
        text::number(means[order[0]])
    );
    let mut footnote = infinity_note(means.iter());
    if let Some(places) =
        names.iter().map(|name| name.integer().map(|place| place as f64)).collect::<Option<Vec<f64>>>()
    {
        let bar = |(&place, &mean): (&f64, &f64)| {
            mean.is_finite()
                .then(|| Mark::new(Shape::Bar, vec![(place - 0.4, 0.0), (place + 0.4, mean)], BLUE).faded(0.85))
        };
        let (first, last) = places.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let room = 0.7 + 0.005 * (last - first) + 1e-12 * last.abs();
        let x = Scale::new(first - room, last + room, true, &across);
        let y = Scale::new(
            0.0,
            1.05 * means.iter().copied().filter(|mean| mean.is_finite()).fold(1.0, f64::max),
            false,
            &up,
        );
        return Chart {
            marks: places.iter().zip(means).filter_map(bar).collect(),
            footnote,
            ..Chart::new(String::new(), x, y, summary)
        };
    }
    if order.len() > bars::MOST_NAMES {
        footnote += &format!(" The chart has room for only the {} busiest places.", bars::MOST_NAMES);
        order.truncate(bars::MOST_NAMES);
    }
    order.sort_unstable();
    let series =
        [(up.name.clone(), order.iter().map(|&place| Some(Bar { figure: means[place], interval: None })).collect())];
    Chart {
        summary,
        footnote,
        ..bars::chart(order.iter().map(|&place| names[place].text.clone()).collect(), &series, &across, &up)
    }
}
