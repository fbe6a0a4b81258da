use std::fmt::Debug;
use std::sync::Arc;

use super::bars::{self, Bar};
use super::chart::{Chart, ToChart, left_over_note};
use super::recolour::{Wish, takes_colours};
use crate::error::{Result, require};
use crate::label::Label;
use crate::stats::{Estimate, NEGLIGIBLE, Statistics, Weighted};
use crate::text::Name;
use crate::view::cumulative::Wanted;
use crate::view::sheets;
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
    title: Option<String>,
    x_label: Option<Label>,
    y_label: Option<String>,
    colours: Vec<Wish>,
}

takes_colours!(BarChart);

impl BarChart {
    /// A chart with no series yet.
    pub fn new() -> BarChart {
        BarChart::default()
    }

    /// Adds a [`Tally`](crate::Tally) or a [`Distribution`](crate::Distribution). Beyond 40 outcomes, the rarest share a bar.
    pub fn series<T: Debug>(&self, name: impl Into<String>, data: &impl Statistics<T>) -> BarChart {
        self.with_series(name.into(), data.weighted().named())
    }

    pub(super) fn with_series(&self, name: String, data: Weighted<Name>) -> BarChart {
        let mut chart = self.clone();
        chart.series.push((name, data));
        chart
    }

    /// Sets the title. An empty one leaves it with none.
    pub fn title(&self, title: impl Into<String>) -> BarChart {
        BarChart { title: Some(title.into()), ..self.clone() }
    }

    /// Names the outcomes: under the chart, or up its side if the bars lie down to make room for long names.
    pub fn x_label(&self, label: impl Into<Label>) -> BarChart {
        BarChart { x_label: Some(label.into()), ..self.clone() }
    }

    /// Names the bars' lengths, in place of "Probability".
    pub fn y_label(&self, label: impl Into<String>) -> BarChart {
        BarChart { y_label: Some(label.into()), ..self.clone() }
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
                unshown.push(format!(" {}", left_over_note(name, data.leftover())));
            }
        }
        let mut sides = self.series.clone();
        if let Some(label) = &self.x_label {
            sides[0].1.label = sides[0].1.label.overridden_by(label);
        }
        let Categories { names, weights } = Categories::of(&sides, MOST_OUTCOMES);
        let bars = |((name, data), weights): (&(String, Weighted<Name>), Vec<f64>)| {
            let bar = |weight: f64| {
                let estimate = (!data.is_exact).then(|| Estimate::of_chance(weight as u64, data.total as u64));
                Some(Bar { figure: weight / data.total, interval: estimate.map(|it| (it.low(), it.high())) })
            };
            (name.clone(), weights.into_iter().map(bar).collect())
        };
        let series: Vec<_> = self.series.iter().zip(weights).map(bars).collect();
        let up = Label::new(self.y_label.as_deref().unwrap_or("Probability"));
        let chart = bars::chart(names, &series, &sides[0].1.label, &up).titled(self.title.clone());
        let chart = Chart {
            remarks: sides.iter().flat_map(|(_, data)| data.remarks.clone()).collect(),
            data: Arc::new(move || Ok(sheets::results::sides(&sides, Wanted::default(), true))),
            footnote: (chart.footnote.clone() + &unshown.concat()).trim().to_string(),
            ..chart
        };
        chart.coloured(&self.colours).checked()
    }
}
