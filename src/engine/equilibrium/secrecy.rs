//! Holds the user's view to what the rules' own `hide` leaves.

use std::fmt::Debug;
use std::hash::Hash;

use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, Found, has_secrets, view_of};

pub struct Secrecy<State> {
    has_secrets: Option<bool>,
    /// Each mover with what `hide` leaves them, and the first node where that arose.
    sights: Found<(usize, State)>,
    nodes: Vec<usize>,
}

impl<State: Clone + Eq + Hash> Secrecy<State> {
    pub fn new() -> Self {
        Secrecy { has_secrets: None, sights: Found::with_capacity(0), nodes: Vec::new() }
    }

    /// It may be this very node. `None` if the rules have no `hide`.
    pub fn first_that_looks_like<G>(&mut self, game: &G, state: &State, node: usize) -> Result<Option<usize>>
    where
        G: ChoiceGame<State = State>,
    {
        if self.has_secrets.is_none() {
            self.has_secrets = Some(has_secrets(game, state.clone())?);
        }
        if self.has_secrets == Some(false) {
            return Ok(None);
        }
        let mover = game.player(state);
        let sight = self.sights.find_or_add(&(mover, view_of(game, state, mover)));
        self.nodes.resize(self.sights.states.len(), node);
        Ok(Some(self.nodes[sight as usize - 1]))
    }

    pub fn bytes(&self) -> usize {
        self.sights.footprint().least_bytes + size_of_val(&self.nodes[..])
    }
}

pub fn shows_too_much(player: usize, states: [&dyn Debug; 2], views: [&dyn Debug; 2]) -> Error {
    Error::new(format!(
        "the view shows more than hide leaves. To player {player}, the states {:?} and {:?} look alike, but the view gives \
         {:?} for one and {:?} for the other. Leave the secret out of the view",
        states[0], states[1], views[0], views[1]
    ))
}
