//! What can be told of a game from its states alone, by one depth-first search and one pass backward.

use rustc_hash::FxHashSet;

use crate::engine::best::{Model, Owner, START};

/// Stands for the view at a node where no free player is to move.
pub const NO_VIEW: u32 = u32::MAX;

/// A payoff that is more than so many grains from 0 is taken as the origin.
const FAR: f64 = 1e3;

pub struct Survey {
    /// Each node comes before all that it leads to.
    pub order: Vec<u32>,
    /// Whether no free player moves from a node on, so that its value is known.
    pub is_settled: Vec<bool>,
    /// Payoffs are measured from this, so that a large constant in them costs no digits.
    pub origin: f64,
    /// The least difference between two payoffs or two scores, where 0 counts as one of each.
    pub grain: f64,
    /// For a settled node, its mean payoff and score.
    pub values: Vec<f64>,
    /// How far the choices can move the mean payoff: from both players helping player 1, to both helping player 0.
    pub stakes: f64,
    /// The most that the mean payoff could be if losses were wins.
    pub size: f64,
    /// The ways to reach a free player's turn. There are no more histories than this.
    pub paths: f64,
}

impl Survey {
    /// `payoffs` has an entry for each node, which is read only at the leaves. The error is a loop of nodes.
    pub fn of(model: &Model, views: &[u32], payoffs: &[f64]) -> Result<Survey, Vec<usize>> {
        let order = topological_order(model)?;
        let leaves = model.nodes().filter(|&node| model.is_leaf(node)).map(|node| payoffs[node]);
        let rows = model.nodes().filter(|&node| !model.is_leaf(node)).flat_map(|node| model.rows_of(node));
        let grains = [least_difference(leaves), least_difference(rows.map(|row| model.reward(row).mean))];
        let grain = grains.into_iter().flatten().reduce(f64::min).unwrap_or(0.0);
        let origin = Some(typical_payoff(model, &order, payoffs)).filter(|it| it.abs() > FAR * grain).unwrap_or(0.0);
        let payoffs = Vec::from_iter(payoffs.iter().map(|payoff| payoff - origin));
        let (mut highs, mut lows) = (payoffs.to_vec(), payoffs.to_vec());
        let mut sizes = Vec::from_iter(payoffs.iter().map(|payoff| payoff.abs()));
        let mut paths = vec![0.0; payoffs.len()];
        for node in order.iter().rev().map(|&node| node as usize).filter(|&node| !model.is_leaf(node)) {
            let rows = || model.rows_of(node);
            let value = |row: usize, values: &[f64]| model.reward(row).mean + model.mean(row, values);
            highs[node] = rows().map(|row| value(row, &highs)).fold(f64::NEG_INFINITY, f64::max);
            lows[node] = rows().map(|row| value(row, &lows)).fold(f64::INFINITY, f64::min);
            sizes[node] = rows().map(|row| model.reward(row).size + model.mean(row, &sizes)).fold(0.0, f64::max);
            let onward: f64 = model.successors(node).iter().map(|&target| paths[target as usize]).sum();
            paths[node] = f64::from(views[node] != NO_VIEW) + onward;
        }
        Ok(Survey {
            order,
            origin,
            grain,
            is_settled: paths.iter().map(|&paths| paths == 0.0).collect(),
            stakes: highs[START] - lows[START],
            size: sizes[START],
            paths: paths[START],
            values: highs,
        })
    }
}

fn least_difference(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let distinct = FxHashSet::from_iter(figures.chain([0.0]).map(|figure| (figure + 0.0).to_bits()));
    let mut sorted = Vec::from_iter(distinct.into_iter().map(f64::from_bits));
    sorted.sort_by(f64::total_cmp);
    sorted.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min)
}

/// The payoff where the likeliest luck leads two players who see everything and play well. So it is not a forfeit's.
fn typical_payoff(model: &Model, order: &[u32], payoffs: &[f64]) -> f64 {
    let (mut values, mut endings) = (payoffs.to_vec(), payoffs.to_vec());
    for node in order.iter().rev().map(|&node| node as usize).filter(|&node| !model.is_leaf(node)) {
        let sign = if model.owner(node) == Owner::Min { -1.0 } else { 1.0 };
        let rows = model.rows_of(node).map(|row| (row, model.reward(row).mean + model.mean(row, &values)));
        let Some((row, value)) = rows.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))) else { continue };
        values[node] = value;
        endings[node] = model.moves(row).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(target, _)| endings[target]);
    }
    endings[START]
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Finished,
}

fn topological_order(model: &Model) -> Result<Vec<u32>, Vec<usize>> {
    let mut visits = vec![Visit::NotYet; model.nodes().len()];
    let (mut finished, mut path) = (Vec::with_capacity(visits.len()), vec![(START, model.successors(START))]);
    // The last successor is taken first, so that the first comes first once the order is turned round.
    while let Some((node, left)) = path.last_mut() {
        let Some(next) = left.split_off_last().map(|&next| next as usize) else {
            visits[*node] = Visit::Finished;
            finished.push(*node as u32);
            path.pop();
            continue;
        };
        match visits[next] {
            Visit::Finished => {}
            Visit::Open => return Err(path.iter().map(|step| step.0).skip_while(|&node| node != next).collect()),
            Visit::NotYet => {
                visits[next] = Visit::Open;
                path.push((next, model.successors(next)));
            }
        }
    }
    finished.reverse();
    Ok(finished)
}
