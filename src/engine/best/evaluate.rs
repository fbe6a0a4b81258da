//! The exact values of the present choices, within one set of states that can reach each other.

use super::decisions::Decisions;
use crate::engine::explore::{Budget, Chain};
use crate::engine::solve::{Components, Direction, Loops, between_returns, totals};
use crate::error::Result;

pub(super) const OUTSIDE: u32 = u32::MAX;

/// A component. All that it leads to has been solved.
pub(super) struct Region<'a> {
    pub members: &'a [u32],
    /// For every node of the game, its place among the members.
    pub places: &'a [u32],
    /// The work of looking at all its rows once.
    pub steps: usize,
}

impl Region<'_> {
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.members.iter().map(|&node| node as usize)
    }

    pub fn has(&self, node: usize) -> bool {
        self.places[node] != OUTSIDE
    }

    /// A node's figure, given one for each member. It is 0 outside.
    pub fn figure(&self, figures: &[f64], node: usize) -> f64 {
        figures.get(self.places[node] as usize).copied().unwrap_or(0.0)
    }
}

impl Decisions {
    /// The region as it is played, with one more node for all that lies outside it.
    pub fn as_played(&self, region: &Region<'_>) -> (Chain, Components) {
        let outside = region.members.len();
        let moves = region.nodes().map(|node| self.rows.moves_of(self.chosen[node]).len()).sum();
        let mut chain = Chain::empty(self.rows.has_scores(), outside + 1, moves);
        for node in region.nodes() {
            chain.push_copy(&self.rows, self.chosen[node], |target| region.places[target].min(outside as u32));
        }
        chain.push_ending();
        let components = Components::of(&chain);
        (chain, components)
    }

    pub fn evaluate(&mut self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<()> {
        budget.spend(60 * region.members.len())?;
        let (chain, components) = self.as_played(region);
        region.nodes().for_each(|node| (self.values[node], self.rates[node]) = (0.0, 0.0));
        if self.has_both_signs() {
            region.nodes().for_each(|node| self.sizes[node] = 0.0);
        }
        if self.rows.has_scores() {
            self.rate_closed_loops(region, &chain, &components, budget)?;
        }
        // Only the ways out of the region, and into its closed loops, count here: all else in it is still 0.
        let solve = |budget: &mut Budget<'_>, gain: &dyn Fn(usize) -> f64| {
            totals(
                &chain,
                &components,
                &|place| region.members.get(place).map_or(0.0, |&node| gain(node as usize)),
                budget,
            )
        };
        if self.has_rates {
            let rates = solve(budget, &|node| self.rate_of_row(self.chosen[node]))?;
            region.nodes().zip(rates).for_each(|(node, rate)| self.rates[node] += rate);
        }
        let values = solve(budget, &|node| self.worth(self.chosen[node]) - self.rates[node])?;
        region.nodes().zip(values).for_each(|(node, value)| self.values[node] += value);
        if self.has_both_signs() {
            let sizes = solve(budget, &|node| self.size_of_row(self.chosen[node]) + self.rates[node].abs())?;
            region.nodes().zip(sizes).for_each(|(node, size)| self.sizes[node] += size);
        }
        Ok(())
    }

    /// Gives each closed loop that scores its rate, and its members their worth on top of that, which averages 0.
    fn rate_closed_loops(
        &mut self,
        region: &Region<'_>,
        chain: &Chain,
        components: &Components,
        budget: &mut Budget<'_>,
    ) -> Result<()> {
        let mut loops = Loops::new(chain);
        let node_at = |place: usize| region.members[place] as usize;
        for members in components.in_playing_order() {
            if !loops.enter(members)
                || !loops.is_closed()
                || !loops.members().any(|place| self.scores(self.chosen[node_at(place)]))
            {
                continue;
            }
            let visits = between_returns(chain, members, &mut loops, budget)?;
            let mean = |figure: &dyn Fn(usize) -> f64| {
                visits.iter().map(|&(place, count)| count * figure(place)).sum::<f64>()
                    / visits.iter().map(|it| it.1).sum::<f64>()
            };
            let score = |place: usize| self.worth(self.chosen[node_at(place)]);
            let rate =
                Some(mean(&score)).filter(|rate| rate.abs() > 1e-13 * mean(&|place| score(place).abs())).unwrap_or(0.0);
            // `loops` is still at all the members but one, which is worth 0 for now.
            let mut worths = vec![0.0; chain.len()];
            loops
                .members()
                .zip(loops.solve(Direction::Backward, &|place| score(place) - rate, budget)?)
                .for_each(|(place, worth)| worths[place] = worth);
            let centre = mean(&|place| worths[place]);
            let size = worths.iter().fold(mean(&|place| score(place).abs()), |most, worth| most.max(2.0 * worth.abs()));
            for &(place, _) in &visits {
                if self.has_both_signs() {
                    self.sizes[node_at(place)] = size;
                }
                (self.values[node_at(place)], self.rates[node_at(place)]) = (worths[place] - centre, rate);
            }
            self.has_rates |= rate != 0.0;
        }
        Ok(())
    }
}
