use std::fmt::Debug;

use super::wrapper::{Wrapper, lines, passed_on};
use crate::dice::{Dice, Die};
use crate::error::{Result, require};
use crate::integer::Integer;
use crate::rules::game::{Game, Turn};

/// One of several games, chosen by weight, from [`mix`]. Its state is the chosen game's, and that game's place in the list.
pub struct Mix<'g, G, Name> {
    games: Vec<(Name, &'g G)>,
    which: Die<usize>,
}

/// A game that first draws which of some games to play. Each has a name and a weight, and the outcome is that name
/// with the game's own outcome.
///
/// ```
/// # use impish::prelude::*;
/// let (college, career) = (Strife::college(), Strife::career());
/// let town = mix([("college", 1, &college), ("career", 1, &career)]).exact()?;
/// let rich = town.outcomes().given(|&(_, money)| money >= 300_000)?;
/// assert!((rich.probability_of(|&(way, _)| way == "college") - 0.6654).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
pub fn mix<'g, G: Game, Name, Weight: Integer>(
    games: impl IntoIterator<Item = (Name, Weight, &'g G)>,
) -> Mix<'g, G, Name> {
    let (games, weights): (Vec<_>, Vec<_>) =
        games.into_iter().map(|(name, weight, game)| ((name, game), weight)).unzip();
    Mix { games, which: Die::weighted(weights.into_iter().enumerate()) }
}

impl<G: Game<Outcome: Debug>, Name: Clone + Debug> Wrapper for Mix<'_, G, Name> {
    type Inner = G;
    type More = usize;
    const HAS_OWN_OUTCOME: bool = true;

    fn games(&self) -> impl Iterator<Item = &G> {
        self.games.iter().map(|(_, game)| *game)
    }

    fn split<'a>(&'a self, (state, which): &'a Self::State) -> (&'a G, &'a G::State, &'a usize) {
        (self.games[*which].1, state, which)
    }

    fn join(state: G::State, which: usize) -> Self::State {
        (state, which)
    }

    fn check_more(&self) -> Result<()> {
        require!(!self.games.is_empty(), "the mix has no games, but it needs at least one");
        self.which.check().map_err(|error| error.at("the weights of the mix"))
    }

    fn check_own_part(&self, &(_, which): &Self::State) -> Result<()> {
        require!(
            which < self.games.len(),
            "the state is of game {which} of the mix, which has only {}",
            self.games.len()
        );
        Ok(())
    }
}

impl<G: Game<Outcome: Debug>, Name: Clone + Debug> Game for Mix<'_, G, Name> {
    type State = (G::State, usize);
    type Outcome = (Name, G::Outcome);

    fn start(&self, dice: &mut Dice) -> Self::State {
        let which = dice.throw(&self.which);
        (self.games[which].1.start(dice), which)
    }

    #[inline]
    fn turn(&self, (state, which): &mut Self::State, dice: &mut Dice) {
        self.games[*which].1.turn(state, dice);
    }

    #[inline]
    fn outcome(&self, (state, which): &Self::State) -> Option<Self::Outcome> {
        let (name, game) = &self.games[*which];
        game.outcome(state).map(|outcome| (name.clone(), outcome))
    }

    fn narrate(&self, turn: &Turn<'_, Self::State, Self::Outcome>) -> Option<String> {
        lines(self, turn)
    }

    passed_on!();
}
