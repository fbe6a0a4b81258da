//! The best way to play a game with choices.
//!
//! **The problem.** With one player, a game is a Markov decision process under the total-reward criterion. With two,
//! it is a turn-based, zero-sum stochastic game. Play that never ends pays what the rules say, plus its scores.
//! If they don't say, it pays 0, and the game is refused if that is ever the best that a player can do.
//!
//! **The method.** The rules are unfolded into a `Model`. Its strongly connected components are solved last first: a
//! node on no loop by backward induction, and a loop by policy iteration, with each `Policy` evaluated exactly. An
//! `Evaluation` gives each node a gain, which is its score per turn in the long run, and a bias, which is what it
//! collects on top of that. Where the gain is 0, as it must be from the start, the bias is the value.
//!
//! `haste` then chooses among the ties. `rounds` does the same a part at a time, and keeps only the values where the parts begin.
//!
//! **The cost.** Time and memory grow with the number of moves. A loop also takes a linear solve for each policy that
//! is tried. That can be many in theory, but after a warm start it is seldom more than three.
//!
//! **References.** Puterman, *Markov Decision Processes* (1994), chapter 4 for backward induction and section 9.2 for
//! policy iteration with gain and bias. Hoffman and Karp, "On nonterminating stochastic games" (1966), for two players.
//!
//! **`best` improves whole strategies, and not values.** The usual method updates values until they barely change,
//! which stops too soon in a loop that is seldom left. And even with the right values, a player who always takes a
//! choice of the highest value can wait for ever. So `best` works out each strategy's value exactly, and changes a
//! choice only for a gain that is above rounding. If a slow loop could turn a tie into a real gain, the tie is looked
//! at with twice the digits, and then played out in full. `tolerances` has every tolerance, with its reason.

mod backward;
mod builder;
mod component;
mod evaluation;
mod haste;
mod model;
mod pieces;
mod plan;
mod policy;
mod result;
mod rounds;
mod terms;
mod tolerances;
mod unfold;
mod vouch;

pub use result::Best;
pub use rounds::BestByRounds;

pub(super) use model::{Model, Owner, START};
pub(super) use result::best;
pub(super) use rounds::best_by_rounds;
pub(super) use unfold::{Origin, Unfolded, Unfolding, checked_payoff, range_of};
