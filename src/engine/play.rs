use std::fmt::{self, Debug, Write};

use super::Trials;
use crate::dice::{Dice, Draw, SHORT_SEEDS, catch_faults, derived_seed};
use crate::error::{Error, Result, require};
use crate::game::{Game, Turn, checked_limits};
use crate::limits::Limits;
use crate::progress::Task;
use crate::text::{Name, commas, counted};

/// One game from start to end. It prints as its transcript.
///
/// ```
/// # use impish::prelude::*;
/// let chase = Chase::default().play()?;
/// println!("{chase}");
/// assert_eq!(Chase::default().replay(chase.draws())?.transcript(), chase.transcript());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Play<State, Outcome> {
    states: Vec<State>,
    outcome: Outcome,
    draws: Vec<i64>,
    seed: Option<u64>,
    transcript: String,
}

impl<State, Outcome> Play<State, Outcome> {
    /// How the game ended.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// How many turns it took.
    pub fn turns(&self) -> u64 {
        self.states.len() as u64 - 1
    }

    /// The state at the start, and then after each turn.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Every draw, as [`replay`](crate::Playable::replay) takes them. A roll above `i64::MAX` is given `as i64`.
    pub fn draws(&self) -> &[i64] {
        &self.draws
    }

    /// The seed for [`play_seed`](crate::Playable::play_seed), or `None` for a replay.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The transcript with a newline after every line, as in a file. `Display` leaves the last one to `println!`.
    pub fn transcript(&self) -> &str {
        &self.transcript
    }
}

impl<State, Outcome> fmt::Display for Play<State, Outcome> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.transcript.strip_suffix('\n').unwrap_or(&self.transcript))
    }
}

impl<State, Outcome: Debug> Debug for Play<State, Outcome> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Play({:?} after {})", self.outcome, counted(self.turns(), "turn"))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Seed(u64),
    Script(&'a [i64]),
}

#[inline(never)]
pub(super) fn run<G: Game>(game: &G, source: Source<'_>) -> Result<Play<G::State, G::Outcome>>
where
    G::State: Clone + Debug,
    G::Outcome: Debug,
{
    let limits = checked_limits(game)?;
    let mut log = Log::default();
    let (mut states, mut outcome) = (Vec::<G::State>::new(), None);
    log.record(source, &limits, &mut |dice| {
        let state = match states.last().cloned() {
            None => game.start(dice),
            Some(mut state) => {
                game.turn(&mut state, dice);
                state
            }
        };
        outcome = game.outcome(&state);
        states.push(state);
        outcome.is_some()
    })?;
    let outcome = outcome.expect("the log ends without an error only when the game has an outcome");

    let mut transcript = String::new();
    for (number, state) in states.iter().enumerate() {
        let (draws, notes) = log.turn(number);
        let outcome = (number + 1 == states.len()).then_some(&outcome);
        let turn = Turn { number: number as u64, state, outcome, draws, notes };
        let lines = game.narrate(&turn).unwrap_or_else(|| {
            let (state, outcome) = (state as &dyn Debug, outcome.map(|outcome| outcome as &dyn Debug));
            plain_narration(&Turn { number: turn.number, state: &state, outcome: outcome.as_ref(), draws, notes })
        });
        if !lines.is_empty() {
            transcript.push_str(&lines);
            transcript.push('\n');
        }
    }
    let seed = if let Source::Seed(seed) = source { Some(seed) } else { None };
    Ok(Play { states, outcome, draws: log.values(), seed, transcript })
}

/// The draws and notes of a game.
#[derive(Default)]
struct Log {
    draws: Vec<Draw>,
    notes: Vec<String>,
    /// How many draws and notes there were at the end of each turn.
    ends: Vec<(usize, usize)>,
}

impl Log {
    /// Calls `step` for the start and then for each turn, until it says that the game is over.
    fn record(&mut self, source: Source<'_>, limits: &Limits, step: &mut dyn FnMut(&mut Dice) -> bool) -> Result<()> {
        let mut dice = match source {
            Source::Seed(seed) => Dice::seeded(seed, limits.draws_when_playing()),
            Source::Script(script) => Dice::scripted(script, limits.draws_when_playing()),
        };
        catch_faults(&mut || {
            for _ in 0..=limits.turns {
                dice.begin_turn();
                let is_over = step(&mut dice);
                self.ends.push(dice.recorded());
                require!(
                    dice.recorded().0 <= MOST_RECORDED_DRAWS,
                    "the game made more than {} draws, too many to keep for a transcript. Can it end? If so, use \
                     simulate",
                    commas(MOST_RECORDED_DRAWS)
                );
                if is_over {
                    return Ok(());
                }
            }
            Err(too_many_turns(limits.turns))
        })?;
        (self.draws, self.notes) = dice.take_record();
        if let Source::Script(script) = source {
            require!(
                script.len() == self.draws.len(),
                "the script is too long: it has {}, but the game ended after {}",
                counted(script.len() as u64, "draw"),
                self.draws.len()
            );
        }
        Ok(())
    }

    fn turn(&self, number: usize) -> (&[Draw], &[String]) {
        let start = number.checked_sub(1).map_or((0, 0), |previous| self.ends[previous]);
        let end = self.ends[number];
        (&self.draws[start.0..end.0], &self.notes[start.1..end.1])
    }

    fn values(&self) -> Vec<i64> {
        self.draws.iter().map(Draw::value).collect()
    }
}

/// About a gigabyte of them.
const MOST_RECORDED_DRAWS: usize = 20_000_000;

#[cold]
pub(super) fn too_many_turns(limit: u64) -> Error {
    Error::new(format!(
        "a game was still going at the limit of {}. Can it end? {}",
        counted(limit, "turn"),
        Limits::how_to_raise("turns")
    ))
}

fn plain_narration(turn: &Turn<'_, &dyn Debug, &dyn Debug>) -> String {
    let mut line = if turn.number == 0 { "Start: ".to_string() } else { format!("Turn {}: ", turn.number) };
    let runs = turn.draws.chunk_by(|a, b| a.roll().is_some() && b.roll().is_some());
    let in_words = |run: &[Draw]| {
        run[1..].iter().filter_map(Draw::roll).fold(run[0].to_string(), |words, roll| words + &format!(", {roll}"))
    };
    let events: Vec<String> = runs.map(in_words).chain(turn.notes.iter().cloned()).collect();
    if !events.is_empty() {
        line += &events.join(", ");
        line += " → ";
    }
    let _ = write!(line, "{:?}", turn.state);
    if let Some(outcome) = turn.outcome {
        let _ = write!(line, "\nOutcome after {}: {}", counted(turn.number, "turn"), Name::of(outcome).text);
    }
    line
}

type Condition<'a, G> = &'a mut dyn FnMut(&Play<<G as Game>::State, <G as Game>::Outcome>) -> bool;

#[inline(never)]
pub(super) fn find<G: Game>(game: &G, trials: &Trials, wanted: Condition<'_, G>) -> Result<Play<G::State, G::Outcome>>
where
    G::State: Clone + Debug,
    G::Outcome: Debug,
{
    let plan = trials.plan()?;
    Task { activity: "Searching", unit: "game", total: plan.games, may_end_early: true }.run(|meter| {
        for attempt in 0..plan.games {
            let play = run(game, Source::Seed(derived_seed(plan.seed, attempt) % SHORT_SEEDS))?;
            if wanted(&play) {
                return Ok(play);
            }
            meter.add(1);
        }
        Err(Error::new(format!(
            "no game met the condition in a search of {} (seed {}). It may be rarer than that, or impossible: \
             search more games, or ask exact()",
            counted(plan.games, "game"),
            plan.seed
        )))
    })
}

/// Refuses a play from other rules, which a picture of these rules would misrepresent.
pub(crate) fn require_same_rules<G: Game>(game: &G, play: &Play<G::State, G::Outcome>) -> Result<()>
where
    G::State: Clone + Debug + PartialEq,
    G::Outcome: Debug,
{
    game.check()?;
    let again = run(game, Source::Script(&play.draws));
    require!(
        again.is_ok_and(|again| again.states == play.states && again.transcript == play.transcript),
        "this play comes from other settings than the game that is to draw it: use the same game for both"
    );
    Ok(())
}
