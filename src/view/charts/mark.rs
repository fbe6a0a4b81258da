use crate::view::canvas::Point;
use crate::view::canvas::colours::Colour;

/// An entry in the legend.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: String,
    pub colour: Colour,
    /// The opacity of a patch, or `None` for a line.
    pub fill: Option<f64>,
    /// For a line, or for the top of a patch that has an outline.
    pub dashes: Option<Dashes>,
}

impl Key {
    pub fn line(name: &str, colour: Colour) -> Key {
        Key { name: name.to_string(), colour, fill: None, dashes: Some(Dashes::SOLID) }
    }

    pub fn patch(name: &str, colour: Colour, opacity: f64) -> Key {
        Key { name: name.to_string(), colour, fill: Some(opacity), dashes: None }
    }

    pub fn dashed(self, series: usize) -> Key {
        Key { dashes: Some(Dashes::of(series)), ..self }
    }
}

/// The lengths of a line's dashes and of the gaps between them. They tell series apart without their colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dashes {
    pub length: f64,
    pub gap: f64,
}

impl Dashes {
    pub const SOLID: Dashes = Dashes { length: f64::INFINITY, gap: 0.0 };

    fn of(series: usize) -> Dashes {
        let patterns = [(f64::INFINITY, 0.0), (5.0, 4.5), (1.0, 4.0), (13.0, 5.0)];
        let (length, gap) = patterns[series % patterns.len()];
        Dashes { length, gap }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// From the first point to the opposite corner at the second. It is never too small to see.
    Bar,
    /// One slot of each scale around the point, coloured by a figure, with its text if that fits.
    Cell {
        figure: f64,
        text: String,
    },
    /// From the first point to the opposite corner at the second, with the first of its texts that fits.
    Block {
        texts: Vec<String>,
    },
    Line {
        thickness: f64,
    },
    /// A thin line around some bars, in a darker shade of its colour.
    Outline,
    Dots,
    /// Small dots, for a crowd.
    Specks,
    /// The area within the points.
    Band,
    /// Just past the end of a bar, which is at the point.
    Figure {
        text: String,
        is_sideways: bool,
        is_negative: bool,
    },
}

/// Something drawn in the plot, at positions on its scales.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub shape: Shape,
    pub points: Vec<Point>,
    pub colour: Colour,
    pub opacity: f64,
    pub dashes: Dashes,
}

impl Mark {
    pub fn new(shape: Shape, points: Vec<Point>, colour: Colour) -> Mark {
        Mark { shape, points, colour, opacity: 1.0, dashes: Dashes::SOLID }
    }

    pub fn line(points: Vec<Point>, thickness: f64, colour: Colour) -> Mark {
        Mark::new(Shape::Line { thickness }, points, colour)
    }

    /// The area between a low and a high value at each x.
    pub fn band(columns: &[(f64, f64, f64)], colour: Colour) -> Mark {
        let edge =
            columns.iter().map(|&(x, low, _)| (x, low)).chain(columns.iter().rev().map(|&(x, _, high)| (x, high)));
        Mark::new(Shape::Band, edge.collect(), colour).faded(0.2)
    }

    /// It changes only lines.
    pub fn dashed(self, series: usize) -> Mark {
        Mark { dashes: Dashes::of(series), ..self }
    }

    pub fn faded(self, opacity: f64) -> Mark {
        Mark { opacity, ..self }
    }
}
