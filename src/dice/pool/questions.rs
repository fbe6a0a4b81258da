//! The usual questions about a pool.

use std::cmp::Reverse;
use std::hash::Hash;

use super::reading::{Order, Scope};
use super::{Dropped, Part, Pool};
use crate::dice::die::{Die, Sums, how_many, narrowed, under_one_limit};
use crate::error::{Result, require};
use crate::integer::Integer;

impl<T: Integer> Pool<T> {
    /// The sum of all the dice or cards.
    pub fn sum(&self) -> Die<T> {
        self.answer(|| narrowed(self.total("sum()")?))
    }

    /// The sum of the highest few: `pool.highest(1)` is the best die.
    pub fn highest(&self, count: impl Integer) -> Die<T> {
        self.kept("highest", count, |spare| Ok(Dropped { highest: 0, lowest: spare }))
    }

    /// The sum of the lowest few.
    pub fn lowest(&self, count: impl Integer) -> Die<T> {
        self.kept("lowest", count, |spare| Ok(Dropped { highest: spare, lowest: 0 }))
    }

    /// The sum of the middle few: `Pool::of(3, &d20).middle(1)`. As many dice must be left above them as below.
    pub fn middle(&self, count: impl Integer) -> Die<T> {
        self.kept("middle", count, |spare| {
            require!(
                spare.is_multiple_of(2),
                "a pool of {} has no middle {}, because the {spare} left over can't be shared equally above and below",
                self.size(),
                self.size() - spare
            );
            Ok(Dropped { highest: spare / 2, lowest: spare / 2 })
        })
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

    fn kept(&self, name: &str, count: impl Integer, dropped: impl Fn(u64) -> Result<Dropped>) -> Die<T> {
        self.answer(|| {
            let (count, size) = (how_many("the number to keep", count)?, self.parts().map(|_| self.size())?);
            require!(count <= size, "{name}({count}) keeps {count}, but the pool has only {size}");
            let call = format!("{name}({count})");
            self.extra_dice().allow_keeping(&call)?;
            narrowed(self.total_of_kept(&call, dropped(size - count)?, |&face| face)?)
        })
    }

    fn total(&self, call: &str) -> Result<Sums> {
        let of_part = |part: &Part<T>| match part.cards {
            None => part.die.sums()?.times(part.count, &self.job(call)),
            Some(_) => Pool { parts: Ok(vec![part.clone()]), ..*self }.walked_total(call, Dropped::default(), |&it| it),
        };
        under_one_limit(|| {
            self.parts()?.iter().try_fold(Sums::only(0), |total, part| total.plus(&of_part(part)?, &self.job(call)))
        })
    }
}

impl<T: Ord> Pool<T> {
    /// How many of the dice or cards meet a condition: `pool.count(|&face| face >= 8)`.
    pub fn count(&self, is_counted: impl Fn(&T) -> bool) -> Die<i64> {
        self.answer(|| {
            self.extra_dice().allow_counting("count(…)")?;
            narrowed(self.map(|face| i64::from(is_counted(face))).total("count(…)")?)
        })
    }

    /// The most dice that show the same face: 2 for a pair, and 3 for three of a kind.
    pub fn largest_set(&self) -> Die<i64> {
        self.read("largest_set()", 0, |&largest, _, count| largest.max(count as i64))
    }

    /// The size of each set of two or more matching dice, largest first. A full house is `[3, 2]`, and no match is `[]`.
    pub fn sets(&self) -> Die<Vec<i64>> {
        self.read("sets()", Vec::new(), |sets, _, count| {
            let mut sets: Vec<i64> = sets.iter().copied().chain((count > 1).then_some(count as i64)).collect();
            sets.sort_unstable_by_key(|&size| Reverse(size));
            sets
        })
    }

    /// The sum of what the kept dice are worth.
    pub(in crate::dice) fn total_of_kept<N: Integer>(
        &self,
        call: &str,
        dropped: Dropped,
        worth: impl Fn(&T) -> N,
    ) -> Result<Sums> {
        let worths = self.map(&worth);
        let is_in_order = |die: &Die<T>| die.parts().is_ok_and(|(faces, _)| faces.iter().map(&worth).is_sorted());
        match (self.parts()?, worths.parts()?, dropped) {
            (_, _, Dropped { highest: 0, lowest: 0 }) => worths.total(call),
            // One kind of die has a method that is quicker when there are many faces.
            ([Part { count, die, cards: None }], [worths], Dropped { highest, lowest })
                if (highest == 0 || lowest == 0) && is_in_order(die) =>
            {
                let (sums, keep, job) = (worths.die.sums()?, count - highest - lowest, self.job(call));
                if highest == 0 {
                    return sums.highest(keep, *count, &job);
                }
                sums.negated().highest(keep, *count, &job).map(Sums::negated)
            }
            _ => self.walked_total(call, dropped, worth),
        }
    }

    fn walked_total<N: Integer>(&self, call: &str, dropped: Dropped, worth: impl Fn(&T) -> N) -> Result<Sums> {
        // Faces of 64 bits can't overflow the sums below.
        self.parts()?.iter().try_for_each(|part| part.die.map(&worth).sums().map(drop))?;
        self.fold_kept(call, dropped, 0, |sum, face, count| sum + worth(face).widen() * count as i128).all_sums()
    }

    /// Reads the kept dice only, from whichever end reaches the last of them sooner.
    pub(in crate::dice) fn fold_kept<S: Clone + Hash + Ord>(
        &self,
        call: &str,
        dropped: Dropped,
        start: S,
        step: impl Fn(&S, &T, usize) -> S,
    ) -> Die<S> {
        let (order, before, after) = if dropped.highest <= dropped.lowest {
            (Order::HighestFirst, dropped.highest, dropped.lowest)
        } else {
            (Order::LowestFirst, dropped.lowest, dropped.highest)
        };
        let scope = Scope { order, is_for_keeping: true, first: (after > 0).then(|| self.size() - after) };
        let step = |(to_skip, summary): &(usize, S), face: &T, count: usize, _| {
            (to_skip.saturating_sub(count), step(summary, face, count.saturating_sub(*to_skip)))
        };
        self.read_against(&Pool::empty(), call, scope, (before as usize, start), step).map(|(_, kept)| kept.clone())
    }
}

impl Die<i128> {
    fn all_sums(&self) -> Result<Sums> {
        self.parts().map(|(sums, weights)| Sums(sums.iter().copied().zip(weights.each.iter().cloned()).collect()))
    }
}
