use std::fmt;
use std::path::Path;

use super::canvas::{Align, Canvas, Picture, Point};
use super::colours::{Colour, legible_on};
use super::font;
use super::frame::Frame;
use super::ticks::Scale;
use crate::error::Result;

/// A finished chart: a sweep's line, a heat map, a convergence plot or many chases at once.
///
/// A notebook shows it inline. Printed, it gives its description in words.
///
/// ```
/// # use impish::prelude::*;
/// let chart = Chase::default().leads(100)?.title("A hundred chases");
/// chart.save(std::env::temp_dir().join("impish-leads.png"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Chart {
    pub(crate) title: String,
    pub(crate) x: Scale,
    pub(crate) y: Scale,
    pub(crate) legend: Vec<Key>,
    pub(crate) marks: Vec<Mark>,
    /// The scale of a heat map's colours.
    pub(crate) heat: Option<Scale>,
    pub(crate) footnote: String,
    /// What the chart shows, for those who can't see it.
    pub(crate) summary: String,
}

/// An entry in the legend.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: String,
    pub colour: Colour,
    /// The opacity of a patch, or `None` for a line.
    pub fill: Option<f64>,
}

/// Something drawn in the plot, at positions on its scales.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// Stands on zero, and is never too low to see.
    Bar {
        left: f64,
        right: f64,
        height: f64,
        colour: Colour,
        opacity: f64,
    },
    /// One slot of each scale, with its text if that fits.
    Cell {
        centre: Point,
        colour: Colour,
        text: String,
    },
    Line {
        points: Vec<Point>,
        thickness: f64,
        colour: Colour,
        opacity: f64,
    },
    Dot {
        centre: Point,
        colour: Colour,
        opacity: f64,
    },
    /// The area between a low and a high value at each x.
    Band {
        columns: Vec<(f64, f64, f64)>,
        colour: Colour,
        opacity: f64,
    },
}

impl Chart {
    pub(crate) fn new(title: String, x: Scale, y: Scale, summary: String) -> Chart {
        Chart { title, x, y, legend: Vec::new(), marks: Vec::new(), heat: None, footnote: String::new(), summary }
    }

    /// The same chart with another title.
    pub fn title(&self, title: impl Into<String>) -> Chart {
        Chart { title: title.into(), ..self.clone() }
    }

    /// The same chart with another label under it.
    pub fn x_label(&self, label: impl Into<String>) -> Chart {
        Chart { x: Scale { name: label.into(), ..self.x.clone() }, ..self.clone() }
    }

    /// The same chart with another label up its side.
    pub fn y_label(&self, label: impl Into<String>) -> Chart {
        Chart { y: Scale { name: label.into(), ..self.y.clone() }, ..self.clone() }
    }

    /// Saves the chart as a PNG, 1,520 pixels wide.
    ///
    /// # Errors
    /// If the path can't be written, or ends in another extension than `.png`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Picture::save(self.picture(), path.as_ref())
    }

    pub(crate) fn picture(&self) -> Result<Picture> {
        let frame = Frame::of(self);
        Picture::draw(frame.height, self.to_string(), &mut |canvas| {
            frame.draw_behind(canvas);
            self.marks.iter().for_each(|mark| mark.draw(&frame, canvas));
            frame.draw_in_front(canvas);
        })
    }
}

impl Mark {
    fn draw(&self, frame: &Frame<'_>, canvas: &Canvas<'_>) {
        match *self {
            Mark::Bar { left, right, height, colour, opacity } => {
                let (foot, top) = (frame.place((left, 0.0)), frame.place((right, height)));
                canvas.rectangle(foot, (top.0, top.1.min(foot.1 - 1.5)), colour, opacity);
            }
            Mark::Cell { centre: (x, y), colour, ref text } => {
                let (corner, opposite) = (frame.place((x - 0.5, y + 0.5)), frame.place((x + 0.5, y - 0.5)));
                canvas.rectangle(corner, opposite, colour, 1.0);
                if opposite.1 - corner.1 >= 15.0 && font::width(text, 11.0) + 5.0 <= opposite.0 - corner.0 {
                    canvas.text(text, frame.place((x, y)), Align::Centre, 11.0, legible_on(colour));
                }
            }
            Mark::Line { ref points, thickness, colour, opacity } => {
                let points: Vec<Point> = points.iter().map(|&point| frame.place(point)).collect();
                canvas.line(&points, thickness, colour, opacity);
            }
            Mark::Dot { centre, colour, opacity } => canvas.disc(frame.place(centre), 3.5, colour, opacity),
            Mark::Band { ref columns, colour, opacity } => {
                for pair in columns.windows(2) {
                    let edges = |(x, low, high)| (frame.place((x, low)), frame.place((x, high)).1);
                    let (((left, left_low), left_high), ((right, right_low), right_high)) =
                        (edges(pair[0]), edges(pair[1]));
                    for half_pixel in (left * 2.0).round() as i32..(right * 2.0).round() as i32 {
                        let x = f64::from(half_pixel) / 2.0;
                        let between =
                            |from: f64, to: f64| from + (to - from) * ((x - left) / (right - left)).clamp(0.0, 1.0);
                        let (top, bottom) = (between(left_high, right_high), between(left_low, right_low));
                        canvas.rectangle((x, top), (x + 0.5, bottom), colour, opacity);
                    }
                }
            }
        }
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stop = if self.title.is_empty() || self.title.ends_with(['.', '?', '!']) { "" } else { "." };
        f.write_str(format!("{}{stop} {} {}", self.title, self.summary, self.footnote).trim())
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chart({:?})", self.title)
    }
}
