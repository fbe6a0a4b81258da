use std::fmt::Debug;

use super::bars::{self, Bar};
use super::chart::{Chart, ToChart};
use crate::error::{Result, require};
use crate::label::Label;
use crate::stats::{Estimate, NEGLIGIBLE, Statistics, Weighted};
use crate::text::{self, Name};
use crate::view::words::Categories;

/// The rest share a bar.
const MOST_OUTCOMES: usize = 40;

/// The chance of each outcome, for outcomes of any kind: enums, `bool`s or strings. Simulated bars get 95% intervals.
///
/// ```
/// # use impish::prelude::*;
/// let race = Race::default().finish(10).allow_ties(true);
/// BarChart::new()
///     .series("1,000 races", race.simulate(1_000)?.outcomes())
///     .series("Exact", race.exact()?.outcomes())
///     .save(std::env::temp_dir().join("impish-winners.png"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct BarChart {
    series: Vec<(String, Weighted<Name>)>,
    title: String,
}

impl BarChart {
    /// A chart with no series yet.
    pub fn new() -> BarChart {
        BarChart::default()
    }

    /// Adds a [`Tally`](crate::Tally) or a [`Distribution`](crate::Distribution). Beyond 40 outcomes, the rarest share a bar.
    pub fn series<T: Debug>(&self, name: impl Into<String>, data: &impl Statistics<T>) -> BarChart {
        let mut chart = self.clone();
        chart.series.push((name.into(), data.weighted().named()));
        chart
    }

    /// Sets the title.
    pub fn title(&self, title: impl Into<String>) -> BarChart {
        BarChart { title: title.into(), ..self.clone() }
    }
}

impl ToChart for BarChart {
    fn to_chart(&self) -> Result<Chart> {
        require!(!self.series.is_empty(), "the bar chart has no data: add some with .series(name, data)");
        let mut unshown = Vec::new();
        for (name, data) in &self.series {
            data.require_sound()?;
            require!(
                !data.values.is_empty(),
                "the bar chart's series \"{name}\" has no data: it holds no finished games"
            );
            if data.leftover() > NEGLIGIBLE {
                unshown.push(format!(
                    " Not shown: {} of {name} that never ends or was cut off.",
                    text::number(data.leftover())
                ));
            }
        }
        let Categories { names, weights } = Categories::of(&self.series, MOST_OUTCOMES);
        let bars = |((name, data), weights): (&(String, Weighted<Name>), Vec<f64>)| {
            let bar = |weight: f64| {
                let estimate = (!data.is_exact).then(|| Estimate::of_chance(weight as u64, data.total as u64));
                Some(Bar { figure: weight / data.total, interval: estimate.map(|it| (it.low(), it.high())) })
            };
            (name.clone(), weights.into_iter().map(bar).collect())
        };
        let series: Vec<_> = self.series.iter().zip(weights).map(bars).collect();
        let chart = bars::chart(names, &series, &self.series[0].1.label, &Label::new("Probability"));
        Ok(Chart {
            title: self.title.clone(),
            footnote: (chart.footnote.clone() + &unshown.concat()).trim().to_string(),
            ..chart
        })
    }
}
