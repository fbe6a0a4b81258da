//! What to do in one state, as a table.

use std::fmt::Debug;
use std::hash::Hash;

use super::listing::{Listing, Rows};
use super::sheets;
use super::words::choices::{self, Decision};
use crate::engine::{Best, BestByRounds, Computer, Equilibrium, Extent};
use crate::error::{Error, Result, require};
use crate::rules::ChoiceGame;
use crate::text::Name;

impl<State: Debug + Eq + Hash, Choice: Clone + Debug> Best<State, Choice> {
    /// A table of a state's choices, from the best to the worst, with each one's value and what it costs.
    ///
    /// # Errors
    /// For a state that can't arise, or in which no one has a choice to make.
    pub fn advice(&self, state: &State) -> Result<Listing> {
        let options =
            self.options(state).ok_or_else(|| Error::new(format!("the state {state:?} can't arise in this game")))?;
        listing(state, &options)
    }
}

impl<State: Clone + Debug + Eq + Hash, Choice: Clone + Debug> BestByRounds<State, Choice> {
    /// A table of a state's choices, from the best to the worst, with each one's value and what it costs.
    ///
    /// # Errors
    /// For a state that can't be worked out, or in which no one has a choice to make.
    pub fn advice(&self, state: &State) -> Result<Listing> {
        listing(state, &self.options(state)?)
    }
}

impl<G: ChoiceGame<State: Clone + Eq + Hash>> Computer<'_, G> {
    /// Its thinking, as a table: each choice, its estimate for the player to move, and how many playouts visited it.
    ///
    /// # Errors
    /// If the game is over in that state, and for a fault in the rules, the worth or the settings.
    pub fn advice(&self, state: &G::State) -> Result<Listing> {
        self.game.check_state(state)?;
        require!(
            self.game.outcome(state).is_none(),
            "there is nothing to choose in the state {state:?}: the game is over"
        );
        self.think(state, &|thought, choices| {
            let choices = choices.iter().zip(&thought.visits).enumerate();
            let mut options: Vec<_> = choices
                .map(|(place, (choice, &visits))| (Name::of(&choice), thought.estimate(place, thought.mover), visits))
                .collect();
            options[..=thought.chosen].rotate_right(1);
            options[1..].sort_by(|a, b| b.1.total_cmp(&a.1));
            let page = choices::thinking(&options, thought.mover, thought.playouts, thought.is_from_a_view);
            Listing::finished(page, sheets::choices::thinking(&options))
        })
    }
}

impl<State, View: Debug + Eq + Hash, Choice: Debug + PartialEq> Equilibrium<State, View, Choice> {
    /// A table of the mix for one view. If the view stands for histories that are played differently, each has a row.
    ///
    /// # Errors
    /// For a view that no player ever has, or in which there is no choice to make.
    pub fn advice(&self, view: &View) -> Result<Listing> {
        let lines = [Extent::Planned, Extent::EachHistory].map(|extent| self.lines(Some(view), extent));
        require!(
            !lines[0].lines.is_empty(),
            "no player ever has a choice to make on seeing {view:?}. table() lists the views that can arise"
        );
        Ok(Listing::of(Rows::Mixes(Box::new(lines))))
    }
}

fn listing(state: &dyn Debug, options: &[(impl Debug, f64, bool)]) -> Result<Listing> {
    require!(
        !options.is_empty(),
        "there is nothing to choose in the state {state:?}: the game is over, or the player to move has been given a strategy"
    );
    let options = options.iter().map(|(choice, worth, is_best)| (Name::of(choice), *worth, *is_best)).collect();
    let decision = Decision { state: Name::of(&state), options };
    Ok(Listing::finished(choices::advice(&decision), sheets::choices::best(&[decision])))
}
