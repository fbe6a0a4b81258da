//! A chart that follows a slider. The kernel has no widgets, so every frame is drawn beforehand.

use std::fmt::{self, Debug};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::bars::on_its_side;
use super::chart::{Chart, ToChart};
use super::scale::{Scale, Spacing};
use crate::engine::Axis;
use crate::error::{Error, Result, require};
use crate::label::Label;
use crate::progress::Task;
use crate::text::Name;
use crate::view::canvas::WIDTH;
use crate::view::sheets::{Sheet, field};
use crate::view::words::{Page, data_address, escape, setting_names, with_notes};

const MOST_FRAMES: usize = 50;

/// Charts for each value of a setting, on fixed axes, with a slider to move between them. See [`slider`].
#[derive(Clone)]
#[must_use]
pub struct Slider {
    name: String,
    settings: Vec<Name>,
    /// Each setting in words, and its chart.
    pub(super) frames: Vec<(String, Chart)>,
    /// The frame that shows at first.
    start: usize,
}

/// Draws a chart for each value of a setting, up to 50 of them, and puts a slider over them.
///
/// The closure may give any kind of chart. Where scripts can't run, the one that it starts at stays as a still picture.
///
/// Each chart adds about 30 kB to the notebook.
///
/// ```
/// # use impish::prelude::*;
/// let loans = slider((Label::money("Loan"), [0, 20_000, 40_000]), |loan| {
///     Ok(Histogram::new().series("College", Strife::college().starting_money(-loan).exact()?.outcomes()))
/// })?;
/// loans.save(std::env::temp_dir().join("impish-loans.html"))?;
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If there are no values or too many, if a chart fails, or if the charts are of kinds that can't share axes.
pub fn slider<Setting: Clone + Debug, C: ToChart>(
    setting: (impl Into<Label>, impl IntoIterator<Item = Setting>),
    mut draw: impl FnMut(Setting) -> Result<C>,
) -> Result<Slider> {
    let (axis, settings) = Axis::of(setting.0.into(), setting.1)?;
    Slider::of(&axis, &mut |place| draw(settings[place].clone())?.to_chart())
}

impl Slider {
    fn of(axis: &Axis, draw: &mut dyn FnMut(usize) -> Result<Chart>) -> Result<Slider> {
        let (name, count) = (axis.label.name.clone(), axis.names.len());
        require!(count <= MOST_FRAMES, "\"{name}\" has {count} values, but a slider has room for {MOST_FRAMES}");
        let mut charts: Vec<Chart> =
            Task { activity: "Drawing", unit: "frame", total: count as u64, may_end_early: false }.run(|meter| {
                (0..count)
                    .map(|place| draw(place).inspect(|_| meter.add(1)).map_err(|error| error.at(&axis.describe(place))))
                    .collect::<Result<_>>()
            })?;
        if charts.iter().any(|chart| chart.y.is_names()) {
            charts = charts.into_iter().map(on_its_side).collect();
        }
        let (x, y) = (shared(charts.iter().map(|chart| &chart.x))?, shared(charts.iter().map(|chart| &chart.y))?);
        let heat = shared(charts.iter().filter_map(|chart| chart.heat.as_ref()))?;
        for chart in &mut charts {
            let (across, up) = (mover(&chart.x, x.as_ref()), mover(&chart.y, y.as_ref()));
            chart
                .marks
                .iter_mut()
                .flat_map(|mark| &mut mark.points)
                .for_each(|point| *point = (across(point.0), up(point.1)));
            for (own, shared) in [(Some(&mut chart.x), &x), (Some(&mut chart.y), &y), (chart.heat.as_mut(), &heat)] {
                if let (Some(own), Some(shared)) = (own, shared) {
                    *own = shared.named(own.label.name.clone());
                }
            }
        }
        Ok(Slider {
            name,
            settings: axis.names.clone(),
            frames: setting_names(axis).into_iter().zip(charts).collect(),
            start: 0,
        })
    }

    /// The same slider, with its handle at this value of the setting to begin with, and not at the first.
    ///
    /// # Errors
    /// If that is not one of the slider's values.
    pub fn starting_at(&self, setting: impl Debug) -> Result<Slider> {
        let (wanted, name) = (Name::of(&setting), &self.name);
        let start = self.settings.iter().position(|it| *it == wanted).ok_or_else(|| {
            let values = Vec::from_iter(self.settings.iter().map(|it| it.text.as_str())).join(", ");
            Error::new(format!(
                "the slider can't start at {}, because the values of \"{name}\" are {values}",
                wanted.text
            ))
        })?;
        Ok(Slider { start, ..self.clone() })
    }

    pub(crate) fn sheet(&self) -> Result<Sheet> {
        let parts =
            self.settings.iter().zip(&self.frames).map(|(setting, frame)| Ok((field(setting), (frame.1.data)()?)));
        Ok(Sheet::stacked(&self.name, parts.collect::<Result<_>>()?))
    }

    pub(crate) fn page(&self) -> Result<Page> {
        let mut frames = Vec::new();
        for (setting, chart) in &self.frames {
            let picture = chart.picture()?;
            frames.push([setting.clone(), picture.description, data_address("image/png", &picture.png)]);
        }
        // The picture that shows at first is in the page already.
        let (start, source) = (self.start, std::mem::take(&mut frames[self.start][2]));
        let [name, setting, description] = [&self.name, &frames[start][0], &frames[start][1]].map(|text| escape(text));
        let data: Vec<String> = frames
            .iter()
            .map(|frame| format!("[{}]", frame.each_ref().map(|text| script_string(text)).join(",")))
            .collect();
        let (data, last) = (data.join(","), frames.len() - 1);
        let id = FxBuildHasher.hash_one((&data, &source));
        let html = format!(
            "<div class=\"impish-slider-{id}\"><p><label>{name}: <input type=\"range\" min=\"0\" max=\"{last}\" value=\"{start}\" disabled \
             style=\"width:320px;vertical-align:middle\"></label> <strong>{setting}</strong> \
             <em>(This is a still picture. To move the slider, run the cell again.)</em></p>\
             <img src=\"{source}\" width=\"{WIDTH}\" alt=\"{description}\"></div>\
             <script>({})(\".impish-slider-{id}\",[{data}])</script>",
            include_str!("slider.js").trim_end()
        );
        Ok(Page::of_html(self.to_string(), html))
    }
}

/// A JavaScript string that can't end its script.
fn script_string(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b" +/=,.:;-$".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", text.encode_utf16().map(unit).collect::<String>())
}

/// One scale that takes in them all.
fn shared<'a>(mut scales: impl Iterator<Item = &'a Scale>) -> Result<Option<Scale>> {
    let Some(mut all) = scales.next().cloned() else { return Ok(None) };
    for scale in scales {
        match (&mut all.spacing, &scale.spacing) {
            (Spacing::Names(names), Spacing::Names(more)) => {
                let mut place = 0;
                for name in more {
                    place = 1 + names.iter().position(|known| known == name).unwrap_or_else(|| {
                        names.insert(place, name.clone());
                        place
                    });
                }
                all.high = names.len() as f64 - 0.5;
                continue;
            }
            (Spacing::Log, Spacing::Log) => {}
            (Spacing::Whole { anchor, grid, .. }, Spacing::Whole { anchor: other, grid: step, .. }) => {
                *grid = crate::integer::gcd(crate::integer::gcd(*grid as u128, *step as u128), anchor.abs_diff(*other))
                    as i128;
            }
            (Spacing::Real, Spacing::Real | Spacing::Whole { .. }) => {}
            (Spacing::Whole { origin: 0, .. }, Spacing::Real) => all.spacing = Spacing::Real,
            _ => {
                require!(
                    false,
                    "a slider's charts must be of one kind, but their axes for \"{}\" differ",
                    scale.label.name
                );
            }
        }
        let moved = mover(scale, Some(&all));
        (all.low, all.high) = (all.low.min(moved(scale.low)), all.high.max(moved(scale.high)));
    }
    Ok(Some(all))
}

/// Turns a position on one scale into the same place on a shared one.
fn mover(own: &Scale, shared: Option<&Scale>) -> impl Fn(f64) -> f64 + use<> {
    let origin = |scale: &Scale| if let Spacing::Whole { origin, .. } = scale.spacing { origin } else { 0 };
    let shift = (origin(own) - shared.map_or(0, origin)) as f64;
    let slots: Vec<usize> = match (&own.spacing, shared.map(|scale| &scale.spacing)) {
        (Spacing::Names(own), Some(Spacing::Names(all))) if own != all => {
            own.iter().filter_map(|name| all.iter().position(|it| it == name)).collect()
        }
        _ => Vec::new(),
    };
    move |at| match slots.get(at.round() as usize).filter(|_| at.is_finite()) {
        Some(&slot) => slot as f64 + at - at.round(),
        None => at + shift,
    }
}

/// The slider in words.
impl fmt::Display for Slider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (&self.frames[0].0, &self.frames[self.frames.len() - 1].0);
        let (start, chart) = &self.frames[self.start];
        let words = format!("A slider for {}, from {first} to {last}. At {start}: {chart}", self.name);
        let remarks = self.frames.iter().flat_map(|frame| &frame.1.remarks);
        f.write_str(&with_notes(&words, remarks.filter(|remark| !chart.remarks.contains(remark))))
    }
}

impl Debug for Slider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Slider({:?})", self.name)
    }
}
