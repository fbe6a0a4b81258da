//! Tables, charts, animations and notebook display. Knows no particular game.

pub(crate) mod canvas;
pub(crate) mod charts;
pub(crate) mod export;
pub(crate) mod notebook;
pub(crate) mod words;

pub use charts::{Animation, BarChart, Chart, Histogram, Slider, StrategyGrid, SweepChart};
pub use charts::{convergence, convergence_of_mean, convergence_of_turns, paths, slider};
pub use notebook::{Handout, Show, ready};
pub use words::Listing;
