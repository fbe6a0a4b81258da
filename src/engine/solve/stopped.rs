//! A game that is stopped after so many turns.
//!
//! **The method.** The count of turns is left out of the state, so each state is explored once, and only as far as the
//! turns can reach. The chances are then pushed forward a turn at a time, and each turn is forgotten.
//!
//! **The cost.** The time is the turns times the moves, and the memory that of the moves alone.

use std::hash::Hash;
use std::ops::Range;

use super::forward;
use super::solution::Solution;
use super::solved::Solved;
use crate::dice::Dice;
use crate::engine::explore::{BEFORE_START, Budget, Chain, Driver};
use crate::error::Result;
use crate::label::Label;
use crate::rules::{Footprint, Game, Guide, Internal, Limits, Rules, Space, States, Wander};
use crate::stats::{Distribution, Missing, Sum};

/// Arithmetic below the least normal float is very slow, so less than this counts as 0.
const UNDERFLOW: f64 = 1e-300;
/// Marks a node that no game is at. Adding any chance to it, even 0, clears its sign.
const UNREACHED: f64 = -0.0;

/// The states within so many turns of the start. The furthest pass for endings.
struct Within<'a> {
    space: &'a mut dyn Space,
    turns: u64,
    /// How many turns it takes to reach the current state, and the last node that takes as many.
    depth: u64,
    last_at_depth: usize,
    found: usize,
}

impl Space for Within<'_> {
    fn follow(&mut self, dice: &mut Dice) -> u32 {
        let node = self.space.follow(dice);
        self.found = self.found.max(node as usize);
        node
    }

    fn advance(&mut self) -> Option<bool> {
        let (node, goes_on) = (self.space.node(), self.space.advance()?);
        if node == self.last_at_depth {
            (self.depth, self.last_at_depth) = (self.depth + u64::from(node != BEFORE_START), self.found);
        }
        Some(goes_on && self.depth < self.turns)
    }

    fn node(&self) -> usize {
        self.space.node()
    }

    fn footprint(&self) -> Footprint {
        self.space.footprint()
    }
}

/// Nothing can grow without end in so many turns.
impl Wander for Within<'_> {
    fn describe(&self, _: usize) -> Option<String> {
        None
    }

    fn wander(&self, _: usize, _: &mut Dice, _: Guide<'_>) {}
}

pub(crate) fn chain_within(space: &mut dyn Space, turns: u64, budget: &mut Budget<'_>) -> Result<Chain> {
    Chain::of(&mut Within { space, turns, depth: 0, last_at_depth: BEFORE_START, found: 0 }, budget)
}

/// Where the games stand after a turn. Those that ended on an earlier one are gone.
pub(crate) struct Standing<'a> {
    chain: &'a Chain,
    chances: Vec<f64>,
    spare: Vec<f64>,
    /// No game is at any other node.
    nodes: Range<usize>,
    /// The least and the greatest of each node's targets.
    reach: Vec<[u32; 2]>,
}

impl<'a> Standing<'a> {
    pub fn before_start(chain: &'a Chain) -> Self {
        let reach =
            |node| chain.targets_of(node).iter().fold([u32::MAX, 0], |[low, high], &it| [low.min(it), high.max(it)]);
        let (mut chances, reach) = (vec![UNREACHED; chain.len()], (0..chain.len()).map(reach).collect());
        chances[BEFORE_START] = 1.0;
        Standing { chain, chances, spare: vec![UNREACHED; chain.len()], nodes: BEFORE_START..BEFORE_START + 1, reach }
    }

    /// Plays the start, or a turn. False if no game was still going.
    pub fn advance(&mut self, budget: &mut Budget<'_>) -> Result<bool> {
        let (arriving, mut low, mut high, mut moves) = (&mut self.spare[..], u32::MAX, 0, 0);
        for node in self.nodes.clone() {
            let chance = std::mem::replace(&mut self.chances[node], UNREACHED);
            if chance.is_sign_negative() {
                continue;
            }
            let (chance, onward) = (if chance < UNDERFLOW { 0.0 } else { chance }, self.chain.moves(node));
            (low, high, moves) = (low.min(self.reach[node][0]), high.max(self.reach[node][1]), moves + onward.len());
            onward.for_each(|(target, share)| arriving[target] += chance * share);
        }
        budget.spend(40 + self.nodes.len() + moves / 2)?;
        std::mem::swap(&mut self.chances, &mut self.spare);
        self.nodes = if moves == 0 { 0..0 } else { low as usize..high as usize + 1 };
        Ok(moves > 0)
    }

    /// Each node that a game can be at, and the chance of that.
    pub fn iter(&self) -> impl Iterator<Item = (usize, f64)> {
        self.nodes.clone().zip(self.chances[self.nodes.clone()].iter().copied()).filter(|it| it.1.is_sign_positive())
    }

    /// The same for the endings alone, of which this is a list in order.
    fn among(&self, endings: &[usize]) -> impl Iterator<Item = (usize, f64)> {
        let [from, to] = [self.nodes.start, self.nodes.end].map(|end| endings.partition_point(|&node| node < end));
        endings[from..to].iter().map(|&node| (node, self.chances[node])).filter(|it| it.1.is_sign_positive())
    }

    /// The most that underflow can take from a chance in so many turns.
    pub fn missing(&self, turns: u64) -> Missing {
        Missing { underflow: UNDERFLOW * self.chain.len() as f64 * (turns + 1) as f64, ..Missing::default() }
    }
}

/// How a stopped game ends.
struct Ends {
    /// Each node where it can, and the chance of that.
    nodes: Vec<(usize, f64)>,
    turns: Distribution<u64>,
    mean_turns: f64,
    missing: Missing,
}

fn ends(chain: &Chain, last_turn: u64, budget: &mut Budget<'_>) -> Result<Ends> {
    let endings = Vec::from_iter((0..chain.len()).filter(|&node| chain.is_ending(node)));
    let (mut standing, mut totals, mut turn) = (Standing::before_start(chain), vec![None::<Sum>; chain.len()], 0);
    let (mut lengths, mut chances) = (Vec::new(), Vec::new());
    while turn <= last_turn && standing.advance(budget)? {
        let mut ended = None::<Sum>;
        let mut end = |(node, chance): (usize, f64)| {
            totals[node].get_or_insert_default().add(chance);
            ended.get_or_insert_default().add(chance);
        };
        if turn == last_turn {
            standing.iter().for_each(&mut end);
        } else {
            standing.among(&endings).for_each(&mut end);
        }
        lengths.extend(ended.map(|_| turn));
        chances.extend(ended.map(Sum::value));
        budget.check_memory(chain.bytes() + 64 * lengths.len())?;
        turn += 1;
    }
    let nodes = totals.iter().enumerate().filter_map(|(node, total)| Some((node, total.as_ref()?.value()))).collect();
    let total = Sum::of(chances.iter().copied());
    let mean_turns = Sum::of(lengths.iter().zip(&chances).map(|(&turns, chance)| turns as f64 * (chance / total)));
    let missing = standing.missing(turn);
    Ok(Ends {
        nodes,
        turns: Distribution::merged(lengths, &chances, missing, Label::new("Turns")),
        mean_turns,
        missing,
    })
}

/// A stopped game whose count of turns stays at 0.
struct Timeless<'a, G>(&'a G);

impl<G: Game<State: Clone + Eq + Hash>> Rules for Timeless<'_, G> {
    type State = G::State;
    type Outcome = ();

    fn start(&self, dice: &mut Dice) -> G::State {
        self.0.start(dice)
    }

    #[inline(always)]
    fn turn(&self, state: &mut G::State, dice: &mut Dice) {
        self.0.turn(state, dice);
        self.0.set_turns(state, 0, Internal);
    }

    fn outcome(&self, state: &G::State) -> Option<()> {
        self.0.outcome(state).map(drop)
    }
}

/// `None` if the game keeps a score, whose distribution needs each turn's states apart.
pub(super) fn exact<G>(game: &G, turns: u64, limits: &Limits) -> Result<Option<Solution<G::Outcome>>>
where
    G: Game<State: Clone + Eq + Hash, Outcome: Ord>,
{
    let mut states = States::new(Timeless(game));
    let Some((ends, unscored)) = solve(&mut states, turns, limits)? else { return Ok(None) };
    let outcome = |&(node, chance): &(usize, f64)| {
        let mut state = states.found.state(node).clone();
        game.set_turns(&mut state, turns, Internal);
        Some((game.outcome(&state)?, chance))
    };
    let (outcomes, chances): (Vec<_>, Vec<_>) = ends.nodes.iter().filter_map(outcome).unzip();
    let outcomes = Distribution::merged(outcomes, &chances, ends.missing, game.outcome_label());
    let count = states.found.states.len() as u64;
    Ok(Some(Solution::of_stopped(outcomes, ends.turns, ends.mean_turns, count, unscored, game.small_print(Internal))))
}

/// Also gives a game of no turns, to answer the questions about a score that is always 0.
fn solve(space: &mut dyn Space, turns: u64, limits: &Limits) -> Result<Option<(Ends, std::sync::Arc<Solved>)>> {
    Budget::run(limits, Driver::EXACT, limits.steps, |budget| {
        let chain = chain_within(space, turns, budget)?;
        if chain.has_scores() {
            return Ok(None);
        }
        let mut unscored = chain.empty_like(2);
        unscored.push_moves([(BEFORE_START + 1, 1.0, 0)].into_iter());
        unscored.push_ending();
        let flow = forward::flow(&unscored, budget)?;
        Ok(Some((ends(&chain, turns, budget)?, Solved::new(unscored, flow, limits.clone(), Driver::EXACT))))
    })
}
