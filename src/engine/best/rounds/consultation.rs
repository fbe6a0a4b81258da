//! Works a position out again from the rules, as far as the round starts whose values were kept.
//!
//! A choice must not depend on what was asked before, or two answers could each leave it to the other to make progress.
//! So a loop is always solved whole, and with its nodes in an order that depends only on their states. If a node is on
//! a loop with any rounds, they are the highest in rank of all that it leads to, so those are opened up again.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::ledger::{Ledger, Rank, Status};
use crate::engine::best::backward::{Names, Solved};
use crate::engine::best::model::{Model, START};
use crate::engine::best::plan::Plan;
use crate::engine::best::unfold::{Origin, Places, Stage, Unfolded, Unfolding};
use crate::engine::explore::{Budget, Driver};
use crate::engine::solve::Components;
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, Limits};

/// Past this, all that has been worked out is forgotten.
const MOST_BYTES: usize = 100_000_000;
/// A position that can arise needs its own round and perhaps one more, with two nodes for each state.
const PARTS_PER_POSITION: u64 = 4;
/// One that can't is allowed so many states.
const LEAST_STATES: u64 = 200_000;

/// The positions that have been worked out lately.
pub struct Consultation<State, Choice> {
    known: Places<State>,
    homes: Vec<Home>,
    plans: Vec<Plan<Choice>>,
    plan_bytes: usize,
}

/// Where a known node was worked out.
#[derive(Clone, Copy)]
pub struct Home {
    plan: u32,
    node: u32,
    /// The highest that it leads to.
    rank: Rank,
}

/// A game, and what was kept from solving it.
pub struct Source<'a, G: ChoiceGame> {
    pub game: &'a G,
    pub ledger: &'a Ledger<G::State>,
    pub limits: &'a Limits,
}

impl<State: Clone + Eq + Hash + std::fmt::Debug, Choice> Consultation<State, Choice> {
    pub fn new() -> Self {
        Consultation { known: Places::with_capacity(0), homes: Vec::new(), plans: Vec::new(), plan_bytes: 0 }
    }

    /// Where the position has been worked out.
    pub fn answer<G>(&mut self, source: &Source<'_, G>, state: &State) -> Result<Home>
    where
        G: ChoiceGame<State = State, Choice = Choice>,
    {
        if let Some(known) = self.known.node(state, Stage::Position) {
            return Ok(self.homes[known - 1]);
        }
        source.game.check_state(state)?;
        if self.plan_bytes + self.known.footprint().least_bytes > MOST_BYTES {
            *self = Consultation::new();
        }
        self.work_out(source, state, None).map_err(|error| {
            let why = if source.ledger.starts.node(state).is_some() {
                "a round begins with it, before the luck of before_choice. Ask about a state after that luck, or use \
                 value_of_round"
            } else if error.is_limit() {
                "it leads to far more than a round's worth of states that no game reaches"
            } else {
                &error.to_string()
            };
            Error::new(format!("the state {state:?} can't arise in this game: {why}"))
        })
    }

    /// A plan that has a position, and its node there.
    pub fn plan_of(&self, home: Home) -> (&Plan<Choice>, usize) {
        (&self.plans[home.plan as usize], home.node as usize)
    }

    /// Adds a plan that begins at a position. The rounds of the rank that is `opened` are unfolded too.
    fn work_out<G>(&mut self, source: &Source<'_, G>, state: &State, opened: Option<Rank>) -> Result<Home>
    where
        G: ChoiceGame<State = State, Choice = Choice>,
    {
        let Source { game, ledger, limits } = *source;
        let limits = limits.states((PARTS_PER_POSITION * ledger.largest_part as u64).max(LEAST_STATES));
        let mut budget = Budget::new(&limits, Driver::BY_ROUNDS, u64::MAX, None);
        budget.may_measure = false;
        let entry = |state: &State| ledger.starts.node(state).map(|round| ledger.entries[round]);
        let round = |places: &Places<State>, node: usize| {
            (places.stage(node) == Stage::Afterstate).then(|| entry(places.state(node))).flatten()
        };
        // Otherwise the node may be on a loop of which this plan has only a piece.
        let is_whole = |rank: Rank| !rank.has_loops || Some(rank) == opened;
        let known = |places: &Places<State>, node: usize| {
            let known = self.known.node(places.state(node), places.stage(node))?;
            Some(self.homes[known - 1]).filter(|home| is_whole(home.rank))
        };
        let is_border = |places: &Places<State>, node: usize| {
            known(places, node).is_some() || round(places, node).is_some_and(|entry| Some(entry.rank()) != opened)
        };
        let unfolding = Unfolding { keeps_choices: true, merges: false, ..Unfolding::of(game) };
        let (origin, first) = (Origin::States(std::slice::from_ref(state), Stage::Position), START + 1);
        let Unfolded { model, places, leaves, choices, .. } = unfolding.from(origin, &is_border, &mut budget)?;

        let rank = |node: usize| round(&places, node).map(|entry| entry.rank()).unwrap_or_default();
        let mut ranks: Vec<Rank> = [Rank::default()].into_iter().chain((1..=places.count()).map(rank)).collect();
        let (mut prospects, mut turns) = (Vec::with_capacity(leaves.len()), Vec::with_capacity(leaves.len()));
        for node in leaves {
            let leaf = places.state(node as usize);
            let (prospect, turns_left) = if let Some(home) = known(&places, node as usize) {
                ranks[node as usize] = home.rank;
                let (Plan { solved, .. }, there) = self.plan_of(home);
                (solved.evaluation.prospect(there), solved.turns_left(there))
            } else {
                let entry = entry(leaf).filter(|it| (it.status == Status::Ending) == game.outcome(leaf).is_some());
                let entry = entry.ok_or_else(|| {
                    Error::new(format!("it can lead to {leaf:?}, and the game that was solved never gets there"))
                })?;
                (entry.prospect, entry.turns_left)
            };
            prospects.push((node, prospect));
            turns.push((node, turns_left));
        }
        spread_highest(&model, &mut ranks);
        if opened.is_none() && ranks[first].has_loops {
            return self.work_out(source, state, Some(ranks[first]));
        }
        let mut solved = Solved::of(model, &prospects, &ledger.terms, &ByStates(&places), &mut budget)?;
        solved.hasten(&turns, &ledger.terms, &ByStates(&places), &budget);
        let home = Home { plan: self.plans.len() as u32, node: first as u32, rank: ranks[first] };
        self.keep(&places, Plan { choices, solved: Arc::new(solved) }, &|node| {
            Some(ranks[node]).filter(|&it| is_whole(it))
        });
        Ok(home)
    }

    /// Only the nodes that are given a rank are remembered.
    fn keep(&mut self, places: &Places<State>, plan: Plan<Choice>, rank: &dyn Fn(usize) -> Option<Rank>) {
        for node in (1..=places.count()).filter(|&node| !plan.solved.model.is_leaf(node)) {
            let Some(rank) = rank(node) else { continue };
            if self.known.find_or_add(places.state(node), places.stage(node)) as usize > self.homes.len() {
                self.homes.push(Home { plan: self.plans.len() as u32, node: node as u32, rank });
            }
        }
        // Every small list in a plan has an allocation of its own.
        self.plan_bytes += 1_000 + plan.solved.model.bytes() + plan.choices.capacity() * size_of::<Option<Choice>>();
        self.plans.push(plan);
    }
}

/// Gives each node the highest rank of all that it leads to.
fn spread_highest(model: &Model, ranks: &mut [Rank]) {
    for members in Components::among(ranks.len(), |node| model.successors(node)).last_first() {
        let onward = members.iter().flat_map(|&node| model.successors(node as usize));
        let highest = members.iter().chain(onward).map(|&node| ranks[node as usize]).max().unwrap_or_default();
        members.iter().for_each(|&node| ranks[node as usize] = highest);
    }
}

/// Sorts a loop by its states alone.
struct ByStates<'a, State>(&'a Places<State>);

impl<State: Hash + std::fmt::Debug> Names for ByStates<'_, State> {
    fn of_loop(&self, node: usize) -> String {
        self.0.of_loop(node)
    }

    fn keys(&self) -> Vec<u64> {
        let key = |node| FxBuildHasher.hash_one((self.0.state(node), self.0.stage(node)));
        [0].into_iter().chain((1..=self.0.count()).map(key)).collect()
    }
}
