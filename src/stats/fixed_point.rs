//! Decimals as whole numbers of a small unit, so that they can share the bins of whole numbers.

use super::{Quantity, Statistics, Weighted};

/// The middle 90% of the values spans about so many digits. A float's own rounding lies far below them.
const DIGITS: f64 = 7.0;
/// What 64 bits hold.
const MOST_DIGITS: f64 = 17.0;

/// The unit, as so many decimal places.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Places(i32);

impl Places {
    pub fn suiting<T: Quantity>(data: &Weighted<T>) -> Places {
        let at = |q| data.quantile(q).map_or(0.0, |value| value.amount());
        let size = at(0.0).abs().max(at(1.0).abs());
        let spreads = [at(0.95) - at(0.05), at(1.0) - at(0.0), size * 1e4];
        let spread = spreads.into_iter().find(|&spread| spread > 1e-13 * size).unwrap_or(1e7);
        Places((DIGITS - spread.log10()).min(MOST_DIGITS - size.log10()).floor().clamp(-300.0, 300.0) as i32)
    }

    pub fn units_in(self, amount: f64) -> f64 {
        if self.0 < 0 { amount / 10_f64.powi(-self.0) } else { amount * 10_f64.powi(self.0) }
    }

    pub fn amount_of(self, units: f64) -> f64 {
        Places(-self.0).units_in(units)
    }

    /// Values that become equal are merged.
    pub fn rounded<T>(self, data: &Weighted<T>, amount: impl Fn(&T) -> f64) -> Weighted<i128> {
        let mut data = data.converted(|value| self.units_in(amount(value)).round() as i128);
        let mut kept = 0;
        for place in 0..data.values.len() {
            if kept > 0 && data.values[kept - 1] == data.values[place] {
                data.weights[kept - 1] += data.weights[place];
            } else {
                (data.values[kept], data.weights[kept]) = (data.values[place], data.weights[place]);
                kept += 1;
            }
        }
        data.values.truncate(kept);
        data.weights.truncate(kept);
        Weighted { unrounded: None, tail: None, ..data }
    }
}
