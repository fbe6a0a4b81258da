//! What-if: one figure, worked out for each value of a setting or two.

use std::cmp::Ordering;
use std::fmt::Debug;

use crate::error::{Result, require};
use crate::label::Label;
use crate::progress::Task;
use crate::slips::require_no_split_thousands;
use crate::stats::Estimate;
use crate::text::{Name, commas};

const MOST_SETTINGS: usize = 10_000;

/// The values of one setting, by name.
#[derive(Clone)]
pub(crate) struct Axis {
    pub label: Label,
    pub names: Vec<Name>,
}

impl Axis {
    pub fn of<Setting: Debug>(label: Label, values: impl IntoIterator<Item = Setting>) -> Result<(Axis, Vec<Setting>)> {
        let values: Vec<Setting> = values.into_iter().take(MOST_SETTINGS + 1).collect();
        Ok((Axis::of_names(label, values.iter().map(|value| Name::of(value)).collect())?, values))
    }

    fn of_names(label: Label, names: Vec<Name>) -> Result<Axis> {
        let numbers: Vec<i128> = names.iter().filter_map(Name::integer).collect();
        // One 0 is an ordinary setting, but no one sweeps it twice.
        if numbers.iter().filter(|&&number| number == 0).count() > 1 {
            require_no_split_thousands(&format!("the list for \"{}\"", label.name), &numbers)?;
        }
        let axis = Axis { label, names };
        axis.check()?;
        Ok(axis)
    }

    fn check(&self) -> Result<()> {
        let (name, most) = (&self.label.name, commas(MOST_SETTINGS));
        require!(!self.names.is_empty(), "\"{name}\" has no values to sweep. Is its range empty or reversed?");
        require!(self.names.len() <= MOST_SETTINGS, "\"{name}\" has more than {most} values, a sweep's limit");
        Ok(())
    }

    /// The places of the settings: from the least if they are numbers, and otherwise as given.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        if self.names.iter().all(|name| name.is_number) {
            order.sort_by(|&a, &b| self.compare(a, b));
        }
        order
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        let [a, b] = [a, b].map(|place| &self.names[place]);
        let number = |name: &Name| name.number().unwrap_or_default();
        number(a).total_cmp(&number(b)).then(a.integer().cmp(&b.integer())).then(a.text.cmp(&b.text))
    }

    pub fn describe(&self, index: usize) -> String {
        format!("{} = {}", self.label.name, self.names[index].text)
    }
}

/// One figure for each value of a setting, from [`sweep`]. A notebook shows it as a chart and a table.
#[derive(Clone)]
pub struct Sweep<Setting> {
    settings: Vec<Setting>,
    pub(crate) series: Series,
}

/// A sweep's figures, with its settings by name.
#[derive(Clone)]
pub(crate) struct Series {
    pub axis: Axis,
    pub label: Label,
    pub figures: Vec<f64>,
    /// Empty unless the figures were simulated.
    pub intervals: Vec<(f64, f64)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Near(f64),
    Highest,
    Lowest,
}

impl Series {
    /// The place of the best setting, and the same between those of its neighbours.
    fn best(&self, aim: Aim) -> (usize, [Option<usize>; 3]) {
        let miss = |place: usize| match aim {
            Aim::Near(target) => (self.figures[place] - target).abs(),
            Aim::Highest => 0.0 - self.figures[place],
            Aim::Lowest => 0.0 + self.figures[place],
        };
        let order = self.axis.order();
        let better = |&a: &usize, &b: &usize| {
            miss(order[a]).total_cmp(&miss(order[b])).then_with(|| self.axis.compare(order[a], order[b]))
        };
        let rank = (0..order.len()).min_by(better).unwrap_or_default();
        (order[rank], [rank.wrapping_sub(1), rank, rank + 1].map(|rank| order.get(rank).copied()))
    }
}

/// Works out a figure for each value of a setting. The setting and the figure each get a name.
///
/// ```
/// # use impish::prelude::*;
/// let odds = sweep(("Head start", 0..=10), "Chance of escape", |feet| {
///     Ok(Chase::default().head_start(feet).exact()?.outcomes().probability(&Fate::Escaped))
/// })?;
/// assert_eq!(*odds.closest_to(0.5)?.setting(), 2);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If there are no values or more than 10,000, or if `measure` fails or gives NaN. The error names the value.
pub fn sweep<Setting: Clone + Debug>(
    setting: (impl Into<Label>, impl IntoIterator<Item = Setting>),
    figure: impl Into<Label>,
    mut measure: impl FnMut(Setting) -> Result<f64>,
) -> Result<Sweep<Setting>> {
    let (axis, settings) = Axis::of(setting.0.into(), setting.1)?;
    let figures =
        measure_all(settings.len(), &mut |index| measure(settings[index].clone()), &|index| axis.describe(index))?;
    Ok(Sweep { settings, series: Series { axis, label: figure.into(), figures, intervals: Vec::new() } })
}

/// The same as [`sweep`], for a simulated figure. Its chart and table show each 95% interval.
///
/// ```
/// # use impish::prelude::*;
/// let odds = sweep_estimates(("Head start", 0..=10), "Chance of escape", |feet| {
///     Ok(Chase::default().head_start(feet).simulate(500)?.outcomes().estimate(&Fate::Escaped))
/// })?;
/// assert!(odds.to_string().contains("95% interval"));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// As for `sweep`.
pub fn sweep_estimates<Setting: Clone + Debug>(
    setting: (impl Into<Label>, impl IntoIterator<Item = Setting>),
    figure: impl Into<Label>,
    mut measure: impl FnMut(Setting) -> Result<Estimate>,
) -> Result<Sweep<Setting>> {
    let mut intervals = Vec::new();
    let mut sweep = sweep(setting, figure, |setting| {
        let estimate = measure(setting)?;
        intervals.push((estimate.low(), estimate.high()));
        Ok(estimate.value())
    })?;
    sweep.series.intervals = intervals;
    Ok(sweep)
}

fn measure_all(
    count: usize,
    measure: &mut dyn FnMut(usize) -> Result<f64>,
    describe: &dyn Fn(usize) -> String,
) -> Result<Vec<f64>> {
    require!(
        count <= MOST_SETTINGS,
        "the sweep has {} settings; its limit is {}",
        commas(count),
        commas(MOST_SETTINGS)
    );
    Task { activity: "Sweeping", unit: "setting", total: count as u64, may_end_early: false }.run(|meter| {
        let mut figures = Vec::new();
        for index in 0..count {
            let figure = measure(index).map_err(|error| error.at(&describe(index)))?;
            require!(!figure.is_nan(), "at {}: the figure is NaN, not a number", describe(index));
            figures.push(figure);
            meter.add(1);
        }
        Ok(figures)
    })
}

impl<Setting> Sweep<Setting> {
    /// Each setting and its figure, in the order given.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Setting, f64)> + ExactSizeIterator {
        self.settings.iter().zip(self.series.figures.iter().copied())
    }

    /// Makes it fair: the setting whose figure comes closest to a target. Of two that tie, the lesser setting wins.
    ///
    /// # Errors
    /// If the target is not a finite number, or no figure is.
    pub fn closest_to(&self, target: f64) -> Result<Closest<Setting>>
    where
        Setting: Clone,
    {
        require!(target.is_finite(), "the target is {target}, but it must be a finite number");
        let closest = self.aiming(Aim::Near(target));
        require!(closest.figure().is_finite(), "every figure is infinite, so none is closest to {target}");
        Ok(closest)
    }

    /// The setting with the highest figure. Of two that tie, the lesser setting wins.
    pub fn highest(&self) -> Closest<Setting>
    where
        Setting: Clone,
    {
        self.aiming(Aim::Highest)
    }

    /// The setting with the lowest figure. Of two that tie, the lesser setting wins.
    pub fn lowest(&self) -> Closest<Setting>
    where
        Setting: Clone,
    {
        self.aiming(Aim::Lowest)
    }

    fn aiming(&self, aim: Aim) -> Closest<Setting>
    where
        Setting: Clone,
    {
        let (best, around) = self.series.best(aim);
        Closest { sweep: self.clone(), best, around, aim }
    }
}

/// The setting that [`Sweep::closest_to`], `highest` or `lowest` chose. A notebook shows it between its neighbours.
#[derive(Clone)]
pub struct Closest<Setting> {
    pub(crate) sweep: Sweep<Setting>,
    pub(crate) best: usize,
    pub(crate) around: [Option<usize>; 3],
    pub(crate) aim: Aim,
}

impl<Setting> Closest<Setting> {
    /// The setting.
    pub fn setting(&self) -> &Setting {
        &self.sweep.settings[self.best]
    }

    /// Its figure.
    pub fn figure(&self) -> f64 {
        self.sweep.series.figures[self.best]
    }

    /// The next lower setting, with its figure. If the settings aren't numbers, it is the one before.
    pub fn before(&self) -> Option<(&Setting, f64)> {
        self.sweep.iter().nth(self.around[0]?)
    }

    /// The next higher setting, or else the one after, with its figure.
    pub fn after(&self) -> Option<(&Setting, f64)> {
        self.sweep.iter().nth(self.around[2]?)
    }
}

/// One figure for each pair of two settings, from [`sweep_grid`]. A notebook shows it as a heat map.
#[derive(Clone)]
pub struct SweepGrid<X, Y> {
    xs: Vec<X>,
    ys: Vec<Y>,
    pub(crate) axes: [Axis; 2],
    pub(crate) label: Label,
    /// All of the first x's figures, then all of the second's.
    pub(crate) figures: Vec<f64>,
}

/// Works out a figure for each pair of two settings' values. The first runs across the heat map, the second up it.
///
/// ```
/// # use impish::prelude::*;
/// let odds = sweep_grid(("Head start", 1..=3), ("Exit", [20, 50]), "Chance of escape", |feet, exit| {
///     Ok(Chase::default().head_start(feet).exit(exit).exact()?.outcomes().probability(&Fate::Escaped))
/// })?;
/// assert_eq!(odds.iter().count(), 6);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// As for [`sweep`]; the limit of 10,000 is on the pairs.
pub fn sweep_grid<X: Clone + Debug, Y: Clone + Debug>(
    x: (impl Into<Label>, impl IntoIterator<Item = X>),
    y: (impl Into<Label>, impl IntoIterator<Item = Y>),
    figure: impl Into<Label>,
    mut measure: impl FnMut(X, Y) -> Result<f64>,
) -> Result<SweepGrid<X, Y>> {
    let (x_axis, xs) = Axis::of(x.0.into(), x.1)?;
    let (y_axis, ys) = Axis::of(y.0.into(), y.1)?;
    let rows = ys.len();
    let figures = measure_all(
        xs.len() * rows,
        &mut |index| measure(xs[index / rows].clone(), ys[index % rows].clone()),
        &|index| format!("{}, {}", x_axis.describe(index / rows), y_axis.describe(index % rows)),
    )?;
    Ok(SweepGrid { xs, ys, axes: [x_axis, y_axis], label: figure.into(), figures })
}

impl<X, Y> SweepGrid<X, Y> {
    /// Each pair of settings and its figure. The second setting changes fastest.
    pub fn iter(&self) -> impl Iterator<Item = (&X, &Y, f64)> {
        let rows = self.ys.len();
        self.figures
            .iter()
            .enumerate()
            .map(move |(index, &figure)| (&self.xs[index / rows], &self.ys[index % rows], figure))
    }
}
