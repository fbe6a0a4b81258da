use super::limits::Limits;
use super::memo::Memo;
use super::postscript::Postscript;
use crate::dice::{Dice, Draw};
use crate::error::Result;
use crate::label::Label;
use crate::text::commas;

/// The rules of a game of chance: how it starts, what a turn does, and when it is over.
///
/// Every `Game` is [`Playable`](crate::Playable): it can be played, replayed, simulated and solved exactly.
/// For that, the rules must take all their chance from the [`Dice`], and keep all they remember in the state.
///
/// ```
/// use impish::prelude::*;
///
/// /// Roll a die until every face has shown.
/// struct Collector;
///
/// impl Game for Collector {
///     type State = [bool; 6];
///     type Outcome = ();
///
///     fn start(&self, _dice: &mut Dice) -> [bool; 6] {
///         [false; 6]
///     }
///
///     fn turn(&self, seen: &mut [bool; 6], dice: &mut Dice) {
///         seen[dice.roll(0..6_usize)] = true;
///     }
///
///     fn outcome(&self, seen: &[bool; 6]) -> Option<()> {
///         (!seen.contains(&false)).then_some(())
///     }
/// }
///
/// assert!((Collector.exact()?.mean_turns() - 14.7).abs() < 1e-12);
/// # Ok::<(), Error>(())
/// ```
pub trait Game {
    /// All that the next turn needs to know. Leave out turn counts and history: `exact` merges equal states.
    ///
    /// A type of your own needs `#[derive(Clone, Debug, PartialEq, Eq, Hash)]`.
    type State;

    /// How a game ends: a winner, a score, or `()` if only its length matters.
    ///
    /// A type of your own needs `#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]`.
    type Outcome;

    /// The state before the first turn.
    fn start(&self, dice: &mut Dice) -> Self::State;

    /// Plays one turn.
    fn turn(&self, state: &mut Self::State, dice: &mut Dice);

    /// The outcome if the game is over, or `None` while it goes on. Asked after the start and after each turn.
    fn outcome(&self, state: &Self::State) -> Option<Self::Outcome>;

    /// Checks the game's settings before anything is played. By default all are accepted.
    ///
    /// # Errors
    /// Return an [`Error::new`](crate::Error::new) that names the setting and its value.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Checks a state that was handed to [`starting_from`](crate::Playable::starting_from). By default all are accepted.
    ///
    /// # Errors
    /// Return an [`Error::new`](crate::Error::new) if the rules make no sense there.
    fn check_state(&self, state: &Self::State) -> Result<()> {
        let _ = state;
        Ok(())
    }

    /// The transcript's lines for one turn, with no final newline. An empty string leaves the turn out.
    ///
    /// With `None`, the default, the line gives the turn's draws, notes and state.
    fn narrate(&self, turn: &Turn<'_, Self::State, Self::Outcome>) -> Option<String> {
        let _ = turn;
        None
    }

    /// What a notebook shows under the transcript of a game that went through these states. By default, nothing.
    fn postscript(&self, states: &[Self::State]) -> Postscript {
        let _ = states;
        Postscript::new()
    }

    /// What tables and charts call the outcome. Return a [`Label::money`] for dollars.
    fn outcome_label(&self) -> Label {
        Label::new("Outcome")
    }

    /// How far the game may run.
    fn limits(&self) -> Limits {
        Limits::new()
    }

    /// Return [`Memo::on()`] to make large simulations several times faster. It is off by default.
    fn memo(&self) -> Memo<Self>
    where
        Self: Sized,
    {
        Memo::off()
    }

    /// A state's `Debug` form, for a refusal to show, if it has one.
    #[doc(hidden)]
    fn describe(&self, _: &Self::State, _: Internal) -> Option<String> {
        None
    }

    /// What the `ChoiceGame` inside this game says of its end, if this state is that.
    #[doc(hidden)]
    fn last_words(&self, _: &Self::State, _you: Option<usize>, _: Internal) -> Option<LastWords> {
        None
    }

    /// For a game that is stopped after so many turns, and makes no other use of their count.
    #[doc(hidden)]
    fn last_turn(&self, _: Internal) -> Option<u64> {
        None
    }

    /// Sets that count.
    #[doc(hidden)]
    fn set_turns(&self, _: &mut Self::State, _turns: u64, _: Internal) {}

    /// What the exact odds of a `Die` must say about it: that its explosions were followed only so far.
    #[doc(hidden)]
    fn small_print(&self, _: Internal) -> Vec<String> {
        Vec::new()
    }
}

/// No other crate can name this, so none can call or override a method that takes it.
pub struct Internal;

// It is `pub` only so that `Game` can name it, and is not exported.
pub struct LastWords {
    pub(crate) sentence: String,
    /// Not so under a wrapper that has an outcome of its own.
    pub(crate) tells_the_outcome: bool,
}

/// One turn of a played game, as [`Game::narrate`] sees it.
#[derive(Debug)]
pub struct Turn<'a, State, Outcome> {
    pub(crate) number: u64,
    pub(crate) state: &'a State,
    pub(crate) outcome: Option<&'a Outcome>,
    pub(crate) draws: &'a [Draw],
    pub(crate) notes: &'a [String],
    /// Before the turn, and after it.
    pub(crate) scores: (i64, i64),
    /// The same for each player's points, if the rules say whose they are.
    pub(crate) points: (&'a [i128], &'a [i128]),
    pub(crate) has_opening: bool,
}

impl<'a, State, Outcome> Turn<'a, State, Outcome> {
    /// The turn's number, from 1. The start is turn 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The state after the turn.
    pub fn state(&self) -> &'a State {
        self.state
    }

    /// The outcome, if this turn ended the game.
    pub fn outcome(&self) -> Option<&'a Outcome> {
        self.outcome
    }

    /// The score so far, this turn included. With two players, it is player 0's points less player 1's.
    pub fn score(&self) -> i64 {
        self.scores.1
    }

    /// The same turn, as a game with another state sees it.
    pub(crate) fn about<'b, S, O>(&'b self, state: &'b S, outcome: Option<&'b O>) -> Turn<'b, S, O> {
        Turn {
            number: self.number,
            state,
            outcome,
            draws: self.draws,
            notes: self.notes,
            scores: self.scores,
            points: self.points,
            has_opening: self.has_opening,
        }
    }

    /// The turn's draws, notes and score, in words.
    pub(crate) fn events(&self) -> String {
        let (opening, notes) = self.notes.split_at(usize::from(self.has_opening));
        events(opening, self.draws, &[notes, &gains(self.scores, self.points)].concat())
    }

    /// What the rules said with [`Dice::note`] during the turn.
    pub fn notes(&self) -> &'a [String] {
        self.notes
    }
}

/// What was scored between two moments, in words.
pub(crate) fn gains((before, now): (i64, i64), (earlier, points): (&[i128], &[i128])) -> Vec<String> {
    if points.is_empty() {
        return Vec::from_iter(
            (now != before).then(|| format!("scored {}", commas(i128::from(now) - i128::from(before)))),
        );
    }
    let gains = points.iter().enumerate().map(|(player, now)| (player, now - earlier.get(player).unwrap_or(&0)));
    gains.filter(|gain| gain.1 != 0).map(|(player, gain)| format!("player {player} scored {}", commas(gain))).collect()
}

fn events(opening: &[String], draws: &[Draw], notes: &[String]) -> String {
    let (mut events, mut last_verb) = (Vec::new(), None);
    for draw in draws {
        let number = draw.number();
        let verb = std::mem::replace(&mut last_verb, number.as_ref().map(|it| it.0));
        events.push(number.filter(|it| Some(it.0) == verb).map_or_else(|| draw.to_string(), |it| it.1));
    }
    events.retain(|words| !words.is_empty());
    events.extend_from_slice(notes);
    [opening, &events].concat().join(", ")
}

/// The game's limits, once they and its settings have passed their checks.
pub(crate) fn checked_limits(game: &impl Game) -> Result<Limits> {
    game.check()?;
    let limits = game.limits();
    limits.check()?;
    Ok(limits)
}
