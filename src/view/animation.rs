//! Runners on a track, as an SVG that animates itself with no script.
//!
//! It uses CSS keyframes. Chromium often stalls SMIL animations in an image that a cell has just shown.

use std::fmt;
use std::path::Path;

use super::canvas::WIDTH;
use super::colours::{Colour, GRID, INK, PAPER, SOFT_INK, blend, hex};
use super::file;
use super::page::escape;
use super::ticks::Scale;
use crate::error::Result;
use crate::label::Label;
use crate::rules::Track;
use crate::text::commas;

/// A longer game skips turns, to keep the picture small.
const MOST_FRAMES: usize = 120;
const LEFT: f64 = 110.0;
const RIGHT: f64 = WIDTH - 44.0;
const TOP: f64 = 58.0;
const LANE: f64 = 54.0;
/// How long the first and the last frame are held, in seconds.
const PAUSES: (f64, f64) = (0.8, 3.0);

/// A replay that plays in a notebook, or in a browser once saved.
///
/// ```
/// # use impish::prelude::*;
/// let chase = Chase::default();
/// chase.animate(&chase.play()?)?.save(std::env::temp_dir().join("impish-chase.svg"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Animation {
    pub(super) svg: String,
    pub(super) description: String,
}

impl Animation {
    /// Saves the animation as an SVG.
    ///
    /// # Errors
    /// If the path can't be written, or ends in another extension than `.svg`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        file::save(path.as_ref(), "svg", Ok(self.svg.clone().into_bytes()))
    }
}

/// The animation in words.
impl fmt::Display for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Animation({:?})", self.description)
    }
}

/// Which turns get a frame, and when each shows.
struct Timeline {
    turns: Vec<usize>,
    percents: Vec<f64>,
    seconds: f64,
}

impl Timeline {
    fn of(last_turn: usize) -> Timeline {
        let steps = last_turn.min(MOST_FRAMES);
        let turns = (0..=steps).map(|step| step * last_turn / steps.max(1)).collect();
        let pace = (12.0 / steps as f64).min(0.6);
        let seconds = PAUSES.0 + pace * steps as f64 + PAUSES.1;
        let percents = (0..=steps).map(|step| 100.0 * (PAUSES.0 + pace * step as f64) / seconds).collect();
        Timeline { turns, percents, seconds }
    }

    /// A group that moves to each frame's offset. A viewer that can't animate shows the last frame.
    fn moving(&self, name: &str, easing: &str, offsets: &[(f64, f64)], content: &str) -> String {
        let (first, last) = (offsets[0], offsets[offsets.len() - 1]);
        let stops = [(0.0, first)].into_iter().chain(self.percents.iter().copied().zip(offsets.iter().copied()));
        let keyframe =
            |(percent, (x, y)): (f64, (f64, f64))| format!("{percent:.2}%{{transform:translate({x:.1}px,{y:.0}px)}}");
        let keyframes: String = stops.chain([(100.0, last)]).map(keyframe).collect();
        self.animated(name, easing, &keyframes, &format!("translate({:.1} {:.0})", last.0, last.1), content)
    }

    /// A bar that fills as the replay runs. Chromium needs it too: it never wakes a new image that begins at rest.
    fn progress_bar(&self, top: f64) -> String {
        let bar = rectangle((0.0, top), (WIDTH, 3.0), blend(SOFT_INK, PAPER, 0.6));
        self.animated("progress", "linear", "from{transform:scaleX(0)}to{transform:scaleX(1)}", "scale(1)", &bar)
    }

    fn animated(&self, name: &str, easing: &str, keyframes: &str, at_rest: &str, content: &str) -> String {
        format!(
            "<style>@keyframes {name}{{{keyframes}}}#{name}{{animation:{name} {:.2}s {easing} infinite}}</style>\
             <g id=\"{name}\" transform=\"{at_rest}\">{content}</g>",
            self.seconds
        )
    }
}

fn text(words: &str, (x, y): (f64, f64), anchor: &str, size: u32, colour: Colour) -> String {
    let (words, colour) = (escape(words), hex(colour));
    format!(
        "<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\" font-size=\"{size}\" fill=\"{colour}\">{words}</text>"
    )
}

fn rectangle((x, y): (f64, f64), (width, height): (f64, f64), colour: Colour) -> String {
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>", hex(colour))
}

impl Track {
    pub fn animate(&self, seed: Option<u64>) -> Animation {
        let last_turn = self.runners[0].positions.len() - 1;
        let timeline = Timeline::of(last_turn);
        let furthest =
            self.runners.iter().flat_map(|runner| &runner.positions).fold(self.goal.max(1), |a, &b| a.max(b));
        let scale = Scale::new(0.0, furthest.into(), true, &Label::new(""));
        let x_of = |position: f64| LEFT + scale.share(position) * (RIGHT - LEFT);
        let bottom = TOP + 2.0 * LANE;
        let height = bottom + 66.0;

        let mut body = rectangle((0.0, 0.0), (WIDTH, height), PAPER);
        for (position, words) in &scale.ticks {
            body += &rectangle((x_of(*position) - 0.5, TOP), (1.0, 2.0 * LANE + 4.0), GRID);
            body += &text(words, (x_of(*position), bottom + 19.0), "middle", 12, SOFT_INK);
        }
        for edge in [TOP, bottom] {
            body += &rectangle((LEFT - 24.0, edge - 1.0), (RIGHT - LEFT + 48.0, 2.0), SOFT_INK);
        }
        let goal = x_of(self.goal.into());
        body += &rectangle((goal - 2.0, TOP), (4.0, 2.0 * LANE), INK);
        body += &text(self.goal_name, (goal, TOP - 7.0), "middle", 13, INK);
        for (runner, lane) in self.runners.iter().zip([0.5, 1.5]) {
            let y = TOP + lane * LANE;
            body += &text(runner.name, (16.0, y + 5.0), "start", 15, INK);
            let offsets: Vec<_> = timeline.turns.iter().map(|&turn| (x_of(runner.positions[turn].into()), y)).collect();
            let [red, green, blue] = runner.colour;
            let figure = format!("<g fill=\"{}\">{}</g>", hex(Colour(red, green, blue)), runner.figure);
            body += &timeline.moving(runner.name, "linear", &offsets, &figure);
        }

        // Every frame's words are stacked a picture's height apart, and the stack jumps up a frame at a time.
        let tops = || (0..timeline.turns.len()).map(|frame| frame as f64 * height);
        let mut words: String = timeline
            .turns
            .iter()
            .zip(tops())
            .map(|(&turn, top)| text(&self.readout(turn), (16.0, top + 26.0), "start", 15, INK))
            .collect();
        let last_top = (timeline.turns.len() - 1) as f64 * height;
        words += &text(&self.verdict, (WIDTH / 2.0, last_top + bottom + 49.0), "middle", 14, INK);
        body += &timeline.moving("words", "step-end", &tops().map(|top| (0.0, -top)).collect::<Vec<_>>(), &words);
        body += &timeline.progress_bar(height - 3.0);
        let seed = seed.map_or(String::new(), |seed| format!("Seed {seed}"));
        body += &text(&seed, (WIDTH - 16.0, 25.0), "end", 12, SOFT_INK);

        let description =
            format!("Animated replay. {}. {} {seed}", self.readout(last_turn), self.verdict).trim().to_string();
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" role=\"img\"><title>{}</title>{body}</svg>\n",
            escape(&description)
        );
        Animation { svg, description }
    }

    fn readout(&self, turn: usize) -> String {
        let [first, second] =
            self.runners.each_ref().map(|runner| format!("{} at {}", runner.name, commas(runner.positions[turn])));
        format!("{} {}: {first}, {second}", self.turn_name, commas(turn))
    }
}
