//! A loop's equations, as sparse rows.

use std::ops::Range;

use crate::engine::explore::Budget;
use crate::engine::solve::loops::node::Direction;
use crate::error::Result;
use crate::stats::Sum;

/// A float, and what rounding dropped from it.
pub type Fine = [f64; 2];

const UNSEEN: u32 = u32::MAX;
const BYTES_PER_NODE: usize = 260;
const BYTES_PER_MOVE: usize = 36;
/// A pass over the moves is far quicker, move for move, than the rules that made them.
const MOVES_PER_STEP: usize = 6;
/// So much of what the factorisation leaves out goes into its pivots. On a grid that more than halves the iterations.
const RELAXATION: f64 = 0.95;

pub fn fine(mut sum: Sum) -> Fine {
    let value = sum.value();
    sum.add(-value);
    [value, sum.value()]
}

#[derive(Default)]
pub struct Rows {
    /// Where each row ends.
    ends: Vec<usize>,
    pub columns: Vec<u32>,
    pub chances: Vec<f64>,
}

impl Rows {
    #[inline(always)]
    pub fn range(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]
    }

    #[inline(always)]
    pub fn of(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let range = self.range(row);
        self.columns[range.clone()].iter().zip(&self.chances[range]).map(|(&column, &chance)| (column as usize, chance))
    }

    pub fn push(&mut self, row: impl Iterator<Item = (usize, f64)>) {
        for (column, chance) in row {
            self.columns.push(column as u32);
            self.chances.push(chance);
        }
        self.ends.push(self.columns.len());
    }

    /// Its rows come out in the order of their columns.
    fn transposed(&self) -> Rows {
        let mut next = vec![0; self.ends.len()];
        self.columns.iter().for_each(|&column| next[column as usize] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let (mut columns, mut chances) = (vec![0; self.columns.len()], vec![0.0; self.columns.len()]);
        for row in 0..self.ends.len() {
            for (column, chance) in self.of(row) {
                (columns[next[column]], chances[next[column]]) = (row as u32, chance);
                next[column] += 1;
            }
        }
        Rows { ends: next, columns, chances }
    }
}

/// A loop, with its nodes in an order that keeps neighbours near each other: that of Cuthill and McKee, reversed.
pub struct Tangle {
    /// The caller's number for each node.
    pub(super) order: Vec<u32>,
    moves: Rows,
    pub(super) exits: Vec<f64>,
    pub(super) moving_on: Vec<Fine>,
    /// The most moves that it takes to get from the first node to any other.
    pub depth: usize,
}

/// Shows its second argument each of a node's moves to the loop's other nodes, and gives the chance of leaving the loop.
type Describe<'a> = &'a dyn Fn(usize, &mut dyn FnMut(u32, f64)) -> f64;

impl Tangle {
    pub fn bytes(nodes: usize, moves: usize) -> usize {
        nodes * BYTES_PER_NODE + moves * BYTES_PER_MOVE
    }

    pub fn new(count: usize, describe: Describe<'_>) -> Tangle {
        let (mut order, mut depths, mut done) = (Vec::with_capacity(count), vec![UNSEEN; count], 0);
        for root in 0..count {
            if depths[root] == UNSEEN {
                depths[root] = 0;
                order.push(root as u32);
            }
            while let Some(&node) = order.get(done) {
                done += 1;
                describe(node as usize, &mut |target, _| {
                    if depths[target as usize] == UNSEEN {
                        depths[target as usize] = depths[node as usize] + 1;
                        order.push(target);
                    }
                });
            }
        }
        order.reverse();
        let (depth, mut places) = (depths.iter().max().map_or(0, |&depth| depth as usize), depths);
        order.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);

        let (mut moves, mut exits, mut moving_on, mut row) = (Rows::default(), Vec::new(), Vec::new(), Vec::new());
        for &node in &order {
            let exit =
                describe(node as usize, &mut |target, chance| row.push((places[target as usize] as usize, chance)));
            let mut sum = Sum::from(exit);
            row.iter().for_each(|&(_, chance)| sum.add(chance));
            row.sort_unstable_by_key(|&(place, _)| place);
            moves.push(row.drain(..));
            exits.push(exit);
            moving_on.push(fine(sum));
        }
        Tangle { order, moves, exits, moving_on, depth }
    }

    /// Those of an incomplete factorisation that changes only the diagonal. They serve in both directions.
    fn pivots(&self, home: Option<usize>) -> Vec<f64> {
        let (mut pivots, mut onward) = (Vec::<f64>::new(), Vec::<f64>::new());
        for (node, whole) in self.moving_on.iter().enumerate() {
            let kept = || self.moves.of(node).filter(|&(other, _)| home != Some(node) && home != Some(other));
            let there_and_back = |(other, chance): (usize, f64)| {
                let range = self.moves.range(other);
                let place = self.moves.columns[range.clone()].binary_search(&(node as u32));
                let back = place.map_or(0.0, |place| self.moves.chances[range.start + place]);
                chance * (back + RELAXATION * (onward[other] - back)) / pivots[other]
            };
            let returning = kept().filter(|entry| entry.0 < node).map(there_and_back).sum::<f64>();
            pivots.push((whole[0] - returning).max(1e-3 * whole[0]));
            onward.push(kept().filter(|entry| entry.0 > node).map(|entry| entry.1).sum());
        }
        pivots
    }
}

/// For each node: its diagonal times its figure is its load, plus its row times the others' figures.
pub struct System<'a> {
    pub diagonal: &'a [Fine],
    /// Each row's entries for earlier nodes, and those for later ones.
    pub lower: Rows,
    pub upper: Rows,
    /// The entries for home, which are in neither.
    pub cut_column: Vec<f64>,
    pub pivots: Vec<f64>,
    pub most_iterations: usize,
}

impl<'a> System<'a> {
    pub fn of(tangle: &'a Tangle, direction: Direction, home: Option<usize>) -> System<'a> {
        let transposed = (direction == Direction::Forward).then(|| tangle.moves.transposed());
        let (rows, count) = (transposed.as_ref().unwrap_or(&tangle.moves), tangle.order.len());
        let (mut lower, mut upper, mut cut_column) = (Rows::default(), Rows::default(), Vec::new());
        for node in 0..count {
            let kept = || rows.of(node).filter(|entry| Some(entry.0) != home);
            lower.push(kept().filter(|entry| entry.0 < node));
            upper.push(kept().filter(|entry| entry.0 > node));
            cut_column.extend(home.map(|home| rows.of(node).filter(|it| it.0 == home).map(|it| it.1).sum::<f64>()));
        }
        let pivots = tangle.pivots(home);
        System {
            diagonal: &tangle.moving_on,
            lower,
            upper,
            cut_column,
            pivots,
            most_iterations: 100 + 3 * tangle.depth,
        }
    }

    pub fn len(&self) -> usize {
        self.pivots.len()
    }

    #[inline(always)]
    pub fn row(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        self.lower.of(node).chain(self.upper.of(node))
    }

    pub fn steps_for_a_pass(&self) -> usize {
        (self.lower.columns.len() + self.upper.columns.len() + 4 * self.len()) / MOVES_PER_STEP
    }

    /// Raises each figure to what its neighbours' give it, up the nodes and then down: Gauss and Seidel's method. Gives
    /// the most that any was multiplied by.
    pub fn sweep(&self, loads: &[f64], figures: &mut [f64], budget: &mut Budget<'_>) -> Result<f64> {
        budget.spend(2 * self.steps_for_a_pass())?;
        let mut growth = 1.0_f64;
        for node in (0..self.len()).chain((0..self.len()).rev()) {
            let along = |rows: &Rows| rows.of(node).map(|(other, chance)| chance * figures[other]).sum::<f64>();
            let figure = (loads[node] + along(&self.lower) + along(&self.upper)) / self.diagonal[node][0];
            if figure > growth * figures[node] {
                growth = figure / figures[node];
            }
            figures[node] = figures[node].max(figure);
        }
        Ok(growth)
    }

    /// A node that traffic from everywhere soon comes to. The system must be a forward one.
    pub fn busiest(&self, budget: &mut Budget<'_>) -> Result<usize> {
        let (loads, mut visits) = (vec![1.0; self.len()], vec![0.0; self.len()]);
        for _ in 0..self.most_iterations / 8 {
            self.sweep(&loads, &mut visits, budget)?;
        }
        let traffic = |node: usize| visits[node] * self.diagonal[node][0];
        Ok((0..self.len()).max_by(|&a, &b| traffic(a).total_cmp(&traffic(b))).unwrap_or(0))
    }

    /// What each equation lacks, to within 10⁻²⁹ of the size of its terms.
    pub fn residual(&self, loads: &[f64], figures: &[Fine], budget: &mut Budget<'_>) -> Result<Vec<f64>> {
        budget.spend(6 * self.steps_for_a_pass())?;
        let lack = |node: usize| {
            let (mut sum, mut small) = (Sum::from(loads[node]), -self.diagonal[node][1] * figures[node][0]);
            self.row(node).chain([(node, -self.diagonal[node][0])]).for_each(|(other, chance)| {
                let [figure, rest] = figures[other];
                sum.add(chance * figure);
                small += chance.mul_add(figure, -(chance * figure)) + chance * rest;
            });
            sum.add(small);
            sum.value()
        };
        Ok((0..self.len()).map(lack).collect())
    }
}
