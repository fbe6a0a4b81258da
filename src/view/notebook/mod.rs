//! What a notebook cell shows.

mod bundle;
mod charts;
mod choices;
mod exhibit;
mod handout;
mod midgame;
mod odds;
mod ready;
mod show;
mod transcript;
mod what_if;

pub use handout::Handout;
pub use ready::ready;
pub use show::Show;

pub(crate) use exhibit::{Exhibit, shown};
