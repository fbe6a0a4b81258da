//! A short cut through a loop whose every round passes through one node, as "lose it all and start again" does.

use super::{Direction, Loops, OUTSIDE};
use crate::stats::Sum;

/// What happens from a node until play is next at the hub, or out of the loop.
#[derive(Clone, Copy)]
struct Leg {
    gain: f64,
    leaves: f64,
    returns: f64,
}

impl Loops<'_> {
    /// `None` if the busiest node is no hub.
    pub(super) fn solve_by_way_of_a_hub(&self, direction: Direction, load: &dyn Fn(usize) -> f64) -> Option<Vec<f64>> {
        let order = self.order_from_a_hub()?;
        match direction {
            Direction::Forward => self.visits(&order, load),
            Direction::Backward => self.gains(&order, load),
        }
    }

    /// Each node has the visits on the way to the hub, and so many more for each visit to the hub.
    fn visits(&self, order: &[usize], load: &dyn Fn(usize) -> f64) -> Option<Vec<f64>> {
        let mut arrivals: Vec<[Sum; 2]> = self.members().map(|node| [Sum::from(load(node)), Sum::default()]).collect();
        let (mut visits, mut leaves) = (vec![[0.0, 1.0]; order.len()], Sum::default());
        for &place in order {
            let node = self.members[place] as usize;
            let moves = || self.chain.moves(node).filter(|&(target, _)| target != node);
            if place != order[0] {
                let moving_on = Sum::of(moves().map(|(_, chance)| chance));
                visits[place] = arrivals[place].each_ref().map(|sum| sum.value() / moving_on);
            }
            let [before, each] = visits[place];
            for (target, chance) in moves() {
                match arrivals.get_mut(self.places[target] as usize) {
                    None => leaves.add(chance * each),
                    Some([first, later]) => {
                        first.add(chance * before);
                        later.add(chance * each);
                    }
                }
            }
        }
        let at_hub = arrivals[order[0]][0].value() / leaves.value();
        leaves.value().is_normal().then(|| visits.iter().map(|[before, each]| before + each * at_hub).collect())
    }

    fn gains(&self, order: &[usize], load: &dyn Fn(usize) -> f64) -> Option<Vec<f64>> {
        let mut legs = vec![Leg { gain: 0.0, leaves: 0.0, returns: 1.0 }; order.len()];
        for &place in order.iter().rev() {
            let node = self.members[place] as usize;
            let [mut gain, mut leaves, mut returns] = [Sum::from(load(node)), Sum::default(), Sum::default()];
            for (target, chance) in self.chain.moves(node).filter(|&(target, _)| target != node) {
                match legs.get(self.places[target] as usize) {
                    None => leaves.add(chance),
                    Some(next) => {
                        gain.add(chance * next.gain);
                        leaves.add(chance * next.leaves);
                        returns.add(chance * next.returns);
                    }
                }
            }
            let [gain, leaves, returns] = [gain, leaves, returns].map(|sum| sum.value());
            let moving_on = leaves + returns;
            legs[place] = Leg { gain: gain / moving_on, leaves: leaves / moving_on, returns: returns / moving_on };
        }
        let hub = legs[order[0]];
        hub.leaves
            .is_normal()
            .then(|| legs.iter().map(|leg| leg.gain + leg.returns * (hub.gain / hub.leaves)).collect())
    }

    /// The members' places, hub first, with each of the rest after all that lead to it.
    fn order_from_a_hub(&self) -> Option<Vec<usize>> {
        let targets = |place: usize| {
            let places = self.chain.targets_of(self.members[place] as usize).iter().map(|&to| self.places[to as usize]);
            places.filter(move |&to| to != OUTSIDE && to as usize != place).map(|to| to as usize)
        };
        let mut waiting_for = vec![0_u32; self.members.len()];
        (0..self.members.len()).flat_map(targets).for_each(|target| waiting_for[target] += 1);
        let hub = (0..self.members.len()).max_by_key(|&place| waiting_for[place])?;
        let (mut order, mut done) = (Vec::with_capacity(self.members.len()), 0);
        order.push(hub);
        while let Some(&place) = order.get(done) {
            done += 1;
            for target in targets(place).filter(|&target| target != hub) {
                waiting_for[target] -= 1;
                if waiting_for[target] == 0 {
                    order.push(target);
                }
            }
        }
        (order.len() == self.members.len()).then_some(order)
    }
}
