//! Tables, charts, animations and notebook display. Knows no particular game.

pub(crate) mod animation;
pub(crate) mod canvas;
pub(crate) mod chart;
pub(crate) mod colours;
mod convergence;
mod csv;
pub(crate) mod file;
mod fit;
pub(crate) mod font;
mod frame;
mod histogram;
mod notebook;
pub(crate) mod page;
mod results;
mod show;
mod sweeps;
pub(crate) mod table;
pub(crate) mod ticks;
mod transcript;

pub use animation::Animation;
pub use chart::Chart;
pub use convergence::convergence;
pub use histogram::Histogram;
pub use notebook::ready;
pub use show::Show;
