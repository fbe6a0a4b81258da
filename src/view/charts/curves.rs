//! "At least" and "at most".

use super::mark::{Mark, Shape};
use crate::stats::Weighted;
use crate::stats::bins::Bins;
use crate::view::canvas::Point;
use crate::view::canvas::colours::Colour;

/// More points than a picture has pixels across would add nothing.
const MOST_POINTS: usize = 1_500;
const MOST_DOTS: usize = 60;

/// Each value's position and its chance, for the values within the bins.
pub(super) fn points(data: &Weighted<i128>, bins: &Bins, is_at_least: bool) -> Vec<Point> {
    let shown = data
        .values
        .iter()
        .zip(data.cumulative_chances(is_at_least))
        .filter(|(value, _)| bins.bin_of(**value).is_some());
    shown.map(|(&value, chance)| (bins.position(value), chance)).collect()
}

pub(super) fn marks(mut points: Vec<Point>, bins: &Bins, is_at_least: bool, colour: Colour) -> Vec<Mark> {
    let has_dots = points.len() <= MOST_DOTS;
    let dots = has_dots.then(|| Mark::new(Shape::Dots, points.clone(), colour));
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
    [Mark::line(points, 2.0, colour)].into_iter().chain(dots).collect()
}
