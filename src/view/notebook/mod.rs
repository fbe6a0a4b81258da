//! What a notebook cell shows.

mod bundle;
mod handout;
mod ready;
mod show;
mod transcript;

pub use handout::Handout;
pub use ready::ready;
pub use show::Show;

pub(crate) use show::{Exhibit, shown};
