//! A test of many rare outcomes together, which doesn't depend on their order as pooling does.

use std::f64::consts::E;

/// More than this, and the counts are so far off that the other tests have seen it.
const MOST_EXPECTED: f64 = 50.0;

/// At most this often does luck share out games among outcomes as unevenly as this. Each pair is a count, and how
/// many were expected.
///
/// It is Chernoff's bound on the likelihood ratio, for Poisson counts. Fixing their total costs a factor of e√total.
pub(super) fn bound(cells: &[(u64, f64)]) -> f64 {
    let total = cells.iter().map(|cell| cell.0 as f64).sum::<f64>();
    let scale = total / cells.iter().map(|cell| cell.1).sum::<f64>();
    let cells = || cells.iter().map(|&(count, expected)| (count as f64, expected * scale)).filter(|cell| cell.1 > 0.0);
    if total == 0.0 || !cells().all(|cell| cell.1 <= MOST_EXPECTED) {
        return 1.0;
    }
    let seen: f64 = cells().map(|(count, mean)| deviance(count, mean)).sum();
    let at = |tilt: f64| cells().map(|(_, mean)| ln_moment(mean, tilt)).sum::<f64>() - tilt * seen;
    let exponent = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7].map(at).into_iter().fold(0.0, f64::min);
    (E * total.sqrt() * exponent.exp()).min(1.0)
}

fn deviance(count: f64, mean: f64) -> f64 {
    mean - count + if count > 0.0 { count * (count.ln() - mean.ln()) } else { 0.0 }
}

/// ln E[exp(tilt × deviance)] for a Poisson count.
fn ln_moment(mean: f64, tilt: f64) -> f64 {
    let (mut sum, mut ln_chance) = (0.0, -mean);
    for count in (0..).map(f64::from) {
        let term = (ln_chance + tilt * deviance(count, mean)).exp();
        sum += term;
        if count > mean && term < 1e-17 {
            break;
        }
        ln_chance += mean.ln() - (count + 1.0).ln();
    }
    sum.ln()
}
