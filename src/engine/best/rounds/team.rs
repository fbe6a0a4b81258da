//! The threads that unfold and solve rounds. They share a schedule, and each round's value is the same whoever finds it.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::ledger::{Entry, Ledger, OPENING, RoundId, Status};
use super::pace::{PAUSE, guess_total, marked_rounds};
use super::part::{Part, other_rounds};
use super::refusal::{Passed, RoundName, too_much};
use super::schedule::{Job, Schedule};
use crate::dice::{Points, catch_faults};
use crate::engine::best::backward::Names;
use crate::engine::best::terms::Terms;
use crate::engine::best::unfold::{Habits, Origin, Reached, Stage, Unfolded, Unfolding, payoff_at};
use crate::engine::cores::{cores, on_threads};
use crate::engine::explore::{Budget, Driver};
use crate::error::{Error, Result};
use crate::host::Stopwatch;
use crate::progress::Meter;
use crate::rules::{ChoiceGame, Found, Limits};

const SHORTER_ROUNDS: &str = "Each round must fit by itself, so let rounds begin more often. The first closure is asked \
    about states as start or turn leaves them, before the luck of before_choice.";

pub struct Team<'a, G: ChoiceGame> {
    pub game: &'a G,
    pub begins_round: &'a (dyn Fn(&G::State) -> bool + Sync),
    pub payoff: &'a (dyn Fn(&G::Outcome) -> f64 + Sync),
    pub limits: &'a Limits,
    pub terms: Terms,
    pub meter: &'a Meter,
}

struct Books<State> {
    starts: Found<State>,
    schedule: Schedule,
    steps: u64,
    largest_part: usize,
    points: Points,
    error: Option<Error>,
    passed: Option<Passed>,
    is_closed: bool,
    idle_threads: usize,
    /// For progress: some of the rounds, and when they were last looked for.
    marked: Option<Vec<State>>,
    counted_at: Stopwatch,
}

struct Office<State> {
    books: Mutex<Books<State>>,
    has_news: Condvar,
    /// Held by a thread whose part takes more than its share of the memory, so that only one does at a time.
    large_part: Mutex<()>,
    threads: usize,
}

impl<State> Office<State> {
    fn books(&self) -> MutexGuard<'_, Books<State>> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// However a thread ends, by an error or a panic too, the others stop.
struct Shift<'a, State>(&'a Office<State>);

impl<State> Drop for Shift<'_, State> {
    fn drop(&mut self) {
        self.0.books().is_closed = true;
        self.0.has_news.notify_all();
    }
}

impl<G: ChoiceGame<State: Clone + Eq + Hash + Send> + Sync> Team<'_, G> {
    pub fn solve(&self) -> Result<Ledger<G::State>> {
        let books = Books {
            starts: Found::with_capacity(0),
            schedule: Schedule::new(),
            steps: 0,
            largest_part: 0,
            points: Points::default(),
            error: None,
            passed: None,
            is_closed: false,
            idle_threads: 0,
            marked: None,
            counted_at: Stopwatch::start(),
        };
        let office =
            Office { books: Mutex::new(books), has_news: Condvar::new(), large_part: Mutex::new(()), threads: cores() };
        // Once glibc has freed a block of this size, it stops handing each round's memory back to the system.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(8_000_000)));
        on_threads(office.threads, &|| {
            let _shift = Shift(&office);
            if let Err(error) = catch_faults(&mut || self.work(&office)) {
                office.books().error.get_or_insert(error);
            }
        });
        let Books { starts, schedule, largest_part, error, passed, .. } =
            office.books.into_inner().unwrap_or_else(PoisonError::into_inner);
        let ledger = Ledger { starts, entries: schedule.entries, largest_part, terms: self.terms };
        let error = error.or_else(|| Some(too_much(self.game, self.begins_round, self.limits, &ledger, passed?)));
        match (error, ledger.entries[OPENING as usize].endless) {
            (Some(error), _) => Err(error),
            (_, Some((round, endless))) => Err(endless.error(&RoundName::of(&ledger.starts, &[round]).of_loop(0))),
            _ => Ok(ledger),
        }
    }

    fn work(&self, office: &Office<G::State>) -> Result<()> {
        let share = Budget::new(self.limits, Driver::BY_ROUNDS, 0, None).most_bytes() / 2 / office.threads;
        let (mut habits, mut books) = (Habits::default(), office.books());
        while !books.is_closed && !books.schedule.is_finished() {
            let Some(job) = books.schedule.take_job() else {
                books.idle_threads += 1;
                books = office.has_news.wait(books).unwrap_or_else(PoisonError::into_inner);
                books.idle_threads -= 1;
                continue;
            };
            if books.idle_threads > 0 && books.schedule.has_more_jobs() {
                office.has_news.notify_one();
            }
            let turn_at_memory = RefCell::new(None);
            let on_memory = |bytes: usize| {
                if bytes > share {
                    turn_at_memory.borrow_mut().get_or_insert_with(|| office.large_part.lock());
                }
            };
            let mut budget = Budget::new(self.limits, Driver::BY_ROUNDS, self.limits.steps, None);
            budget.on_memory = Some(&on_memory);
            let is_free = job.is_paid && job.part.is_none();
            books = match job {
                Job { rounds, part: Some(part), .. } => self.solve_part(office, books, &rounds, part, &mut budget)?,
                Job { rounds, .. } => self.unfold_part(office, books, rounds, &mut habits, &mut budget)?,
            };
            books.steps += if is_free { 0 } else { self.limits.steps - budget.steps_left() };
            if let Some(passed) = books.limit_passed(&budget) {
                books.passed = Some(passed);
                break;
            }
            if books.counted_at.elapsed() > PAUSE {
                books = self.show_progress(office, books);
            }
        }
        Ok(())
    }

    /// It lets go of the books while it works, as `solve_part` does.
    fn unfold_part<'o>(
        &self,
        office: &'o Office<G::State>,
        books: MutexGuard<'o, Books<G::State>>,
        mut rounds: Vec<RoundId>,
        habits: &mut Habits,
        budget: &mut Budget<'_>,
    ) -> Result<MutexGuard<'o, Books<G::State>>> {
        // The rounds' numbers depend on the threads, and the last digits of their values may not.
        if rounds.len() > 1 {
            rounds.sort_by_cached_key(|&round| FxBuildHasher.hash_one(books.starts.state(round as usize)));
        }
        let own = rounds.iter().filter(|&&round| round != OPENING);
        let states: Vec<G::State> = own.map(|&round| books.starts.state(round as usize).clone()).collect();
        drop(books);

        let origin = if states.is_empty() { Origin::Start } else { Origin::States(&states, Stage::Afterstate) };
        let is_border = other_rounds(states.len(), self.begins_round);
        let fewer_states =
            if states.len() > 1 { "A state that counts the rounds would keep them apart." } else { SHORTER_ROUNDS };
        let unfolding = Unfolding { habits: std::mem::take(habits), fewer_states, ..Unfolding::of(self.game) };
        let name = RoundName { first: states.first().cloned(), count: rounds.len() };
        let Unfolded { model, places, leaves, habits: learnt, points, .. } =
            unfolding.from(origin, &is_border, budget).map_err(|error| name.locate(error))?;
        *habits = learnt;

        let mut books = office.books();
        books.points.learn_from(&points)?;
        let exits = leaves.iter().map(|&node| Ok((node, self.number(&mut books, places.state(node as usize))?)));
        let part =
            Part { model, exits: exits.collect::<Result<_>>()?, hash: FxBuildHasher.hash_one(&name.first) as u32 };
        books.largest_part = books.largest_part.max(places.count());
        books.schedule.hand_in_part(rounds, part);
        Ok(books)
    }

    /// The number of a round's start, or of an ending.
    fn number(&self, books: &mut Books<G::State>, state: &G::State) -> Result<RoundId> {
        let round = books.starts.find_or_add(state);
        if round as usize == books.schedule.entries.len() {
            books.schedule.entries.push(Entry::default());
            if self.game.outcome(state).is_some() {
                let prospect = payoff_at(self.game, state, self.payoff)?;
                books.schedule.entries[round as usize] = Entry { status: Status::Ending, prospect, ..Entry::default() };
            }
        }
        Ok(round)
    }

    fn solve_part<'o>(
        &self,
        office: &'o Office<G::State>,
        books: MutexGuard<'o, Books<G::State>>,
        rounds: &[RoundId],
        part: Part,
        budget: &mut Budget<'_>,
    ) -> Result<MutexGuard<'o, Books<G::State>>> {
        let exits: Vec<Entry> = part.exits.iter().map(|&(_, round)| books.schedule.entries[round as usize]).collect();
        let name = RoundName::of(&books.starts, rounds);
        drop(books);
        budget.found = part.model.nodes().len() - 1;
        let entries = part.solve(rounds, &exits, &self.terms, &name, budget).map_err(|error| name.locate(error))?;
        let mut books = office.books();
        books.schedule.hand_in_values(rounds, entries);
        Ok(books)
    }

    fn show_progress<'o>(
        &self,
        office: &'o Office<G::State>,
        mut books: MutexGuard<'o, Books<G::State>>,
    ) -> MutexGuard<'o, Books<G::State>> {
        books.counted_at = Stopwatch::start();
        if books.marked.is_none() {
            drop(books);
            let marked = marked_rounds(self.game, self.begins_round);
            books = office.books();
            if books.marked.replace(marked).is_none() && self.limits.is_patient() {
                let (states, mut budget) = (&books.starts.states, Budget::new(self.limits, Driver::BY_ROUNDS, 0, None));
                budget.found = states.len();
                budget.warn_of_growth(&Reached {
                    game: self.game,
                    place: &|node| (states[node - 1].clone(), Stage::Afterstate),
                });
            }
        }
        let Books { starts, schedule, marked, .. } = &*books;
        let is_met =
            |state: &&G::State| starts.node(state).is_some_and(|round| schedule.entries[round].status != Status::Found);
        let marked = marked.as_deref().unwrap_or_default();
        let total = guess_total(schedule.unfolded, marked.len(), marked.iter().filter(is_met).count());
        // Where rounds form loops, they are all unfolded before any is solved, and that is about half of the work.
        self.meter.set((schedule.unfolded + schedule.solved) / 2, total);
        books
    }
}

impl<State> Books<State> {
    fn limit_passed(&self, budget: &Budget<'_>) -> Option<Passed> {
        let bytes = self.starts.footprint().least_bytes + self.schedule.bytes();
        if self.steps > budget.limits.steps {
            Some((budget.limits.steps, "steps"))
        } else if self.starts.states.len() as u64 > budget.most_states() {
            Some((budget.most_states(), "states"))
        } else {
            (bytes > budget.most_bytes()).then_some((budget.limits.megabytes, "megabytes"))
        }
    }
}
