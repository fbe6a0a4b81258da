use std::fmt::{self, Debug};

use super::log::DrawsFrom;
use super::record::Record;
use super::silent::play_silently;
use super::step::{play_to_the_end, start};
use crate::dice::{Dice, Draw, catch_faults};
use crate::error::{Result, require};
use crate::progress::{Meter, Task};
use crate::rules::{Game, Limits, Postscript, checked_limits};
use crate::text::counted;

const SUSPICIOUSLY_LONG: u64 = 5_000;
/// Patient play looks at the memory this often.
const TURNS_BETWEEN_CHECKS: u64 = 256;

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
    score: i64,
    transcript: String,
    pub(crate) postscript: Postscript,
    pub(crate) was_by_hand: bool,
}

impl<State, Outcome> Play<State, Outcome> {
    /// How the game ended.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The total that the rules gave to [`Dice::score`](crate::Dice::score).
    ///
    /// With several players it is player 0's points less player 1's, unless [`scored_for`](crate::Playable::scored_for)
    /// says whose it is.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// How many turns it took.
    pub fn turns(&self) -> u64 {
        self.states.len() as u64 - 1
    }

    /// The state at the start, and then after each turn.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Every draw, as [`replay`](crate::Playable::replay) takes them. A roll above `i64::MAX` is given `as i64`, and a
    /// smooth draw as the bits of its `f64`.
    pub fn draws(&self) -> &[i64] {
        &self.draws
    }

    /// The seed for [`play_seed`](crate::Playable::play_seed), or for
    /// [`play_yourself_seed`](crate::Interactive::play_yourself_seed) if you played. `None` for a replay.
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

#[inline(never)]
pub(crate) fn run<G: Game>(game: &G, from: DrawsFrom<'_>) -> Result<Play<G::State, G::Outcome>>
where
    G::State: Clone + Debug,
    G::Outcome: Debug,
{
    let limits = checked_limits(game)?;
    let (mut dice, mut record, mut outcome) = (from.dice(&limits), Record::new(None), None);
    watched(&limits, &mut |meter| {
        let state = start(game, &mut dice);
        let ending = play_to_the_end(game, state, 0, &mut dice, limits.turns, |state, turns, is_over, dice| {
            record.add(state, dice);
            if !is_over && turns + 1 == SUSPICIOUSLY_LONG {
                // A million copies of a large state would fill the memory, so first see that the game ends at all.
                play_silently(game, &mut from.dice(&limits).without_record(), &limits)?;
            }
            if !is_over && (turns + 1).is_multiple_of(TURNS_BETWEEN_CHECKS) {
                meter.add(TURNS_BETWEEN_CHECKS);
                limits.require_memory("the game's transcript", "Use .simulate(games), which keeps none")?;
            }
            Ok(())
        });
        ending.map(|ending| outcome = Some(ending.0))
    })?;
    from.require_all_used(&dice)?;
    let seed = if let DrawsFrom::Seed(seed) = from { Some(seed) } else { None };
    Ok(Play::of(game, record, &dice, outcome.expect("a game that ends without an error has an outcome"), seed))
}

/// Catches a bad draw, and shows the progress of patient play.
fn watched(limits: &Limits, play: &mut dyn FnMut(&Meter) -> Result<()>) -> Result<()> {
    match limits.is_patient() {
        true => Task::open_ended("Playing", "turn").run_with(true, |meter| catch_faults(&mut || play(meter))),
        false => catch_faults(&mut || play(&Meter::default())),
    }
}

impl<State: Clone + Debug, Outcome: Debug> Play<State, Outcome> {
    pub(super) fn of<G>(game: &G, record: Record<State>, dice: &Dice, outcome: Outcome, seed: Option<u64>) -> Self
    where
        G: Game<State = State, Outcome = Outcome>,
    {
        let (mut transcript, last) = (String::new(), record.states.len() - 1);
        for number in 0..=last {
            let lines = record.lines(game, dice, number, (number == last).then_some(&outcome), true);
            if !lines.is_empty() {
                transcript.push_str(&lines);
                transcript.push('\n');
            }
        }
        Play {
            score: record.score(last),
            postscript: game.postscript(&record.states),
            states: record.states,
            outcome,
            draws: dice.recorded().0.iter().map(Draw::value).collect(),
            seed,
            transcript,
            was_by_hand: false,
        }
    }
}

/// Refuses a play from other rules, which a picture of these rules would misrepresent.
pub(crate) fn require_same_rules<G: Game>(game: &G, play: &Play<G::State, G::Outcome>) -> Result<()>
where
    G::State: Clone + Debug + PartialEq,
    G::Outcome: Debug,
{
    game.check()?;
    let again = run(game, DrawsFrom::Script(&play.draws));
    require!(
        again.is_ok_and(|again| again.states == play.states && again.transcript == play.transcript),
        "this play comes from other settings than the game that is to draw it: use the same game for both"
    );
    Ok(())
}
