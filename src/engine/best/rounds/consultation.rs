//! Works a position out again from the rules, as far as the round starts whose values were kept.
//!
//! A choice must not depend on what was asked before, or two answers could each leave it to the other to make progress.
//! So a loop is always solved whole, and with its nodes in an order that depends only on their states. If a node is on
//! a loop with any rounds, they are the highest in rank of all that it leads to, so those are opened up again.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::ledger::{Ledger, OPENING, Rank, Status};
use crate::engine::best::backward::{Names, Solved};
use crate::engine::best::evaluation::Prospect;
use crate::engine::best::model::{Model, START};
use crate::engine::best::plan::Plan;
use crate::engine::best::tolerances::{SAME_VALUE, UNDERFLOW};
use crate::engine::best::unfold::{Origin, Places, Stage, Unfolded, Unfolding};
use crate::engine::explore::{Budget, Driver};
use crate::engine::solve::Components;
use crate::error::{Error, Result, require};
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
struct Home {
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

    /// A plan that has the position, and its node there.
    pub fn answer<G>(&mut self, source: &Source<'_, G>, state: &State) -> Result<(&Plan<Choice>, usize)>
    where
        G: ChoiceGame<State = State, Choice = Choice>,
    {
        if let Some(known) = self.known.node(state, Stage::Position) {
            return Ok(self.plan_of(self.homes[known - 1]));
        }
        source.game.check_state(state)?;
        if self.plan_bytes + self.known.footprint().least_bytes > MOST_BYTES {
            *self = Consultation::new();
        }
        let origin = Origin::States(std::slice::from_ref(state), Stage::Position);
        self.work_out(source, origin, None).map_err(|error| {
            let why = if source.ledger.starts.node(state).is_some() {
                "a round begins with it, before the luck of before_choice. Ask about a state after that luck, or use \
                 value_of_round"
            } else if error.is_limit() {
                "it leads to far more than a round's worth of states that no game reaches"
            } else {
                &error.to_string()
            };
            Error::new(format!("the state {state:?} can't arise in this game: {why}"))
        })?;
        Ok((&self.plans[self.plans.len() - 1], 1))
    }

    /// Solves the opening and two rounds again. That tells most other games from the one that was solved.
    pub fn require_same_game<G>(source: &Source<'_, G>) -> Result<()>
    where
        G: ChoiceGame<State = State, Choice = Choice>,
    {
        let rounds = || source.ledger.rounds();
        let ends = rounds().next().into_iter().chain(rounds().next_back());
        let ends = ends.map(|(state, entry)| (Origin::States(std::slice::from_ref(state), Stage::Afterstate), entry));
        for (origin, entry) in [(Origin::Start, &source.ledger.entries[OPENING as usize])].into_iter().chain(ends) {
            let Prospect { bias, size, gain, .. } = entry.prospect;
            let is_same = |it: Prospect| (it.bias - bias).abs() <= 10.0 * SAME_VALUE * (size + it.size) + UNDERFLOW;
            require!(
                Self::new().work_out(source, origin, Some(entry.rank())).is_ok_and(|it| gain != 0.0 || is_same(it)),
                "this is not the game that best_by_rounds solved, since it no longer has the same values. Give it the \
                 same game, with the same settings and fixed players, or solve this one"
            );
        }
        Ok(())
    }

    fn plan_of(&self, home: Home) -> (&Plan<Choice>, usize) {
        (&self.plans[home.plan as usize], home.node as usize)
    }

    /// Adds a plan, and gives the prospect of its origin. The rounds of the rank that is `opened` are unfolded too.
    fn work_out<G>(
        &mut self,
        source: &Source<'_, G>,
        origin: Origin<'_, State>,
        opened: Option<Rank>,
    ) -> Result<Prospect>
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
        let first = if matches!(origin, Origin::Start) { START } else { START + 1 };
        let Unfolded { model, places, leaves, choices, .. } =
            unfolding.from(origin.clone(), &is_border, &mut budget)?;

        let rank = |node: usize| round(&places, node).map(|entry| entry.rank()).unwrap_or_default();
        let mut ranks: Vec<Rank> = [Rank::default()].into_iter().chain((1..=places.count()).map(rank)).collect();
        let mut prospects = Vec::with_capacity(leaves.len());
        for node in leaves {
            let leaf = places.state(node as usize);
            let prospect = if let Some(home) = known(&places, node as usize) {
                ranks[node as usize] = home.rank;
                self.plans[home.plan as usize].solved.evaluation.prospect(home.node as usize)
            } else {
                let entry = entry(leaf).filter(|it| (it.status == Status::Ending) == game.outcome(leaf).is_some());
                entry
                    .ok_or_else(|| {
                        Error::new(format!("it can lead to {leaf:?}, and the game that was solved never gets there"))
                    })?
                    .prospect
            };
            prospects.push((node, prospect));
        }
        spread_highest(&model, &mut ranks);
        if opened.is_none() && ranks[first].has_loops {
            return self.work_out(source, origin, Some(ranks[first]));
        }
        let solved = Solved::of(model, &prospects, &ByStates(&places), &mut budget)?;
        let prospect = solved.evaluation.prospect(first);
        self.keep(&places, Plan { choices, solved: Arc::new(solved) }, &|node| {
            Some(ranks[node]).filter(|&it| is_whole(it))
        });
        Ok(prospect)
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
