use std::fmt::Debug;
use std::hash::Hash;

use crate::engine::explore::{BEFORE_START, Driver};
use crate::engine::solve::{Solved, explored};
use crate::error::{Error, Result};
use crate::rules::{Found, Game};

/// For every state of a game: the chance of an event from there, and the turns left. From
/// [`forecast`](crate::Playable::forecast).
#[derive(Clone)]
pub struct Forecast<State> {
    found: Found<State>,
    pub(crate) chances: Vec<f64>,
    pub(crate) turns_left: Vec<f64>,
}

pub(crate) fn forecast<G: Game<State: Clone + Eq + Hash>>(
    game: &G,
    event: impl Fn(&G::Outcome) -> bool,
) -> Result<Forecast<G::State>> {
    let (states, solved) = explored(game, Driver::FORECAST)?;
    let (chances, turns_left) = look_ahead(&solved, states.outcomes.iter().map(event).collect())?;
    Ok(Forecast { found: states.found, chances, turns_left })
}

/// `is_met` has an entry for each ending.
fn look_ahead(solved: &Solved, is_met: Vec<bool>) -> Result<(Vec<f64>, Vec<f64>)> {
    let (chain, mut is_met) = (&solved.chain, is_met.into_iter());
    let is_wanted: Vec<bool> =
        (0..chain.len()).map(|node| chain.is_ending(node) && is_met.next() == Some(true)).collect();
    let chances = solved.within_limits(&mut |budget| solved.reaching(&|node| is_wanted[node], budget))?;
    let mut turns_left = solved.within_limits(&mut |budget| {
        solved.totals(&|node| f64::from(node != BEFORE_START && !chain.is_ending(node)), budget)
    })?;
    for members in solved.flow.components.last_first() {
        let mut targets = members.iter().flat_map(|&node| chain.targets_of(node as usize));
        if solved.flow.is_stuck[members[0] as usize] || targets.any(|&target| turns_left[target as usize].is_infinite())
        {
            members.iter().for_each(|&node| turns_left[node as usize] = f64::INFINITY);
        }
    }
    Ok((chances, turns_left))
}

impl<State: Debug + Eq + Hash> Forecast<State> {
    /// The chance of the event from a state. Where the game is over, it is 1 or 0.
    ///
    /// # Errors
    /// If the state can't arise. [`starting_from`](crate::Playable::starting_from) takes any state.
    pub fn chance(&self, state: &State) -> Result<f64> {
        Ok(self.chances[self.node(state)?])
    }

    /// The mean number of turns left from a state. It is infinite if the game can get stuck from there.
    ///
    /// # Errors
    /// As for [`chance`](Self::chance).
    pub fn turns_left(&self, state: &State) -> Result<f64> {
        Ok(self.turns_left[self.node(state)?])
    }

    fn node(&self, state: &State) -> Result<usize> {
        self.found.node(state).ok_or_else(|| {
            Error::new(format!(
                "the state {state:?} can't arise in this game. To ask about it anyway, use game.starting_from(state)"
            ))
        })
    }
}
