//! Charts and animations in a notebook.

use std::fmt::{self, Debug, Display};

use super::exhibit::{drawn, shown};
use crate::engine::OverTime;
use crate::integer::Integer;
use crate::stats::{Distribution, Tally};
use crate::view::charts::{Animation, BarChart, Chart, Histogram, Slider, SweepChart, ToChart};

shown!([] Chart, chart => drawn(chart));
shown!([] Animation, animation => Ok(animation.page()));
shown!([] Slider, slider => slider.page());

/// A chart that is still being put together prints as the finished one does, or as its error.
macro_rules! shown_as_charts {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        shown!([$($generics)*] $type, chart => drawn(chart));

        impl<$($generics)*> Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.to_chart() {
                    Ok(chart) => Display::fmt(&chart, f),
                    Err(error) => write!(f, "Error: {error}"),
                }
            }
        }

        impl<$($generics)*> Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($type), self.to_string())
            }
        }
    )*};
}
shown_as_charts!(
    [] Histogram, [] BarChart, [] SweepChart, [N: Integer] OverTime<Distribution<N>>, [N: Integer] OverTime<Tally<N>>
);
