//! When luck with very many branches is listed all the same, since a sample would miss a rare loss among them.
//!
//! That is tried for the luck that follows straight on the choice to be made, and for any edge that the search comes
//! to rely on. It is given up as soon as the branches prove to be too many, or to lead to too many positions.

/// One listing may follow this many branches for each playout, within these bounds.
const BRANCHES_FOR_A_PLAYOUT: u64 = 64;
const BRANCHES: (u64, u64) = (128_000, 1_280_000);
/// A search may follow so many times that: straight after its choice, and further on.
const LISTINGS: [usize; 2] = [16, 1];
/// The visit on which an edge further on is listed.
const RELIED_ON: u32 = 64;
/// The most positions that a listing may lead to, besides endings. Each visit to the edge looks at them all.
const MOST_POSITIONS: usize = 64;

/// The branches that a search may still follow.
pub struct Allowance {
    for_one: usize,
    left: [usize; 2],
}

impl Allowance {
    pub fn new(playouts: u64) -> Allowance {
        let for_one = (BRANCHES_FOR_A_PLAYOUT * playouts).clamp(BRANCHES.0, BRANCHES.1) as usize;
        Allowance { for_one, left: LISTINGS.map(|listings| listings * for_one) }
    }

    /// Calls `list`, if it is due on this visit to an edge.
    pub fn spend<T>(&mut self, is_next: bool, visits: u32, list: impl FnOnce(&mut Attempt) -> Option<T>) -> Option<T> {
        let left = match visits {
            1 if is_next => &mut self.left[0],
            RELIED_ON => &mut self.left[1],
            _ => return None,
        };
        let mut attempt = Attempt { most: self.for_one, branches: 0, chance: 0.0 };
        let listed = if *left > 0 { list(&mut attempt) } else { None };
        *left = left.saturating_sub(attempt.branches);
        listed
    }
}

/// How far one listing has got.
pub struct Attempt {
    most: usize,
    branches: usize,
    chance: f64,
}

impl Attempt {
    /// Counts a branch. After an eighth of the most, the chance that has been covered tells whether the rest will fit.
    pub fn goes_on(&mut self, chance: f64, positions: usize) -> bool {
        (self.branches, self.chance) = (self.branches + 1, self.chance + chance);
        positions <= MOST_POSITIONS && self.branches as f64 <= self.most as f64 * (0.125 + self.chance)
    }
}
