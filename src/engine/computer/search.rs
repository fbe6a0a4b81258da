//! Where each playout goes. It isn't generic, so a notebook doesn't compile it again for each game.

use super::gains::Gains;
use super::graph::{Edge, Graph, Node, Way};
use super::scale::Scale;
use super::spread::Spread;
use super::thought::Thought;
use super::wide::{Allowance, Attempt};
use crate::dice::Dice;
use crate::error::Result;
use crate::progress::Meter;

const ROOT: usize = 0;
/// A choice's bound is its value plus this, times the spread, times the fourth root of the node's visits, divided by
/// the square root of its own.
const EXPLORATION: f64 = 0.8;
/// An edge's ways are listed when there are at most this many for each of its visits. That is tried on these visits.
const WAYS_FOR_A_VISIT: usize = 16;
const LISTING_VISITS: [u32; 5] = [1, 4, 16, 64, 256];
/// An edge that isn't listed is a loose end until it has this many visits.
const LOOSE_UNTIL: u32 = 16;
/// With only 2, Pig alone gets 0.87 of the way to best play, and not 0.93.
const SWEEPS: u64 = 4;
/// Value iteration may look at this many ways for each playout that was allowed.
const WAYS_FOR_A_PLAYOUT: u64 = 1_000;
const FEWEST_ITERATIONS: u64 = 50;
/// One more visit changes a value little once it has had many. So it is updated this often while its visits double.
const UPDATES_FOR_A_DOUBLING: u32 = 2;
/// Once a listed edge has had this many visits for each way, the ways that still have no value get one, however rare.
const VISITS_BEFORE_RARE_WAYS: usize = 4;
/// A prime above any number of choices that fits in memory. Steps of it meet each choice once, in a scattered order.
const STRIDE: u64 = 2_147_483_647;

pub enum Kind {
    Ending,
    Luck,
    Choice,
}

/// A game's rules, as the search needs them. Nodes are numbered as they are found, from the root at 0.
pub trait Rules {
    fn node_count(&self) -> usize;
    /// For an ending, it writes the values.
    fn meet(&mut self, node: usize, values: &mut [f64]) -> Result<Kind>;
    /// Who chooses, and from how many choices. These become the next edges.
    fn expand(&mut self, node: usize) -> Result<(usize, usize)>;
    /// Every way for an edge to turn out, unless the dice can fall in more than `most`.
    fn list(&mut self, node: usize, edge: usize, most: usize) -> Option<Vec<Way>>;
    /// The same for many branches, of which most turn out alike.
    fn list_widely(&mut self, node: usize, edge: usize, attempt: &mut Attempt) -> Option<Vec<Way>>;
    fn sample(&mut self, node: usize, edge: usize) -> Way;
    /// Adds the result of one game to values that are 0.
    fn play_out(&mut self, node: usize, values: &mut [f64]) -> Result<()>;
    /// How many players have been met.
    fn players(&self) -> usize;
    /// One for each player for whom values are kept.
    fn scales(&self) -> &[Scale];
    fn gains(&self) -> &Gains;
    fn require_room(&self, graph_bytes: usize) -> Result<()>;
}

pub struct Search<'a> {
    rules: &'a mut dyn Rules,
    graph: Graph,
    spread: Spread,
    dice: Dice,
    /// The nodes and edges of the playout under way.
    path: Vec<(usize, usize)>,
    /// What each player has scored along it.
    points: Vec<f64>,
    /// The nodes before this one have no loose ends.
    first_loose: usize,
    /// How many edges aren't listed.
    unlisted: usize,
    allowance: Allowance,
}

/// The place of a way, by weights that add up to `total`. The first, if all are 0.
#[inline(always)]
fn drawn(ways: &[Way], total: f64, weight: impl Fn(&Way) -> f64, dice: &mut Dice) -> usize {
    let (point, mut so_far) = (total / 1_024.0 * f64::from(dice.roll(0..1_024)), 0.0);
    let passed = ways.iter().filter(|way| {
        so_far += weight(way);
        so_far <= point
    });
    Some(passed.count()).filter(|&place| place < ways.len()).unwrap_or(0)
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a mut dyn Rules, seed: u64, playouts: u64, longest_playout: u64, room: usize) -> Search<'a> {
        let (graph, spread) = (Graph::new(rules.players(), longest_playout, room), Spread::new(rules.players()));
        Search {
            points: vec![0.0; rules.players()],
            rules,
            graph,
            spread,
            dice: Dice::for_simulation(seed, u64::MAX),
            path: Vec::new(),
            first_loose: 0,
            unlisted: 0,
            allowance: Allowance::new(playouts),
        }
    }

    /// Its estimates are values, which the scales turn into worths. `None` if it met a player for whom it keeps no
    /// values, and must begin again.
    pub fn run(mut self, playouts: u64, meter: &Meter) -> Result<Option<Thought>> {
        self.meet_new_nodes()?;
        self.graph.nodes[ROOT].visits = 1;
        self.expand(ROOT)?;
        let (playouts, mut done) = (playouts.max(self.graph.edges.len() as u64), 0);
        let mut next_sweep = playouts.div_ceil(SWEEPS);
        while done < playouts && self.graph.nodes[ROOT].doubt > 0.0 {
            done += 1;
            meter.set(done, 0);
            let is_all_known = !self.descend(ROOT, None)? && !self.tie_a_loose_end()?;
            if self.has_met_a_stranger() {
                return Ok(None);
            }
            self.rules.require_room(self.graph.bytes())?;
            if is_all_known && self.unlisted == 0 {
                let sweeps = (WAYS_FOR_A_PLAYOUT * playouts / self.graph.way_count as u64).max(FEWEST_ITERATIONS);
                self.graph.iterate_values(sweeps);
                if self.rules.gains().any() {
                    self.graph.discourage_idling(sweeps)?;
                }
                self.graph.nodes[ROOT].doubt = 0.0;
            } else if done == next_sweep {
                next_sweep = playouts.min(done + playouts.div_ceil(SWEEPS));
                self.graph.sweep(&self.spread.deviations);
            }
        }
        Ok(Some(self.thought(done)))
    }

    fn has_met_a_stranger(&self) -> bool {
        self.rules.players() > self.spread.deviations.len()
    }

    fn meet_new_nodes(&mut self) -> Result<()> {
        let new = self.graph.nodes.len()..self.rules.node_count();
        self.graph.grow_to(new.end);
        for node in new {
            let here = &mut self.graph.nodes[node];
            match self.rules.meet(node, self.graph.node_values.of_mut(node))? {
                Kind::Ending => (here.visits, here.doubt) = (1, 0.0),
                Kind::Luck => here.awaits_luck = true,
                Kind::Choice => {}
            }
        }
        Ok(())
    }

    fn expand(&mut self, node: usize) -> Result<()> {
        let (mover, choices) = self.rules.expand(node)?;
        self.graph.expand(node, mover, choices);
        self.graph.nodes[node].last_tried = self.dice.roll(0..choices);
        self.unlisted += choices;
        Ok(())
    }

    /// Goes down to a position that has no value yet, plays the game out from there, and updates the path.
    /// It says whether it learnt anything, since it may come to a known ending or go round a loop instead.
    fn descend(&mut self, mut node: usize, mut first_edge: Option<usize>) -> Result<bool> {
        let mut has_learnt = false;
        self.points.fill(0.0);
        loop {
            let here = &mut self.graph.nodes[node];
            here.visits += 1;
            if here.visits == 1 && !here.awaits_luck {
                self.rules.play_out(node, self.graph.node_values.of_mut(node))?;
                self.graph.playout_values.of_mut(node).copy_from_slice(self.graph.node_values.of(node));
                has_learnt = true;
                break;
            }
            let is_too_far = self.path.len() as u64 > 2 * self.graph.longest_playout;
            if here.doubt == 0.0 || here.is_on_path || is_too_far {
                break;
            }
            here.is_on_path = true;
            if here.edges.is_empty() {
                self.expand(node)?;
                if self.has_met_a_stranger() {
                    return Ok(true);
                }
            }
            let edge = first_edge.take().unwrap_or_else(|| self.edge_to_try(node));
            self.path.push((node, edge));
            let way = self.way_to_follow(node, edge)?;
            has_learnt |= !self.graph.edges[edge].is_listed;
            self.rules.gains().add_to(&mut self.points, way.gain, 1.0);
            node = way.target as usize;
        }
        self.spread.add(self.graph.node_values.of(node).iter().zip(&self.points).map(|(value, points)| value + points));
        self.graph.bearings.iter_mut().zip(self.rules.scales()).for_each(|(ours, scale)| *ours = scale.bearings);
        self.back_up_path();
        Ok(has_learnt)
    }

    /// Descends from the oldest node that isn't fully explored, if there is one.
    fn tie_a_loose_end(&mut self) -> Result<bool> {
        let edges = &self.graph.edges;
        while let Some(node) = self.graph.nodes.get(self.first_loose) {
            let is_untried = node.edges.is_empty() || node.tried < node.edges.len();
            let is_loose = |&edge: &usize| !edges[edge].is_listed && edges[edge].visits < LOOSE_UNTIL;
            let edge = if is_untried { None } else { node.edges.clone().find(is_loose) };
            if node.doubt > 0.0 && (is_untried || edge.is_some()) {
                return self.descend(self.first_loose, edge).map(|_| true);
            }
            self.first_loose += 1;
        }
        Ok(false)
    }

    /// Each choice once, and then the one whose value could be the highest, of those that aren't exact.
    fn edge_to_try(&mut self, node: usize) -> usize {
        let Node { edges, tried, last_tried, mover, visits, .. } = &mut self.graph.nodes[node];
        if *tried < edges.len() {
            (*tried, *last_tried) = (*tried + 1, ((*last_tried as u64 + STRIDE) % edges.len() as u64) as usize);
            return edges.start + *last_tried;
        }
        if edges.len() == 1 {
            return edges.start;
        }
        let reach = EXPLORATION * self.spread.deviations[*mover] * f64::from((*visits as f32).sqrt().sqrt());
        // Until the results differ, the edge with the fewest visits wins.
        let (mut best, mut highest) = (edges.start, (f64::NEG_INFINITY, 0.0));
        for (edge, &Edge { visits, doubt, is_stuck, .. }) in edges.clone().zip(&self.graph.edges[edges.clone()]) {
            let bonus = reach * f64::from((visits as f32).sqrt().recip());
            let bound = (self.graph.edge_values.of(edge)[*mover] + bonus, -f64::from(visits));
            if doubt > 0.0 && !is_stuck && (bound.0 > highest.0 || (bound.0 == highest.0 && bound.1 > highest.1)) {
                (best, highest) = (edge, bound);
            }
        }
        best
    }

    fn way_to_follow(&mut self, node: usize, edge: usize) -> Result<Way> {
        let here = &mut self.graph.edges[edge];
        here.visits += 1;
        if here.is_listed {
            return Ok(self.listed_way(edge));
        }
        let most = LISTING_VISITS.contains(&here.visits).then(|| WAYS_FOR_A_VISIT * here.visits as usize);
        let ways = most.and_then(|most| self.rules.list(node, edge, most)).or_else(|| {
            let is_next =
                node == ROOT || (self.graph.nodes[node].awaits_luck && matches!(self.path[..], [(ROOT, _), _]));
            self.allowance.spend(is_next, here.visits, |attempt| self.rules.list_widely(node, edge, attempt))
        });
        let Some(ways) = ways else {
            let sample = self.rules.sample(node, edge);
            here.ways.push(sample);
            self.rules.gains().add_to(self.graph.edge_points.of_mut(edge), sample.gain, 1.0);
            self.graph.way_count += 1;
            return self.meet_new_nodes().map(|()| sample);
        };
        self.unlisted -= 1;
        let (gains, points) = (self.rules.gains(), self.graph.edge_points.of_mut(edge));
        points.fill(0.0);
        ways.iter().for_each(|way| gains.add_to(points, way.gain, way.weight));
        let times = here.list(ways, node as u32, self.graph.longest_playout);
        points.iter_mut().for_each(|points| *points *= times);
        self.graph.way_count += here.ways.len();
        self.meet_new_nodes().map(|()| self.listed_way(edge))
    }

    /// One of the ways that are still in doubt, by its chance. Those with no value come first if none stands for them.
    fn listed_way(&mut self, edge: usize) -> Way {
        let (nodes, Edge { ways, has_sample, visits, .. }) = (&self.graph.nodes, &mut self.graph.edges[edge]);
        if let [only] = ways[..] {
            return only;
        }
        let is_unknown = |way: &Way| nodes[way.target as usize].visits == 0;
        let is_in_doubt = |way: &Way| nodes[way.target as usize].doubt > 0.0;
        let seeks_rare_ways = *has_sample && *visits as usize / ways.len() == VISITS_BEFORE_RARE_WAYS;
        let needs_sample = (!*has_sample || seeks_rare_ways) && ways.iter().any(is_unknown);
        let is_wanted = |way: &Way| if needs_sample { is_unknown(way) } else { is_in_doubt(way) };
        // A draw from all the ways nearly always gives one that is wanted, and needs no look at the other nodes.
        let mut place = drawn(ways, 1.0, |way| way.weight, &mut self.dice);
        if !is_wanted(&ways[place]) {
            let weight = |way: &Way| if is_wanted(way) { way.weight } else { 0.0 };
            place = drawn(ways, ways.iter().map(weight).sum(), weight, &mut self.dice);
        }
        // A way that is sought out for being rare is no fair sample of the others.
        if is_unknown(&ways[place]) && !seeks_rare_ways {
            (ways[place].is_sample, *has_sample) = (true, true);
        }
        ways[place]
    }

    fn back_up_path(&mut self) {
        let is_due = |visits: u32| visits.trailing_zeros() + UPDATES_FOR_A_DOUBLING.ilog2() >= visits.ilog2();
        while let Some((node, edge)) = self.path.pop() {
            if is_due(self.graph.edges[edge].visits) {
                self.graph.back_up_edge(edge);
            }
            let here = &mut self.graph.nodes[node];
            here.is_on_path = false;
            if is_due(here.visits) {
                self.graph.back_up_node(node, &self.spread.deviations);
            }
        }
    }

    /// The root's best edge. Of equals, it is one that is sure to end, unless the game is lost. Then it is the one that
    /// took longest to see through, since a rival may not see it either.
    fn chosen(&self) -> usize {
        let Graph { nodes, edges, edge_values, bearings, .. } = &self.graph;
        let (root, mover) = (&nodes[ROOT], nodes[ROOT].mover);
        let (value, is_exact) = (|edge: usize| edge_values.of(edge)[mover], |edge: usize| edges[edge].doubt == 0.0);
        let merit = |edge: usize| (value(edge), is_exact(edge), edges[edge].visits);
        let best = root.edges.clone().reduce(|best, edge| if merit(edge) > merit(best) { edge } else { best });
        let best = best.unwrap_or(0);

        let is_worst = |edge: usize| bearings[mover].is_tie(value(edge), bearings[mover].worst);
        let worth = |player: usize| self.rules.scales()[player].worth(edge_values.of(best)[player]);
        let mut rivals = (0..bearings.len()).filter(|&player| player != mover);
        let is_ahead = bearings.len() > 1 && rivals.all(|rival| worth(rival) < worth(mover));
        if !is_worst(best) || is_ahead {
            return best;
        }
        // In a game that is solved, an edge that isn't exact may go round in a circle.
        let equals = root.edges.clone().filter(|&edge| is_worst(edge) && (is_exact(edge) || root.doubt > 0.0));
        equals.rev().max_by_key(|&edge| edges[edge].visits).unwrap_or(best)
    }

    fn thought(&self, playouts: u64) -> Thought {
        let (Node { edges, mover, doubt, .. }, values) = (self.graph.nodes[ROOT].clone(), &self.graph.edge_values);
        let estimates = values.all[..edges.len() * values.players].iter().zip(self.graph.bearings.iter().cycle());
        Thought {
            chosen: self.chosen(),
            mover,
            players: values.players,
            estimates: estimates.map(|(&value, bearings)| bearings.tidied(value)).collect(),
            visits: edges.map(|edge| self.graph.edges[edge].visits).collect(),
            playouts,
            is_exact: doubt == 0.0,
            has_endings: false,
            is_from_a_view: false,
        }
    }
}
