//! Free drawing in CSS pixels, for pictures that have no axes.

use plotters::prelude::{Circle, Color, PathElement, Rectangle};
use plotters::style::text_anchor::HPos;

use super::colours::Colour;
use super::picture::{Area, Picture, real, text_style};
use crate::error::Result;

pub(crate) type Point = (f64, f64);
pub(crate) type Align = HPos;

/// Drawing into memory can't fail, so plotters' results are dropped here.
pub(crate) struct Canvas<'a, 'b>(pub &'a Area<'b>);

fn pixel((x, y): Point) -> (i32, i32) {
    (real(x), real(y))
}

impl Picture {
    pub fn sketch(height: f64, description: String, paint: &mut dyn FnMut(&Canvas<'_, '_>)) -> Result<Picture> {
        Picture::draw(height, description, &mut |area| {
            paint(&Canvas(area));
            Ok(())
        })
    }
}

impl Canvas<'_, '_> {
    pub fn rectangle(&self, corner: Point, opposite: Point, colour: Colour, opacity: f64) {
        let _ = self.0.draw(&Rectangle::new([pixel(corner), pixel(opposite)], colour.mix(opacity).filled()));
    }

    pub fn line(&self, points: &[Point], thickness: f64, colour: Colour, opacity: f64) {
        let points: Vec<_> = points.iter().copied().map(pixel).collect();
        let _ = self.0.draw(&PathElement::new(points, colour.mix(opacity).stroke_width(real(thickness) as u32)));
    }

    pub fn disc(&self, centre: Point, radius: f64, colour: Colour, opacity: f64) {
        let _ = self.0.draw(&Circle::new(pixel(centre), real(radius), colour.mix(opacity).filled()));
    }

    /// The anchor is halfway up the text.
    pub fn text(&self, text: &str, at: Point, align: Align, size: f64, colour: Colour) {
        let _ = self.0.draw_text(text, &text_style(size, colour, align), pixel(at));
    }
}
