//! Axes with round ticks.

use crate::label::Label;
use crate::text;

#[derive(Clone, Debug)]
pub(crate) struct Scale {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
    pub name: String,
}

impl Scale {
    /// A scale over finite values, with a little room at both ends. With no values, it runs from 0 to 1.
    pub fn around(values: impl Iterator<Item = f64>, label: &Label) -> Scale {
        let values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        let (low, high) = bounds(&values);
        let room = (high / 2.0 - low / 2.0) * 0.08;
        let all_whole = high - low >= 2.0 && values.iter().all(|value| value.fract() == 0.0);
        Scale::new((low - room).max(f64::MIN), (high + room).min(f64::MAX), all_whole, label)
    }

    pub fn new(low: f64, high: f64, whole_ticks: bool, label: &Label) -> Scale {
        let (digit, power) = round_step(high / 2.0 - low / 2.0, whole_ticks);
        let step = f64::from(digit) * 10_f64.powi(power);
        let largest = low.abs().max(high.abs());
        let tick = |multiple: i64| (multiple as f64 * step, tick_text(multiple as f64 * step, power, largest, label));
        let ticks = ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64).take(20).map(tick);
        Scale { low, high, ticks: ticks.collect(), name: label.name.clone() }
    }

    /// A scale of whole numbers, measured from `origin` so that huge ones stay apart.
    pub fn from_origin(origin: i128, low: f64, high: f64, grid: i128, label: &Label) -> Scale {
        let (digit, power) = round_step(high / 2.0 - low / 2.0, true);
        let step = (i128::from(digit) * 10_i128.pow(power as u32)).max(if origin % grid == 0 { grid } else { 1 });
        let (first, last) = (origin + low.ceil() as i128, origin + high.floor() as i128);
        let largest = first.abs().max(last.abs()) as f64;
        let tick = |multiple: i128| {
            let value = multiple * step;
            let is_round = largest < 1e15 && step % 10_i128.pow(power as u32) == 0;
            let text = if is_round { tick_text(value as f64, power, largest, label) } else { label.whole(value) };
            ((value - origin) as f64, text)
        };
        let ticks = (-(-first).div_euclid(step)..=last.div_euclid(step)).map(tick).collect();
        Scale { low, high, ticks, name: label.name.clone() }
    }

    /// One slot for each name, centred on 0, 1, 2…
    pub fn of_names(names: Vec<String>, label: &Label) -> Scale {
        let high = names.len() as f64 - 0.5;
        let ticks = (0..).map(f64::from).zip(names).collect();
        Scale { low: -0.5, high, ticks, name: label.name.clone() }
    }

    /// How far along the scale a value lies, from 0 to 1. Halving first keeps the widest scales from overflowing.
    pub fn share(&self, value: f64) -> f64 {
        ((value / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0)).clamp(0.0, 1.0)
    }
}

/// The least and greatest value, pushed apart if they differ by no more than rounding.
pub(super) fn bounds(values: &[f64]) -> (f64, f64) {
    let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let high = values.iter().copied().reduce(f64::max).unwrap_or(1.0);
    if high - low > 1e-12 * high.abs().max(1e-280) {
        return (low, high);
    }
    let room = if low.abs() < 1e-280 { 1.0 } else { low.abs() / 10.0 };
    ((low - room).max(f64::MIN), (high + room).min(f64::MAX))
}

/// The step between ticks, as 1, 2 or 5 times a power of ten, for at most nine steps.
fn round_step(half_span: f64, whole: bool) -> (u8, i32) {
    let rough = if whole { (half_span / 4.5).max(1.0) } else { half_span / 4.5 };
    let power = rough.log10().floor() as i32;
    let digit = [1, 2, 5].into_iter().find(|&digit| f64::from(digit) * 10_f64.powi(power) >= rough);
    digit.map_or((1, power + 1), |digit| (digit, power))
}

/// All the ticks of a scale share one unit and one number of decimals. They are multiples of ten to the `power`.
fn tick_text(value: f64, power: i32, largest: f64, label: &Label) -> String {
    let number = if value == 0.0 {
        "0".to_string()
    } else if !(1e-7..1e15).contains(&largest) {
        format!("{value:.*e}", (value.abs().log10().floor() as i32 - power).max(0) as usize)
    } else {
        let suits = |&(size, _): &(i32, &str)| {
            let least = if label.is_money { 10_f64.powi(size) } else { 1e7_f64.max(10_f64.powi(size)) };
            largest >= least && power >= size - 2
        };
        let (size, unit) = [(12, "T"), (9, "B"), (6, "M"), (3, "k")].into_iter().find(suits).unwrap_or((0, ""));
        let places = (size - power).max(0) as usize;
        let places = if label.is_money && size == 0 && places == 1 { 2 } else { places };
        text::decimals(value / 10_f64.powi(size), places) + unit
    };
    if label.is_money { text::with_dollar_sign(&number) } else { number }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(scale: &Scale) -> Vec<&str> {
        scale.ticks.iter().map(|(_, text)| text.as_str()).collect()
    }

    #[test]
    fn money_ticks_are_short() {
        let money = Label::money("Money");
        let scale = Scale::from_origin(-20_000, -500.0, 290_000.0, 1_000, &money);
        assert_eq!(texts(&scale), ["$0", "$50k", "$100k", "$150k", "$200k", "$250k"]);
        assert_eq!(
            texts(&Scale::new(-500_000.0, 1_600_000.0, true, &money)),
            ["-$0.5M", "$0", "$0.5M", "$1.0M", "$1.5M"]
        );
    }

    #[test]
    fn any_values_get_a_few_different_ticks_inside_the_scale() {
        let odd: [&[f64]; 8] = [
            &[],
            &[0.0],
            &[7.0],
            &[f64::INFINITY],
            &[1e-30, 3e-30],
            &[f64::MIN, f64::MAX],
            &[0.9991, 0.9992],
            &[1e18, 2e18],
        ];
        for values in odd {
            let scale = Scale::around(values.iter().copied(), &Label::new("x"));
            let texts = texts(&scale);
            assert!((2..=10).contains(&texts.len()), "{values:?}: {texts:?}");
            assert!(texts.windows(2).all(|pair| pair[0] != pair[1]), "{texts:?}");
            assert!(scale.ticks.iter().all(|(value, _)| (scale.low..=scale.high).contains(value)));
        }
    }

    #[test]
    fn huge_neighbours_keep_their_last_digit() {
        let scale = Scale::from_origin(i64::MAX.into(), -1.5, 0.5, 1, &Label::new("x"));
        assert_eq!(texts(&scale), ["9,223,372,036,854,775,806", "9,223,372,036,854,775,807"]);
    }
}
