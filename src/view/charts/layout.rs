//! The sizes of a chart's label areas, from its measured text. The picture grows to fit, so none is clipped.

use super::chart::Chart;
use super::mark::Key;
use super::scale::{Axis, Scale, TICK_EACH};
use crate::view::canvas::{WIDTH, font};

pub(super) const MARGIN: f64 = 16.0;
pub(super) const TITLE_SIZE: f64 = 17.0;
pub(super) const LABEL_SIZE: f64 = 13.5;
pub(super) const TICK_SIZE: f64 = 12.0;
pub(super) const TICK_LENGTH: f64 = 4.0;
pub(super) const SWATCH: f64 = 22.0;
pub(super) const LEGEND_ROW: f64 = 20.0;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;
const PLOT_HEIGHT: f64 = 300.0;
const TICK_PITCH: f64 = 18.0;
const WIDEST_TICK: f64 = 190.0;
/// A bar of blocks is known only by its name, so that gets more room.
const WIDEST_BLOCK_NAME: f64 = 340.0;
const BLOCK_PITCH: f64 = 22.0;
const LONGEST_LEGEND: usize = 200;
/// Room for every note, though not for a picture without end.
const MOST_FOOTNOTE_LINES: usize = 200;

/// Text in lines that fit.
pub(super) struct Paragraph {
    pub text: String,
    pub height: f64,
}

impl Paragraph {
    fn of(text: &str, size: f64, room: f64) -> Paragraph {
        Paragraph::within(text, size, room, 3)
    }

    pub fn footnote(text: &str) -> Paragraph {
        Paragraph::within(text, TICK_SIZE, ROOM, MOST_FOOTNOTE_LINES)
    }

    fn within(text: &str, size: f64, room: f64, most_lines: usize) -> Paragraph {
        let lines = font::wrap(text, size, room, most_lines);
        Paragraph { height: lines.len() as f64 * size * font::LINE_SPACING, text: lines.join("\n") }
    }
}

/// An axis and its name, and how much room they take beside the plot.
pub(super) struct Side {
    pub axis: Axis,
    pub name: Paragraph,
    pub size: f64,
}

pub(super) struct Layout<'a> {
    pub title: Paragraph,
    /// Each entry's left edge, row and name.
    pub legend: Vec<(f64, f64, String, Option<&'a Key>)>,
    pub top: f64,
    pub plot_height: f64,
    pub x: Side,
    pub y: Side,
    pub heat: Option<Side>,
    /// From the picture's right edge to the plot's.
    pub right: f64,
    pub footnote: Paragraph,
    pub height: f64,
}

fn shortened_ticks(scale: &Scale, room: f64) -> (Vec<(f64, String)>, f64) {
    let ticks: Vec<_> =
        scale.ticks().into_iter().map(|(at, text)| (at, font::shorten(&text, TICK_SIZE, room))).collect();
    let widest = ticks.iter().map(|tick| font::width(&tick.1, TICK_SIZE)).fold(0.0, f64::max);
    (ticks, widest)
}

/// Keeps one tick in so many that each has `pitch` of the axis' `length`.
fn thinned(scale: &Scale, ticks: Vec<(f64, String)>, pitch: f64, length: f64) -> Axis {
    let closest = ticks.windows(2).map(|pair| scale.share(pair[1].0) - scale.share(pair[0].0)).fold(1.0, f64::min);
    let every = (pitch / (closest * length) - 1e-9).ceil().max(1.0) as usize;
    Axis { scale: scale.clone(), ticks: ticks.into_iter().step_by(every).collect() }
}

fn upright(scale: &Scale, height: f64, room: f64) -> Side {
    let ((ticks, widest), name) = (shortened_ticks(scale, room), Paragraph::of(&scale.label.name, LABEL_SIZE, height));
    Side { axis: thinned(scale, ticks, TICK_PITCH, height), size: name.height + widest + 2.0 * TICK_LENGTH + 6.0, name }
}

/// The legend has rows of its own above the plot, where it can't cover any data. plotters' own lies within the plot,
/// and measures its text with a font that no backend can replace.
fn legend(keys: &[Key]) -> Vec<(f64, f64, String, Option<&Key>)> {
    let more = (keys.len() > LONGEST_LEGEND).then(|| (format!("and {} more", keys.len() - LONGEST_LEGEND), None));
    let names = keys
        .iter()
        .take(LONGEST_LEGEND)
        .map(|key| (font::shorten(&key.name, LABEL_SIZE, ROOM - SWATCH - 6.0), Some(key)));
    let (mut entries, mut used, mut row, mut widest) = (Vec::new(), 0.0, 0.0, 0.0_f64);
    for (name, key) in names.chain(more) {
        let width = SWATCH + 6.0 + font::width(&name, LABEL_SIZE);
        if used > 0.0 && used + width > ROOM {
            (used, row) = (0.0, row + 1.0);
        }
        entries.push((used, row, name, key));
        (widest, used) = (widest.max(used + width), used + width + 20.0);
    }
    entries.iter_mut().for_each(|entry| entry.0 += (WIDTH - widest) / 2.0);
    entries
}

impl Layout<'_> {
    pub fn of(chart: &Chart) -> Layout<'_> {
        let (title, legend) = (Paragraph::of(&chart.title, TITLE_SIZE, ROOM), legend(&chart.legend));
        let top = 24.0 + title.height + legend.last().map_or(0.0, |last| 4.0 + (last.1 + 1.0) * LEGEND_ROW);
        // Bars that lie on their sides must each keep their name.
        let is_sideways = chart.y.is_names() && !chart.x.is_names();
        // So must the rows of a strategy's card, which a player looks up.
        let rows = chart.y.high - chart.y.low;
        let is_card = rows <= TICK_EACH && chart.heat.is_none() && chart.has_cells();
        let (plot_height, room) = match is_sideways || is_card {
            _ if chart.has_blocks() => (BLOCK_PITCH * (rows + 2.0), WIDEST_BLOCK_NAME),
            true => (PLOT_HEIGHT.max(TICK_PITCH * rows), WIDEST_TICK),
            false => (PLOT_HEIGHT, WIDEST_TICK),
        };
        let heat = chart.heat.as_ref().map(|scale| upright(scale, plot_height, WIDEST_TICK));
        let mut y = upright(&chart.y, plot_height, room);

        // The plot's sides are pulled in until its outer ticks' texts fit on the picture.
        let (ticks, widest) = shortened_ticks(&chart.x, WIDEST_TICK);
        let mut right = MARGIN + heat.as_ref().map_or(0.0, |heat| heat.size + 28.0);
        if let (Some(first), Some(last)) = (ticks.first(), ticks.last()) {
            let least_width = (WIDTH - MARGIN - y.size - right - widest).max(0.0);
            y.size = y.size.max(6.0 + widest / 2.0 - chart.x.share(first.0) * least_width - MARGIN);
            right = right.max(6.0 + widest / 2.0 - (1.0 - chart.x.share(last.0)) * least_width);
        }
        let width = WIDTH - MARGIN - y.size - right;
        let name = Paragraph::of(&chart.x.label.name, LABEL_SIZE, width);
        let x = Side { axis: thinned(&chart.x, ticks, widest + 10.0, width), size: 28.0 + name.height, name };
        let footnote = Paragraph::footnote(&chart.small_print());
        let height = top + plot_height + x.size + footnote.height + 12.0;
        Layout { title, legend, top, plot_height, x, y, heat, right, footnote, height }
    }
}
