//! A pair of strategies, and all that is known of them. It holds no value of the user's types.

use std::sync::Arc;

use super::proof::{Strategy, fill_in_unplanned, gap, tidy};
use super::regret::minimise_regret;
use super::sequence_form::{InformationSet, SequenceForm};
use super::survey::Survey;
use crate::engine::explore::{Budget, Driver};
use crate::rules::Limits;
use crate::text;

/// The default gap, where the stakes are 1 or more. Otherwise it is this share of them.
const USUAL_GAP: f64 = 1e-5;
/// Rounding would hide a gap that is under this share of the payoffs' size.
const LEAST_GAP: f64 = 1e-12;
/// By default a small game goes on past its gap, for a few milliseconds or until floats can do no better. Its mixes are
/// then right to every digit that is shown.
const SPARE_STEPS: u64 = 3_000_000;
const PERFECT_GAP: f64 = 1e-14;
/// Tidying may widen the gap so many times, as long as it stays under the one that was wanted.
const PRICE_OF_TIDYING: f64 = 100.0;
/// The iterations may take so many times the limit on steps, which by default is most of a minute. Where they run out
/// there is still an answer, so the wait is not wasted, as one before a refusal would be.
const STEPS_FOR_ITERATING: u64 = 8;

/// The figures that a display begins with, in the user's unit.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub value: f64,
    pub bounds: (f64, f64),
    /// How far the choices can move the value.
    pub stakes: f64,
    /// How far rounding alone could move it.
    pub rounding: f64,
    pub has_two_players: bool,
}

impl Summary {
    pub fn gap(&self) -> f64 {
        self.bounds.1 - self.bounds.0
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
    /// With a remark, if the gap that was wanted could not be reached.
    pub fn of(form: SequenceForm, survey: &Survey, wanted: Option<f64>, limits: &Limits) -> (Solved, Option<String>) {
        let (unit, rounding) = (unit_for(survey), LEAST_GAP * survey.size);
        let spare_steps = if wanted.is_none() { SPARE_STEPS } else { 0 };
        let wanted = wanted.unwrap_or(USUAL_GAP.min(rounding.max(USUAL_GAP * survey.stakes)));
        let aim = (wanted.max(rounding) / unit).max(f64::MIN_POSITIVE);
        let lone_chooser = (0..2).find(|&player| !form.sides[1 - player].has_a_choice());
        let mut pair = if let Some(player) = lone_chooser {
            let idle = Strategy::of(&form, 1 - player, form.sides[1 - player].even_mixes());
            let best = Strategy::in_reply(&form, player, &idle.mixes);
            if player == 0 { [best, idle] } else { [idle, best] }
        } else {
            let steps = limits.steps.saturating_mul(STEPS_FOR_ITERATING);
            let is_enough = |gap: f64, steps: u64| gap < aim && (steps >= spare_steps || gap < PERFECT_GAP);
            let mut pair = Budget::run(limits, Driver::EQUILIBRIUM, steps, |it| minimise_regret(&form, &is_enough, it));
            let allowed = aim.min(PRICE_OF_TIDYING * gap(&pair).max(PERFECT_GAP));
            tidy(&form, &mut pair, allowed);
            pair
        };
        fill_in_unplanned(&form, &mut pair);
        let was_stopped = gap(&pair) >= aim;
        let bounds = (-pair[0].exposure * unit, pair[1].exposure * unit);
        let has_two_players = form.sides.iter().all(|side| side.has_a_choice());
        let summary = Summary { value: 0.0, bounds, stakes: survey.stakes, rounding, has_two_players };
        let solved = Solved::with(Arc::new(form), unit, pair.map(|strategy| strategy.mixes), summary);
        let reached = solved.summary.gap();
        let remark = (reached >= wanted && reached > 0.0).then(|| shortfall(reached, wanted, was_stopped, limits));
        (solved, remark)
    }

    /// Works out the summary's value.
    pub fn with(form: Arc<SequenceForm>, unit: f64, mixes: [Vec<f64>; 2], summary: Summary) -> Solved {
        let plans = [0, 1].map(|player| form.sides[player].plan(&mixes[player]));
        // Adding 0 turns -0 into 0.
        let (value, (low, high)) = (form.value(&plans) * unit + 0.0, summary.bounds);
        // Rounding can put the three out of order.
        let summary = Summary { value, bounds: (low.min(value) + 0.0, high.max(value) + 0.0), ..summary };
        Solved { form, unit, mixes, plans, summary, reply: None }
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
        let error = (self.summary.gap() - rounding).max(0.0) / (stakes * reach);
        [1e-3, 1e-4].iter().filter(|&&most| error <= most || error.is_nan()).count() + 1
    }
}

fn shortfall(reached: f64, wanted: f64, was_stopped: bool, limits: &Limits) -> String {
    let (reached, wanted) = (text::number(reached), text::number(wanted));
    let cause = match (was_stopped, limits.is_patient()) {
        (false, _) => "The payoffs are so large that rounding would hide a smaller one",
        (true, false) => "It met the limit on steps first. To go on, use game.patiently().equilibrium(…)",
        (true, true) => "The machine ran short of memory first",
    };
    format!("equilibrium reached a gap of {reached}, but was asked for one under {wanted}. {cause}")
}
