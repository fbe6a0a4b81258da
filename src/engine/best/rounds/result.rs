use std::fmt::Debug;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use super::consultation::{Consultation, Home, Source};
use super::ledger::{Ledger, OPENING, Status};
use super::team::Team;
use crate::engine::best::plan::Plan;
use crate::engine::best::terms::Terms;
use crate::error::{Error, Result};
use crate::progress::Task;
use crate::rules::{ChoiceGame, Internal, Keep, Limits, in_random_games};
use crate::warning::warn;

/// The first rounds are solved before all the endings are known, so the terms come from so many random games.
const GAMES_TO_LOOK_AT: usize = 200;

/// The best way to play a game of rounds, from [`best_by_rounds`](crate::Choosable::best_by_rounds).
///
/// It answers as [`Best`](crate::Best) does. But it keeps only the values where rounds begin, and a copy of the game,
/// from which it works the rest of a round out again.
///
/// [`advice`](Self::advice) gives an error for a state that can't be worked out. The other questions give `None` or an
/// empty list, and print the error.
#[derive(Clone)]
pub struct BestByRounds<State, Choice> {
    ledger: Arc<Ledger<State>>,
    /// It holds the game's code as well as its settings, so even editing the rules in a notebook can't change them.
    rules: Arc<Rules<State, Choice>>,
    /// One for each thread that has asked at the same time.
    consultations: Arc<Mutex<Vec<Idle<State, Choice>>>>,
}

/// Boxed, since it is large and is moved in and out of the list for every question.
type Idle<State, Choice> = Box<Consultation<State, Choice>>;

type Rules<State, Choice> =
    dyn Fn(&mut Consultation<State, Choice>, &Ledger<State>, &State) -> Result<Home> + Send + Sync;

pub(crate) fn best_by_rounds<G: Keep<State: Clone + Eq + Hash + Send> + Sync>(
    game: &G,
    begins_round: &(dyn Fn(&G::State) -> bool + Sync),
    payoff: &(dyn Fn(&G::Outcome) -> f64 + Sync),
) -> Result<BestByRounds<G::State, G::Choice>> {
    let limits = game.limits();
    game.check()?;
    limits.check()?;
    let terms = sampled_terms(game, payoff)?;
    let solve = |meter: &_| Team { game, begins_round, payoff, limits: &limits, terms, meter }.solve();
    let ledger = Arc::new(Task::open_ended("Solving", "round").run_with(limits.is_patient(), solve)?);
    Ok(BestByRounds { ledger, rules: rules_of(game.kept(), limits), consultations: Arc::default() })
}

fn rules_of<G>(game: G, limits: Limits) -> Arc<Rules<G::State, G::Choice>>
where
    G: ChoiceGame<State: Clone + Eq + Hash> + Send + Sync + 'static,
{
    Arc::new(move |consultation, ledger, state| {
        consultation.answer(&Source { game: &game, ledger, limits: &limits }, state)
    })
}

fn sampled_terms<G: ChoiceGame>(game: &G, payoff: &dyn Fn(&G::Outcome) -> f64) -> Result<Terms> {
    let (mut payoffs, mut has_scores, mut is_contest) = (Vec::new(), false, false);
    // The solver meets any fault in the rules for itself, and names the state.
    _ = in_random_games(game, GAMES_TO_LOOK_AT, &mut |state, dice| {
        has_scores |= dice.score_so_far() != 0;
        match game.outcome(state) {
            Some(outcome) => payoffs.push(payoff(&outcome)),
            None => is_contest |= game.player(state) == 1 && !game.is_fixed(state, Internal),
        }
        false
    });
    Terms::of(game, &payoffs, has_scores, is_contest)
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
    pub fn value_of(&self, state: &State) -> Option<f64> {
        self.consult(state, Plan::value).map_err(print_cause).ok()
    }

    /// The best choice, as [`Best::choice`](crate::Best::choice) makes it. `None` where the game is over.
    pub fn choice(&self, state: &State) -> Option<Choice> {
        self.consult(state, Plan::choice).map_err(print_cause).ok()?
    }

    /// All the choices that are equally good, in the order offered.
    pub fn choices(&self, state: &State) -> Vec<Choice> {
        self.consult(state, Plan::best_choices).map_err(print_cause).unwrap_or_default()
    }

    /// Each choice and its value, if play is best after it. The gap to the best is what a mistake costs.
    pub fn worths(&self, state: &State) -> Vec<(Choice, f64)> {
        self.consult(state, Plan::worths).map_err(print_cause).unwrap_or_default()
    }

    pub(crate) fn options(&self, state: &State) -> Result<Vec<(Choice, f64, bool)>> {
        self.consult(state, Plan::owned_options)
    }

    fn consult<T>(&self, state: &State, read: fn(&Plan<Choice>, usize) -> T) -> Result<T> {
        let consultations = || self.consultations.lock().unwrap_or_else(PoisonError::into_inner);
        let mut consultation = consultations().pop().unwrap_or_else(|| Box::new(Consultation::new()));
        let home = (self.rules)(&mut consultation, &self.ledger, state);
        let answer = home.map(|home| consultation.plan_of(home)).map(|(plan, node)| read(plan, node));
        consultations().push(consultation);
        answer
    }
}

fn print_cause(error: Error) {
    warn(error.to_string());
}
