use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

/// An exact fraction in lowest terms. It prints as `244/495`, or as a whole number.
///
/// ```
/// # use impish::prelude::*;
/// let seven = Die::sides(6).sum_of(2).fractions()?.probability(&7);
/// assert_eq!((seven.numerator(), seven.denominator()), ("1".to_string(), "6".to_string()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    /// The top number in full, with its sign. It is text because it may have thousands of digits.
    pub fn numerator(&self) -> String {
        self.0.numerator().to_string()
    }

    /// The bottom number in full. It is at least 1.
    pub fn denominator(&self) -> String {
        self.0.denominator().to_string()
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.0.is_int() { self.numerator() } else { format!("{}/{}", self.numerator(), self.denominator()) })
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A part of a whole as a float, however many digits the two have.
pub(crate) fn quotient(part: &UBig, whole: &UBig) -> f64 {
    let [(part, part_shift), (whole, whole_shift)] = [part, whole].map(|number| {
        let shift = number.bit_len().saturating_sub(1_000);
        (if shift == 0 { number.to_f64() } else { (number >> shift).to_f64() }.value(), shift)
    });
    let halvings = (whole_shift - part_shift).min(2_000) as i32;
    part / whole * 0.5_f64.powi(halvings / 2) * 0.5_f64.powi(halvings - halvings / 2)
}
