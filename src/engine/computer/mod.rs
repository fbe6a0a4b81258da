//! A computer player for any game with choices: Monte Carlo tree search, with chance nodes and any number of players.
//!
//! A game with hidden things has a search of its own, in `hidden`.
//!
//! **The method.** Each playout goes down from the root to a position that has no value yet, plays on at random to
//! the end, and updates the values on its way back. Equal positions share one node, so the tree is a graph.
//!
//! - A choice is tried by its upper confidence bound. That is scaled by the spread of the results so far, so the unit
//!   of worth doesn't matter. Worths are measured from one of the game's own endings, so nor does their zero.
//! - Luck with few branches is listed with its exact chances, and so is wider luck where `wide` allows. The rest is
//!   sampled.
//! - A node keeps a value for each player, and the player to move judges by their own (max^n). The value is a mean
//!   of the node's choices, weighted by their visits and by how well each could be the best. With no doubt left, it is
//!   the best alone.
//! - A playout that would learn nothing is spent on the oldest position that isn't fully explored. When there is
//!   none, the game is small, and value iteration finishes the work. Endless play is then just worse than the worst
//!   ending and its cost in points, unless the rules say what it is worth.
//!
//! It uses only arithmetic and square roots, which every machine rounds alike, so a seed gives the same choices on all.
//!
//! **The cost.** Time grows with the playouts times the length of a game, and memory with the playouts.
//!
//! **References.** Kocsis and Szepesvári, "Bandit based Monte-Carlo planning" (2006), for the search. Keller and
//! Helmert, "Trial-based heuristic tree search for finite horizon MDPs" (2013), for exact chances and solved nodes.
//! Luckhardt and Irani, "An algorithmic solution of N-person games" (1986), for max^n. The constants were chosen on the
//! games of `./lab bench computer`.

mod backup;
mod gains;
mod graph;
mod hasty;
mod hidden;
mod idling;
mod player;
mod positions;
mod scale;
mod search;
mod settings;
mod spread;
mod thought;
mod thought_cache;
mod wide;

pub use player::Computer;
