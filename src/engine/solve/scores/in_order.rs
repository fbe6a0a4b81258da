//! Goes through a loop whose score only rises, or only falls, one total at a time.
//!
//! Play never comes back to a total once it has scored. So the nearest total that is waiting has had all its arrivals,
//! and its visits follow from the moves that don't score. The cost is the loop's moves times the totals, however many
//! turns the game takes to reach them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::engine::explore::{Budget, Chain};
use crate::engine::solve::components::Components;
use crate::engine::solve::loops::{Direction, Loops};
use crate::error::{Error, Result};

const STEPS_PER_MOVE: usize = 30;

pub(super) fn added(total: i64, score: i64) -> Result<i64> {
    let overflow =
        || Error::new(format!("the score overflows: {total} and {score} add up to more than an i64 can hold"));
    total.checked_add(score).ok_or_else(overflow)
}

pub(super) struct InOrder<'a> {
    chain: &'a Chain,
    whole: &'a Loops<'a>,
    /// For the loops within it whose moves don't score. Their nodes are places in the whole.
    inner: Loops<'a>,
    /// The places, each after all that lead to it without scoring. A place's rank is where it stands here.
    order: Vec<u32>,
    /// For each place: its node, its rank, and the ranks of those that it can go round with without scoring.
    members: Vec<(usize, u32, Range<u32>)>,
    /// The probability that has arrived with each total at each rank. A falling total has its bits flipped, to sort first.
    arrivals: BTreeMap<(i64, u32), f64>,
    flip: i64,
    advances_until_a_count: usize,
}

impl<'a> InOrder<'a> {
    /// The loop by its places, with every move that scores or leaves it going to one more node.
    pub fn unscored_moves(chain: &Chain, whole: &Loops<'_>) -> Chain {
        let outside = whole.members().count();
        let mut unscored = Chain::empty(false, outside + 1, 0);
        for node in whole.members() {
            unscored.push_moves(chain.scored_moves(node).map(|(target, chance, score)| {
                (if score == 0 && whole.has(target) { whole.place_of(target) } else { outside }, chance, 0)
            }));
        }
        unscored.push_ending();
        unscored
    }

    pub fn new(chain: &'a Chain, whole: &'a Loops<'a>, unscored: &'a Chain, is_falling: bool) -> Self {
        let mut members: Vec<_> = whole.members().map(|node| (node, 0, 0..0)).collect();
        let mut order = Vec::new();
        for places in
            Components::of(unscored).in_playing_order().filter(|places| !unscored.is_ending(places[0] as usize))
        {
            let ranks = order.len() as u32..(order.len() + places.len()) as u32;
            for (&place, rank) in places.iter().zip(ranks.clone()) {
                (members[place as usize].1, members[place as usize].2) = (rank, ranks.clone());
            }
            order.extend(places);
        }
        let (inner, flip) = (Loops::new(unscored), -i64::from(is_falling));
        InOrder { chain, whole, inner, order, members, arrivals: BTreeMap::new(), flip, advances_until_a_count: 0 }
    }

    pub fn add(&mut self, node: usize, total: i64, share: f64) {
        let rank = self.members[self.whole.place_of(node)].1;
        *self.arrivals.entry((total ^ self.flip, rank)).or_default() += share;
    }

    pub fn len(&self) -> usize {
        self.arrivals.len()
    }

    /// The probability that is still in the loop.
    pub fn share(&self) -> f64 {
        self.arrivals.values().sum()
    }

    /// It adds up what is waiting only now and then, so it may say so late.
    pub fn has_less_than(&mut self, share: f64) -> bool {
        if self.advances_until_a_count > 0 {
            return self.arrivals.is_empty();
        }
        self.advances_until_a_count = self.len();
        self.share() <= share
    }

    /// Each node and total that is still in the loop, with its probability.
    pub fn waiting(&self) -> impl Iterator<Item = (usize, i64, f64)> {
        self.arrivals
            .iter()
            .map(|(&(key, rank), &share)| (self.members[self.order[rank as usize] as usize].0, key ^ self.flip, share))
    }

    /// Moves the first arrivals on within the loop. Gives their total, and the visits to each node with that total.
    pub fn advance(&mut self, budget: &mut Budget<'_>) -> Result<(i64, Vec<(usize, f64)>)> {
        self.advances_until_a_count -= 1;
        let &(key, rank) = self.arrivals.keys().next().expect("an empty loop has less than any share");
        let ranks = self.members[self.order[rank as usize] as usize].2.clone();
        let mut counts: Vec<f64> =
            ranks.clone().map(|rank| self.arrivals.remove(&(key, rank)).unwrap_or(0.0)).collect();
        let places = &self.order[ranks.start as usize..ranks.end as usize];
        if self.inner.enter(places) {
            budget.spend(10 * STEPS_PER_MOVE)?;
            counts = self.inner.solve(Direction::Forward, &|place| counts[self.inner.place_of(place)], budget)?;
        }
        let visits: Vec<(usize, f64)> =
            places.iter().map(|&place| self.members[place as usize].0).zip(counts).collect();
        let (chain, whole, total) = (self.chain, self.whole, key ^ self.flip);
        for &(node, count) in &visits {
            budget.spend(STEPS_PER_MOVE * chain.targets_of(node).len())?;
            for (target, chance, score) in chain.scored_moves(node).filter(|step| whole.has(step.0)) {
                if score != 0 || !ranks.contains(&self.members[whole.place_of(target)].1) {
                    self.add(target, added(total, score)?, count * chance);
                }
            }
        }
        Ok((total, visits))
    }
}
