//! The explorer. It runs each state's turn once for every way that the dice can fall.

mod budget;
mod chain;
mod driver;
mod explorer;
mod graph;
mod growth;
mod memory_gauge;
mod watch;

pub(super) use budget::Budget;
pub(super) use chain::Chain;
pub(super) use driver::Driver;
pub(super) use explorer::{Scales, explore};
pub(super) use graph::{BEFORE_START, Graph};
pub(super) use watch::{Progress, Watch, is_repeated, probe};
