//! What can be told of a game from its states alone, by one depth-first search and one pass backward.

use crate::engine::best::{Model, START};

/// Stands for the view at a node where no free player is to move.
pub const NO_VIEW: u32 = u32::MAX;

pub struct Survey {
    /// Each node comes before all that it leads to.
    pub order: Vec<u32>,
    /// Whether no free player moves from a node on, so that its value is known.
    pub is_settled: Vec<bool>,
    /// For a settled node, its mean payoff and score.
    pub values: Vec<f64>,
    /// How far the choices can move the mean payoff: from both players helping player 1, to both helping player 0.
    pub stakes: f64,
    /// The most that the mean payoff could be if losses were wins. Rounding is in proportion to it.
    pub size: f64,
    /// The ways to reach a free player's turn. There are no more histories than this.
    pub paths: f64,
}

impl Survey {
    /// `payoffs` has an entry for each node, which is read only at the leaves. The error is a loop of nodes.
    pub fn of(model: &Model, views: &[u32], payoffs: &[f64]) -> Result<Survey, Vec<usize>> {
        let order = topological_order(model)?;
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
            is_settled: paths.iter().map(|&paths| paths == 0.0).collect(),
            stakes: highs[START] - lows[START],
            size: sizes[START],
            paths: paths[START],
            values: highs,
        })
    }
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
