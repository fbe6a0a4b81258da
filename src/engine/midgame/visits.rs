use std::hash::Hash;
use std::sync::Arc;

use crate::engine::explore::{BEFORE_START, Driver};
use crate::engine::solve::{Solved, explored};
use crate::error::Result;
use crate::rules::Game;
use crate::stats::{Sum, distinct};

/// How often a game is in each place, from [`visits`](crate::Playable::visits). The start and the end both count.
#[derive(Clone)]
pub struct Visits<Place> {
    pub(crate) places: Vec<Place>,
    pub(crate) counts: Counts,
}

#[derive(Clone)]
pub(crate) struct Counts {
    pub means: Vec<f64>,
    /// For each state, the number of its place.
    place_of: Vec<usize>,
    solved: Arc<Solved>,
}

pub(crate) fn visits<G: Game<State: Clone + Eq + Hash>, Place: Ord>(
    game: &G,
    read: impl Fn(&G::State) -> Place,
) -> Result<Visits<Place>> {
    let (states, solved) = explored(game, Driver::VISITS)?;
    let (places, place_of) = distinct(states.found.states.iter().map(read).collect());
    Ok(Visits { counts: Counts::of(places.len(), place_of, solved), places })
}

impl Counts {
    fn of(places: usize, place_of: Vec<usize>, solved: Arc<Solved>) -> Counts {
        let (mut sums, mut is_endless) = (vec![Sum::default(); places], vec![false; places]);
        for (node, &place) in (1..).zip(&place_of) {
            sums[place].add(solved.flow.visits[node]);
            is_endless[place] |= solved.flow.is_stuck[node];
        }
        let means = sums
            .into_iter()
            .zip(is_endless)
            .map(|(sum, is_endless)| if is_endless { f64::INFINITY } else { sum.value() });
        Counts { means: means.collect(), place_of, solved }
    }

    /// For several places, within one budget.
    pub fn chances(&self, places: &[usize]) -> Result<Vec<f64>> {
        self.solved.within_limits(&mut |budget| {
            let is_at = |node: usize, place: usize| node != BEFORE_START && self.place_of[node - 1] == place;
            places
                .iter()
                .map(|&place| Ok(self.solved.reaching(&|node| is_at(node, place), budget)?[BEFORE_START]))
                .collect()
        })
    }
}

impl<Place> Visits<Place> {
    /// Each place that can come up and its mean number of visits, from the least place to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Place, f64)> + ExactSizeIterator {
        self.places.iter().zip(self.counts.means.iter().copied())
    }
}

impl<Place: Ord> Visits<Place> {
    /// The mean number of visits to a place. It is infinite if a game can keep coming back for ever.
    pub fn mean(&self, place: &Place) -> f64 {
        self.places.binary_search(place).map_or(0.0, |place| self.counts.means[place])
    }

    /// The chance of ever being in a place. It solves the chain once more, without exploring it again.
    ///
    /// # Errors
    /// Past the game's limits.
    pub fn chance(&self, place: &Place) -> Result<f64> {
        self.places.binary_search(place).map_or(Ok(0.0), |place| Ok(self.counts.chances(&[place])?[0]))
    }
}
