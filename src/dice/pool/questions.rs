//! The usual questions about a pool.

use std::cmp::Reverse;

use super::largest_set::largest_set;
use super::{Dropped, Part, Pool};
use crate::dice::die::{Die, how_many, narrowed};
use crate::error::{Result, require};
use crate::integer::Integer;

const TO_KEEP: &str = "the number to keep";

impl<T: Integer> Pool<T> {
    /// The sum of all the dice or cards.
    pub fn sum(&self) -> Die<T> {
        self.answer(|| narrowed(self.total("sum()", Dropped::default())?))
    }

    /// The sum of the highest few: `pool.highest(1)` is the best die.
    pub fn highest(&self, count: impl Integer) -> Die<T> {
        self.kept(Kept::Highest, how_many(TO_KEEP, count))
    }

    /// The sum of the lowest few.
    pub fn lowest(&self, count: impl Integer) -> Die<T> {
        self.kept(Kept::Lowest, how_many(TO_KEEP, count))
    }

    /// The sum of the middle few: `Pool::of(3, &d20).middle(1)`. As many dice must be left above them as below.
    pub fn middle(&self, count: impl Integer) -> Die<T> {
        self.kept(Kept::Middle, how_many(TO_KEEP, count))
    }

    /// The length of the longest run of numbers in a row. The throw 2, 3, 3, 4, 6 has a run of 3.
    pub fn longest_run(&self) -> Die<i64> {
        let step = |&(above, run, longest): &(Option<i128>, i64, i64), face: &T, count: usize| {
            let follows = above.is_some_and(|above| above.abs_diff(face.widen()) == 1);
            let run = if count == 0 { 0 } else { 1 + if follows { run } else { 0 } };
            (Some(face.widen()), run, run.max(longest))
        };
        self.read("longest_run()", (None, 0, 0), step).map(|&(_, _, longest)| longest)
    }

    fn kept(&self, which: Kept, count: Result<u64>) -> Die<T> {
        self.answer(|| {
            let has_cards = self.parts()?.iter().any(|part| part.cards.is_some());
            let (call, dropped) = which.call_and_dropped(count?, self.size(), has_cards, self.stands_for_a_die)?;
            self.extra_dice().allow_keeping(&call)?;
            narrowed(self.total(&call, dropped)?)
        })
    }
}

#[derive(Clone, Copy)]
enum Kept {
    Highest,
    Lowest,
    Middle,
}

impl Kept {
    /// What the user wrote, and the dice that it leaves out.
    fn call_and_dropped(self, count: u64, size: u64, has_cards: bool, is_on_a_die: bool) -> Result<(String, Dropped)> {
        let spare = size.saturating_sub(count);
        let (name, highest, lowest) = match self {
            Kept::Highest => ("highest", 0, spare),
            Kept::Lowest => ("lowest", spare, 0),
            Kept::Middle => ("middle", spare / 2, spare / 2),
        };
        let call = if is_on_a_die { format!("{name}({count}, {size})") } else { format!("{name}({count})") };
        let (things, gets) = if has_cards { ("cards", "deals") } else { ("dice", "throws") };
        require!(count <= size, "{call} keeps {count} {things}, but {gets} only {size}");
        require!(
            highest + lowest == spare,
            "a pool of {size} has no middle {count}, because the {spare} left over can't be shared equally above and below"
        );
        Ok((call, Dropped { highest, lowest }))
    }
}

impl<T> Pool<T> {
    /// How many of the dice or cards meet a condition: `pool.count(|&face| face >= 8)`.
    pub fn count(&self, is_counted: impl Fn(&T) -> bool) -> Die<i64> {
        self.answer(|| {
            let call = if self.stands_for_a_die { &format!("successes({}, …)", self.size()) } else { "count(…)" };
            self.extra_dice().allow_counting(call)?;
            narrowed(self.map(|face| i64::from(is_counted(face))).total(call, Dropped::default())?)
        })
    }
}

impl<T: Ord> Pool<T> {
    /// The most dice that show the same face: 2 for a pair, and 3 for three of a kind.
    pub fn largest_set(&self) -> Die<i64> {
        const CALL: &str = "largest_set()";
        // With two faces or one, the walk has next to nothing to do.
        if let Ok([Part { count, die, cards: None }]) = self.parts()
            && let Ok(([_, _, _, ..], weights)) = die.parts()
        {
            return self.answer(|| {
                self.extra_dice().allow_counting(CALL)?;
                largest_set(*count as usize, &weights.each, &self.job(CALL))
            });
        }
        self.read(CALL, 0, |&largest, _, count| largest.max(count as i64))
    }

    /// The size of each set of two or more matching dice, largest first. A full house is `[3, 2]`, and no match is `[]`.
    pub fn sets(&self) -> Die<Vec<i64>> {
        self.read("sets()", Vec::new(), |sets, _, count| {
            let mut sets: Vec<i64> = sets.iter().copied().chain((count > 1).then_some(count as i64)).collect();
            sets.sort_unstable_by_key(|&size| Reverse(size));
            sets
        })
    }
}
