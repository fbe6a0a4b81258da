//! Tables, charts, animations and notebook display. Knows no particular game.

mod advice;
pub(crate) mod canvas;
pub(crate) mod charts;
mod cumulative;
pub(crate) mod export;
mod keyboard;
mod listing;
pub(crate) mod notebook;
pub(crate) mod sheets;
mod values;
pub(crate) mod words;

pub use charts::{Animation, BarChart, Chart, Histogram, Slider, StrategyGrid, SweepChart};
pub use charts::{convergence, convergence_of_mean, convergence_of_turns, paths, slider};
pub use keyboard::{AsPlayer, Coached, Interactive};
pub use listing::Listing;
pub use notebook::{Handout, Show, ready};

#[cfg(test)]
mod tests;
