//! The even steps that one series' values come in. They need not be whole: means of three dice, times 100, go 100,
//! 133, 166, 200.

use super::Weighted;
use crate::integer::gcd;

/// A bin's share of the possible values may differ by this much from its share of the axis.
const TOLERANCE: f64 = 0.05;

pub(super) struct Steps {
    pub size: f64,
    /// Possible values in a row, with none left out.
    pub points: Vec<i128>,
}

impl Steps {
    /// Of the values from `first` to `last`. They have none if they are too few to show a pattern.
    pub fn of(data: &Weighted<i128>, first: i128, last: i128) -> Option<Steps> {
        let values = &data.values[data.values.partition_point(|&it| it < first)..];
        let values = &values[..values.partition_point(|&it| it <= last)];
        let &[least, _, .., greatest] = values else { return None };
        if !data.is_exact && data.total < 2.0 * values.len() as f64 {
            return None;
        }
        let unit = values.iter().fold(0, |unit, value| gcd(unit, value.abs_diff(least))) as i128;
        Steps::rounded(values, unit).or_else(|| {
            let steps = (greatest - least) / unit;
            let points = || (0..=steps).map(|step| least + step * unit).collect();
            (steps < 3 * values.len() as i128).then(|| Steps { size: unit as f64, points: points() })
        })
    }

    /// The longest run of values is tried, since a simulation misses some in its tails. Each of them must lie within
    /// a unit of where even steps would put it.
    fn rounded(values: &[i128], unit: i128) -> Option<Steps> {
        let short = values.windows(2).map(|pair| pair[1] - pair[0]).min()?;
        // A float that falls just short of a whole number can be cut to a unit less.
        let long = short + if short >= 3 * unit { 2 * unit } else { unit };
        let run = values.chunk_by(|value, next| next - value <= long).max_by_key(|run| run.len())?;
        let (steps, length) = (run.len() as i128 - 1, run[run.len() - 1] - run[0]);
        let is_near = |(step, value): (i128, &i128)| ((value - run[0]) * steps - step * length).abs() <= unit * steps;
        let is_even = steps >= 4 && 2 * run.len() > values.len() && (0..).zip(run).all(is_near);
        (is_even && (short > unit || skips_regularly(run, unit)))
            .then(|| Steps { size: length as f64 / steps as f64, points: run.to_vec() })
    }

    /// Whether each bin that lies among the points holds its fair share of them.
    pub fn fills_evenly(&self, first: i128, width: i128, count: usize) -> bool {
        let (half, least, greatest) = ((self.size / 2.0) as i128, self.points[0], self.points[self.points.len() - 1]);
        let starts = (0..count as i128).map(|bin| first + bin * width);
        let below = |value: i128| self.points.partition_point(|&point| point < value);
        starts.filter(|&start| start >= least - half && start + width <= greatest + half + 1).all(|start| {
            let held = below(start + width) - below(start);
            (held as f64 * self.size / width as f64 - 1.0).abs() <= TOLERANCE
        })
    }
}

/// Tells steps of a little over one unit from values that are missing by chance.
fn skips_regularly(run: &[i128], unit: i128) -> bool {
    let stretches: Vec<usize> = run.chunk_by(|value, next| next - value == unit).map(<[i128]>::len).collect();
    let [_, inner @ .., _] = &stretches[..] else { return false };
    let (least, most) = (inner.iter().min().unwrap_or(&0), inner.iter().max().unwrap_or(&0));
    // Rarer gaps than this are more likely a game's own, as between Strife's salaries.
    inner.len() >= 3 && most - least <= 1 && *most <= 20
}
