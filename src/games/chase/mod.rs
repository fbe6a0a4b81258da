mod pictures;
mod postscript;
mod rules;
mod simple;
mod state;
mod transcript;

pub use rules::Chase;
pub use simple::chase_simple;
pub use state::{ChaseState, Fate};
