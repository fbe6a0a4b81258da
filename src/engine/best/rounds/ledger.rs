//! All that is kept of a game that is solved by rounds.

use crate::engine::best::evaluation::Prospect;
use crate::engine::best::terms::Terms;
use crate::engine::best::vouch::EndlessScoring;
use crate::rules::Found;

/// A round's number. The first, 0, runs from before the start. Endings are numbered among them.
pub type RoundId = u32;

pub const OPENING: RoundId = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Found,
    Unfolded,
    Solved(Rank),
    Ending,
}

/// Names a part, and puts it above every other part that it leads to. It doesn't depend on the threads.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The most parts that a game can pass through from here.
    pub height: u32,
    pub has_loops: bool,
    /// Of its first state, to tell apart those of one height.
    pub hash: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub status: Status,
    pub prospect: Prospect,
    /// For settling ties.
    pub turns_left: f64,
    /// If best play from here can go on scoring for ever, a round in which it does.
    pub endless: Option<(RoundId, EndlessScoring)>,
}

impl Entry {
    pub fn has_value(&self) -> bool {
        matches!(self.status, Status::Solved(_) | Status::Ending)
    }

    pub fn rank(&self) -> Rank {
        if let Status::Solved(rank) = self.status { rank } else { Rank::default() }
    }
}

pub struct Ledger<State> {
    /// The states where rounds begin, and those that end the game, since the payoff's closure can't be kept.
    pub starts: Found<State>,
    pub entries: Vec<Entry>,
    /// The most nodes that any part had.
    pub largest_part: usize,
    pub terms: Terms,
}

impl<State> Ledger<State> {
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = (&State, &Entry)> {
        self.starts.states.iter().zip(&self.entries[1..]).filter(|(_, entry)| entry.status != Status::Ending)
    }
}
