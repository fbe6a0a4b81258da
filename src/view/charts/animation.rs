//! Runners on a track, as an SVG that animates itself with no script.
//!
//! It uses CSS keyframes. Chromium often stalls SMIL animations in an image that a cell has just shown.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::scale::Scale;
use crate::engine::Play;
use crate::error::{Error, Result, require};
use crate::integer::Number;
use crate::label::Label;
use crate::rules::Track;
use crate::text::{Name, commas};
use crate::view::canvas::colours::{self, Colour, GRID, INK, PAPER, SOFT_INK, blend, hex};
use crate::view::canvas::{WIDTH, font};
use crate::view::sheets::{self, LazySheet};
use crate::view::words::{Page, escape};

const MOST_RUNNERS: usize = 8;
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
    pub(crate) svg: String,
    pub(super) description: String,
    pub(crate) data: LazySheet,
}

impl<State, Outcome> Play<State, Outcome> {
    /// The game's own animated replay, for a chase or a race.
    ///
    /// # Errors
    /// For any other game: use [`animate`](Self::animate).
    pub fn watch(&self) -> Result<Animation> {
        let track = self.postscript.track.as_ref();
        let track = track
            .ok_or_else(|| Error::new("this game has no replay of its own: use .animate(names, |state| [numbers])"))?;
        Ok(Animation::of_track(track, self.seed()))
    }

    /// An animated replay of any game: a runner for each name, at the number that `read` finds for it in the state.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let replay = Strife::college().play()?.animate(["Money", "Salary"], |player| [player.money(), player.salary()])?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// For no names or more than 8, or a number that isn't finite.
    pub fn animate<N: Number, const RUNNERS: usize>(
        &self,
        names: [&str; RUNNERS],
        read: impl Fn(&State) -> [N; RUNNERS],
    ) -> Result<Animation>
    where
        Outcome: Debug,
    {
        let numbers: Vec<f64> = self.states().iter().flat_map(read).map(|number| number.to_f64()).collect();
        Animation::of_numbers(&names, &numbers, &Name::of(self.outcome()), self.seed())
    }
}

impl Animation {
    /// Each state has a number for each name.
    fn of_numbers(names: &[&str], numbers: &[f64], outcome: &Name, seed: Option<u64>) -> Result<Animation> {
        require!(
            (1..=MOST_RUNNERS).contains(&names.len()),
            "there are {} names, but a replay has room for 1 to {MOST_RUNNERS}",
            names.len()
        );
        if let Some(place) = numbers.iter().position(|number| !number.is_finite()) {
            let (name, turn) = (names[place % names.len()], place / names.len());
            return Err(Error::new(format!("{name} is {} after turn {turn}, which can't be drawn", numbers[place])));
        }
        let lane = |(place, &name)| Lane {
            name,
            colour: colours::series(place),
            figure: "<circle r=\"14\"/>",
            positions: numbers[place..].iter().step_by(names.len()).copied().collect(),
        };
        let verdict =
            if *outcome == Name::of(&()) { "Finished.".to_string() } else { format!("Outcome: {}", outcome.text) };
        Ok(Replay {
            lanes: names.iter().enumerate().map(lane).collect(),
            goal: None,
            turn_name: "Turn",
            verdict: &verdict,
        }
        .animate(seed))
    }

    pub(crate) fn of_track(track: &Track, seed: Option<u64>) -> Animation {
        let lanes = track.runners.iter().map(|runner| Lane {
            name: runner.name,
            colour: Colour(runner.colour[0], runner.colour[1], runner.colour[2]),
            figure: runner.figure,
            positions: runner.positions.iter().copied().map(f64::from).collect(),
        });
        let goal = Some((track.goal.into(), track.goal_name));
        Replay { lanes: lanes.collect(), goal, turn_name: track.turn_name, verdict: &track.verdict }.animate(seed)
    }

    pub(crate) fn page(&self) -> Page {
        Page::of_svg(&self.svg, &self.description)
    }
}

struct Lane<'a> {
    name: &'a str,
    colour: Colour,
    figure: &'a str,
    positions: Vec<f64>,
}

struct Replay<'a> {
    lanes: Vec<Lane<'a>>,
    goal: Option<(f64, &'a str)>,
    turn_name: &'a str,
    verdict: &'a str,
}

/// The animation in words.
impl fmt::Display for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl Debug for Animation {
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

impl Replay<'_> {
    fn animate(self, seed: Option<u64>) -> Animation {
        let last_turn = self.lanes[0].positions.len() - 1;
        let timeline = Timeline::of(last_turn);
        let positions =
            || self.lanes.iter().flat_map(|lane| &lane.positions).copied().chain(self.goal.map(|goal| goal.0));
        let (low, high) = positions().fold((0.0_f64, 0.0_f64), |(low, high), at| (low.min(at), high.max(at)));
        let high = if high - low < 1e-280 { 1.0 } else { high };
        let scale = Scale::new(low, high, positions().all(|at| at.fract() == 0.0), &Label::new(""));
        let names: Vec<String> = self.lanes.iter().map(|lane| font::shorten(lane.name, 15.0, 160.0)).collect();
        let left = names.iter().map(|name| font::width(name, 15.0) + 48.0).fold(LEFT, f64::max);
        let x_of = |position: f64| left + scale.share(position) * (RIGHT - left);
        let lanes = self.lanes.len() as f64 * LANE;
        let bottom = TOP + lanes;
        let height = bottom + 66.0;

        let mut body = rectangle((0.0, 0.0), (WIDTH, height), PAPER);
        for (position, words) in &scale.ticks() {
            body += &rectangle((x_of(*position) - 0.5, TOP), (1.0, lanes + 4.0), GRID);
            body += &text(words, (x_of(*position), bottom + 19.0), "middle", 12, SOFT_INK);
        }
        for edge in [TOP, bottom] {
            body += &rectangle((left - 24.0, edge - 1.0), (RIGHT - left + 48.0, 2.0), SOFT_INK);
        }
        if let Some((goal, name)) = self.goal {
            body += &rectangle((x_of(goal) - 2.0, TOP), (4.0, lanes), INK);
            body += &text(name, (x_of(goal), TOP - 7.0), "middle", 13, INK);
        }
        for (number, (lane, name)) in (0..).zip(self.lanes.iter().zip(&names)) {
            let y = TOP + (f64::from(number) + 0.5) * LANE;
            body += &text(name, (16.0, y + 5.0), "start", 15, INK);
            let offsets: Vec<_> = timeline.turns.iter().map(|&turn| (x_of(lane.positions[turn]), y)).collect();
            let figure = format!("<g fill=\"{}\">{}</g>", hex(lane.colour), lane.figure);
            body += &timeline.moving(&format!("runner{number}"), "linear", &offsets, &figure);
        }

        // Every frame's words are stacked a picture's height apart, and the stack jumps up a frame at a time.
        let tops = || (0..timeline.turns.len()).map(|frame| frame as f64 * height);
        let mut words: String = timeline
            .turns
            .iter()
            .zip(tops())
            .map(|(&turn, top)| {
                text(&font::shorten(&self.readout(turn), 15.0, 590.0), (16.0, top + 26.0), "start", 15, INK)
            })
            .collect();
        let last_top = (timeline.turns.len() - 1) as f64 * height;
        words += &text(
            &font::shorten(self.verdict, 14.0, WIDTH - 20.0),
            (WIDTH / 2.0, last_top + bottom + 49.0),
            "middle",
            14,
            INK,
        );
        body += &timeline.moving("words", "step-end", &tops().map(|top| (0.0, -top)).collect::<Vec<_>>(), &words);
        body += &timeline.progress_bar(height - 3.0);
        let seed = seed.map_or(String::new(), |seed| format!("Seed {seed}"));
        body += &text(&seed, (WIDTH - 16.0, 25.0), "end", 12, SOFT_INK);

        let description = format!("Animated replay. {}. {} {seed}", self.readout(last_turn), self.verdict);
        let description = description.trim().to_string();
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" role=\"img\"><title>{}</title>{body}</svg>\n",
            escape(&description)
        );
        let turn_name = self.turn_name.to_string();
        let columns: Vec<_> = self.lanes.into_iter().map(|lane| (lane.name.to_string(), lane.positions)).collect();
        Animation { svg, description, data: Arc::new(move || Ok(sheets::midgame::by_turn(&turn_name, &columns))) }
    }

    fn readout(&self, turn: usize) -> String {
        let places: Vec<String> = self
            .lanes
            .iter()
            .map(|lane| format!("{} at {}", lane.name, crate::text::number(lane.positions[turn])))
            .collect();
        format!("{} {}: {}", self.turn_name, commas(turn), places.join(", "))
    }
}
