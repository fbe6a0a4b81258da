//! The search measures each player's worths from one of their own endings, so that a constant in them changes nothing.

/// So many different worths are enough to tell their scale.
const MOST_WORTHS: usize = 64;
/// An origin that is more units than this from the answer has cost it too many digits.
const FAR: f64 = 1e4;
/// So has one that is that far in plain numbers, and this many times as far from the answer as another ending is.
const FAR_FROM_SURE: f64 = 1e6;
/// Each step costs this share of a value, so that progress wins a tie with going round in a circle.
const STEP_COST: f64 = 1e-12;
/// While the unit may still shrink, a step from a value of 0 costs only this share of it.
const SLIGHT: f64 = 1e-60;
/// Costs that add up to less than so many steps' are not shown.
const UNSHOWN_STEPS: f64 = 1e3;
/// Endless play is worse than what the rules say of it, or else than the worst ending, by this share. That is more than a
/// path's steps cost.
const ENDLESS_COST: f64 = 1e-8;

/// What has been seen of one player's worths.
#[derive(Clone, Default)]
pub struct Scale {
    /// The worth that counts as 0. It is the first that was seen, unless that proved to be far from those that matter.
    origin: Option<f64>,
    /// In order.
    worths: Vec<f64>,
    /// What the rules say that endless play is worth.
    endless: Option<f64>,
    pub bearings: Bearings,
}

#[derive(Clone, Copy, Default)]
pub struct Bearings {
    /// The value of the worst ending.
    pub worst: f64,
    /// The value of endless play, if the rules say.
    said: Option<f64>,
    /// The least difference between two worths, or a point of score if that is less. It is 0 while all are the same.
    unit: f64,
    /// The cost of a step from a value of 0.
    toll: f64,
}

impl Bearings {
    /// What rounding and tolerances are in proportion to.
    #[inline(always)]
    pub fn size(self, value: f64) -> f64 {
        value.abs() + self.unit
    }

    /// The value of play that never ends, before its scores.
    #[inline(always)]
    pub fn endless(self) -> f64 {
        let value = self.said.unwrap_or(self.worst);
        value - ENDLESS_COST * self.size(value)
    }

    /// A value as it is one step earlier. Endless play can't be put off.
    #[inline(always)]
    pub fn delayed(self, value: f64) -> f64 {
        if value == self.endless() { value } else { value - (STEP_COST * value.abs() + self.toll) }
    }

    /// Lowers the value of endless play, unless the rules say what it is. Says whether it did.
    pub fn worsen(&mut self, points: f64) -> bool {
        self.worst -= if self.said.is_none() { points } else { 0.0 };
        self.said.is_none()
    }

    /// For when every ending has been seen. Where all are worth the same, any unit makes them better than none.
    pub fn settle(&mut self) {
        self.unit = if self.unit == 0.0 { 1.0 } else { self.unit };
        self.toll = STEP_COST * self.unit;
    }

    /// Whether two values differ only by the costs of their steps.
    pub fn is_tie(self, value: f64, other: f64) -> bool {
        (value - other).abs() <= UNSHOWN_STEPS * (STEP_COST * value.abs() + self.toll)
    }

    /// Without the costs that would show as a speck beside 0 or the worst ending.
    pub fn tidied(self, value: f64) -> f64 {
        match value {
            _ if self.is_tie(value, 0.0) => 0.0,
            _ if self.is_tie(value, self.endless()) => self.said.unwrap_or(self.worst),
            _ => value,
        }
    }
}

impl Scale {
    pub fn new(endless: Option<f64>) -> Scale {
        Scale { endless, bearings: Bearings { said: endless, ..Bearings::default() }, ..Scale::default() }
    }

    /// Takes note of an ending's worth, and gives it as a value.
    #[inline]
    pub fn measure(&mut self, worth: f64, has_scores: bool) -> f64 {
        let origin = *self.origin.get_or_insert(worth);
        let value = worth - origin;
        self.bearings.said = self.endless.map(|endless| endless - origin);
        self.bearings.worst = self.bearings.worst.min(value);
        if self.worths.len() < MOST_WORTHS && !self.worths.contains(&worth) {
            self.add(worth);
        }
        self.bearings.unit = self.bearings.unit.min(if has_scores { 1.0 } else { f64::INFINITY });
        self.bearings.toll = SLIGHT * self.bearings.unit;
        value
    }

    fn add(&mut self, worth: f64) {
        self.worths.insert(self.worths.partition_point(|&other| other < worth), worth);
        self.bearings.unit = self.worths.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(0.0);
    }

    /// A value as a worth. What the costs of steps leave of a 0 is 0.
    pub fn worth(&self, value: f64) -> f64 {
        let worth = self.origin.unwrap_or(0.0) + value;
        if worth.abs() < UNSHOWN_STEPS * STEP_COST * value.abs() { 0.0 } else { worth }
    }

    /// Moves the origin to the ending that is nearest to a value, if that is far, and says whether it did.
    pub fn recentre(&mut self, value: f64) -> bool {
        let Some(origin) = self.origin else { return false };
        let distance = |worth: &f64| (worth - origin - value).abs();
        let nearest = self.worths.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(origin);
        let shift = (nearest - origin).abs();
        let is_far = shift > FAR * self.bearings.unit || shift > FAR.max(FAR_FROM_SURE * distance(&nearest));
        if is_far {
            *self = Scale { origin: Some(nearest), ..Scale::new(self.endless) };
        }
        is_far
    }
}
