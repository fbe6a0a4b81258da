//! A file for each kind of chart. Each makes a `Chart` of scales and marks, which `draw` hands to plotters.

mod animation;
mod bar_chart;
mod bars;
mod chart;
mod convergence;
mod curves;
mod diagram;
mod draw;
mod heat_map;
mod histogram;
mod histogram_bars;
mod histogram_sheet;
mod layout;
mod mark;
mod midgame;
mod mixes;
mod normal_curve;
mod paths;
mod playtest;
mod recolour;
mod scale;
mod scatter;
mod slider;
mod strategy;
mod sweep_chart;
#[cfg(test)]
mod tests;
mod values;

pub use animation::Animation;
pub use bar_chart::BarChart;
pub use chart::Chart;
pub use convergence::{convergence, convergence_of_mean, convergence_of_turns};
pub use histogram::Histogram;
pub use paths::paths;
pub use slider::{Slider, slider};
pub use strategy::StrategyGrid;
pub use sweep_chart::SweepChart;

pub(crate) use chart::ToChart;
pub(crate) use mixes::chart as chart_of_mixes;
pub(crate) use values::{chart_of_sample, chart_of_values};
