//! Tables, charts, animations and notebook display. Knows no particular game.

pub(crate) mod animation;
pub(crate) mod canvas;
pub(crate) mod chart;
pub(crate) mod colours;
mod convergence;
mod csv;
mod file;
mod fit;
pub(crate) mod font;
mod frame;
mod histogram;
pub(crate) mod page;
mod results;
mod show;
mod sweeps;
mod table;
pub(crate) mod ticks;

pub use animation::Animation;
pub use chart::Chart;
pub use convergence::convergence;
pub use histogram::Histogram;
pub use show::Show;
