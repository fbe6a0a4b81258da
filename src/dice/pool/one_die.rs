//! A die's questions about several throws, which a pool of those throws answers.

use super::{Part, Pool};
use crate::dice::die::{Die, how_many};
use crate::integer::Integer;

impl<T: Integer> Die<T> {
    /// The sum of the `keep` highest of `count` throws: `d20.highest(1, 2)` is a roll with advantage.
    pub fn highest(&self, keep: impl Integer, count: impl Integer) -> Die<T> {
        self.throws(count).highest(keep)
    }

    /// The sum of the `keep` lowest of `count` throws.
    pub fn lowest(&self, keep: impl Integer, count: impl Integer) -> Die<T> {
        self.throws(count).lowest(keep)
    }
}

impl<T> Die<T> {
    /// How many of so many throws are a success: `d10.successes(7, |&face| face >= 8)`.
    pub fn successes(&self, count: impl Integer, is_success: impl Fn(&T) -> bool) -> Die<i64> {
        self.throws(count).count(is_success)
    }

    /// A pool's limit on its size is for reading it a face at a time, which these questions never need.
    fn throws(&self, count: impl Integer) -> Pool<T> {
        let count = self.parts().and_then(|_| how_many("the number of dice", count));
        let parts = count.map(|count| vec![Part { count, die: self.clone(), cards: None }]);
        Pool { parts, is_patient: self.is_patient, has_own_deck: false, stands_for_a_die: true }
    }
}
