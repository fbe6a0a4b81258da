//! A bitmap to draw on, in CSS pixels.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::{Color, DrawingArea, IntoDrawingArea, Rectangle};
use plotters_bitmap::BitMapBackend;

use super::colours::{Colour, PAPER};
use super::{file, font};
use crate::error::{Error, Result};

/// Every picture is this wide.
pub(crate) const WIDTH: f64 = 760.0;
/// Real pixels to a CSS pixel, for high-density screens.
const DENSITY: f64 = 2.0;

/// Above this many bytes, a picture would bloat its notebook.
const LARGE_PNG: usize = 150_000;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading from bottom to top.
    Upward,
}

/// A finished PNG.
pub(crate) struct Picture {
    pub png: Vec<u8>,
    pub description: String,
}

impl Picture {
    pub fn draw(height: f64, description: String, paint: &mut dyn FnMut(&Canvas<'_>)) -> Result<Picture> {
        let size = ((WIDTH * DENSITY) as u32, (height.ceil() * DENSITY) as u32);
        let mut pixels = vec![PAPER.0; size.0 as usize * size.1 as usize * 3];
        paint(&Canvas { area: BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area() });
        let mut png = encode(&pixels, size, png::Filter::Up, 3)?;
        if png.len() > LARGE_PNG {
            // Hundreds of translucent lines make thousands of shades. Sixteen to a channel look the same.
            pixels.iter_mut().for_each(|shade| *shade = ((u16::from(*shade) + 8) / 17 * 17) as u8);
            png = encode(&pixels, size, png::Filter::NoFilter, 6)?;
        }
        Ok(Picture { png, description })
    }

    pub fn save(picture: Result<Picture>, path: &Path) -> Result<()> {
        file::save(path, "png", picture.map(|picture| picture.png))
    }
}

fn encode(pixels: &[u8], (width, height): (u32, u32), filter: png::Filter, effort: u8) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(effort));
    encoder.set_filter(filter);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.map_err(|error| Error::new(format!("the picture can't be encoded: {error}")))?;
    Ok(png)
}

/// Drawing into memory can't fail, so plotters' results are dropped here.
pub(crate) struct Canvas<'a> {
    area: DrawingArea<BitMapBackend<'a>, Shift>,
}

impl Canvas<'_> {
    pub fn rectangle(&self, corner: Point, opposite: Point, colour: Colour, opacity: f64) {
        let real = |(x, y): Point| ((x * DENSITY).round() as i32, (y * DENSITY).round() as i32);
        let ((x0, y0), (x1, y1)) = (real(corner), real(opposite));
        // plotters rounds a blend one way in runs of 8 pixels and another in what is left, which shows as stripes.
        let strip = if opacity < 1.0 { 8 } else { i32::MAX / 2 };
        for left in (x0.min(x1)..x0.max(x1)).step_by(strip as usize) {
            let corners = [(left, y0), ((left + strip).min(x0.max(x1)), y1)];
            let _ = self.area.draw(&Rectangle::new(corners, colour.mix(opacity).filled()));
        }
    }

    /// A smooth line with round ends. plotters' own thick lines are jagged.
    pub fn line(&self, points: &[Point], thickness: f64, colour: Colour, opacity: f64) {
        let mut covered = Vec::new();
        for ends in points.windows(2) {
            cover_segment(ends[0], ends[1], thickness, &mut covered);
        }
        if opacity < 1.0 {
            // Ink each pixel once, or the joints would show darker.
            covered.sort_unstable_by_key(|&(pixel, cover)| (pixel, u8::MAX - cover));
            covered.dedup_by_key(|(pixel, _)| *pixel);
        }
        for (pixel, cover) in covered {
            self.pixel(pixel, colour, opacity * f64::from(cover) / 255.0);
        }
    }

    pub fn disc(&self, centre: Point, radius: f64, colour: Colour, opacity: f64) {
        self.line(&[centre, centre], 2.0 * radius, colour, opacity);
    }

    /// The anchor is halfway up the capitals.
    pub fn text(&self, text: &str, (x, y): Point, align: Align, size: f64, colour: Colour) {
        let (width, half_height) = (font::width(text, size), 0.365 * size);
        let start = match align {
            Align::Left => (x, y + half_height),
            Align::Centre => (x - width / 2.0, y + half_height),
            Align::Right => (x - width, y + half_height),
            Align::Upward => (x + half_height, y + width / 2.0),
        };
        let (x, y) = ((start.0 * DENSITY).round() as i32, (start.1 * DENSITY).round() as i32);
        font::rasterise(text, size * DENSITY, &mut |along, down, cover| {
            let pixel = if let Align::Upward = align { (x + down, y - along) } else { (x + along, y + down) };
            // A few levels of grey look the same at this density, and make a much smaller PNG.
            self.pixel(pixel, colour, (cover * 7.0).round() / 7.0);
        });
    }

    fn pixel(&self, pixel: (i32, i32), colour: Colour, opacity: f64) {
        if opacity > 0.0 {
            let _ = self.area.draw_pixel(pixel, &colour.mix(opacity.min(1.0)));
        }
    }
}

/// Adds the real pixels near a segment, each with how much of it is covered.
fn cover_segment(from: Point, to: Point, thickness: f64, covered: &mut Vec<((i32, i32), u8)>) {
    let (from, to) = ((from.0 * DENSITY, from.1 * DENSITY), (to.0 * DENSITY, to.1 * DENSITY));
    let (run, rise) = (to.0 - from.0, to.1 - from.1);
    let reach = thickness * DENSITY / 2.0 + 0.5;
    let per_length_squared = 1.0 / (run * run + rise * rise).max(1e-9);
    for y in (from.1.min(to.1) - reach).floor() as i32..(from.1.max(to.1) + reach).ceil() as i32 {
        let down = f64::from(y) + 0.5 - from.1;
        // The part of the segment within reach of this row.
        let x_at = |down: f64, flat| from.0 + run * if rise == 0.0 { flat } else { (down / rise).clamp(0.0, 1.0) };
        let (a, b) = (x_at(down - reach, 0.0), x_at(down + reach, 1.0));
        for x in (a.min(b) - reach).floor() as i32..(a.max(b) + reach).ceil() as i32 {
            let across = f64::from(x) + 0.5 - from.0;
            let along = ((across * run + down * rise) * per_length_squared).clamp(0.0, 1.0);
            let distance = ((across - along * run).powi(2) + (down - along * rise).powi(2)).sqrt();
            let thirds = ((reach - distance).min(1.0) * 3.0).round() as u8;
            if thirds > 0 {
                covered.push(((x, y), thirds * 85));
            }
        }
    }
}
