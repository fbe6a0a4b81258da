//! Lists the ways for a turn to go if they are few, and gives up, with no fault, if they are not.

use super::branches::Branches;
use super::handle::Dice;
use super::supply::{Mode, Supply};

/// A turn that re-rolls without end is given up at this many draws.
const MOST_DRAWS: usize = 32;

impl Dice {
    /// Dice for [`each_way`](Self::each_way).
    pub(crate) fn listing(draw_limit: u64) -> Dice {
        let mut supply = Supply::new(Mode::Branches, draw_limit);
        supply.branches = Branches::stopping_at(MOST_DRAWS);
        Dice::new(supply, false)
    }

    /// Runs a turn once for each branch, and says whether those were all. It stops after `most`.
    #[inline]
    pub(crate) fn each_way(&mut self, most: usize, mut turn: impl FnMut(&mut Dice)) -> bool {
        self.each_way_while(most, |dice| {
            turn(dice);
            true
        })
    }

    /// The same, but it also stops when `turn` gives false.
    #[inline]
    pub(crate) fn each_way_while(&mut self, most: usize, mut turn: impl FnMut(&mut Dice) -> bool) -> bool {
        for _ in 0..most {
            self.begin_turn();
            if !turn(self) || !matches!(self.supply.mode, Mode::Branches) {
                break;
            }
            self.supply.branches.rewind();
            if !self.supply.branches.advance() {
                return true;
            }
        }
        self.supply.mode = Mode::Branches;
        self.supply.branches.abandon();
        false
    }
}
