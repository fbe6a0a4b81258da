//! Input that is valid, but probably not what was meant.

use crate::error::{Error, Result};
use crate::text::commas;

/// Refuses a list that looks as if it was typed with thousands separators: `[50,000]` is 50 and then 0.
pub(crate) fn require_no_split_thousands(name: &str, numbers: &[i128]) -> Result<()> {
    let looks_split = |pair: &&[i128]| match (pair[0].unsigned_abs(), pair[1]) {
        (1..1_000, 0) => true,
        (1..250, 250 | 500 | 750) => {
            numbers.len().is_multiple_of(2) && numbers[2..].iter().step_by(2).all(|it| it.unsigned_abs() < 250)
        }
        _ => false,
    };
    let Some(&[first, second]) = numbers.windows(2).find(looks_split) else { return Ok(()) };
    let meant = commas(first * 1_000 + first.signum() * second);
    Err(Error::new(format!(
        "{name} has {first} and then {second}. If you meant {meant}, write it as {}: in Rust, a comma starts the next \
         number. If you do mean {first} and {second}, list any zeros first, and then the rest from the highest down",
        meant.replace(',', "_")
    )))
}
