//! Results as tables and sentences, in plain text and in HTML.

mod categories;
pub(crate) mod choices;
pub(crate) mod comparison;
pub(crate) mod fit;
pub(crate) mod fractions;
mod html;
pub(crate) mod midgame;
pub(crate) mod mixes;
mod notes;
mod page;
pub(crate) mod results;
pub(crate) mod roll;
pub(crate) mod samples;
pub(crate) mod sweeps;
mod table;
pub(crate) mod two_way;
pub(crate) mod whole;

pub use page::Page;

pub(crate) use categories::Categories;
pub(crate) use html::{data_address, escape, folded};
pub(crate) use notes::with_notes;
pub(crate) use results::cell;
pub(crate) use sweeps::setting_names;
pub(crate) use table::Table;
