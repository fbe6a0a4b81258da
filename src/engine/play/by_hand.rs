//! A game that waits for people to choose, and can be wound back. It knows nothing of keyboards.

use std::cell::RefCell;
use std::fmt::Debug;

use super::one_game::Play;
use super::record::Record;
use super::step::{play_on, start};
use crate::dice::{Bookmark, Dice, Points, caught};
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, Game, Internal, PlayedBy, Recollections, Strategy, checked_limits, offered};
use crate::text::{Name, commas};

/// Each of these is printed, so a game that never asks again must be stopped long before the usual limit.
const MOST_TURNS_UNASKED: u64 = 10_000;

/// Makes the choice that a person has given, or else the only one. It remembers every player's choices.
struct ChosenByHand<Choice> {
    next: RefCell<Option<Choice>>,
    made: RefCell<Vec<Choice>>,
}

impl<G: ChoiceGame> Strategy<G> for ChosenByHand<G::Choice> {
    fn propose(
        &self,
        _: &G,
        _: &G::State,
        offered: &[G::Choice],
        _: &mut Recollections,
        _: &mut Dice,
    ) -> Option<G::Choice> {
        self.next.take().or_else(|| offered.first().cloned())
    }

    fn observe(&self, choice: &G::Choice) {
        self.made.borrow_mut().push(choice.clone());
    }
}

/// A turn that has been played.
pub(crate) struct Move<'a, G: ChoiceGame> {
    pub number: usize,
    /// As it was before the choice.
    pub state: &'a G::State,
    pub choice: G::Choice,
    pub was_asked: bool,
}

pub(crate) struct ByHand<'g, G: ChoiceGame> {
    played: PlayedBy<'g, G, ChosenByHand<G::Choice>>,
    turn_limit: u64,
    seed: u64,
    dice: Dice,
    record: Record<G::State>,
    /// For each choice that a person made, the turns before it and the dice as they were then.
    asked: Vec<(usize, Bookmark)>,
    /// Whether it waits for a person who has only one choice.
    pub asks_if_forced: bool,
}

/// Records a turn, and tells of it. The state is left out until the end, since each question shows it.
fn keep<G>(game: &G, record: &mut Record<G::State>, state: &G::State, dice: &Dice, tell: &dyn Fn(&str))
where
    G: Game<State: Clone + Debug, Outcome: Debug>,
{
    record.add(state, dice);
    let outcome = game.outcome(state);
    tell(&record.lines(game, dice, record.states.len() - 1, outcome.as_ref(), outcome.is_some()));
}

impl<'g, G: ChoiceGame<State: Clone, Outcome: Debug>> ByHand<'g, G> {
    /// The dice are those of `play_seed`, so the same choices give the same game as a strategy would get.
    pub fn start(game: &'g G, seed: u64, you: Option<usize>, tell: &dyn Fn(&str)) -> Result<Self> {
        let played =
            PlayedBy { game, strategy: ChosenByHand { next: RefCell::new(None), made: RefCell::new(Vec::new()) } };
        let limits = checked_limits(&played)?;
        let (mut dice, mut record) = (Dice::seeded(seed, limits.draws_when_playing()), Record::new(you));
        let state = caught(|| Ok(start(&played, &mut dice)))?;
        keep(&played, &mut record, &state, &dice, tell);
        Ok(ByHand { played, turn_limit: limits.turns, seed, dice, record, asked: Vec::new(), asks_if_forced: false })
    }

    /// Plays until a person must choose, which gives `None`, or to the outcome. It tells of each turn as it happens.
    pub fn play_on(&mut self, tell: &dyn Fn(&str)) -> Result<Option<G::Outcome>> {
        let (game, first_turn, state) = (self.played.game, self.turns() as u64, self.state().clone());
        let ByHand { played, turn_limit, dice, record, asks_if_forced, .. } = self;
        caught(|| {
            play_on(played, state, first_turn, dice, *turn_limit, |state, turns, is_over, dice| {
                if turns > first_turn {
                    keep(played, record, state, dice, tell);
                }
                if turns - first_turn == MOST_TURNS_UNASKED && !is_over {
                    return Err(Error::at_a_limit(format!(
                        "{} turns in a row had no choice for you to make. Can the game end? If it is only long, watch it \
                         with .played_at_random().play()",
                        commas(MOST_TURNS_UNASKED)
                    )));
                }
                if is_over || played.strategy.next.borrow().is_some() || game.is_fixed(state, Internal) {
                    return Ok(true);
                }
                let ([only], false) = (&offered(game, state)[..], *asks_if_forced) else { return Ok(false) };
                tell(&format!("There is only one choice: {}", Name::of(only).text));
                Ok(true)
            })
        })
    }

    pub fn state(&self) -> &G::State {
        &self.record.states[self.turns()]
    }

    pub fn turns(&self) -> usize {
        self.record.states.len() - 1
    }

    pub fn points(&self) -> &Points {
        self.dice.points()
    }

    /// The score in words, if there has been any.
    pub fn standing(&self) -> Option<String> {
        self.record.log.standing(self.turns())
    }

    /// The next `play_on` begins with this choice.
    pub fn choose(&mut self, choice: G::Choice) {
        self.asked.push((self.turns(), self.dice.bookmark()));
        self.played.strategy.next.replace(Some(choice));
    }

    /// Goes back to the last choice that a person made, and gives it. The dice go back too, so they fall as before.
    pub fn undo(&mut self) -> Option<G::Choice> {
        let (turns, bookmark) = self.asked.pop()?;
        self.dice.return_to(bookmark);
        self.record.forget_after(turns);
        self.played.strategy.made.get_mut().drain(turns..).next()
    }

    pub fn moves(&self) -> Vec<Move<'_, G>> {
        let was_asked = |turns: usize| self.asked.binary_search_by_key(&turns, |asked| asked.0).is_ok();
        let made = self.played.strategy.made.borrow();
        let turns = self.record.states.iter().zip(made.iter().cloned()).enumerate();
        turns
            .map(|(turns, (state, choice))| Move { number: turns + 1, state, choice, was_asked: was_asked(turns) })
            .collect()
    }

    pub fn finish(self, outcome: G::Outcome) -> Play<G::State, G::Outcome> {
        let mut play = Play::of(&self.played, self.record, &self.dice, outcome, Some(self.seed));
        play.was_by_hand = true;
        play
    }
}
