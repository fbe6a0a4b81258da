//! Every state of one game, with its draws and notes.

use std::fmt::{Debug, Write};

use super::log::Log;
use crate::dice::Dice;
use crate::rules::{Game, Internal, LastWords, Turn};
use crate::text::{Name, counted};

pub(crate) struct Record<State> {
    pub states: Vec<State>,
    pub(super) log: Log,
    /// The player at the keyboard, if there is exactly one.
    you: Option<usize>,
}

impl<State: Clone + Debug> Record<State> {
    pub fn new(you: Option<usize>) -> Record<State> {
        Record { states: Vec::new(), log: Log::default(), you }
    }

    /// Keeps the state that these dice have just made.
    pub fn add(&mut self, state: &State, dice: &Dice) {
        self.states.push(state.clone());
        self.log.end_turn(dice);
    }

    pub fn forget_after(&mut self, turns: usize) {
        self.states.truncate(turns + 1);
        self.log.forget_after(turns);
    }

    /// The score once so many turns had been played.
    pub fn score(&self, turns: usize) -> i64 {
        self.log.score(turns)
    }

    /// The transcript's lines for a turn. `outcome` is the game's, if that turn ended it.
    pub fn lines<G: Game<State = State, Outcome: Debug>>(
        &self,
        game: &G,
        dice: &Dice,
        number: usize,
        outcome: Option<&G::Outcome>,
        with_state: bool,
    ) -> String {
        let (draws, notes) = self.log.turn(dice, number);
        let turn = Turn {
            number: number as u64,
            state: &self.states[number],
            outcome,
            draws,
            notes,
            scores: (number.checked_sub(1).map_or(0, |previous| self.score(previous)), self.score(number)),
            points: (number.checked_sub(1).map_or(&[], |previous| self.log.points(previous)), self.log.points(number)),
            has_opening: dice.has_openings() && number > 0,
        };
        let last_words = game.last_words(turn.state, self.you, Internal);
        let lines = game.narrate(&turn).unwrap_or_else(|| {
            let standing = outcome.and_then(|_| self.log.standing(number));
            let untold = outcome.filter(|_| !last_words.as_ref().is_some_and(|words| words.tells_the_outcome));
            let (state, outcome) = (turn.state as &dyn Debug, untold.map(|outcome| outcome as &dyn Debug));
            plain_narration(&turn.about(&state, outcome.as_ref()), with_state, standing)
        });
        with_last_words(lines, turn.number, last_words)
    }
}

fn with_last_words(lines: String, turns: u64, last_words: Option<LastWords>) -> String {
    let Some(LastWords { sentence, .. }) = last_words else { return lines };
    format!("{lines}{}After {}: {sentence}", if lines.is_empty() { "" } else { "\n" }, counted(turns, "turn"))
}

fn plain_narration(turn: &Turn<'_, &dyn Debug, &dyn Debug>, with_state: bool, standing: Option<String>) -> String {
    let mut parts = Vec::from_iter(Some(turn.events()).filter(|events| !events.is_empty()));
    parts.extend(with_state.then(|| format!("{:?}", turn.state)));
    if parts.is_empty() {
        return String::new();
    }
    let mut line = if turn.number == 0 { "Start: ".to_string() } else { format!("Turn {}: ", turn.number) };
    line += &parts.join(" → ");
    if let Some(outcome) = turn.outcome {
        let _ = write!(line, "\nOutcome after {}: {}", counted(turn.number, "turn"), Name::of(outcome).text);
    }
    if let Some(standing) = standing {
        let _ = write!(line, "\n{standing}");
    }
    line
}
