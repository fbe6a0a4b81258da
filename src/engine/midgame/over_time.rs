use std::collections::BTreeMap;
use std::hash::Hash;

use crate::dice::{Dice, catch_faults};
use crate::engine::explore::{Budget, Chain, Driver};
use crate::engine::play::{play_on, start};
use crate::engine::solve::{Standing, chain_within};
use crate::engine::trials::Trials;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::label::Label;
use crate::progress::Task;
use crate::rules::{Game, Limits, checked_limits, states_of};
use crate::stats::{Distribution, Missing, Sum, Tally, distinct};
use crate::text::commas;

const MOST_TURNS: u64 = 10_000;
const ENTRIES_BETWEEN_CHECKS: u64 = 65_536;

/// A figure at the start and after each turn, from [`over_time`](crate::Playable::over_time) or
/// [`simulate_over_time`](crate::Playable::simulate_over_time). A notebook shows its median and bands.
///
/// A game that has ended keeps its last figure.
#[derive(Clone)]
pub struct OverTime<Data> {
    pub(crate) turns: Vec<Data>,
    pub(crate) seed: Option<u64>,
}

impl<N> OverTime<Tally<N>> {
    /// The seed that repeats this run, through [`Trials::seed`].
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }
}

impl<Data> OverTime<Data> {
    /// The [`Distribution`] or [`Tally`] after so many turns, if that is within those asked for.
    pub fn at(&self, turn: u64) -> Option<&Data> {
        self.turns.get(usize::try_from(turn).ok()?)
    }
}

/// Games by their figures: for each turn, those that were at it, and those that ended on it.
struct Counted {
    at: Vec<BTreeMap<i128, u64>>,
    ended: Vec<BTreeMap<i128, u64>>,
    entries: u64,
}

fn require_few_turns(turns: u64) -> Result<()> {
    if turns <= MOST_TURNS {
        return Ok(());
    }
    let (turns, most) = (commas(turns), commas(MOST_TURNS));
    Err(Error::at_a_limit(format!("turns is {turns}, but a figure over time has room for {most}")))
}

impl Counted {
    fn new(turns: u64) -> Result<Self> {
        require_few_turns(turns)?;
        Ok(Counted {
            at: vec![BTreeMap::new(); turns as usize + 1],
            ended: vec![BTreeMap::new(); turns as usize + 1],
            entries: 0,
        })
    }

    fn add(&mut self, turn: u64, figure: i128, is_over: bool, limits: &Limits) -> Result<()> {
        let figures = &mut if is_over { &mut self.ended } else { &mut self.at }[turn as usize];
        let is_new = !figures.contains_key(&figure);
        *figures.entry(figure).or_default() += 1;
        self.entries += u64::from(is_new);
        if is_new && (self.entries > limits.states || self.entries.is_multiple_of(ENTRIES_BETWEEN_CHECKS)) {
            return require_room(self.entries, limits);
        }
        Ok(())
    }

    fn each_turn<N: Integer>(self, limits: &Limits) -> Result<Vec<(Vec<N>, Vec<u64>)>> {
        let (mut over, mut entries) = (BTreeMap::<i128, u64>::new(), 0);
        let turn = |(going, ended): (BTreeMap<i128, u64>, BTreeMap<i128, u64>)| {
            ended.into_iter().for_each(|(figure, games)| *over.entry(figure).or_default() += games);
            entries += (going.len() + over.len()) as u64;
            require_room(entries, limits)?;
            Ok(going.iter().chain(&over).map(|(&figure, &games)| (N::wrapping_from(figure), games)).unzip())
        };
        self.at.into_iter().zip(self.ended).map(turn).collect()
    }
}

fn require_room(entries: u64, limits: &Limits) -> Result<()> {
    let advice = "Give the figure fewer different values, for instance by dividing it by 1,000";
    if entries <= limits.states {
        return limits.require_memory("a figure over time", advice);
    }
    Err(Error::at_a_limit(format!(
        "a figure over time stopped at its limit of {} values, over all turns. {advice}, or lift the limit with game.patiently()",
        commas(limits.states)
    )))
}

pub(crate) fn over_time<G, N: Integer>(
    game: &G,
    turns: u64,
    label: Label,
    read: impl Fn(&G::State) -> N,
) -> Result<OverTime<Distribution<N>>>
where
    G: Game<State: Clone + Eq + Hash>,
{
    require_few_turns(turns)?;
    let (limits, mut states) = (checked_limits(game)?, states_of(game));
    let each = Budget::run(&limits, Driver::OVER_TIME, limits.steps, |budget| {
        let chain = chain_within(&mut states, turns, budget)?;
        let figures = states.found.states.iter().map(|state| read(state).widen()).collect();
        drop(states);
        chances_of_figures(&chain, figures, turns, budget)
    })?;
    let distribution = |(figures, chances, missing): Spread| {
        Distribution::merged(figures.into_iter().map(N::wrapping_from).collect(), &chances, missing, label.clone())
    };
    Ok(OverTime { turns: each.into_iter().map(distribution).collect(), seed: None })
}

type Spread = (Vec<i128>, Vec<f64>, Missing);

/// There is a figure for each state.
fn chances_of_figures(chain: &Chain, figures: Vec<i128>, turns: u64, budget: &mut Budget<'_>) -> Result<Vec<Spread>> {
    let (figures, places) = distinct(figures);
    let (mut standing, mut each, mut entries) = (Standing::before_start(chain), Vec::new(), 0);
    let mut over = vec![None::<Sum>; figures.len()];
    for turn in 0..=turns {
        standing.advance(budget)?;
        budget.spend(2 * figures.len())?;
        let mut now = over.clone();
        for (node, chance) in standing.iter() {
            now[places[node - 1]].get_or_insert_default().add(chance);
            if chain.is_ending(node) {
                over[places[node - 1]].get_or_insert_default().add(chance);
            }
        }
        let listed = figures.iter().zip(now).filter_map(|(&figure, chance)| Some((figure, chance?.value())));
        let (figures, chances): (Vec<_>, Vec<_>) = listed.unzip();
        entries += figures.len() as u64;
        require_room(entries, budget.limits)?;
        each.push((figures, chances, standing.missing(turn)));
    }
    Ok(each)
}

pub(crate) fn simulate_over_time<G: Game, N: Integer>(
    game: &G,
    trials: &Trials,
    turns: u64,
    label: Label,
    read: impl Fn(&G::State) -> N,
) -> Result<OverTime<Tally<N>>> {
    let (mut counted, limits, trials) = (Counted::new(turns)?, checked_limits(game)?, trials.checked()?);
    let mut dice = Dice::for_simulation(trials.seed, limits.draws_when_playing());
    Task { activity: "Simulating", unit: "game", total: trials.games, may_end_early: false }.run_with(
        limits.is_patient(),
        |meter| {
            catch_faults(&mut || {
                for _ in 0..trials.games {
                    let state = start(game, &mut dice);
                    play_on(game, state, 0, &mut dice, limits.turns, |state, turn, is_over, _| {
                        let is_last = is_over || turn == turns;
                        counted.add(turn, read(state).widen(), is_last, &limits)?;
                        Ok(!is_last)
                    })?;
                    dice.take_score();
                    meter.add(1);
                }
                Ok(())
            })
        },
    )?;
    Ok(OverTime {
        turns: counted
            .each_turn(&limits)?
            .into_iter()
            .map(|(values, counts)| Tally::merged(values, &counts, label.clone()))
            .collect(),
        seed: Some(trials.seed),
    })
}
