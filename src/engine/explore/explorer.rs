use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::graph::Graph;
use super::watch::{Progress, Watch, is_repeated, probe};
use crate::dice::{Branches, Dice, Scorers, catch_faults};
use crate::error::Result;
use crate::rules::Space;

const STEPS_PER_BRANCH: usize = 32;
const STEPS_PER_DRAW: usize = 4;
/// A move to a state found much earlier or later than the current one waits on main memory.
const NEARBY_STATES: usize = 100_000;
const STEPS_PER_CACHE_MISS: usize = 300;

/// The arithmetic in which an exploration weighs its moves, and the place where it keeps them.
pub(crate) trait Scales {
    type Weight;

    fn weigh(&mut self, branch: &Branches) -> Result<Self::Weight>;
    /// Two branches lead to the same state.
    fn merge(&mut self, total: &mut Self::Weight, more: Self::Weight);
    /// Called for each node in order, with a weight for each of its moves.
    fn keep(&mut self, row: &[Self::Weight]) -> Result<()>;
    fn bytes(&self) -> usize;
    /// The work done since this was last asked, beyond that of floats.
    #[inline(always)]
    fn take_steps(&mut self) -> usize {
        0
    }
}

struct Explorer<'a, 'b, S: Scales> {
    space: &'a mut dyn Space,
    scales: &'a mut S,
    budget: &'a mut Budget<'b>,
    watch: Watch,
    has_heap: bool,
    dice: Dice,
    graph: Graph,
    endings: usize,
    /// The weights of the current state's moves, and each node's place among them. Stale places are told by their target.
    row: Vec<S::Weight>,
    places: Vec<u32>,
    /// The same for its moves that score.
    scoring_places: FxHashMap<(u32, i64), usize>,
    steps_per_branch: usize,
}

pub(crate) fn explore<S: Scales>(space: &mut dyn Space, scales: &mut S, budget: &mut Budget<'_>) -> Result<Graph> {
    let has_heap = space.footprint().has_heap;
    let mut explorer = Explorer {
        space,
        scales,
        watch: Watch::begin(budget, has_heap),
        has_heap,
        dice: Dice::branching(budget.limits.branches, budget.limits.draws_when_solving()),
        budget,
        graph: Graph { first_move: vec![0], targets: Vec::new(), scores: Vec::new(), scorers: Scorers::default() },
        endings: 0,
        row: Vec::new(),
        places: vec![0],
        scoring_places: FxHashMap::default(),
        steps_per_branch: STEPS_PER_BRANCH,
    };
    catch_faults(&mut || {
        let mut next = Some(true);
        while let Some(goes_on) = next {
            if goes_on {
                explorer.add_moves()?;
            } else {
                explorer.endings += 1;
                explorer.note_growth()?;
            }
            explorer.scales.keep(&explorer.row)?;
            explorer.row.clear();
            explorer.graph.first_move.push(explorer.graph.targets.len());
            next = explorer.space.advance();
        }
        explorer.check_limits()
    })
    .map_err(|error| explorer.budget.explained(error, explorer.space, &|| None))?;
    explorer.budget.end_exploring();
    Ok(Graph { scorers: explorer.dice.points().scorers(), ..explorer.graph })
}

impl<S: Scales> Explorer<'_, '_, S> {
    fn add_moves(&mut self) -> Result<()> {
        let (node, first_move) = (self.space.node(), self.graph.targets.len());
        let repeat = is_repeated(node);
        let mut has_probed = false;
        loop {
            let (target, score) = self.run_branch(node);
            if repeat && self.run_branch(node) != (target, score) {
                return Err(Branches::impure("led to a different state or score"));
            }
            if target as usize >= self.places.len() {
                self.places.resize(target as usize + 1, 0);
                self.note_growth()?;
            }
            let weight = self.scales.weigh(self.dice.branches())?;
            let place = &mut self.places[target as usize];
            let known = first_move + *place as usize;
            if score != 0 {
                self.add_scoring_move(target, score, weight);
            } else if self.graph.targets.get(known) == Some(&target) && self.graph.score_of(known) == 0 {
                self.scales.merge(&mut self.row[*place as usize], weight);
            } else {
                *place = self.row.len() as u32;
                self.row.push(weight);
                self.graph.targets.push(target);
            }
            if self.watch.is_due() {
                self.check_limits()?;
                if !has_probed && self.dice.branches().seem_too_many() {
                    has_probed = true;
                    self.probe()?;
                }
            }
            if !self.dice.branches().advance() {
                if !self.scoring_places.is_empty() {
                    self.scoring_places.clear();
                    self.scoring_places.shrink_to(64);
                }
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn add_scoring_move(&mut self, target: u32, score: i64, weight: S::Weight) {
        let place = *self.scoring_places.entry((target, score)).or_insert(self.row.len());
        if let Some(total) = self.row.get_mut(place) {
            return self.scales.merge(total, weight);
        }
        self.row.push(weight);
        self.graph.scores.resize(self.graph.targets.len(), 0);
        self.graph.scores.push(score);
        self.graph.targets.push(target);
    }

    #[inline(always)]
    fn run_branch(&mut self, node: usize) -> (u32, i64) {
        let target = self.space.follow(&mut self.dice);
        self.watch.unpaid_steps += self.steps_per_branch + STEPS_PER_DRAW * self.dice.branches().rewind();
        self.watch.unpaid_steps += self.dice.branches().take_steps() + self.scales.take_steps();
        if (target as usize).abs_diff(node) > NEARBY_STATES {
            self.watch.unpaid_steps += STEPS_PER_CACHE_MISS;
        }
        (target, self.dice.take_score())
    }

    #[cold]
    fn probe(&mut self) -> Result<()> {
        probe(self.budget.limits, &mut |dice, steps_per_draw| {
            let target = self.space.follow(dice) as usize;
            self.places.resize(self.places.len().max(target + 1), 0);
            self.watch.unpaid_steps += self.steps_per_branch + steps_per_draw * dice.drawn_this_turn();
            self.check_limits()
        })
    }

    /// One more state or outcome may be any size, if it owns memory.
    #[inline(always)]
    fn note_growth(&mut self) -> Result<()> {
        if self.has_heap || self.places.len().is_power_of_two() { self.check_limits() } else { Ok(()) }
    }

    #[inline(never)]
    fn check_limits(&mut self) -> Result<()> {
        let footprint = self.space.footprint();
        self.steps_per_branch = STEPS_PER_BRANCH + footprint.steps_per_copy;
        let ours = self.graph.bytes()
            + self.scales.bytes()
            + self.row.len() * size_of::<S::Weight>()
            + self.scoring_places.len() * 64;
        let (found, explored) = (self.places.len() - 1, self.space.node());
        let progress =
            Progress { footprint, other_bytes: ours + 4 * self.places.len(), found, explored, endings: self.endings };
        self.watch.check(progress, self.budget)?;
        if self.watch.is_time_to_look_for_growth(self.budget) {
            self.budget.warn_of_growth(self.space);
        }
        Ok(())
    }
}
