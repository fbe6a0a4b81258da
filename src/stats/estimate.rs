use std::fmt;

use special::Beta;

use super::{Quantity, Statistics, Weighted, binomial};
use crate::label::Label;

/// The normal distribution's 97.5% point.
pub(super) const Z: f64 = 1.959_963_984_540_054;
/// Each end of a chance's interval may miss at most this often, whatever the chance.
const WORST_MISS: f64 = 0.04;
/// With more hits and more misses than this, Wilson's interval meets that by itself.
const FEW: u64 = 100;

/// A figure from a sample, with its 95% interval.
///
/// A chance has Wilson's interval, widened where hits or misses are few, so that it holds any chance at least 92%
/// of the time. A mean has Student's. That is unbounded if every game gave the same value, since they then say
/// nothing of how far off a rare game might be.
#[derive(Clone, PartialEq)]
pub struct Estimate {
    value: f64,
    low: f64,
    high: f64,
    label: Label,
}

impl Estimate {
    pub(crate) fn of_chance(successes: u64, games: u64) -> Estimate {
        let (hits, n) = (successes as f64, games as f64);
        let (centre, margin) = wilson(hits, n);
        let end = |wilsons: f64, edge: f64| {
            if successes.min(games - successes) > FEW {
                return wilsons;
            }
            let is_ruled_out = |chance: f64| binomial::tail(successes, games, chance, edge == 0.0) <= WORST_MISS;
            let (mut inner, mut outer) = (wilsons, edge);
            if is_ruled_out(inner) {
                return inner;
            }
            for _ in 0..50 {
                let middle = inner.midpoint(outer);
                *if is_ruled_out(middle) { &mut outer } else { &mut inner } = middle;
            }
            outer
        };
        Estimate {
            value: hits / n,
            low: if successes == 0 { 0.0 } else { end(centre - margin, 0.0) },
            high: if successes == games { 1.0 } else { end((centre + margin).min(1.0), 1.0) },
            label: Label::new("Chance"),
        }
    }

    /// A chance that is known as well as so many games would know it.
    pub(crate) fn of_share(value: f64, games: f64) -> Estimate {
        let (centre, margin) = wilson(value * games, games);
        Estimate {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
            label: Label::new("Chance"),
        }
    }

    /// The first mean less the second, with Welch's interval. `None` if neither was simulated.
    pub(crate) fn of_lead<T: Quantity>(first: &Weighted<T>, second: &Weighted<T>) -> Option<Estimate> {
        let sampled: Vec<_> = [first, second].into_iter().filter(|data| !data.is_exact).collect();
        let parts = sampled.iter().map(|data| Some((data.sd().ok()?.powi(2) / (data.total - 1.0), data.total - 1.0)));
        let parts: Vec<(f64, f64)> = parts.collect::<Option<_>>().filter(|_| !sampled.is_empty())?;
        let variance: f64 = parts.iter().map(|part| part.0).sum();
        let freedom = 1.0 / parts.iter().map(|(part, freedom)| (part / variance).powi(2) / freedom).sum::<f64>();
        let margin =
            if parts.iter().all(|part| part.0 > 0.0) { students_t(freedom) * variance.sqrt() } else { f64::INFINITY };
        let value = first.mean().ok()? - second.mean().ok()?;
        Some(Estimate { value, low: value - margin, high: value + margin, label: first.label.clone() })
    }

    pub(crate) fn of_mean(mean: f64, sd: f64, games: u64, label: Label) -> Estimate {
        let freedom = (games - 1) as f64;
        let margin = if sd == 0.0 { f64::INFINITY } else { students_t(freedom) * sd / freedom.sqrt() };
        Estimate { value: mean, low: mean - margin, high: mean + margin, label }
    }

    /// From [`correlation::of`](super::correlation::of). A few pairs tell little of their own shape, so
    /// their interval is at least as wide as that of normal pairs.
    pub(super) fn of_correlation((value, variance): (f64, f64), games: u64) -> Estimate {
        let (freedom, label) = (games as f64 - 3.0, Label::new("Correlation"));
        let spread = (variance.sqrt() / (1.0 - value * value)).max(if games < FEW { 1.0 } else { 0.0 });
        let [low, high] = match value.abs() < 1.0 - 1e-12 {
            _ if freedom < 1.0 => [-1.0, 1.0],
            true => [-1.0, 1.0].map(|way| (value.atanh() + way * students_t(freedom) * spread / freedom.sqrt()).tanh()),
            false => [value; 2],
        };
        Estimate { value, low, high, label }
    }

    /// The figure in the sample.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The low end of the interval.
    pub fn low(&self) -> f64 {
        self.low
    }

    /// The high end of the interval.
    pub fn high(&self) -> f64 {
        self.high
    }

    /// Whether a figure lies in the interval.
    pub fn contains(&self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }

    pub(super) fn never_below_zero(self) -> Estimate {
        Estimate { low: self.low.max(0.0), ..self }
    }

    pub(crate) fn interval_text(&self) -> String {
        format!("{} to {}", self.text(self.low), self.text(self.high))
    }

    pub(crate) fn short_text(&self) -> String {
        format!("{} ({})", self.value_text(), self.interval_text())
    }

    pub(crate) fn value_text(&self) -> String {
        self.text(self.value)
    }

    /// A narrow interval gets as many decimals as tell its ends apart.
    fn text(&self, figure: f64) -> String {
        let usual = self.label.amount(figure);
        let usual_places = usual.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let needed_places = (-(self.high - self.low).log10().floor()) as usize;
        if needed_places <= usual_places || needed_places > 15 || figure.fract() == 0.0 || usual.contains('e') {
            return usual;
        }
        self.label.to_places(figure, needed_places)
    }
}

/// The centre of Wilson's interval, and half its width.
fn wilson(hits: f64, n: f64) -> (f64, f64) {
    ((hits + Z * Z / 2.0) / (n + Z * Z), Z / (n + Z * Z) * (hits * (n - hits) / n + Z * Z / 4.0).sqrt())
}

/// The 97.5% point of Student's t.
pub(super) fn students_t(freedom: f64) -> f64 {
    if freedom > 10_000.0 {
        // The beta function loses digits out here, where the series' first term is good to 3e-8.
        return Z + (Z.powi(3) + Z) / (4.0 * freedom);
    }
    let (a, b) = (freedom / 2.0, 0.5);
    let x = 0.05.inv_inc_beta(a, b, a.ln_beta(b));
    (freedom * (1.0 - x) / x).sqrt()
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.value.is_nan() {
            return f.write_str("unknown (no games)");
        }
        if self.high.is_infinite() {
            return write!(f, "{} (the only value seen, so there is no interval)", self.value_text());
        }
        write!(f, "{} (95% interval {})", self.value_text(), self.interval_text())
    }
}

impl fmt::Debug for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
