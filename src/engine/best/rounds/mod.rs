//! Best play a round at a time, keeping only the values where rounds begin.
//!
//! **The method.** A round is unfolded as far as the starts of other rounds. It is solved as soon as those have values,
//! and then forgotten. Rounds are taken depth first, so few are ever waiting. Any that still wait when there is nothing
//! left to unfold must lead back to each other: each strongly connected set of them is then unfolded and solved as one.
//!
//! **The cost.** The rules run once for each move of each round, or twice where rounds form loops. The memory is that
//! of the round starts, and of one round for each core.
//!
//! **Reference.** Glenn, *An Optimal Strategy for Yahtzee* (2006), solves that game so. He calls a round a widget.
//!
//! **`best_by_rounds` solves a round and then forgets it.** One round fits in the processor's cache, and `best`'s own
//! solver deals with it. The result keeps a copy of the game, since no check could tell every other game from the one
//! that was solved. The copy borrows nothing, so it survives between cells. It is held behind a closure, so a cell that
//! edits the rules can't change it.

mod consultation;
mod ledger;
mod pace;
mod part;
mod refusal;
mod result;
mod schedule;
mod team;

pub use result::BestByRounds;

pub(crate) use result::best_by_rounds;
