//! The search for a game with hidden things: information-set Monte Carlo tree search.
//!
//! **The method.** A node is one player's view, as `hide` leaves it, and keeps the mean result of each of their choices.
//! A playout begins at a node, has `redeal` make up a state that fits the view, and plays that state to the end.
//!
//! In the published method every playout begins at the root, so in all of them the searcher holds the same cards. The
//! other players' nodes then learn those cards. Here a playout teaches only the player at whose node it began. The
//! others just follow what they have learnt, and a node of theirs that comes up often gets playouts of its own.
//!
//! In a large game most views arise only once. There a player follows the rule of thumb, or else their `habits`, which
//! are learnt in the same way. The root's choices are all tried on the same deals, so that luck bears on them alike.
//!
//! The search for open games lists each choice's luck exactly and backs values up from states, and neither can be done
//! from a view. So the two share only their playouts, their settings and the form of their answer.
//!
//! **The cost.** Time grows with the playouts times the length of a game, and memory with the playouts.
//!
//! **References.** Cowling, Powley and Whitehouse, "Information set Monte Carlo tree search" (2012), with a tree for
//! each observer. Goodman, "Re-determinizing information set Monte Carlo tree search in Hanabi" (2019), for the leak.
//! Finnsson and Björnsson, "Simulation-based approach to general game playing" (2008), for the habits. The constants were
//! chosen on Liar's Dice, a three-handed trick game and a dice game of pushing your luck, none of which is a benchmark.

mod habits;
mod search;
mod tree;

pub use search::search;
