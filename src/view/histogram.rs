use std::fmt;
use std::path::Path;

use super::chart::{Chart, Key, Mark};
use super::colours::{self, INK};
use super::ticks::Scale;
use crate::error::{Result, require};
use crate::integer::Integer;
use crate::label::Label;
use crate::stats::bins::Bins;
use crate::stats::{NEGLIGIBLE, Statistics, Weighted};
use crate::text;

/// Any number of tallies and distributions on one set of axes, in shared bins.
///
/// A notebook shows it inline. Bins follow the data's own grid, such as whole turns or multiples of $1,000. Values
/// far from all the rest are left off the axis, and a footnote says so.
///
/// ```
/// # use impish::prelude::*;
/// let college = Strife::college();
/// Histogram::new()
///     .series("Simulated", college.simulate(10_000)?.outcomes())
///     .series("Exact", college.exact()?.outcomes())
///     .title("Going to college")
///     .save(std::env::temp_dir().join("impish-college.png"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Histogram {
    series: Vec<(String, Weighted<i128>)>,
    height: Height,
    bins: Option<usize>,
    title: String,
    x_label: Option<Label>,
    y_label: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Height {
    #[default]
    Density,
    Probability,
    Count,
}

impl Histogram {
    /// A histogram with no series yet. It shows densities: each series' bars have an area of 1.
    pub fn new() -> Histogram {
        Histogram::default()
    }

    /// Adds a [`Tally`](crate::Tally) or a [`Distribution`](crate::Distribution) of whole numbers.
    ///
    /// Series are translucent bars, except that a distribution among tallies is an outline over them: the first
    /// distribution in a darker shade of the first tally's colour, and so on.
    pub fn series<T: Integer>(&self, name: impl Into<String>, data: &impl Statistics<T>) -> Histogram {
        let data = data.weighted();
        self.with_series(name.into(), data.with_values(data.values.iter().map(|value| value.widen()).collect()))
    }

    fn with_series(&self, name: String, data: Weighted<i128>) -> Histogram {
        let mut histogram = self.clone();
        histogram.series.push((name, data));
        histogram
    }

    /// Shows each bin's probability: each series' heights add up to 1.
    pub fn probability(&self) -> Histogram {
        Histogram { height: Height::Probability, ..self.clone() }
    }

    /// Shows each bin's number of games. A distribution is scaled to the games of the tally that it goes with.
    pub fn counts(&self) -> Histogram {
        Histogram { height: Height::Count, ..self.clone() }
    }

    /// Uses at most this many bins, from 1 to 200. Their width stays a round multiple of the data's grid.
    pub fn bins(&self, at_most: usize) -> Histogram {
        Histogram { bins: Some(at_most), ..self.clone() }
    }

    /// Sets the title.
    pub fn title(&self, title: impl Into<String>) -> Histogram {
        self.with_title(title.into())
    }

    fn with_title(&self, title: String) -> Histogram {
        Histogram { title, ..self.clone() }
    }

    /// Sets the label under the chart. Ticks are in dollars if this or any series has a [`Label::money`].
    pub fn x_label(&self, label: impl Into<Label>) -> Histogram {
        Histogram { x_label: Some(label.into()), ..self.clone() }
    }

    /// Sets the label up the side, in place of the one that names the heights.
    pub fn y_label(&self, label: impl Into<String>) -> Histogram {
        Histogram { y_label: Some(label.into()), ..self.clone() }
    }

    /// Saves the histogram as a PNG, 1,520 pixels wide.
    ///
    /// # Errors
    /// If there is no series or an empty one, if `bins` is out of range, if `counts` has no tally to count, or if the
    /// path can't be written or ends in another extension than `.png`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_to(path.as_ref())
    }

    fn save_to(&self, path: &Path) -> Result<()> {
        super::canvas::Picture::save(self.chart().and_then(|chart| chart.picture()), path)
    }

    pub(super) fn chart(&self) -> Result<Chart> {
        require!(!self.series.is_empty(), "the histogram has no data: add some with .series(name, data)");
        for (name, data) in &self.series {
            require!(
                !data.values.is_empty(),
                "the histogram's series \"{name}\" has no data: it holds no finished games"
            );
        }
        let all: Vec<&Weighted<i128>> = self.series.iter().map(|(_, data)| data).collect();
        let games: Vec<f64> = all.iter().filter(|data| !data.is_exact).map(|data| data.total).collect();
        require!(
            self.height != Height::Count || !games.is_empty(),
            "the histogram is set to counts(), but exact odds have no games to count: use probability()"
        );
        let bins = Bins::covering(&all, self.bins)?;
        let name = &self.x_label.as_ref().unwrap_or(&all[0].label).name;
        let is_money = all.iter().map(|data| &data.label).chain(&self.x_label).any(|label| label.is_money);
        let label = Label { name: name.clone(), is_money };

        let (mut legend, mut bars, mut outlines, mut tallest) = (Vec::new(), Vec::new(), Vec::new(), 0.0_f64);
        for (index, (name, data)) in self.series.iter().enumerate() {
            let place = all[..index].iter().filter(|earlier| earlier.is_exact == data.is_exact).count();
            let scale = match self.height {
                Height::Density => 1.0 / data.total / bins.width as f64,
                Height::Probability => 1.0 / data.total,
                Height::Count => games[place.min(games.len() - 1)] / data.total,
            };
            let heights: Vec<f64> = bins.fill(data).into_iter().map(|weight| weight * scale).collect();
            tallest = heights.iter().copied().fold(tallest, f64::max);
            let is_outline = data.is_exact && !games.is_empty();
            let colour = colours::blend(colours::series(place), INK, if is_outline { 0.55 } else { 0.0 });
            let opacity = if all.len() > 4 { 0.3 } else { 0.45 };
            legend.push(Key { name: name.clone(), colour, fill: (!is_outline).then_some(opacity + 0.1) });
            for (bin, &height) in heights.iter().enumerate().filter(|&(_, &height)| !is_outline && height > 0.0) {
                bars.push(Mark::Bar { left: bins.edge(bin), right: bins.edge(bin + 1), height, colour, opacity });
            }
            let thickness = if is_outline { 2.0 } else { 1.0 };
            outlines
                .push((is_outline, Mark::Line { points: outline(&bins, &heights), thickness, colour, opacity: 1.0 }));
        }
        outlines.sort_by_key(|(is_outline, _)| *is_outline);

        // A few bins get empty ones beside them, so that a lone bar doesn't fill the chart.
        let room = bins.width as f64 * if bins.count < 4 { 1.5 } else { bins.count as f64 * 0.02 };
        let x = Scale::from_origin(bins.first, bins.edge(0) - room, bins.edge(bins.count) + room, bins.grid, &label);
        let y_name = self.y_label.clone().unwrap_or_else(|| self.height_name(&label, &bins));
        let y = Scale::new(0.0, tallest.max(1e-280) * 1.05, self.height == Height::Count, &Label::new(y_name));
        let summary = self.summary(&label, &y.name);
        let marks = bars.into_iter().chain(outlines.into_iter().map(|(_, mark)| mark)).collect();
        let footnote = self.footnote(&label, &bins);
        Ok(Chart { legend, marks, footnote, ..Chart::new(self.title.clone(), x, y, summary) })
    }

    fn height_name(&self, label: &Label, bins: &Bins) -> String {
        let per_bin = if bins.width == 1 { String::new() } else { format!(" per bin of {}", label.whole(bins.width)) };
        match self.height {
            Height::Density if label.is_money => "Density (probability per dollar)".to_string(),
            Height::Density => "Density".to_string(),
            Height::Probability => format!("Probability{per_bin}"),
            Height::Count => format!("Count of games{per_bin}"),
        }
    }

    fn summary(&self, label: &Label, height_name: &str) -> String {
        let mut summary = format!("Histogram of {}, showing {height_name}.", label.name);
        for (name, data) in &self.series {
            let size = if data.is_exact { "exact".to_string() } else { text::counted(data.total as u64, "game") };
            let is_said = name.to_lowercase().contains(&size);
            let name = if is_said { name.clone() } else { format!("{name} ({size})") };
            summary += &match (data.quantile(0.05), data.median(), data.quantile(0.95)) {
                (Ok(low), Ok(median), Ok(high)) => {
                    let [low, median, high] = [low, median, high].map(|value| label.whole(value));
                    format!(" {name}: median {median}, middle 90% from {low} to {high}.")
                }
                _ => format!(" {name}."),
            };
        }
        summary
    }

    /// Owns up to whatever the bars don't show.
    fn footnote(&self, label: &Label, bins: &Bins) -> String {
        let mut missing = Vec::new();
        for (name, data) in &self.series {
            let outside = |value: &i128| bins.bin_of(*value).is_none();
            let share = data.probability_of(outside);
            let furthest =
                data.values.iter().filter(|value| outside(value)).max_by_key(|&value| (value - bins.first).abs());
            match furthest {
                Some(&furthest) if !data.is_exact => {
                    let games = text::counted((share * data.total).round() as u64, "game");
                    missing.push(format!("{games} of {name}, as far out as {}", label.whole(furthest)));
                }
                Some(_) if share > 0.001 => missing.push(format!("{} of {name}'s probability", text::number(share))),
                _ => {}
            }
            if data.leftover() > NEGLIGIBLE {
                missing.push(format!("{} of {name} that never ends or was cut off", text::number(data.leftover())));
            }
        }
        if missing.is_empty() { String::new() } else { format!("Not shown: {}.", missing.join("; ")) }
    }
}

/// The tops and sides of the bars, from the first that has any height to the last.
fn outline(bins: &Bins, heights: &[f64]) -> Vec<(f64, f64)> {
    let first = heights.iter().position(|&height| height > 0.0).unwrap_or(0);
    let end = heights.iter().rposition(|&height| height > 0.0).map_or(0, |last| last + 1);
    let tops = (first..end).flat_map(|bin| [(bins.edge(bin), heights[bin]), (bins.edge(bin + 1), heights[bin])]);
    [(bins.edge(first), 0.0)].into_iter().chain(tops).chain([(bins.edge(end), 0.0)]).collect()
}

/// The histogram in words.
impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.chart() {
            Ok(chart) => fmt::Display::fmt(&chart, f),
            Err(error) => write!(f, "Error: {error}"),
        }
    }
}

impl fmt::Debug for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Histogram").field(&self.series.iter().map(|(name, _)| name).collect::<Vec<_>>()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Tally;

    /// Each bar's width and height.
    fn bars(histogram: &Histogram) -> Vec<(f64, f64)> {
        let chart = histogram.chart().unwrap();
        let bars = chart.marks.iter().filter_map(|mark| match *mark {
            Mark::Bar { left, right, height, .. } => Some((right - left, height)),
            _ => None,
        });
        let bars: Vec<_> = bars.collect();
        assert!(bars.iter().all(|&(_, height)| height < chart.y.high), "a bar is cut off");
        bars
    }

    #[test]
    fn heights_are_densities_probabilities_or_counts() {
        let money: Tally<i64> = [-1_000, 0, 0, 2_000].into_iter().collect();
        let histogram = Histogram::new().series("Mine", &money);
        assert_eq!(bars(&histogram), [(1e3, 0.00025), (1e3, 0.0005), (1e3, 0.00025)]);
        assert_eq!(bars(&histogram.probability()), [(1e3, 0.25), (1e3, 0.5), (1e3, 0.25)]);
        assert_eq!(bars(&histogram.counts()), [(1e3, 1.0), (1e3, 2.0), (1e3, 1.0)]);
    }

    #[test]
    fn series_of_different_sizes_each_have_an_area_of_one() {
        let few: Tally<u32> = (0..100).map(|n| n * n).collect();
        let many: Tally<u32> = (0..50_000).map(|n| n % 7_001).collect();
        let bars = bars(&Histogram::new().series("Few", &few).series("Many", &many));
        assert!((bars.iter().map(|(width, height)| width * height).sum::<f64>() - 2.0).abs() < 1e-12);
    }

    #[test]
    fn a_far_outlier_is_footnoted_and_the_rest_keep_their_shape() {
        let data: Tally<i64> = (0..1_000).map(|n| n % 10).chain([1_000_000_000]).collect();
        let histogram = Histogram::new().series("Mine", &data).counts();
        assert_eq!(bars(&histogram), [(1.0, 100.0); 10]);
        assert!(histogram.to_string().ends_with("Not shown: 1 game of Mine, as far out as 1,000,000,000."));
    }
}
