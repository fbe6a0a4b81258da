//! The chance of so many hits in so many games, to many digits however many games there are.

use std::f64::consts::TAU;

use special::{Error as _, Gamma};

/// With a wider spread than this, a tail has too many terms to add, and the normal curve is as good.
const NEARLY_NORMAL: f64 = 1e6;

/// The exact two-sided test: the chance of a count that is no likelier than this one.
pub(crate) fn p_value(hits: u64, games: u64, chance: f64) -> f64 {
    if chance <= 0.0 || chance >= 1.0 {
        return f64::from(hits == if chance <= 0.0 { 0 } else { games });
    }
    let mean = games as f64 * chance;
    // A count that is just as likely, but for rounding, counts as no likelier.
    let level = ln_chance(hits, games, chance) + 1e-7;
    let is_unlikely = |count| ln_chance(count, games, chance) <= level;
    let is_high = hits as f64 >= mean;
    let (mut near, mut far) = if is_high { (mean as u64, 0) } else { ((mean.ceil() as u64).min(games), games) };
    let mut p = tail(hits, games, chance, is_high);
    if is_unlikely(far) {
        while !is_unlikely(near) && near.abs_diff(far) > 1 {
            let middle = near.midpoint(far);
            *if is_unlikely(middle) { &mut far } else { &mut near } = middle;
        }
        p += tail(if is_unlikely(near) { near } else { far }, games, chance, !is_high);
    }
    p.min(1.0)
}

/// The chance of this count or one further out. It must not lie on the other side of the mean.
pub(super) fn tail(hits: u64, games: u64, chance: f64, is_upper: bool) -> f64 {
    if chance <= 0.0 || chance >= 1.0 {
        return p_value(hits, games, chance);
    }
    let mean = games as f64 * chance;
    let spread = (mean * (1.0 - chance)).sqrt();
    if spread > NEARLY_NORMAL {
        return (((hits as f64 - mean).abs() - 0.5) / spread / 2_f64.sqrt()).compl_error() / 2.0;
    }
    let odds = chance / (1.0 - chance);
    let (mut behind, mut ahead, odds) =
        if is_upper { (hits, games - hits, odds) } else { (games - hits, hits, 1.0 / odds) };
    let (mut term, mut sum) = (1.0, 1.0);
    while ahead > 0 && term > 1e-18 * sum {
        behind += 1;
        term *= ahead as f64 / behind as f64 * odds;
        sum += term;
        ahead -= 1;
    }
    sum * ln_chance(hits, games, chance).exp()
}

/// Loader's saddle-point form, which never subtracts two huge logarithms.
fn ln_chance(hits: u64, games: u64, chance: f64) -> f64 {
    let (n, k, misses) = (games as f64, hits as f64, (games - hits) as f64);
    if hits == 0 || hits == games {
        return n * if hits == 0 { (-chance).ln_1p() } else { chance.ln() };
    }
    let excess = k - n * chance;
    let deviance = |count: f64, excess: f64, mean: f64| count * (excess / mean).ln_1p() - excess;
    stirling_error(n)
        - stirling_error(k)
        - stirling_error(misses)
        - deviance(k, excess, n * chance)
        - deviance(misses, -excess, n * (1.0 - chance))
        + (n / (TAU * k * misses)).ln() / 2.0
}

/// ln n!, less Stirling's approximation of it.
fn stirling_error(n: f64) -> f64 {
    if n < 50.0 {
        return Gamma::ln_gamma(n + 1.0).0 - n * n.ln() + n - (TAU * n).ln() / 2.0;
    }
    (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / (1260.0 * n * n)) / (n * n)) / n
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_values_match_pascals_triangle() {
        for chance in [0.5, 0.001, 0.3, 0.97] {
            let mut row = vec![1.0];
            for games in 1..=120 {
                row = (0..=games)
                    .map(|k| {
                        row.get(k).unwrap_or(&0.0) * (1.0 - chance)
                            + row.get(k.wrapping_sub(1)).unwrap_or(&0.0) * chance
                    })
                    .collect();
                for (hits, own) in row.iter().enumerate().filter(|(_, own)| **own > 1e-290) {
                    let right: f64 = row.iter().filter(|other| **other <= own * (1.0 + 1e-7)).sum();
                    let ours = p_value(hits as u64, games as u64, chance);
                    assert!((ours / right - 1.0).abs() < 1e-10, "{hits} of {games} at {chance}: {ours}, not {right}");
                }
            }
        }
    }

    #[test]
    fn two_standard_deviations_are_as_unlikely_in_any_number_of_games() {
        for root in [100_000, 1_000_000, 4_000_000_000_u64] {
            assert!((p_value(root * root / 2 + root, root * root, 0.5) - 0.045_500_26).abs() < 2e-6);
        }
    }
}
