//! What each player has learnt at each view. It isn't generic, so a notebook doesn't compile it again for each game.

use std::ops::Range;

use crate::dice::{Dice, MOST_PLAYERS};
use crate::engine::computer::thought::Thought;

pub const ROOT: usize = 0;
/// A choice's bound is its mean plus this, times the spread, times the fourth root of the node's visits, divided by the
/// square root of its own.
const EXPLORATION: f64 = 0.8;
/// Until a node has had so many visits for each choice, its player chooses by habit.
const YOUTH: usize = 8;
/// With so many for each choice, its player follows it half the time in the playouts of others.
const HALF_TRUSTED: u64 = 64;
/// A mean is taken to be within so many spreads of the truth, divided by the square root of its visits.
const MARGIN: f64 = 1.5;
/// A node wants one playout of its own for so many meetings in others.
const MEETINGS_FOR_A_VISIT: i64 = 2;

pub struct Node {
    pub mover: usize,
    pub edges: Range<usize>,
    /// How many turns after the root it was first met.
    pub turn: u64,
    /// The edge that wins a tie. It is drawn at random, so that the order of the choices favours none.
    first: usize,
    visits: u32,
    /// How often another player's playout has come here.
    meetings: u32,
    is_on_path: bool,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    visits: u32,
    mean: f64,
    /// One over the root of the visits.
    doubt: f64,
}

/// One player's results so far.
#[derive(Clone, Copy, Default)]
struct Results {
    count: f64,
    mean: f64,
    least: f64,
    greatest: f64,
}

pub struct Tree {
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    results: [Results; MOST_PLAYERS],
    /// The owner's nodes and edges in the playout under way, and their points before each.
    path: Vec<(usize, usize, f64)>,
    /// The node of another player that most needs a playout of its own, and by how much.
    neediest: Option<(usize, i64)>,
}

impl Tree {
    pub fn new() -> Tree {
        let results = [Results::default(); MOST_PLAYERS];
        Tree { nodes: Vec::new(), edges: Vec::new(), results, path: Vec::new(), neediest: None }
    }

    pub fn add(&mut self, mover: usize, choices: usize, turn: u64, dice: &mut Dice) {
        let edges = self.edges.len()..self.edges.len() + choices;
        self.edges.resize(edges.end, Edge::default());
        let first = dice.roll(edges.clone());
        self.nodes.push(Node { mover, edges, turn, first, visits: 0, meetings: 0, is_on_path: false });
    }

    pub fn visits(&self, edge: usize) -> usize {
        self.edges[edge].visits as usize
    }

    /// Half the range of a player's results. Their deviation would shrink while a safe choice, such as to fold, was
    /// ahead, and the others would never get a second look.
    pub fn spread(&self, player: usize) -> f64 {
        (self.results[player].greatest - self.results[player].least) / 2.0
    }

    pub fn is_on_path(&self, node: usize) -> bool {
        self.nodes[node].is_on_path
    }

    /// Whether the node has had too few visits to know better than habit or the rule of thumb.
    pub fn is_young(&self, node: usize) -> bool {
        (self.nodes[node].visits as usize) < YOUTH * self.nodes[node].edges.len()
    }

    /// Each choice once, and then the one whose mean could be the highest.
    pub fn edge_to_try(&self, node: usize) -> usize {
        let Node { mover, edges, visits, first, .. } = &self.nodes[node];
        let reach = EXPLORATION * self.spread(*mover) * f64::from(*visits).sqrt().sqrt();
        let (mut best, mut highest) = (edges.start, (f64::NEG_INFINITY, 0.0));
        for place in (*first..edges.end).chain(edges.start..*first) {
            let edge = &self.edges[place];
            if edge.visits == 0 {
                return place;
            }
            // Until the results differ, the edge with the fewest visits wins.
            let bound = (edge.mean + reach * edge.doubt, edge.doubt);
            if bound > highest {
                (best, highest) = (place, bound);
            }
        }
        best
    }

    /// Of the root's edges that tie, each is as likely.
    fn best_edge(&self, dice: &mut Dice) -> usize {
        let edges = self.nodes[ROOT].edges.clone();
        let highest = edges.clone().map(|edge| self.edges[edge].mean).fold(f64::NEG_INFINITY, f64::max);
        dice.pick(&Vec::from_iter(edges.filter(|&edge| self.edges[edge].mean >= highest)))
    }

    /// What a player does in someone else's playout. The less they have learnt, the more often it is `None`.
    ///
    /// It is any edge that could be the best. To favour one would settle a tie for good, and the owner would learn how.
    pub fn edge_to_follow(&mut self, node: usize, dice: &mut Dice) -> Option<usize> {
        let here = &mut self.nodes[node];
        here.meetings += 1;
        // Luck decides among views that are new.
        let need = 16 * (i64::from(here.meetings) - MEETINGS_FOR_A_VISIT * i64::from(here.visits)) + dice.roll(0..16);
        if self.neediest.is_none_or(|it| need > it.1) && need >= 0 {
            self.neediest = Some((node, need));
        }
        let (visits, hasty) = (u64::from(here.visits), HALF_TRUSTED * here.edges.len() as u64);
        if self.is_young(node) || !dice.chance(visits, visits + hasty) {
            return None;
        }
        let Node { mover, edges, .. } = &self.nodes[node];
        let margin = MARGIN * self.spread(*mover);
        let bound = |edge: usize, side: f64| self.edges[edge].mean + side * margin * self.edges[edge].doubt;
        let tried = || edges.clone().filter(|&edge| self.edges[edge].visits > 0);
        let surely = tried().map(|edge| bound(edge, -1.0)).fold(f64::NEG_INFINITY, f64::max);
        let contenders = || tried().filter(|&edge| bound(edge, 1.0) >= surely);
        contenders().nth(dice.roll(0..contenders().count()))
    }

    pub fn take_neediest(&mut self) -> Option<usize> {
        self.neediest.take().map(|it| it.0)
    }

    pub fn go_along(&mut self, node: usize, edge: usize, points: f64) {
        self.nodes[node].is_on_path = true;
        self.path.push((node, edge, points));
    }

    /// `result` is the owner's worth, with all their points in this playout. Gives how far it is above their mean.
    pub fn back_up(&mut self, owner: usize, result: f64) -> f64 {
        let results = &mut self.results[owner];
        if results.count == 0.0 {
            (results.least, results.greatest) = (result, result);
        }
        (results.least, results.greatest) = (results.least.min(result), results.greatest.max(result));
        results.count += 1.0;
        results.mean += (result - results.mean) / results.count;
        for (node, edge, points) in self.path.drain(..) {
            let (node, edge) = (&mut self.nodes[node], &mut self.edges[edge]);
            (node.visits, node.is_on_path, edge.visits) = (node.visits + 1, false, edge.visits + 1);
            let share = 1.0 / f64::from(edge.visits);
            (edge.mean, edge.doubt) = (edge.mean + (result - points - edge.mean) * share, share.sqrt());
        }
        result - results.mean
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    pub fn thought(&self, playouts: u64, dice: &mut Dice) -> Thought {
        let Node { mover, edges, .. } = &self.nodes[ROOT];
        let edges = &self.edges[edges.clone()];
        let (means, visits) = edges.iter().map(|edge| (edge.mean, edge.visits)).unzip();
        Thought::from_a_view(self.best_edge(dice), *mover, means, visits, playouts)
    }
}
