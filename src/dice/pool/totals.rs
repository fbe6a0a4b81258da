//! The sum of the dice that a pool keeps, by the quickest method that suits it.

use std::hash::Hash;

use super::reading::{Order, Scope};
use super::{Dropped, Part, Pool};
use crate::dice::die::{Die, Sums, under_one_limit};
use crate::error::Result;
use crate::integer::Integer;

/// A part whose faces are plain numbers, so that a notebook doesn't compile the methods again for each type of face.
struct Numbers {
    count: u64,
    sums: Sums,
    cards: Option<u64>,
}

impl<T: Integer> Pool<T> {
    pub(super) fn total(&self, call: &str, dropped: Dropped) -> Result<Sums> {
        let numbers = |part: &Part<T>| Ok(Numbers { count: part.count, sums: part.die.sums()?, cards: part.cards });
        total(&mut self.parts()?.iter().map(numbers), dropped, call, &self.holding(Ok(Vec::new())))
    }
}

/// `settings` is the pool without its dice.
fn total(
    parts: &mut dyn ExactSizeIterator<Item = Result<Numbers>>,
    dropped: Dropped,
    call: &str,
    settings: &Pool<i128>,
) -> Result<Sums> {
    let to_part =
        |Numbers { count, sums, cards }| Part { count, die: Die::made(|| Ok(sums.0.into_iter().unzip())), cards };
    let walked = |parts| settings.holding(Ok(parts)).walked_total(call, dropped, |&face| face);
    let of_one = |part: Result<Numbers>| match (part?, dropped) {
        (Numbers { count, sums, cards: None }, Dropped { highest: 0, lowest }) => {
            sums.highest(count - lowest, count, &settings.job(call))
        }
        (Numbers { count, sums, cards: None }, Dropped { highest, lowest: 0 }) => {
            sums.negated().highest(count - highest, count, &settings.job(call)).map(Sums::negated)
        }
        (part, _) => walked(vec![to_part(part)]),
    };
    match parts.len() {
        0 | 1 => parts.next().map_or(Ok(Sums::only(0)), of_one),
        _ if dropped == Dropped::default() => under_one_limit(|| {
            parts.map(of_one).try_fold(Sums::only(0), |total, sums| total.plus(&sums?, &settings.job(call)))
        }),
        _ => walked(parts.map(|part| part.map(to_part)).collect::<Result<_>>()?),
    }
}

impl<T: Ord> Pool<T> {
    /// The sum of what the kept dice are worth, where that needn't be what they are chosen by.
    pub(in crate::dice) fn total_of_kept(
        &self,
        call: &str,
        dropped: Dropped,
        worth: impl Fn(&T) -> i64,
    ) -> Result<Sums> {
        let is_in_order = |die: &Die<T>| die.parts().is_ok_and(|(faces, _)| faces.iter().map(&worth).is_sorted());
        if dropped == Dropped::default() || matches!(self.parts()?, [only] if is_in_order(&only.die)) {
            return self.map(&worth).total(call, dropped);
        }
        self.walked_total(call, dropped, |face| worth(face).into())
    }

    /// Each worth must fit in 64 bits, so that no sum can overflow.
    fn walked_total(&self, call: &str, dropped: Dropped, worth: impl Fn(&T) -> i128) -> Result<Sums> {
        let totals = self.fold_kept(call, dropped, 0, |sum, face, count| sum + worth(face) * count as i128);
        totals.parts().map(|(sums, weights)| Sums(sums.iter().copied().zip(weights.each.iter().cloned()).collect()))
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
