//! "At least" and "at most".

use super::mark::{Mark, Shape};
use crate::stats::bins::Bins;
use crate::stats::{NEGLIGIBLE, Weighted};
use crate::text;
use crate::view::canvas::Point;
use crate::view::canvas::colours::Colour;
use crate::view::cumulative::{self, is_in_doubt};

/// More points than a picture has pixels across would add nothing.
const MOST_POINTS: usize = 1_500;
const MOST_DOTS: usize = 60;

/// One series, for the values within the bins. A band reaches up to the most that each chance can be.
pub(super) fn marks(data: &Weighted<i128>, bins: &Bins, is_at_least: bool, colour: Colour) -> Vec<Mark> {
    let all = data.values.iter().zip(cumulative::bounds(data, is_at_least));
    let shown = all.filter(|(value, _)| bins.bin_of(**value).is_some());
    let (lows, highs): (Vec<Point>, Vec<Point>) =
        shown.map(|(&value, (low, high))| ((bins.position(value), low), (bins.position(value), high))).unzip();
    let has_band = lows.iter().zip(&highs).any(|(low, high)| is_in_doubt((low.1, high.1)));
    let dots = (lows.len() <= MOST_DOTS).then(|| Mark::new(Shape::Dots, lows.clone(), colour));
    let line = outline(lows, bins, is_at_least);
    let band = has_band.then(|| {
        let edge = line.iter().copied().chain(outline(highs, bins, is_at_least).into_iter().rev());
        Mark::new(Shape::Band, edge.collect(), colour).faded(0.2)
    });
    band.into_iter().chain([Mark::line(line, 2.0, colour)]).chain(dots).collect()
}

/// What a series' curve does with the games that have no value, if they are more than `least`.
pub(super) fn notes(name: &str, data: &Weighted<i128>, least: f64) -> Vec<String> {
    let (missing, mut notes) = (data.missing, Vec::new());
    let is_banded = missing.anywhere > NEGLIGIBLE;
    if is_banded {
        notes.push(format!(
            "The curve of {name} may be too low by up to {}, because some games were cut off and could have any value. \
             The shaded band shows how high it could be.",
            text::probability(missing.anywhere)
        ));
    }
    let past_the_ends = if is_banded { missing.below + missing.above } else { missing.cut() };
    if past_the_ends > least {
        let games = text::share_of_games(past_the_ends);
        notes.push(format!("The curve of {name} stops short of the games that were cut off: {games}."));
    }
    if missing.never_ends > least {
        let games = text::share_of_games(missing.never_ends);
        notes.push(format!("The curve of {name} leaves out the games that never end: {games}."));
    }
    notes
}

fn outline(mut points: Vec<Point>, bins: &Bins, is_at_least: bool) -> Vec<Point> {
    let has_dots = points.len() <= MOST_DOTS;
    // Between two values with a gap between them, the chance stays level.
    if points.windows(2).any(|pair| pair[1].0 - pair[0].0 > bins.grid as f64) {
        let corner = |from: Point, to: Point| if is_at_least { (from.0, to.1) } else { (to.0, from.1) };
        points = points
            .windows(2)
            .flat_map(|pair| [pair[0], corner(pair[0], pair[1])])
            .chain(points.last().copied())
            .collect();
    }
    if let [first, .., last] = points[..] {
        let least_step = (last.0 - first.0) / MOST_POINTS as f64;
        points.dedup_by(|next, kept| {
            !has_dots && *next != last && next.0 - kept.0 < least_step && (next.1 / kept.1 - 1.0).abs() < 0.002
        });
    }
    points
}
