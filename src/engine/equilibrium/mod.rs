//! The best mixes for two players with opposed aims, who can't see everything.
//!
//! **The problem.** A zero-sum game with imperfect information. An *information set* is all that the player to move
//! knows: what they see now, and what they saw and chose on each earlier turn. A *mix* gives a chance to each choice
//! in a set. A pair of strategies is a Nash equilibrium if neither player gains by changing theirs.
//!
//! **The method.** The rules are unfolded into the same `Model` as for `best`, and `survey` puts its nodes in order.
//! `recall` follows every history through it, and so writes the game in `sequence_form`: a tree of information sets
//! for each player, and one sparse matrix of payoffs. `regret` improves both strategies until `proof` finds that the
//! exact best replies to them are near enough to each other for the `goal`. `blunders` then sees to the turns that the
//! strategies never lead to.
//!
//! **The cost.** Time and memory grow with the number of histories, which can be far more than the number of states.
//! An iteration is two products with the matrix, and a game needs from a hundred to some ten thousand of them.
//!
//! **References.** Von Stengel, "Efficient computation of behavior strategies" (1996), for the sequence form.
//! Zinkevich, Johanson, Bowling and Piccione, "Regret minimization in games with incomplete information" (2007).
//!
//! **An equilibrium comes with a proof.** Each side's exact best reply bounds the value, however the mixes were found.
//! So the search is free to use shortcuts that are known only to work in practice. A search that meets its limit is
//! refused, and names the gap that it reached. The turns that follow a blunder are solved afterwards, and their mixes
//! are kept only where the proof still holds. The result keeps the whole game as numbers, so it needs neither the rules
//! nor the view again, and survives between cells.

mod blunders;
mod from_rules;
mod goal;
mod lines;
mod names;
mod player;
mod proof;
mod recall;
mod refusal;
mod regret;
mod reply;
mod result;
mod secrecy;
mod sequence_form;
mod solved;
mod survey;

pub use result::Equilibrium;

pub(super) use from_rules::equilibrium;

pub(crate) use lines::{Extent, Line, Lines};
pub(crate) use player::Prospects;
pub(crate) use solved::Summary;
