//! What-if: one figure, worked out for each value of a setting or two.

use std::fmt::Debug;

use crate::error::{Result, require};
use crate::label::Label;
use crate::progress::Task;
use crate::text::{Name, commas};

const MOST_SETTINGS: usize = 10_000;

/// The values of one setting, by name.
#[derive(Clone)]
pub(crate) struct Axis {
    pub label: Label,
    pub names: Vec<Name>,
}

impl Axis {
    fn of<Setting: Debug>(label: Label, values: impl IntoIterator<Item = Setting>) -> Result<(Axis, Vec<Setting>)> {
        let values: Vec<Setting> = values.into_iter().take(MOST_SETTINGS + 1).collect();
        let axis = Axis { label, names: values.iter().map(|value| Name::of(value)).collect() };
        axis.check()?;
        Ok((axis, values))
    }

    fn check(&self) -> Result<()> {
        let (name, most) = (&self.label.name, commas(MOST_SETTINGS));
        require!(!self.names.is_empty(), "\"{name}\" has no values to sweep. Is its range empty or reversed?");
        require!(self.names.len() <= MOST_SETTINGS, "\"{name}\" has more than {most} values, a sweep's limit");
        Ok(())
    }

    fn describe(&self, index: usize) -> String {
        format!("{} = {}", self.label.name, self.names[index].text)
    }
}

/// One figure for each value of a setting, from [`sweep`]. A notebook shows it as a chart and a table.
#[derive(Clone)]
pub struct Sweep<Setting> {
    settings: Vec<Setting>,
    pub(crate) axis: Axis,
    pub(crate) label: Label,
    pub(crate) figures: Vec<f64>,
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
    Ok(Sweep { settings, axis, label: figure.into(), figures })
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
        self.settings.iter().zip(self.figures.iter().copied())
    }

    /// Makes it fair: the setting whose figure comes closest to a target. Of two that tie, the earlier wins.
    ///
    /// # Errors
    /// If the target is not a finite number, or no figure is.
    pub fn closest_to(&self, target: f64) -> Result<Closest<Setting>>
    where
        Setting: Clone,
    {
        require!(target.is_finite(), "the target is {target}, but it must be a finite number");
        let miss = |index: usize| (self.figures[index] - target).abs();
        let best = (1..self.figures.len()).fold(0, |best, index| if miss(index) < miss(best) { index } else { best });
        require!(miss(best).is_finite(), "every figure is infinite, so none is closest to {target}");
        Ok(Closest { sweep: self.clone(), best, target })
    }
}

/// The setting nearest to a target, from [`Sweep::closest_to`]. A notebook shows it between its neighbours.
#[derive(Clone)]
pub struct Closest<Setting> {
    pub(crate) sweep: Sweep<Setting>,
    pub(crate) best: usize,
    pub(crate) target: f64,
}

impl<Setting> Closest<Setting> {
    /// The setting.
    pub fn setting(&self) -> &Setting {
        &self.sweep.settings[self.best]
    }

    /// Its figure.
    pub fn figure(&self) -> f64 {
        self.sweep.figures[self.best]
    }

    /// The setting before it in the sweep, with its figure.
    pub fn before(&self) -> Option<(&Setting, f64)> {
        self.sweep.iter().nth(self.best.checked_sub(1)?)
    }

    /// The setting after it in the sweep, with its figure.
    pub fn after(&self) -> Option<(&Setting, f64)> {
        self.sweep.iter().nth(self.best + 1)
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
