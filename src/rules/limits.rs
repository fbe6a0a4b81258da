use crate::dice::PATIENT_BRANCHES;
use crate::error::{Error, Result, require};
use crate::machine;
use crate::text::{commas, counted};

/// `exact` repeats a turn's draws for each branch, so even a patient one takes minutes to reach this many.
const PATIENT_DRAWS: u64 = 100_000;
/// Patient work stops when the machine has less than this share free of what the work was allowed.
const RESERVE: f64 = 0.2;

/// How far a game may run before it is stopped with an error that names the limit.
///
/// The defaults sit well above ordinary use. Lift them all with [`patiently`](crate::Playable::patiently). Change one
/// with [`adjust_limits`](crate::Playable::adjust_limits), or in your own game's [`Game::limits`](crate::Game::limits).
///
/// ```
/// # use impish::prelude::*;
/// let hurried = Race::default().adjust_limits(|limits| limits.turns(5));
/// assert!(hurried.play().is_err());
/// ```
///
/// # Even with patience
///
/// A turn is refused if its dice can fall in more than 10 billion ways, or if it makes more than 100,000 draws while it
/// is being solved. On Linux, the memory that patient work may take allows for any limit that a container or
/// `ulimit -v` has set. Other systems are taken to have 3 GB free.
///
/// # Limits that can't be changed
///
/// | What | Limit |
/// |---|---|
/// | Draws in one played game | 20,000,000, or 16,000,000 in a web page |
/// | The mean length of a solved game | About 10³⁰⁰ turns |
/// | A payoff | ±10³⁰⁰, or ±10¹⁰⁰ for a worth that is given to the computer |
/// | Moves that `best` holds, or that one round has | 4 billion |
/// | Turns in a row with no choice for you, when you play yourself | 10,000 |
/// | Draws by a strategy for `best_reply_to`, in one view | 32 |
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) turns: u64,
    draws: Option<u64>,
    pub(crate) states: u64,
    pub(crate) branches: u64,
    pub(crate) steps: u64,
    pub(crate) megabytes: u64,
    /// For patient work, the size of the process when it began.
    patient_from: Option<usize>,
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
            patient_from: None,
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
    ///
    /// For `best`, a state that `before_choice` changes counts once before that luck and once after. For `equilibrium`,
    /// a state counts once for each history that leads to it.
    pub fn states(&self, states: u64) -> Limits {
        Limits { states, ..*self }
    }

    /// Ways for the dice to fall in one turn, for `exact`. Default: 10,000,000.
    ///
    /// If a sample shows that a turn has far more, it is refused at once.
    pub fn branches(&self, branches: u64) -> Limits {
        Limits { branches, ..*self }
    }

    /// Work for `exact`, in steps of a nanosecond or two. Default: 4,000,000,000.
    ///
    /// Steps are counted, never timed, so a game solves on every machine or on none.
    ///
    /// The lists of turns and of scores may each take half as much again. `equilibrium` may take this much to explore
    /// the game, and 8 times as much to improve its mixes.
    pub fn steps(&self, steps: u64) -> Limits {
        Limits { steps, ..*self }
    }

    /// Memory for `exact` and for `sample`. Default: 1,000.
    ///
    /// The real peak stays within about 1.5 times this. It is also the limit for one of the computer's searches, and
    /// the computer uses about a fifth as much again to remember its answers.
    ///
    /// If a state or an outcome holds a `Vec`, a `String` or the like, the memory that is really in use is measured. A
    /// game that is near the limit may then solve on one run and not on the next.
    pub fn megabytes(&self, megabytes: u64) -> Limits {
        Limits { megabytes, ..*self }
    }

    /// No limit on the work, and half of the memory that is free now: the real peak can be 1.5 times the limit.
    pub(crate) fn patient(&self) -> Limits {
        Limits {
            turns: u64::MAX,
            draws: self.draws.filter(|&draws| draws > PATIENT_DRAWS),
            states: u64::MAX,
            branches: self.branches.max(PATIENT_BRANCHES),
            steps: u64::MAX,
            megabytes: (machine::free_bytes() / 2_000_000).max(1),
            patient_from: Some(machine::process_bytes().unwrap_or(0)),
        }
    }

    pub(crate) fn is_patient(&self) -> bool {
        self.patient_from.is_some()
    }

    /// Whether patient work has grown the process by more than a share of its megabytes, or other programs have
    /// filled the machine meanwhile.
    pub(crate) fn is_out_of_memory(&self, share: f64) -> bool {
        self.patient_from.is_some_and(|at_first| {
            let (allowed, growth) =
                (self.megabytes as f64 * 1e6, machine::process_bytes().unwrap_or(0).saturating_sub(at_first));
            growth as f64 > share * allowed || (machine::free_bytes() as f64) < RESERVE * allowed.min(4e9)
        })
    }

    /// For patient work that piles up things of unknown size, and needs as much again twice over to finish.
    pub(crate) fn require_memory(&self, work: &str, advice: &str) -> Result<()> {
        if !self.is_out_of_memory(0.4) {
            return Ok(());
        }
        let most = commas(self.megabytes);
        Err(Error::at_a_limit(format!(
            "{work} would need more than the {most} megabytes that this machine can spare. {advice}"
        )))
    }

    /// How long an exact list of turns may be.
    pub(crate) fn most_lengths(&self) -> u64 {
        if self.is_patient() { self.turns.min(self.megabytes.saturating_mul(5_000)) } else { self.turns }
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
            patient_from: self.patient_from.or(other.patient_from),
        }
    }

    pub(crate) fn draws_when_playing(&self) -> u64 {
        self.draws.unwrap_or(if self.is_patient() { u64::MAX } else { 1_000_000 })
    }

    /// Lower, because `exact` repeats a turn's draws for each of its branches.
    pub(crate) fn draws_when_solving(&self) -> u64 {
        self.draws.unwrap_or(if self.is_patient() { PATIENT_DRAWS } else { 1_000 })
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
    Error::at_a_limit(format!(
        "a game was still going at the limit of {}. Can it end? If it is only long, game.patiently() lifts the limit",
        counted(limit, "turn")
    ))
}
