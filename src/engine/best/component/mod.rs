//! Solves one strongly connected component: a set of nodes that can all reach each other.

mod end_components;
mod evaluate;
mod improve;
mod iteration;
mod refinement;
mod slow_ties;
mod subgame;
mod warm_start;

pub use iteration::Settled;
pub use subgame::Component;
