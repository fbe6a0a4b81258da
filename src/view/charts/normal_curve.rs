//! The bell curve that has a series' mean and standard deviation.

use std::f64::consts::{SQRT_2, TAU};

use special::Error as _;

use crate::error::{Result, require};
use crate::stats::{Statistics, Weighted};

const POINTS: u32 = 200;

/// In positions on a histogram's axis.
pub(super) struct Bell {
    pub mean: f64,
    pub sd: f64,
}

impl Bell {
    pub fn fitting(name: &str, data: &Weighted<i128>, origin: i128) -> Result<Bell> {
        let (mean, sd) = (data.mean_of(|&value| (value - origin) as f64)?, data.sd()?);
        require!(sd > 0.0, "the series \"{name}\" has no normal curve, because its values are all the same");
        Ok(Bell { mean, sd })
    }

    pub fn density(&self, x: f64) -> f64 {
        (-((x - self.mean) / self.sd).powi(2) / 2.0).exp() / (self.sd * TAU.sqrt())
    }

    pub fn at_most(&self, x: f64) -> f64 {
        ((self.mean - x) / (self.sd * SQRT_2)).compl_error() / 2.0
    }

    /// Where to draw it, on an axis from `low` to `high`.
    pub fn across(&self, low: f64, high: f64) -> impl Iterator<Item = f64> {
        let (low, high) = (low.max(self.mean - 6.0 * self.sd), high.min(self.mean + 6.0 * self.sd));
        (0..=POINTS)
            .map(move |step| low + (high - low) * f64::from(step) / f64::from(POINTS))
            .filter(move |_| low < high)
    }
}
