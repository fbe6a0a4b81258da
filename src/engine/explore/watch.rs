//! What every exploration keeps an eye on: the limits, turns with too many branches, and rules that aren't pure.

use super::budget::Budget;
use super::memory_gauge::MemoryGauge;
use crate::dice::{Branches, Dice, PATIENT_BRANCHES};
use crate::error::Result;
use crate::rules::{Footprint, Limits};
use crate::text;

/// The limits are looked at after this much work.
const STEPS_BETWEEN_CHECKS: usize = 100_000;
/// To catch impure rules, the turns of the first states run twice, and so do those of one state in so many after.
const ALWAYS_REPEATED: usize = 64;
const THEN_REPEATED_EVERY: usize = 61;
/// So many random branches are tried, to see early that a turn has too many.
const PROBES: usize = 4_096;
const MOST_PROBED_DRAWS: u64 = 1_000_000;
const STEPS_PER_RANDOM_DRAW: usize = 40;
/// Either takes under a second.
const STATES_BEFORE_A_LOOK: usize = 500_000;
const STEPS_BEFORE_A_LOOK: u64 = 400_000_000;

pub(crate) struct Watch {
    memory: MemoryGauge,
    pub unpaid_steps: usize,
    /// Whether the work is patient, and has not yet been looked at for states that grow without end.
    awaits_a_look: bool,
}

/// How far an exploration has got.
pub(crate) struct Progress {
    pub footprint: Footprint,
    /// Of all that isn't in the footprint.
    pub other_bytes: usize,
    pub found: usize,
    pub explored: usize,
    pub endings: usize,
}

impl Watch {
    pub fn begin(budget: &mut Budget<'_>, has_heap: bool) -> Watch {
        budget.explored = Some(0);
        let memory = MemoryGauge::new(budget.most_bytes(), has_heap && budget.may_measure);
        Watch { memory, unpaid_steps: 0, awaits_a_look: budget.limits.is_patient() && budget.may_measure }
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.unpaid_steps > STEPS_BETWEEN_CHECKS
    }

    /// True once, early in patient work.
    pub fn is_time_to_look_for_growth(&mut self, budget: &Budget<'_>) -> bool {
        let is_late = budget.found > STATES_BEFORE_A_LOOK
            || budget.limits.steps.saturating_sub(budget.steps_left()) > STEPS_BEFORE_A_LOOK;
        is_late && std::mem::take(&mut self.awaits_a_look)
    }

    pub fn check(&mut self, now: Progress, budget: &mut Budget<'_>) -> Result<()> {
        (budget.found, budget.explored) = (now.found, Some(now.explored));
        budget.check_states()?;
        budget.check_memory(self.memory.in_use(now.footprint, now.other_bytes, now.found, now.endings))?;
        budget.spend(std::mem::take(&mut self.unpaid_steps))
    }
}

/// Whether the turns of the state with this number run twice.
#[inline]
pub(crate) fn is_repeated(number: usize) -> bool {
    number < ALWAYS_REPEATED || number.is_multiple_of(THEN_REPEATED_EVERY)
}

/// Refuses a turn that surely has too many branches, without following them all. `turn` is told what a draw costs.
///
/// If a share `s` of random paths were each taken with one chance in `n` or less, there are at least `s × n` paths.
/// The two shares below are too high less than once in 10⁸.
#[cold]
pub(crate) fn probe(limits: &Limits, turn: &mut dyn FnMut(&mut Dice, usize) -> Result<()>) -> Result<()> {
    let mut counts = Vec::new();
    let mut dice = Dice::probing(limits.draws_when_solving().max(MOST_PROBED_DRAWS));
    for _ in 0..PROBES {
        dice.begin_turn();
        turn(&mut dice, STEPS_PER_RANDOM_DRAW)?;
        dice.take_score();
        counts.push(dice.take_count_if_all_alike());
    }
    counts.sort_by(f64::total_cmp);
    let typical = counts[PROBES / 2];
    if (0.995 * counts[0]).max(0.45 * typical) > limits.branches as f64 {
        let evidence = format!("a sample shows that this turn has some {} or more", text::number(typical.min(1e300)));
        return Err(Branches::too_many(
            limits.branches,
            &evidence,
            typical > PATIENT_BRANCHES as f64,
            dice.has_cards(),
        ));
    }
    Ok(())
}
