//! `save`, for everything that shows a picture.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;

use super::file::{self, Format};
use crate::dice::Die;
use crate::engine::{Equilibrium, OverTime, Playtest, Sweep, SweepGrid, Transitions, Visits};
use crate::error::Result;
use crate::integer::Integer;
use crate::stats::{Distribution, Fractions, HasWeights, Sample, Tally};
use crate::view::canvas::Picture;
use crate::view::charts::{
    Animation, BarChart, Chart, Histogram, Slider, StrategyGrid, SweepChart, ToChart, chart_of_sample, chart_of_values,
};
use crate::view::cumulative::Wanted;
use crate::view::sheets::{self, Sheet};
use crate::view::values::Values;
use crate::view::words::Page;

pub(crate) fn save_picture(
    path: &Path,
    picture: &dyn Fn() -> Result<Picture>,
    sheet: &dyn Fn() -> Result<Sheet>,
) -> Result<()> {
    let page = || picture().map(Page::of_picture);
    file::save(path, &[Format::Png(picture), Format::Html("Chart", &page), Format::Csv(sheet)])
}

fn save_chart(path: &Path, chart: &dyn ToChart) -> Result<()> {
    save_picture(path, &|| chart.to_chart()?.picture(), &|| (chart.to_chart()?.data)())
}

fn save_values(path: &Path, values: &Values) -> Result<()> {
    let picture = || chart_of_values(&values.data)?.picture();
    save_picture(path, &picture, &|| sheets::results::values(values, Wanted::default()))
}

/// The comment says what is drawn.
macro_rules! pictures {
    ($($(#[$drawn:meta])* [$($generics:tt)*] $type:ty, $it:ident => $save:ident($what:expr);)*) => {$(
        impl<$($generics)*> $type {
            /// Saves the chart by the path's extension: as a `.png` 1,520 pixels wide, as an `.html` web page, or
            /// its data as `.csv`. A file of your own at that path is first renamed, as to `name.old.png`.
            ///
            $(#[$drawn])*
            ///
            /// # Errors
            /// If it has no data or a bad setting, or if the path can't be written or is of another kind of file.
            pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
                let $it = self;
                $save(path.as_ref(), $what)
            }
        }
    )*};
}

pictures! {
    [] Chart, it => save_chart(it);
    [] Histogram, it => save_chart(it);
    [] BarChart, it => save_chart(it);
    [] SweepChart, it => save_chart(it);
    [] StrategyGrid, it => save_chart(it);
    /// The chart has the views that arise most often. [`save_csv`](Self::save_csv) has them all.
    [State, View: Debug + Eq + Hash, Choice: Debug + PartialEq] Equilibrium<State, View, Choice>, it => save_chart(it);
    [] Playtest, it => save_chart(&it.chart());
    [Setting] Sweep<Setting>, it => save_chart(it);
    [X, Y] SweepGrid<X, Y>, it => save_chart(it);
    [Place: Debug] Visits<Place>, it => save_chart(it);
    [N: Integer] OverTime<Distribution<N>>, it => save_chart(it);
    [N: Integer] OverTime<Tally<N>>, it => save_chart(it);
    /// Whole numbers get a histogram, and other values get bars.
    [T: Debug] Tally<T>, it => save_values(&Values::of_tally(it));
    /// Whole numbers get a histogram, and other values get bars.
    [T: Debug] Distribution<T>, it => save_values(&Values::of(it.weighted()));
    /// Whole numbers get a histogram, and other faces get bars.
    [T: Debug] Die<T>, it => save_values(&Values::of(it.weighted()));
    /// Whole numbers get a histogram, and other values get bars.
    [T: Debug] Fractions<T>, it => save_values(&Values::of_fractions(it));
    /// The chart is its histogram, and the CSV has each value.
    [] Sample<f64>, it => save_decimals(it);
    /// The chart is its [`scatter`](Self::scatter).
    [] Sample<(f64, f64)>, it => save_chart(&it.scatter());
    /// The chart is the state diagram, which has room for 12 states. The CSV has no such limit.
    [] Transitions, it => save_diagram(it);
}

fn save_decimals(path: &Path, sample: &Sample<f64>) -> Result<()> {
    save_picture(path, &|| chart_of_sample(sample)?.picture(), &|| sheets::samples::decimals(sample))
}

fn save_diagram(path: &Path, chain: &Transitions) -> Result<()> {
    save_picture(path, &|| chain.picture(), &|| Ok(sheets::midgame::transitions(chain)))
}

impl Animation {
    /// Saves the animation by the path's extension: as `.svg`, as an `.html` web page, or its positions as `.csv`.
    ///
    /// # Errors
    /// If the path can't be written, or is of another kind of file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let page = || Ok(self.page());
        file::save(path.as_ref(), &[Format::Svg(&self.svg), Format::Html("Replay", &page), Format::Csv(&*self.data)])
    }
}

impl Slider {
    /// Saves the slider by the path's extension: as an `.html` web page that needs no network, or the data of all
    /// its frames as `.csv`.
    ///
    /// # Errors
    /// If the path can't be written, or is of another kind of file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        file::save(path.as_ref(), &[Format::Html("Slider", &|| self.page()), Format::Csv(&|| self.sheet())])
    }
}
