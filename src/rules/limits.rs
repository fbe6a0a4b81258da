use crate::error::{Error, Result, require};
use crate::text::counted;

/// How far a game may run before it is stopped with an error that names the limit.
///
/// The defaults sit well above ordinary use. Change them with [`adjust_limits`](crate::Playable::adjust_limits),
/// or in your own game's [`Game::limits`](crate::Game::limits).
///
/// ```
/// # use impish::prelude::*;
/// let hurried = Race::default().adjust_limits(|limits| limits.turns(5));
/// assert!(hurried.play().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) turns: u64,
    draws: Option<u64>,
    pub(crate) states: u64,
    pub(crate) branches: u64,
    pub(crate) steps: u64,
    pub(crate) megabytes: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            turns: 1_000_000,
            draws: None,
            states: 5_000_000,
            branches: 10_000_000,
            steps: 4_000_000_000,
            megabytes: 1_000,
        }
    }
}

impl Limits {
    /// The default limits.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Turns in one played or simulated game, and the length of an exact distribution of turns. Default: 1,000,000.
    pub fn turns(&self, turns: u64) -> Limits {
        Limits { turns, ..*self }
    }

    /// Draws in one turn. Default: 1,000 for `exact`, and otherwise 1,000,000.
    ///
    /// `simulate` counts in batches, so it may let a turn run about a thousand draws over.
    pub fn draws(&self, draws: u64) -> Limits {
        Limits { draws: Some(draws), ..*self }
    }

    /// States for `exact`, and different outcomes for `simulate`. Default: 5,000,000.
    pub fn states(&self, states: u64) -> Limits {
        Limits { states, ..*self }
    }

    /// Ways for the dice to fall in one turn, for `exact`. Default: 10,000,000.
    pub fn branches(&self, branches: u64) -> Limits {
        Limits { branches, ..*self }
    }

    /// Work for `exact`, in steps of a nanosecond or two. Default: 4,000,000,000.
    ///
    /// Steps are counted, never timed, so a game solves on every machine or on none.
    pub fn steps(&self, steps: u64) -> Limits {
        Limits { steps, ..*self }
    }

    /// Memory for `exact`. Default: 1,000.
    pub fn megabytes(&self, megabytes: u64) -> Limits {
        Limits { megabytes, ..*self }
    }

    /// The higher of each.
    pub(crate) fn loosest(&self, other: &Limits) -> Limits {
        Limits {
            turns: self.turns.max(other.turns),
            draws: self.draws.zip(other.draws).map(|(ours, theirs)| ours.max(theirs)),
            states: self.states.max(other.states),
            branches: self.branches.max(other.branches),
            steps: self.steps.max(other.steps),
            megabytes: self.megabytes.max(other.megabytes),
        }
    }

    pub(crate) fn draws_when_playing(&self) -> u64 {
        self.draws.unwrap_or(1_000_000)
    }

    /// Lower, because `exact` repeats a turn's draws for each of its branches.
    pub(crate) fn draws_when_solving(&self) -> u64 {
        self.draws.unwrap_or(1_000)
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (name, value) in [
            ("turns", self.turns),
            ("draws", self.draws_when_playing()),
            ("states", self.states),
            ("branches", self.branches),
            ("steps", self.steps),
            ("megabytes", self.megabytes),
        ] {
            require!(value > 0, "the limit on {name} is 0, but it must be at least 1");
        }
        Ok(())
    }
}

#[cold]
pub(crate) fn too_many_turns(limit: u64) -> Error {
    Error::limit(
        format!("a game was still going at the limit of {}. Can it end?", counted(limit, "turn")),
        "turns",
        limit,
    )
}
