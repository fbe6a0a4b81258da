//! How small a gap is small enough. All is in the form's unit, and is judged by the size of the payoffs that the mixes
//! really meet, so that a huge payoff which both players avoid changes nothing.

/// The default gap, where the stakes are 1 or more. Otherwise it is this share of them.
const USUAL_GAP: f64 = 1e-5;
/// In a large game, rounding may hide a gap that is under this share of the size.
const ROUNDING: f64 = 1e-12;
/// In any game, it may hide this share.
const NOISE: f64 = 1e-14;
/// The stakes count as no more than so many times the size.
const MOST_STAKES: f64 = 30.0;
/// By default a small game goes on past its gap, for a few milliseconds or until floats can do no better. Its mixes are
/// then right to every digit that is shown.
const SPARE_STEPS: u64 = 3_000_000;
/// Tidying may widen the gap so many times, as long as it stays under the one that was wanted.
const PRICE_OF_TIDYING: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct Goal {
    /// The gap that the user asked for.
    pub given: Option<f64>,
    /// What stands for the user's 1.
    pub one: f64,
    /// As the survey has them.
    pub stakes: f64,
    pub grain: f64,
}

pub fn rounding(size: f64) -> f64 {
    ROUNDING * size
}

pub fn noise(size: f64) -> f64 {
    NOISE * size
}

impl Goal {
    pub fn stakes(&self, size: f64) -> f64 {
        self.stakes.min(MOST_STAKES * size)
    }

    /// By default, rounding excuses a wider gap only if that is still a small share of what is at stake.
    pub fn wanted(&self, size: f64) -> f64 {
        let stakes = self.stakes(size);
        let excused = rounding(size).min(USUAL_GAP * stakes.max(self.grain));
        self.given.unwrap_or(excused.max(USUAL_GAP * stakes.min(self.one))).max(f64::MIN_POSITIVE)
    }

    pub fn is_met(&self, gap: f64, size: f64) -> bool {
        gap.max(noise(size)) < self.wanted(size)
    }

    /// Whether the search should stop, be the goal met or not.
    pub fn is_enough(&self, gap: f64, size: f64, steps: u64) -> bool {
        let is_met = self.is_met(gap, size);
        gap <= noise(size)
            || (is_met && self.given.is_some())
            || (steps >= SPARE_STEPS && (is_met || gap < rounding(size)))
    }

    /// The gap that tidying must stay under.
    pub fn for_tidying(&self, gap: f64, size: f64) -> f64 {
        self.wanted(size).min(PRICE_OF_TIDYING * gap.max(noise(size)))
    }
}
