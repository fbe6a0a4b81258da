use crate::view::canvas::Point;
use crate::view::canvas::colours::Colour;

/// An entry in the legend.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: String,
    pub colour: Colour,
    /// The opacity of a patch, or `None` for a line.
    pub fill: Option<f64>,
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
    Dots,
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
}

impl Mark {
    pub fn new(shape: Shape, points: Vec<Point>, colour: Colour) -> Mark {
        Mark { shape, points, colour, opacity: 1.0 }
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

    pub fn faded(self, opacity: f64) -> Mark {
        Mark { opacity, ..self }
    }
}
