//! A pair of strategies, and all that is known of them. It holds no value of the user's types.

use std::sync::Arc;

use super::blunders::answer_blunders;
use super::goal::{Goal, noise, rounding};
use super::proof::{ProvenMixes, gap, size, tidy};
use super::refusal;
use super::regret::minimise_regret;
use super::sequence_form::{InformationSet, SequenceForm};
use super::survey::Survey;
use crate::engine::explore::{Budget, Driver};
use crate::error::Result;
use crate::rules::Limits;

/// The iterations may take so many times the limit on steps, which by default is most of a minute.
const STEPS_FOR_ITERATING: u64 = 8;
/// The turns after a blunder get one step for each so many of the main search's, and at least so many in all.
const STEPS_FOR_BLUNDERS: (u64, u64) = (4, 2_000_000);
/// Each of their rounds takes half of what is left, or else enough to read its payoffs so many times.
const LEAST_PASSES: u64 = 60;

/// The figures that a display begins with, in the user's unit.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub value: f64,
    pub bounds: (f64, f64),
    /// Their distance, from before a large origin was added to both.
    pub gap: f64,
    /// How far the choices can move the value, leaving out ruinous ones.
    pub stakes: f64,
    /// How far rounding alone could move it.
    pub rounding: f64,
    pub has_two_players: bool,
}

impl Summary {
    /// How far the value may be from the true one.
    pub fn doubt(&self) -> f64 {
        self.gap.max(self.rounding).max(f64::EPSILON * self.value.abs())
    }
}

/// What sets a best reply apart from the equilibrium that it came from.
#[derive(Clone)]
pub struct Reply {
    /// Whose strategy the user gave.
    pub against: usize,
    pub equilibrium: Summary,
    /// For each of the replier's sets, what the equilibrium's mix there would lose a game.
    pub gains: Vec<f64>,
}

#[derive(Clone)]
pub struct Solved {
    pub form: Arc<SequenceForm>,
    /// What a payoff of 1 in the form stands for.
    pub unit: f64,
    /// What a payoff of 0 stands for.
    pub origin: f64,
    pub mixes: [Vec<f64>; 2],
    pub plans: [Vec<f64>; 2],
    pub summary: Summary,
    pub reply: Option<Reply>,
}

/// A power of two near the size of the payoffs, so that dividing by it is exact and no sum overflows.
pub fn unit_for(survey: &Survey) -> f64 {
    f64::from_bits(survey.size.max(f64::MIN_POSITIVE).to_bits() >> 52 << 52)
}

impl Solved {
    /// It is an error if the gap that was wanted can't be reached.
    pub fn of(form: SequenceForm, survey: &Survey, given: Option<f64>, limits: &Limits) -> Result<Solved> {
        let (unit, origin) = (unit_for(survey), survey.origin);
        let [one, stakes, grain] = [1.0, survey.stakes, survey.grain].map(|figure| figure / unit);
        let goal = Goal { given: given.map(|gap| gap / unit), one, stakes, grain };
        let steps = limits.steps.saturating_mul(STEPS_FOR_ITERATING);
        let (mut pair, spent) = Budget::run(limits, Driver::EQUILIBRIUM, steps, |budget| {
            (
                minimise_regret(&form, &|gap, size, steps| goal.is_enough(gap, size, steps), budget),
                steps - budget.steps_left(),
            )
        });
        let (reached, size) = (gap(&pair), size(&form, &pair));
        if !goal.is_met(reached, size) {
            let (reachable, wanted) = (reached.max(2.0 * noise(size)) * unit, goal.wanted(size) * unit);
            return Err(refusal::gap_not_reached(reachable, wanted, reached < rounding(size), limits));
        }
        let has_two_players = form.sides.iter().all(|side| side.has_a_choice());
        if has_two_players {
            tidy(&form, &mut pair, goal.for_tidying(reached, size));
            let slack = noise(size).min((goal.wanted(size) - gap(&pair)) / 4.0);
            let mut steps_left = (spent / STEPS_FOR_BLUNDERS.0).max(STEPS_FOR_BLUNDERS.1);
            answer_blunders(&form, &mut pair, slack, &mut |rest| solve_part(rest, goal, limits, &mut steps_left));
        }
        let summary = Summary {
            value: 0.0,
            bounds: (origin - pair[0].exposure * unit, origin + pair[1].exposure * unit),
            gap: gap(&pair).max(0.0) * unit + 0.0,
            stakes: goal.stakes(size) * unit,
            rounding: rounding(size) * unit,
            has_two_players,
        };
        Ok(Solved::with(Arc::new(form), unit, origin, pair.map(|strategy| strategy.mixes), summary))
    }

    /// Works out the summary's value.
    pub fn with(form: Arc<SequenceForm>, unit: f64, origin: f64, mixes: [Vec<f64>; 2], summary: Summary) -> Solved {
        let plans = [0, 1].map(|player| form.sides[player].plan(&mixes[player]));
        // Adding 0 turns -0 into 0.
        let (value, (low, high)) = (origin + form.value(&plans) * unit + 0.0, summary.bounds);
        // Rounding can put the three out of order.
        let summary = Summary { value, bounds: (low.min(value) + 0.0, high.max(value) + 0.0), ..summary };
        Solved { form, unit, origin, mixes, plans, summary, reply: None }
    }

    pub fn set(&self, player: usize, number: u32) -> &InformationSet {
        &self.form.sides[player].sets[number as usize]
    }

    pub fn mix(&self, player: usize, set: &InformationSet) -> &[f64] {
        &self.mixes[player][set.sequences()]
    }

    /// The chance that a player's own choices allow a set to come about.
    pub fn own_reach(&self, player: usize, set: &InformationSet) -> f64 {
        self.plans[player][set.parent as usize]
    }

    /// For each of a player's sets, the chance that a game comes to it.
    pub fn reach(&self, player: usize) -> Vec<f64> {
        let side = &self.form.sides[player];
        let others = side.counterfactual_reach(&self.plans[1 - player]);
        side.sets.iter().zip(others).map(|(set, others)| others * self.own_reach(player, set)).collect()
    }

    /// The decimal places of a mix that the gap supports. A chance that is out by `e`, in a set that a share `r` of
    /// games come to, costs some `e × r × stakes`. One more digit is given up, since that is a guide and not a bound.
    pub fn places(&self, reach: f64) -> usize {
        let Summary { stakes, rounding, .. } = self.summary;
        let error = (self.summary.gap - rounding).max(0.0) / (stakes * reach);
        [1e-3, 1e-4].iter().filter(|&&most| error <= most || error.is_nan()).count() + 1
    }
}

/// The best that can be found in the steps, for what remains of a game after a blunder.
fn solve_part(part: &SequenceForm, goal: Goal, limits: &Limits, steps_left: &mut u64) -> [ProvenMixes; 2] {
    // A part's stakes may be far from the whole's.
    let goal = Goal { given: None, stakes: f64::INFINITY, ..goal };
    let steps = (*steps_left / 2).max(LEAST_PASSES * part.steps() as u64);
    let mut budget = Budget::new(limits, Driver::EQUILIBRIUM, steps, None);
    let mut pair = minimise_regret(part, &|gap, size, steps| goal.is_enough(gap, size, steps), &mut budget);
    *steps_left = steps_left.saturating_sub(steps - budget.steps_left());
    let (reached, size) = (gap(&pair), size(part, &pair));
    tidy(part, &mut pair, goal.for_tidying(reached, size).max(2.0 * reached));
    pair
}
