use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;

use crate::engine::explore::{Budget, Chain, Driver};
use crate::error::{Error, Result};
use crate::rules::{Game, Limits, Space, checked_limits, states_of};
use crate::text::Name;

const MOST_STATES: u64 = 120;

/// A small game's Markov chain, from [`transitions`](crate::Playable::transitions). A notebook shows it as a state
/// diagram and a table.
#[derive(Clone)]
pub struct Transitions {
    /// The first is the place before the start.
    pub(crate) names: Vec<String>,
    /// For each of those, its chance of leading to each other. A state with none ends the game.
    pub(crate) moves: Vec<BTreeMap<usize, f64>>,
}

pub(crate) fn transitions<G: Game<State: Clone + Debug + Eq + Hash>>(game: &G) -> Result<Transitions> {
    let mut states = states_of(game);
    let moves = moves(&mut states, &checked_limits(game)?)?;
    let names: Vec<Name> = states.found.states.iter().map(|state| Name::of(state)).collect();
    Ok(in_order(&names, &moves))
}

/// States that are numbers go least first. Others stay in the order found.
fn in_order(names: &[Name], moves: &[BTreeMap<usize, f64>]) -> Transitions {
    let mut order: Vec<usize> = (0..moves.len()).collect();
    order[1..].sort_by_key(|&node| names[node - 1].integer());
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
    let name = |&node: &usize| node.checked_sub(1).map_or("(start)".to_string(), |state| names[state].text.clone());
    let row = |&node: &usize| moves[node].iter().map(|(&target, &chance)| (places[target], chance)).collect();
    Transitions { names: order.iter().map(name).collect(), moves: order.iter().map(row).collect() }
}

fn moves(space: &mut dyn Space, limits: &Limits) -> Result<Vec<BTreeMap<usize, f64>>> {
    let chain = Budget::run(&limits.states(MOST_STATES), Driver::TRANSITIONS, limits.steps, |budget| {
        Chain::of(space, budget).map_err(|error| match budget.found as u64 {
            ..=MOST_STATES => error,
            _ => Error::at_a_limit(format!(
                "the game has more than {MOST_STATES} states, too many for a table of transitions. Try smaller settings"
            )),
        })
    })?;
    let row = |node| {
        let mut row = BTreeMap::new();
        chain.moves(node).for_each(|(target, chance)| *row.entry(target).or_default() += chance);
        row
    };
    Ok((0..chain.len()).map(row).collect())
}
