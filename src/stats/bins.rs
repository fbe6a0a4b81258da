//! Histogram bins that follow the steps of each series. Bins that straddle those hold unequal numbers of possible
//! values, and draw false spikes.

use super::steps::Steps;
use super::{Statistics, Weighted};
use crate::error::{Result, require};
use crate::integer::{fits_64_bits, gcd};

pub(crate) const MOST_BINS: usize = 200;
/// An exact distribution is drawn without tails this thin, which could be far longer than its body.
const INVISIBLE_TAIL: f64 = 1e-4;
/// A value this many times the width of the middle 90% beyond it would squash the rest into a bar or two.
const FAR_OUT: i128 = 10;
/// Up to this many grid points get a bin each.
const ONE_BIN_EACH: i128 = 60;
/// Where the series have different steps, more bars than this would stand as spikes among the coarser one's gaps.
const ONE_BIN_EACH_FOR_MIXED_STEPS: i128 = 25;
/// Bins aren't widened to fewer than this, but to hold one step of the coarsest series.
const FEWEST_BINS: usize = 5;

#[derive(Clone, Copy, Default)]
pub(crate) struct Wish {
    pub count: Option<usize>,
    pub shows_tails: bool,
    /// Whether the heights are to be densities, if that has been chosen.
    pub is_density: Option<bool>,
    /// Whether the values are decimals, in a unit that is far finer than any bin.
    pub is_smooth: bool,
}

/// They are all of one width, except that the last is cut short where the data stops dead within it.
#[derive(Debug, PartialEq)]
pub(crate) struct Bins {
    pub first: i128,
    last: i128,
    /// The greatest value that had to be shown.
    pub greatest: i128,
    /// All values are a multiple of this apart.
    pub grid: i128,
    /// Each bin holds a whole number of these, which is the grid unless a series has longer steps.
    pub step: f64,
    /// A multiple of the grid.
    pub width: i128,
    pub count: usize,
}

impl Bins {
    /// Shared bins for series that each have a value.
    pub fn covering(series: &[&Weighted<i128>], wish: Wish) -> Result<Bins> {
        if let Some(wanted) = wish.count {
            require!((1..=MOST_BINS).contains(&wanted), "bins is {wanted}, but it must be from 1 to {MOST_BINS}");
        }
        let all_values = || series.iter().flat_map(|data| data.values.iter().copied());
        for value in all_values() {
            require!(fits_64_bits(value), "the value {value} is too large to chart: values must fit in 64 bits");
        }
        let whole_range = || (all_values().min().unwrap_or(0), all_values().max().unwrap_or(0));
        let (first, last) = if wish.shows_tails { whole_range() } else { visible_range(series) };
        let visible = all_values().filter(|value| (first..=last).contains(value));
        let grid = visible.fold(0, |grid, value| gcd(grid, value.abs_diff(first))).max(1) as i128;
        let plain = Bins::on_grid(series, (first, last), grid, wish);

        let steps: Vec<Steps> = series.iter().filter_map(|data| Steps::of(data, first, last)).collect();
        let Some(coarsest) = steps.iter().max_by(|a, b| a.size.total_cmp(&b.size)) else { return Ok(plain) };
        let are_mixed = steps.iter().any(|own| 1.5 * own.size < coarsest.size);
        let may_stand_apart = wish
            .is_density
            .map_or(!are_mixed || plain.count as i128 <= ONE_BIN_EACH_FOR_MIXED_STEPS, |is_density| !is_density);
        let is_fine = coarsest.size <= grid as f64 || coarsest.size * 20.0 <= plain.width as f64;
        if is_fine || plain.is_one_each() && may_stand_apart {
            return Ok(plain);
        }
        Ok(plain.evened(first, coarsest, &steps, wish.count.unwrap_or(MOST_BINS)).unwrap_or(plain))
    }

    /// Each bin holds the same number of grid points.
    fn on_grid(series: &[&Weighted<i128>], (least, greatest): (i128, i128), grid: i128, wish: Wish) -> Bins {
        let wanted = wish.count;
        let points = ((greatest - least) / grid + 1) as u128;
        // A last bin that reached past such an end would show a dip that isn't there.
        let stops_dead = series.iter().any(|data| {
            let last_fiftieth = greatest - (greatest - least) / 50..=greatest;
            let shows_its_shape = data.is_exact || data.total >= 2_000.0 || data.values.len() as u128 >= points;
            shows_its_shape && data.listed_share(|value| last_fiftieth.contains(value)) >= 0.015
        });
        let size = match wanted {
            Some(count) => points.div_ceil(count as u128),
            None => automatic_size(points, automatic_count(series, points as i128) as u128, stops_dead),
        };
        // Where the data tails away, bins start on a round number, and so stay put from one sample to the next.
        let starts_thin = |data: &&Weighted<i128>| {
            data.listed_probability(&least) < 0.1 / points as f64
                || data.weights[0] == 1.0 && data.total > 10.0 * points as f64
        };
        let width = grid * size as i128;
        // Decimals may also start thickly, just after a round number, as waits do after 0.
        let starts_well = |data: &&Weighted<i128>| {
            let is_thin = data.listed_share(|&value| value < least + width / 2) < 0.002;
            wish.is_smooth && (is_thin || least.rem_euclid(width) < width / 50)
        };
        let is_rounded = wanted.is_none() && !stops_dead && series.iter().all(|it| starts_thin(it) || starts_well(it));
        let first = least - if is_rounded { least.rem_euclid(width) / grid * grid } else { 0 };
        let bins = Bins::equal(first, greatest, grid, width);
        if stops_dead { Bins { last: greatest, ..bins } } else { bins }
    }

    fn equal(first: i128, greatest: i128, grid: i128, width: i128) -> Bins {
        let count = (greatest - first) / width + 1;
        let last = first + count * width - grid;
        Bins { first, last, greatest, grid, step: grid as f64, width, count: count as usize }
    }

    /// The narrowest bins, from these up, that every series fills evenly. Failing that, the coarsest series does.
    fn evened(&self, least: i128, coarsest: &Steps, all: &[Steps], most: usize) -> Option<Bins> {
        let (grid, step) = (self.grid, coarsest.size);
        let on_grid = |length: f64| (length / grid as f64).round() as i128 * grid;
        let holding = |steps: usize| {
            let width = on_grid(step * steps as f64);
            // Edges fall midway between values. A rounded width drifts from there, so it starts from the middle.
            let edge = coarsest.points[coarsest.points.len() / 2 / steps * steps] - on_grid(step) / grid / 2 * grid;
            Bins { step, ..Bins::equal(least - (least - edge).rem_euclid(width), self.greatest, grid, width) }
        };
        let fewest = (self.width as f64 / step - 0.05).ceil().max(1.0) as usize;
        let wider = (fewest..fewest + 100).map(holding).filter(|bins| bins.count <= most);
        let fit = |bins: &Bins, steps: &Steps| steps.fills_evenly(bins.first, bins.width, bins.count);
        let mut enough = wider.clone().take_while(|bins| bins.count >= FEWEST_BINS);
        let for_all = enough.find(|bins| all.iter().all(|steps| fit(bins, steps)));
        for_all.or_else(|| wider.clone().find(|bins| fit(bins, coarsest)))
    }

    /// Whether each value has a bin, and they are few enough to stand apart.
    pub fn is_one_each(&self) -> bool {
        self.width == self.grid && self.count as i128 <= ONE_BIN_EACH
    }

    pub fn bin_of(&self, value: i128) -> Option<usize> {
        (self.first..=self.last).contains(&value).then(|| ((value - self.first) / self.width) as usize)
    }

    /// A bin's least and greatest grid points.
    pub fn span(&self, bin: usize) -> (i128, i128) {
        let start = self.first + bin as i128 * self.width;
        (start, if bin + 1 == self.count { self.last } else { start + self.width - self.grid })
    }

    pub fn width_of(&self, bin: usize) -> i128 {
        self.span(bin).1 - self.span(bin).0 + self.grid
    }

    /// What positions are measured from: 0, unless the values are too large for a float to tell apart.
    pub fn origin(&self) -> i128 {
        if self.first.abs().max(self.last.abs()) < 1 << 40 { 0 } else { self.first }
    }

    pub fn position(&self, value: i128) -> f64 {
        (value - self.origin()) as f64
    }

    /// The weight in each bin. Values outside the bins are left out.
    pub fn fill(&self, data: &Weighted<i128>) -> Vec<f64> {
        let mut weights = vec![0.0; self.count];
        for (&value, weight) in data.values.iter().zip(&data.weights) {
            if let Some(bin) = self.bin_of(value) {
                weights[bin] += weight;
            }
        }
        weights
    }

    /// The position of a bin's left edge. Edges fall between grid points, so a bar is centred on its values.
    pub fn edge(&self, bin: usize) -> f64 {
        self.position(if bin == self.count { self.last + self.grid } else { self.span(bin).0 }) - self.grid as f64 / 2.0
    }
}

/// The least and greatest values to draw: all but far outliers, and an exact distribution's invisible tails.
fn visible_range(series: &[&Weighted<i128>]) -> (i128, i128) {
    let span = |tail: &dyn Fn(&Weighted<i128>) -> f64| {
        series.iter().fold((i128::MAX, i128::MIN), |(low, high), data| {
            let (least, greatest) = (data.values[0], data.values[data.values.len() - 1]);
            let (tail, listed) = (tail(data), 1.0 - data.leftover());
            let at = |q: f64, end| if tail == 0.0 { end } else { data.quantile(q * listed).unwrap_or(end) };
            (low.min(at(tail, least)), high.max(at(1.0 - tail, greatest)))
        })
    };
    let (low, high) = span(&|data| if data.is_exact && data.values.len() > 30 { INVISIBLE_TAIL } else { 0.0 });
    let (body_low, body_high) = span(&|_| 0.05);
    let reach = FAR_OUT * (body_high - body_low);
    if reach == 0 || high - low <= ONE_BIN_EACH {
        return (low, high);
    }
    let near = low.max(body_low - reach)..=high.min(body_high + reach);
    let values = series.iter().flat_map(|data| &data.values).filter(|value| near.contains(value));
    values.fold((body_low, body_high), |(low, high), &value| (low.min(value), high.max(value)))
}

/// Fewer bins for fewer games, so that noise doesn't pass for shape.
fn automatic_count(series: &[&Weighted<i128>], points: i128) -> i128 {
    let games = series.iter().map(|data| if data.is_exact { f64::INFINITY } else { data.total }).fold(0.0, f64::max);
    let by_games = (4.0 * games.cbrt()).clamp(20.0, 60.0) as i128;
    if points <= ONE_BIN_EACH { points } else { by_games }
}

/// The grid points in a bin: a round number, or where the last bin may be cut short, one that leaves it nearly whole.
fn automatic_size(points: u128, count: u128, stops_dead: bool) -> u128 {
    let least = points.div_ceil(count);
    let mut sizes = [1, 2, 5].into_iter().cycle().zip(0..).map(|(digit, step)| digit * 10_u128.pow(step / 3));
    let round = sizes.find(|&size| size >= least).unwrap_or(least);
    if !stops_dead {
        return round;
    }
    let others = (count.div_ceil(3)..=count).rev().chain(count..=2 * count).map(|count| points.div_ceil(count));
    let per_cent_short = |&size: &u128| (100 * (points.next_multiple_of(size) - points)).div_ceil(size);
    [round].into_iter().chain(others).min_by_key(per_cent_short).unwrap_or(round)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{HasWeights, Tally};

    fn bins_for(values: &[i128], wanted: Option<usize>) -> (Bins, Vec<f64>) {
        let tally: Tally<i128> = values.iter().copied().collect();
        let bins = Bins::covering(&[tally.weighted()], Wish { count: wanted, ..Wish::default() }).unwrap();
        let weights = bins.fill(tally.weighted());
        (bins, weights)
    }

    #[test]
    fn even_data_on_a_grid_fills_the_inner_bins_evenly() {
        for (grid, start) in [(1, 0), (3, 1), (1_000, -20_000), (7, -1_001)] {
            let values: Vec<i128> = (0..997).map(|step| start + step * grid).collect();
            let (bins, weights) = bins_for(&values, None);
            assert_eq!(bins.grid, grid);
            assert!(weights[1..bins.count - 1].iter().all(|&weight| weight == (bins.width / grid) as f64));
            assert_eq!(weights.iter().sum::<f64>(), 997.0);
        }
    }

    #[test]
    fn odd_data_gets_a_bounded_number_of_bins_that_hold_every_game() {
        let extremes = [i128::from(i64::MIN), 0, i128::from(u64::MAX)];
        for values in [&[5][..], &[1, 2, 3, 1_000_000_000_000], &[-7, 8], &extremes] {
            for wanted in [None, Some(1), Some(2), Some(MOST_BINS)] {
                let (bins, weights) = bins_for(values, wanted);
                assert!(bins.count <= wanted.unwrap_or(60), "{values:?} {wanted:?}");
                assert_eq!(weights.iter().sum::<f64>(), values.len() as f64);
            }
        }
    }
}
