use std::fmt::Debug;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use super::consultation::{Consultation, Source};
use super::ledger::{Ledger, OPENING, Status};
use super::team::Team;
use crate::engine::best::plan::Plan;
use crate::error::Result;
use crate::progress::Task;
use crate::rules::{ChoiceGame, Internal, Limits};
use crate::warning::warn;

/// The best way to play a game of rounds, from [`best_by_rounds`](crate::Choosable::best_by_rounds).
///
/// It answers as [`Best`](crate::Best) does. But it keeps only the values where rounds begin, so a question about a
/// state needs the game that was solved, and works the rest of that round out again.
///
/// [`advice`](Self::advice) checks the game each time, and gives an error for a state that can't be worked out. The
/// other questions are made to be asked millions of times. They check a game only once and remember their answers, so
/// it must not be changed meanwhile. They print an error as a warning, and give `None` or an empty list.
#[derive(Clone)]
pub struct BestByRounds<State, Choice> {
    ledger: Arc<Ledger<State>>,
    limits: Limits,
    /// One for each thread that has asked at the same time, with the game that it has been checked against.
    consultations: Arc<Mutex<Vec<Checked<State, Choice>>>>,
    pub(crate) remarks: Vec<String>,
}

type Checked<State, Choice> = (Option<GameId>, Box<Consultation<State, Choice>>);

/// A game's type and address.
type GameId = (&'static str, usize);

pub(crate) fn best_by_rounds<G: ChoiceGame<State: Clone + Eq + Hash + Send> + Sync>(
    game: &G,
    begins_round: &(dyn Fn(&G::State) -> bool + Sync),
    payoff: &(dyn Fn(&G::Outcome) -> f64 + Sync),
) -> Result<BestByRounds<G::State, G::Choice>> {
    let limits = game.limits();
    game.check()?;
    limits.check()?;
    let ledger = Task::open_ended("Solving", "round")
        .run_with(limits.is_patient(), |meter| Team { game, begins_round, payoff, limits: &limits, meter }.solve())?;
    let mut remarks = game.slips(Internal);
    if ledger.rounds().next().is_none() {
        remarks.push(
            "No round ever began, so the game was solved whole. The first closure of best_by_rounds is given states as start or turn \
             leaves them, before the luck of before_choice."
                .to_string(),
        );
    }
    Ok(BestByRounds { ledger: Arc::new(ledger), limits, consultations: Arc::default(), remarks })
}

impl<State, Choice> BestByRounds<State, Choice> {
    /// The value of the whole game.
    pub fn value(&self) -> f64 {
        self.ledger.entries[OPENING as usize].prospect.value()
    }

    /// How many different states a round can begin with.
    pub fn rounds(&self) -> u64 {
        self.ledger.rounds().count() as u64
    }

    pub(crate) fn round_values(&self) -> impl Iterator<Item = (&State, f64)> {
        self.ledger.rounds().map(|(state, entry)| (state, entry.prospect.value()))
    }
}

impl<State: Clone + Debug + Eq + Hash, Choice: Clone> BestByRounds<State, Choice> {
    /// The value from the beginning of a round on, before its first luck. `None` if no round begins with that state.
    pub fn value_of_round(&self, state: &State) -> Option<f64> {
        let entry = self.ledger.entries[self.ledger.starts.node(state)?];
        (entry.status != Status::Ending).then(|| entry.prospect.value())
    }

    /// The value from a state on, in which a player is about to choose or the game is over.
    pub fn value_of(&self, game: &impl ChoiceGame<State = State, Choice = Choice>, state: &State) -> Option<f64> {
        or_warn(self.consult(game, state, Plan::value))
    }

    /// The best choice. Where stalling ties with making progress, it makes progress. `None` where the game is over.
    pub fn choice(&self, game: &impl ChoiceGame<State = State, Choice = Choice>, state: &State) -> Option<Choice> {
        or_warn(self.consult(game, state, Plan::choice))?
    }

    /// All the choices that are equally good, in the order offered.
    pub fn choices(&self, game: &impl ChoiceGame<State = State, Choice = Choice>, state: &State) -> Vec<Choice> {
        or_warn(self.consult(game, state, Plan::best_choices)).unwrap_or_default()
    }

    /// Each choice and its value, if play is best after it. The gap to the best is what a mistake costs.
    pub fn worths(&self, game: &impl ChoiceGame<State = State, Choice = Choice>, state: &State) -> Vec<(Choice, f64)> {
        or_warn(self.consult(game, state, Plan::worths)).unwrap_or_default()
    }

    /// It trusts no earlier answer: in a notebook, a new game often has the address of the old one.
    pub(crate) fn options(
        &self,
        game: &impl ChoiceGame<State = State, Choice = Choice>,
        state: &State,
    ) -> Result<Vec<(Choice, f64, bool)>> {
        let source = Source { game, ledger: &self.ledger, limits: &self.limits };
        Consultation::require_same_game(&source)?;
        Consultation::new().answer(&source, state).map(|(plan, node)| plan.owned_options(node))
    }

    fn consult<G, T>(&self, game: &G, state: &State, read: fn(&Plan<Choice>, usize) -> T) -> Result<T>
    where
        G: ChoiceGame<State = State, Choice = Choice>,
    {
        let consultations = || self.consultations.lock().unwrap_or_else(PoisonError::into_inner);
        let (checked, mut consultation) =
            consultations().pop().unwrap_or_else(|| (None, Box::new(Consultation::new())));
        let source = Source { game, ledger: &self.ledger, limits: &self.limits };
        let id = Some((std::any::type_name::<G>(), std::ptr::from_ref(game).addr()));
        if checked != id {
            *consultation = Consultation::new();
            Consultation::require_same_game(&source)?;
        }
        let answer = consultation.answer(&source, state).map(|(plan, node)| read(plan, node));
        consultations().push((id, consultation));
        answer
    }
}

fn or_warn<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| warn(error.to_string())).ok()
}
