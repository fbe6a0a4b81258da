//! Every tolerance of best play, with its reason. Each is a share of a size: a value with its losses counted as wins.

/// The rounding that a value may have. It is about 50 times a float's own, since a value is made by a chain of sums.
pub const ROUNDING: f64 = 1e-14;

/// The same for a sum that keeps what it drops, and so has twice the digits.
pub const FINE_ROUNDING: f64 = 1e-30;

/// A bias or a gain below this counts as 0. It is above [`ROUNDING`], so that noise never passes for a win or a loss.
pub const NEGLIGIBLE: f64 = 1e-13;

/// Gains closer than this are equal. A gain is the ratio of two linear solves, so it has more rounding than a value.
pub const SAME_GAIN: f64 = 100.0 * ROUNDING;

/// Two evaluations agree if they are this close, though each may have lost digits in a long loop.
pub const SAME_VALUE: f64 = 1e-11;

/// A change of policy that wins less than this isn't made. It is above [`SAME_VALUE`], or two policies that are equally
/// good could each seem to beat the other.
pub const IMMATERIAL: f64 = 2.0 * SAME_VALUE;

/// The warm start overlooks a change of choice that wins less than this: ties trade places for ever as values settle.
pub const SLIGHT: f64 = 1e-9;

/// A reported tie may fall short by so many times its noise. Both it and the best choice have been rounded, twice each.
pub const REPORTED_NOISES: f64 = 4.0;

/// It may also fall short by this share of what the choice puts at stake, since the chances were rounded too.
pub const REPORTED_STAKE: f64 = 1e-12;

/// Not a share: floats below this have lost their digits, so differences of this size mean nothing.
pub const UNDERFLOW: f64 = 1e-300;

/// Not a share: ties are settled by their turns only where at most so many lie ahead. A tie may hide a loss of up to
/// its rounding on each turn, and in a longer game those could add up.
pub const LONGEST_HURRY: f64 = 5_000.0;
