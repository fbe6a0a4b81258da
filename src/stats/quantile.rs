use super::missing::Missing;
use super::sum::Sum;
use crate::error::{Error, Result, require};
use crate::text;

/// The place of the least value whose cumulative probability reaches `q`, if what is missing can't change it.
pub(super) fn index(weights: &[f64], total: f64, is_exact: bool, missing: &Missing, q: f64) -> Result<usize> {
    require!((0.0..=1.0).contains(&q), "the quantile is {q}, but it must be from 0 to 1, such as 0.95");
    require!(total > 0.0, "a quantile can't be given: there are no games");
    // Three sixths must reach one half, however they were rounded. Counts aren't rounded, but `q` is.
    let allowance = if is_exact { 1e-13 } else { 2.0 * f64::EPSILON };
    // Each half is added up from its own end, or a far tail would be lost in the rounding of all the rest.
    let place = |below: f64, above: f64| {
        if q <= 0.5 {
            let (needed, mut so_far) = (q * total * (1.0 - allowance), Sum::from(below));
            let place = weights.iter().position(|&weight| {
                so_far.add(weight);
                so_far.value() >= needed
            });
            place.filter(|_| below < needed)
        } else {
            let (room, mut beyond) = (((1.0 - q) * (1.0 + allowance) + f64::EPSILON / 4.0) * total, Sum::from(above));
            let place = weights.iter().rposition(|&weight| {
                beyond.add(weight);
                beyond.value() > room
            });
            place.filter(|_| above <= room)
        }
    };
    let Missing { never_ends, below, above, anywhere, .. } = *missing;
    let if_high = place(below, above + never_ends + anywhere);
    let is_sure = anywhere == 0.0 || if_high == place(below + anywhere, above + never_ends);
    if_high.filter(|_| is_sure).ok_or_else(|| {
        Error::new(format!(
            "the quantile {q} can't be given: it depends on the probability of {} that is left over, for games that \
             never end or were cut off",
            text::probability(missing.total())
        ))
    })
}
