use crate::error::{Error, Result};
use crate::text::commas;

pub(super) const MOST_FACES: usize = 1_000_000;
const MOST_BYTES: f64 = 200e6;
/// In steps of a nanosecond or so.
const MOST_WORK: f64 = 5e9;

/// Refuses a die of so many faces, with weights of so many bits, before it is made.
pub(super) fn require_room(what: &str, faces: f64, bits: f64) -> Result<()> {
    let limit = match () {
        () if faces > MOST_FACES as f64 => format!("{} faces", commas(MOST_FACES)),
        () if faces * bits / 4.0 > MOST_BYTES || bits > 1e6 => {
            format!("{} MB for its weights, and a million bits for each", MOST_BYTES / 1e6)
        }
        () => return Ok(()),
    };
    Err(too_large(what, &limit))
}

/// Refuses so many multiplications of two weights of these sizes.
pub(super) fn require_time(what: &str, products: f64, bits: f64, other_bits: f64) -> Result<()> {
    if products * (60.0 + (1.0 + bits / 64.0) * (2.0 + other_bits / 64.0)) > MOST_WORK {
        return Err(too_large(what, "a few seconds' work"));
    }
    Ok(())
}

fn too_large(what: &str, limit: &str) -> Error {
    Error::at_a_limit(format!(
        "{what} goes past a die's limit of {limit}. Use fewer dice, or throw them in a game and simulate it"
    ))
}
