//! A bitmap, and the PNG made from it.

use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingAreaErrorKind, IntoDrawingArea, IntoFont, TextStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_bitmap::{BitMapBackend, BitMapBackendError};
use rustc_hash::FxHashMap;

use super::backend::Backend;
use super::colours::{Colour, PAPER};
use crate::error::{Error, Result};

/// Every picture is this wide, in CSS pixels.
pub(crate) const WIDTH: f64 = 760.0;
/// Real pixels to a CSS pixel, for high-density screens.
const DENSITY: f64 = 2.0;
/// Above this many bytes, a picture would bloat its notebook.
const LARGE_PNG: usize = 150_000;

pub(crate) type Area<'a> = DrawingArea<Backend<'a>, Shift>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<BitMapBackendError>>;

/// CSS pixels as real ones.
pub(crate) fn real(length: f64) -> i32 {
    (length * DENSITY).round() as i32
}

pub(crate) fn text_style(size: f64, colour: Colour, across: HPos) -> TextStyle<'static> {
    ("sans-serif", size * DENSITY).into_font().color(&colour).pos(Pos::new(across, VPos::Center))
}

/// A finished PNG.
pub(crate) struct Picture {
    pub png: Vec<u8>,
    pub description: String,
    #[cfg(test)]
    pub texts: Vec<(String, [f64; 4])>,
}

impl Picture {
    pub fn draw(height: f64, description: String, paint: &mut dyn FnMut(&Area<'_>) -> Drawn) -> Result<Picture> {
        let size = (real(WIDTH) as u32, real(height.ceil()) as u32);
        let mut pixels = vec![PAPER.0; size.0 as usize * size.1 as usize * 3];
        #[cfg(test)]
        let mut texts = Vec::new();
        let backend = Backend {
            bitmap: BitMapBackend::with_buffer(&mut pixels, size),
            #[cfg(test)]
            texts: &mut texts,
        };
        paint(&backend.into_drawing_area())
            .map_err(|error| Error::new(format!("the picture can't be drawn: {error}")))?;
        let mut png = encode(&pixels, size)?;
        if png.len() > LARGE_PNG {
            // Hundreds of translucent lines make thousands of shades. Sixteen to a channel look the same.
            pixels.iter_mut().for_each(|shade| *shade = ((u16::from(*shade) + 8) / 17 * 17) as u8);
            png = encode(&pixels, size)?;
        }
        Ok(Picture {
            png,
            description,
            #[cfg(test)]
            texts,
        })
    }
}

/// The colours, and each pixel's place among them, if there are few enough. That halves a PNG.
fn indexed(pixels: &[u8]) -> Option<(Vec<u8>, Vec<u8>)> {
    let (mut palette, mut places, mut indices) =
        (Vec::new(), FxHashMap::default(), Vec::with_capacity(pixels.len() / 3));
    for run in pixels.as_chunks::<3>().0.chunk_by(|a, b| a == b) {
        let next = places.len();
        let place = *places.entry(run[0]).or_insert_with(|| {
            palette.extend(run[0]);
            next
        });
        indices.resize(indices.len() + run.len(), u8::try_from(place).ok()?);
    }
    Some((palette, indices))
}

fn encode(pixels: &[u8], (width, height): (u32, u32)) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    let indexed = indexed(pixels);
    encoder.set_color(if indexed.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    if let Some((palette, _)) = &indexed {
        encoder.set_palette(&palette[..]);
    }
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(if indexed.is_some() { png::Filter::NoFilter } else { png::Filter::Up });
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(indexed.as_ref().map_or(pixels, |(_, indices)| indices))?;
        writer.finish()
    });
    written.map_err(|error| Error::new(format!("the picture can't be encoded: {error}")))?;
    Ok(png)
}
