//! Discounted counterfactual regret minimisation with regret matching+ (DCFR+), restarted from its average.
//!
//! **The method.** The players take turns. In each information set, a player adds to each choice's *regret* how much
//! better it would have done than the mix, keeps no regret below 0, and then mixes in proportion to the regrets. Early
//! regrets are discounted. It is the average of the plans that nears an equilibrium.
//!
//! Left alone, the gap falls about as one over the iterations. So whenever the average has improved enough, or has had
//! long enough, play begins again from it. The gap then tends to fall geometrically: Leduc poker takes a fifth as many
//! iterations to reach 10⁻⁵. Nothing rests on that, since `proof` measures every result.
//!
//! A set's total regret sets the size of its steps, so one meeting with a huge payoff would all but stop it. Ruinous
//! choices are therefore left out of the first mixes, and a total that is far too large is scaled back.
//!
//! **The cost.** An iteration reads each payoff at most twice, and each sequence a few times.
//!
//! **References.** Brown and Sandholm, "Solving imperfect-information games via discounted regret minimization" (2019),
//! for the discount t^1.5 / (t^1.5 + 1) and the quadratic average. Xu and others, "AutoCFR" (2022), for joining those to
//! regret matching+. Applegate and others, "Practical large-scale linear programming using primal-dual hybrid gradient"
//! (2021), for the two rules of restarting. Their constants here did best on Leduc poker, Liar's Dice, Goofspiel and
//! random matrices.

use super::proof::{ProvenMixes, gap, size};
use super::sequence_form::{SequenceForm, Side, dot, highest, share_out};
use crate::engine::explore::Budget;

/// A restart comes when the average's gap is this share of what it was at the last one,
const ENOUGH_BETTER: f64 = 0.2;
/// or when the average covers this share of all the iterations.
const LONG_ENOUGH: f64 = 0.36;

/// A loss or a regret is outsize if it is so many times the size of the payoffs.
const OUTSIZE: f64 = 100.0;
/// After so many times, a set's regrets are taken to be as large as they need to be.
const MOST_SCALINGS: u8 = 12;

/// The gap is measured after so many more iterations: at least the first, and one for each so many that are done.
const BETWEEN_PROOFS: (u64, u64) = (4, 20);
const STEPS_PER_SEQUENCE: usize = 6;
const STEPS_PER_ITERATION: usize = 100;
const PASSES_PER_PROOF: usize = 5;

/// One player's state. Each list has an entry for each sequence.
struct Learner<'a> {
    side: &'a Side,
    regrets: Vec<f64>,
    mixes: Vec<f64>,
    plan: Vec<f64>,
    /// Of the plans since the last restart.
    weighted_sum: Vec<f64>,
    values: Vec<f64>,
    /// For each set: the most chance that the dice and the rival can give it, and how often it has been scaled back.
    reaches: Vec<f64>,
    scalings: Vec<u8>,
}

impl<'a> Learner<'a> {
    fn new(form: &'a SequenceForm, player: usize) -> Self {
        let (side, rival) = (&form.sides[player], &form.sides[1 - player]);
        let rival_plan = rival.plan(&rival.even_mixes());
        let mut values = form.reply_values(player, &rival_plan);
        for (set, reach) in side.sets.iter().zip(side.counterfactual_reach(&rival_plan)) {
            let ruinous = highest(&values[set.sequences()]) - OUTSIZE * form.least_size * reach;
            values[set.sequences()].iter_mut().for_each(|value| *value = f64::from(*value >= ruinous));
        }
        let (mixes, zeros) = (side.mixes_from(&values), || vec![0.0; side.sequence_count()]);
        let reaches = side.counterfactual_reach(&vec![1.0; rival_plan.len()]);
        Learner {
            side,
            regrets: zeros(),
            plan: side.plan(&mixes),
            mixes,
            weighted_sum: zeros(),
            values,
            reaches: reaches.into_iter().map(|reach| reach.min(1.0)).collect(),
            scalings: vec![0; side.sets.len()],
        }
    }

    /// One step against the rival's plan. Gives the work that it took.
    fn learn_from(&mut self, rival: &Learner<'_>, regret_weight: f64, plan_weight: f64) -> usize {
        let payoffs_read = rival.side.fill_rival_gains(&rival.plan, &mut self.values);
        for set in self.side.sets.iter().rev() {
            let values = &self.values[set.sequences()];
            // The rival never lets the game come here.
            if values.iter().all(|&value| value == 0.0) {
                continue;
            }
            let (regrets, mix) = (&mut self.regrets[set.sequences()], &mut self.mixes[set.sequences()]);
            let mean = dot(values, mix);
            for (regret, value) in regrets.iter_mut().zip(values) {
                *regret = (*regret + regret_weight * (value - mean)).max(0.0);
            }
            if regrets.iter().any(|&regret| regret > 0.0) {
                share_out(regrets, mix);
            }
            self.values[set.parent as usize] += mean;
        }
        self.side.fill_plan(&self.mixes, &mut self.plan);
        self.weighted_sum.iter_mut().zip(&self.plan).for_each(|(sum, reach)| *sum += plan_weight * reach);
        payoffs_read + STEPS_PER_SEQUENCE * self.plan.len()
    }

    /// `usual` is the total regret to be expected of a set that is always reached.
    fn scale_back(&mut self, usual: f64) {
        for ((set, reach), scalings) in self.side.sets.iter().zip(&self.reaches).zip(&mut self.scalings) {
            let regrets = &mut self.regrets[set.sequences()];
            let total: f64 = regrets.iter().sum();
            if total > OUTSIZE * usual * reach && *scalings < MOST_SCALINGS {
                regrets.iter_mut().for_each(|regret| *regret *= usual * reach / total);
                *scalings += 1;
            }
        }
    }

    /// Takes up the average. Each set keeps its total regret, which is what sets the size of its steps.
    fn restart(&mut self) {
        for set in &self.side.sets {
            let weights = &self.weighted_sum[set.sequences()];
            if weights.iter().any(|&weight| weight > 0.0) {
                let (regrets, mix) = (&mut self.regrets[set.sequences()], &mut self.mixes[set.sequences()]);
                let total: f64 = regrets.iter().sum();
                share_out(weights, mix);
                regrets.iter_mut().zip(mix).for_each(|(regret, chance)| *regret = total * *chance);
            }
        }
        self.side.fill_plan(&self.mixes, &mut self.plan);
        self.weighted_sum.fill(0.0);
    }
}

/// The best strategy that is found for each player, by the time that the budget is spent, or `is_enough` accepts their
/// gap, their size and the steps that it took.
pub fn minimise_regret(
    form: &SequenceForm,
    is_enough: &dyn Fn(f64, f64, u64) -> bool,
    budget: &mut Budget<'_>,
) -> [ProvenMixes; 2] {
    if let Some(player) = (0..2).find(|&player| !form.sides[1 - player].has_a_choice()) {
        let idle = ProvenMixes::of(form, 1 - player, form.sides[1 - player].even_mixes());
        let best = ProvenMixes::in_reply(form, player, &idle.mixes);
        return if player == 0 { [best, idle] } else { [idle, best] };
    }
    let [mut first, mut second] = [0, 1].map(|player| Learner::new(form, player));
    let mut best = [ProvenMixes::of(form, 0, first.mixes.clone()), ProvenMixes::of(form, 1, second.mixes.clone())];
    let (mut done, mut last_restart, mut gap_at_restart) = (0_u64, 0, f64::INFINITY);
    // To raise the weight of new regrets is the same as to discount the old ones, and leaves idle sets untouched.
    let mut regret_weight = 1.0;
    let (mut can_go_on, steps_at_first) = (true, budget.steps_left());
    while can_go_on {
        let size = size(form, &best);
        if is_enough(gap(&best), size, steps_at_first - budget.steps_left()) {
            break;
        }
        first.scale_back(regret_weight * size);
        second.scale_back(regret_weight * size);
        let next_proof = done + BETWEEN_PROOFS.0.max(done / BETWEEN_PROOFS.1);
        while can_go_on && done < next_proof {
            done += 1;
            let (time, age) = (done as f64, (done - last_restart) as f64);
            let steps = first.learn_from(&second, regret_weight, age * age)
                + second.learn_from(&first, regret_weight, age * age);
            regret_weight *= 1.0 + 1.0 / (time * time.sqrt());
            can_go_on = budget.spend(STEPS_PER_ITERATION + steps).is_ok();
        }
        let learners = [(0, &first), (1, &second)];
        let averages = learners.map(|(player, it)| ProvenMixes::of(form, player, it.side.mixes_from(&it.weighted_sum)));
        let latest = learners.map(|(player, it)| ProvenMixes::of(form, player, it.mixes.clone()));
        if gap(&averages) < ENOUGH_BETTER * gap_at_restart || (done - last_restart) as f64 > LONG_ENOUGH * done as f64 {
            (last_restart, gap_at_restart) = (done, gap(&averages));
            first.restart();
            second.restart();
        }
        // A strategy's exposure doesn't depend on the other's, so each player keeps their own best.
        for (player, strategy) in [averages, latest].into_iter().flat_map(|pair| pair.into_iter().enumerate()) {
            if strategy.exposure < best[player].exposure {
                best[player] = strategy;
            }
        }
        can_go_on &= budget.spend(PASSES_PER_PROOF.saturating_mul(form.steps())).is_ok();
    }
    best
}
