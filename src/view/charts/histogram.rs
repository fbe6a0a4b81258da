use std::sync::Arc;

use super::chart::{Chart, ToChart, left_over_note};
use super::curves;
use super::histogram_bars::{self, Heights};
use super::histogram_sheet;
use super::mark::{Key, Mark};
use super::normal_curve::Bell;
use super::recolour::{Wish as ColourWish, takes_colours};
use super::scale::{Scale, Spacing};
use crate::error::{Result, require};
use crate::label::Label;
use crate::stats::bins::{Bins, Wish};
use crate::stats::{NEGLIGIBLE, Places, Quantity, Statistics, Weighted};
use crate::text;
use crate::view::canvas::colours::{self, INK, RED};
use crate::view::sheets::{Sheet, figure};

/// Any number of tallies, samples and distributions on one set of axes, in shared bins.
///
/// A notebook shows it inline. Bins follow the steps of every series, such as whole turns or multiples of $1,000.
/// Values far from all the rest are left off the axis, and a footnote says so.
///
/// Those are the values that lie outside the middle 90% of the data by more than ten times its width. For exact odds
/// with more than 30 values, the outermost 0.01% at each end is left off too. All the bins are equally wide, unless the
/// data stops suddenly inside the last one, which then ends where the data does.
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
    series: Arc<Vec<(String, Weighted<i128>)>>,
    /// The unit of every series, if any of them is a sample of decimals.
    places: Option<Places>,
    has_normal_curve: bool,
    height: Option<Height>,
    is_log: bool,
    bins: Option<usize>,
    title: Option<String>,
    x_label: Option<Label>,
    y_label: Option<String>,
    colours: Vec<ColourWish>,
}

takes_colours!(Histogram);

#[derive(Clone, Copy, PartialEq)]
enum Height {
    Density,
    Probability,
    Count,
    AtLeast,
    AtMost,
}

impl Height {
    fn is_curve(self) -> bool {
        matches!(self, Height::AtLeast | Height::AtMost)
    }

    fn title(self, label: &Label) -> String {
        let name = if label.name.is_empty() { "Values" } else { &label.name };
        match self {
            Height::AtLeast => format!("{name}: the chance of at least each value"),
            Height::AtMost => format!("{name}: the chance of at most each value"),
            _ => format!("Distribution of {name}"),
        }
    }
}

impl Histogram {
    /// A histogram with no series yet.
    ///
    /// If the values are few, each gets a bar of its own, on an axis of probability. Otherwise it shows densities.
    pub fn new() -> Histogram {
        Histogram::default()
    }

    /// Adds a [`Tally`](crate::Tally) or a [`Distribution`](crate::Distribution) of whole numbers, or a
    /// [`Sample`](crate::Sample) of decimals.
    ///
    /// Series are bars, except that a distribution among tallies is a line over them: the first
    /// distribution in a darker shade of the first tally's colour, and so on.
    pub fn series<T: Quantity>(&self, name: impl Into<String>, data: &impl Statistics<T>) -> Histogram {
        let (name, data) = (name.into(), data.weighted());
        if data.values.first().is_none_or(|value| value.whole().is_some()) {
            return self.with_series(name, data.converted(|value| value.whole().unwrap_or_default()));
        }
        let places = Places::suiting(data).min(self.places.unwrap_or(Places::suiting(data)));
        self.in_unit(places).adding(name, places.rounded(data, T::amount))
    }

    pub(crate) fn with_series(&self, name: String, data: Weighted<i128>) -> Histogram {
        self.clone().adding(name, self.places.map(|places| places.rounded(&data, i128::amount)).unwrap_or(data))
    }

    fn adding(mut self, name: String, data: Weighted<i128>) -> Histogram {
        Arc::make_mut(&mut self.series).push((name, data));
        self
    }

    fn in_unit(&self, places: Places) -> Histogram {
        let again = |(name, data): &(String, _)| (name.clone(), places.rounded(data, |&it| self.amount(it as f64)));
        Histogram { series: Arc::new(self.series.iter().map(again).collect()), places: Some(places), ..self.clone() }
    }

    /// What so many of the series' units stand for.
    fn amount(&self, units: f64) -> f64 {
        self.places.unwrap_or_default().amount_of(units)
    }

    fn text(&self, units: i128, bins: &Bins) -> String {
        match self.places {
            Some(_) => self.label().amount_within(self.amount(units as f64), self.amount(bins.width as f64)),
            None => self.label().whole(units),
        }
    }

    /// Draws the bell curve that has each series' mean and standard deviation, to show how nearly normal it is.
    pub fn normal_curve(&self) -> Histogram {
        Histogram { has_normal_curve: true, ..self.clone() }
    }

    /// Shows densities, however few the values: each series has an area of 1.
    pub fn density(&self) -> Histogram {
        Histogram { height: Some(Height::Density), ..self.clone() }
    }

    /// Shows curves: the chance of each value or a greater one.
    ///
    /// Games that were cut off for their length still count towards "at least". Where they could have any value, the
    /// curve may be too low, and a shaded band reaches up to the most that it can be. Games that never end are not
    /// counted in either kind of curve. A footnote says which of these has happened.
    pub fn at_least(&self) -> Histogram {
        Histogram { height: Some(Height::AtLeast), ..self.clone() }
    }

    /// Shows curves: the chance of each value or a lesser one.
    pub fn at_most(&self) -> Histogram {
        Histogram { height: Some(Height::AtMost), ..self.clone() }
    }

    /// Puts the heights on a logarithmic axis, and shows the tails in full.
    pub fn log_scale(&self) -> Histogram {
        Histogram { is_log: true, ..self.clone() }
    }

    /// Shows each bin's probability: each series' heights add up to 1.
    pub fn probability(&self) -> Histogram {
        Histogram { height: Some(Height::Probability), ..self.clone() }
    }

    /// Shows each bin's number of games. A distribution is scaled to the games of the tally that it goes with.
    pub fn counts(&self) -> Histogram {
        Histogram { height: Some(Height::Count), ..self.clone() }
    }

    /// Uses this many bins, from 1 to 200. If the data's grid allows only fewer, a footnote says so.
    pub fn bins(&self, count: usize) -> Histogram {
        Histogram { bins: Some(count), ..self.clone() }
    }

    /// Sets the title. An empty one leaves it with none.
    pub fn title(&self, title: impl Into<String>) -> Histogram {
        self.with_title(title.into())
    }

    fn with_title(&self, title: String) -> Histogram {
        Histogram { title: Some(title), ..self.clone() }
    }

    /// Sets the label under the chart. Ticks are in dollars if this or any series has a [`Label::money`].
    pub fn x_label(&self, label: impl Into<Label>) -> Histogram {
        Histogram { x_label: Some(label.into()), ..self.clone() }
    }

    /// Sets the label up the side, in place of the one that names the heights.
    pub fn y_label(&self, label: impl Into<String>) -> Histogram {
        Histogram { y_label: Some(label.into()), ..self.clone() }
    }

    /// The bins, and what is drawn over them.
    fn binned(&self) -> Result<(Bins, Height)> {
        require!(!self.series.is_empty(), "the histogram has no data: add some with .series(name, data)");
        for (name, data) in self.series.iter() {
            data.require_sound()?;
            require!(
                !data.values.is_empty(),
                "the histogram's series \"{name}\" has no data: it holds no finished games"
            );
        }
        let all: Vec<&Weighted<i128>> = self.series.iter().map(|(_, data)| data).collect();
        require!(
            self.height != Some(Height::Count) || all.iter().any(|data| !data.is_exact),
            "the histogram is set to counts(), but exact odds have no games to count: use probability()"
        );
        let is_density = self.height.map(|height| height == Height::Density);
        let bins = Bins::covering(
            &all,
            Wish { count: self.bins, shows_tails: self.is_log, is_density, is_smooth: self.places.is_some() },
        )?;
        let height = self.height.unwrap_or(if bins.is_one_each() { Height::Probability } else { Height::Density });
        Ok((bins, height))
    }

    /// How high a bar stands for some of a series' weight.
    fn bar_height(&self, height: Height, index: usize, weight: f64, width: i128) -> f64 {
        let (all, data) = (|| self.series.iter().map(|(_, data)| data), &self.series[index].1);
        match height {
            Height::Density => weight / data.total / self.amount(width as f64),
            Height::Count => {
                let place = all().take(index).filter(|earlier| earlier.is_exact == data.is_exact).count();
                let tally = all().filter(|data| !data.is_exact).take(place + 1).last().unwrap_or(data);
                weight * (tally.total / data.total)
            }
            _ => weight / data.total,
        }
    }

    fn bar_heights(&self, height: Height, bins: &Bins) -> Vec<Heights<'_>> {
        let heights = self.series.iter().enumerate().map(|(index, (name, data))| {
            let of_bin = |(bin, weight)| self.bar_height(height, index, weight, bins.width_of(bin));
            let of_bins = bins.fill(data).into_iter().enumerate().map(of_bin).collect();
            Heights { name, is_exact: data.is_exact, of_bins }
        });
        heights.collect()
    }

    pub(crate) fn sheet(&self) -> Result<Sheet> {
        let (bins, height) = self.binned()?;
        let heads =
            self.series.iter().map(|(name, _)| format!("{name}: {}", self.height_name(height, &bins))).collect();
        let bar_height = |index, weight, width| self.bar_height(height, index, weight, width);
        // A bin of smooth values ends where the next begins.
        let gap = i128::from(bins.grid == 1 && !height.is_curve());
        let span = |(from, to): (i128, i128)| match self.places {
            Some(_) => vec![figure(self.amount(from as f64)), figure(self.amount((to + gap) as f64))],
            None => vec![from.to_string(), to.to_string()],
        };
        if height.is_curve() {
            return Ok(histogram_sheet::curves(&self.series, heads, &span, height == Height::AtLeast));
        }
        Ok(histogram_sheet::bars(&self.series, heads, &span, &bins, &bar_height, height == Height::Density))
    }

    fn label(&self) -> Label {
        let labels = || self.x_label.iter().chain(self.series.iter().map(|(_, data)| &data.label));
        let first = labels().next().cloned().unwrap_or_else(|| Label::new(""));
        Label { is_money: labels().any(|label| label.is_money), ..first }
    }

    fn height_name(&self, height: Height, bins: &Bins) -> String {
        let label = self.label();
        let per_bin = if bins.width == bins.grid {
            String::new()
        } else {
            format!(" per bin of {}", self.text(bins.width, bins))
        };
        match height {
            Height::Density if label.is_money => "Density (probability per dollar)".to_string(),
            Height::Density => "Density".to_string(),
            Height::Probability => format!("Probability{per_bin}"),
            Height::Count => format!("Count of games{per_bin}"),
            Height::AtLeast => "Chance of at least this".to_string(),
            Height::AtMost => "Chance of at most this".to_string(),
        }
    }

    fn summary(&self, label: &Label, bins: &Bins, height_name: &str) -> String {
        let mut summary = format!("Histogram of {}, showing {height_name}.", label.name);
        for (name, data) in self.series.iter() {
            let size = if data.is_exact { "exact".to_string() } else { text::counted(data.total as u64, "game") };
            let is_said = name.to_lowercase().contains(&size);
            let name = if is_said { name.clone() } else { format!("{name} ({size})") };
            summary += &match (data.quantile(0.05), data.median(), data.quantile(0.95)) {
                (Ok(low), Ok(median), Ok(high)) => {
                    let [low, median, high] = [low, median, high].map(|value| self.text(value, bins));
                    format!(" {name}: median {median}, middle 90% from {low} to {high}.")
                }
                _ => format!(" {name}."),
            };
        }
        summary
    }

    /// Owns up to whatever the bars don't show.
    fn footnote(&self, bins: &Bins, height: Height) -> String {
        let (mut notes, least) = (Vec::new(), if self.is_log { 0.0 } else { NEGLIGIBLE });
        for (name, data) in self.series.iter() {
            let outside = |value: &i128| bins.bin_of(*value).is_none();
            let ends = [
                data.values.first().filter(|&it| outside(it) && *it < bins.first).map(|&it| ("down", it)),
                data.values.last().filter(|&it| outside(it) && *it > bins.first).map(|&it| ("up", it)),
            ];
            let ends =
                Vec::from_iter(ends.iter().flatten().map(|&(way, end)| format!("{way} to {}", self.text(end, bins))));
            if !ends.is_empty() {
                let amount = match (data.is_exact, data.listed_share(outside)) {
                    (true, share) => text::share_of_games(share),
                    (false, share) => text::counted((share * data.total).round() as u64, "game"),
                };
                notes.push(format!("Off the chart, for {name}: {amount}, {}.", ends.join(" and ")));
            }
            if height.is_curve() {
                notes.extend(curves::notes(name, data, least));
            } else if data.leftover() > least {
                notes.push(left_over_note(name, data.leftover()));
            }
        }
        if let Some(wanted) = self.bins.filter(|&wanted| wanted != bins.count && !height.is_curve()) {
            let about = if bins.step.fract() == 0.0 { "" } else { "about " };
            let step = format!("{about}{}", self.text(bins.step.round() as i128, bins));
            let bins = text::counted(bins.count as u64, "bin");
            notes.push(format!(
                "The chart has {bins}, not {wanted}. The values come in steps of {step}, and each bin must hold the same \
                 number of steps."
            ));
        }
        notes.join(" ")
    }

    /// For each series that is drawn as bars or as a curve, its normal curve from `low` to `high`.
    fn normal_curves(&self, bins: &Bins, height: Height, [low, high]: [f64; 2]) -> Result<Vec<(Key, Mark)>> {
        let has_tallies = self.series.iter().any(|(_, data)| !data.is_exact);
        let is_own = |(_, (_, data)): &(usize, &(String, Weighted<i128>))| !(data.is_exact && has_tallies);
        let own = Vec::from_iter(self.series.iter().enumerate().filter(is_own).filter(|_| self.has_normal_curve));
        let curve = |(place, &(index, (name, data))): (usize, &(usize, &(String, Weighted<i128>)))| {
            let bell = Bell::fitting(name, data, bins.origin())?;
            let top = |x: f64| match height {
                Height::AtMost => bell.at_most(x),
                Height::AtLeast => 1.0 - bell.at_most(x),
                _ => self.bar_height(height, index, bell.density(x) * bins.width as f64 * data.total, bins.width),
            };
            let [mean, sd] = [bell.mean + bins.origin() as f64, bell.sd].map(|units| self.amount(units));
            let whose = if own.len() > 1 { format!(" for {name}") } else { String::new() };
            let (mean, sd) = (self.label().amount_within(mean, sd), self.label().amount(sd));
            let colour = if own.len() > 1 { colours::blend(colours::series(place), INK, 0.6) } else { RED };
            let key = Key::line(&format!("Normal curve{whose}: mean {mean}, sd {sd}"), colour).dashed(1);
            Ok((key, Mark::line(bell.across(low, high).map(|x| (x, top(x))).collect(), 2.0, colour).dashed(1)))
        };
        own.iter().enumerate().map(curve).collect()
    }
}

impl ToChart for Histogram {
    fn to_chart(&self) -> Result<Chart> {
        let ((bins, height), label) = (self.binned()?, self.label());
        let (mut legend, mut marks) = if height.is_curve() {
            let curves = self.series.iter().enumerate().map(|(index, (name, data))| {
                let colour = colours::series(index);
                let marks = curves::marks(data, &bins, height == Height::AtLeast, colour);
                let marks = Vec::from_iter(marks.into_iter().map(|mark| mark.dashed(index)));
                (Key::line(name, colour).dashed(index), marks)
            });
            let (legend, marks): (Vec<_>, Vec<_>) = curves.unzip();
            (legend, marks.concat())
        } else {
            histogram_bars::marks(&self.bar_heights(height, &bins), &bins, bins.is_one_each())
        };
        // A few bins get room beside them, so that a lone bar doesn't fill the chart.
        let room = bins.width as f64
            * if bins.count < 4 {
                0.49
            } else {
                (bins.count as f64 * 0.02).min(0.49_f64.max(bins.count as f64 - 24.0))
            };
        let spacing = Spacing::Whole { origin: bins.origin(), anchor: bins.first, grid: bins.grid };
        // The part of the last bin that is past the data counts as room.
        let high = (bins.position(bins.greatest) + bins.step / 2.0 + room).max(bins.edge(bins.count));
        let mut x = Scale { low: bins.edge(0) - room, high, spacing, label: label.clone() };
        let y_label = Label::new(self.y_label.clone().unwrap_or_else(|| self.height_name(height, &bins)));
        let (keys, mut bells): (Vec<Key>, Vec<Mark>) =
            self.normal_curves(&bins, height, [x.low, x.high])?.into_iter().unzip();
        let tops = |marks: &[Mark]| Vec::from_iter(marks.iter().flat_map(|mark| &mark.points).map(|point| point.1));
        let highest = [tops(&marks), tops(&bells)].concat().into_iter().fold(1e-280, f64::max);
        let y = match self.is_log {
            true => Scale::log(tops(&marks).into_iter().chain([highest]), &y_label),
            false => Scale::new(0.0, highest * 1.05, height == Height::Count, &y_label),
        };
        let (mut summary, footnote) = (self.summary(&label, &bins, &y_label.name), self.footnote(&bins, height));
        keys.iter().for_each(|key| summary += &format!(" {}.", key.name));
        bells.iter_mut().for_each(|bell| bell.points.retain(|point| point.1 >= y.low));
        legend.extend(keys);
        marks.extend(bells);
        if self.places.is_some() {
            let amount = |position: f64| self.amount(position + bins.origin() as f64);
            marks.iter_mut().flat_map(|mark| &mut mark.points).for_each(|point| point.0 = amount(point.0));
            x = Scale::new(amount(x.low), amount(x.high), false, &label);
        }
        let remarks = self.series.iter().flat_map(|(_, data)| data.remarks.clone()).collect();
        let (chart, histogram) = (Chart::new(height.title(&label), x, y, summary), self.clone());
        let data = Arc::new(move || histogram.sheet());
        Chart { legend, marks, footnote, remarks, data, ..chart }
            .titled(self.title.clone())
            .coloured(&self.colours)
            .checked()
    }
}
