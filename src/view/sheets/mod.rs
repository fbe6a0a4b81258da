//! Results as rows of CSV.

pub(crate) mod choices;
pub(crate) mod midgame;
pub(crate) mod results;
pub(crate) mod samples;
mod sheet;
pub(crate) mod sweeps;

pub(crate) use sheet::{LazySheet, Sheet, field, figure, quoted};
