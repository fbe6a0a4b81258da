//! plotters' bitmap, with the bundled font and smooth lines in place of its own.

use plotters::style::text_anchor::{HPos, VPos};
use plotters::style::{Color, FontTransform, RGBColor};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};
use plotters_bitmap::{BitMapBackend, BitMapBackendError};

use super::{font, stroke};

type Drawn = Result<(), DrawingErrorKind<BitMapBackendError>>;

pub(crate) struct Backend<'a> {
    pub(super) bitmap: BitMapBackend<'a>,
    /// Each line of text so far, with its left, top, right and bottom.
    #[cfg(test)]
    pub(super) texts: &'a mut Vec<(String, [f64; 4])>,
}

impl Backend<'_> {
    fn ink(&mut self, pixel: BackendCoord, colour: BackendColor, cover: f64) {
        if cover > 0.0 {
            let _ = self.bitmap.draw_pixel(pixel, BackendColor { alpha: colour.alpha * cover.min(1.0), ..colour });
        }
    }

    fn stroke(&mut self, points: &[BackendCoord], thickness: u32, colour: BackendColor) -> Drawn {
        for (pixel, cover) in stroke::pixels(points, thickness.into(), colour.alpha < 1.0) {
            self.ink(pixel, colour, f64::from(cover) / 3.0);
        }
        Ok(())
    }
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = BitMapBackendError;

    fn get_size(&self) -> (u32, u32) {
        self.bitmap.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.bitmap.draw_pixel(point, colour)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.stroke(&[from, to], style.stroke_width(), style.color())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.stroke(&path.into_iter().collect::<Vec<_>>(), style.stroke_width(), style.color())
    }

    /// Always filled.
    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, _: bool) -> Drawn {
        self.stroke(&[centre, centre], 2 * radius, style.color())
    }

    /// Always filled. plotters rounds a blend one way in runs of 8 pixels and another in what is left, which shows as stripes.
    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x0, y0): BackendCoord,
        (x1, y1): BackendCoord,
        style: &S,
        _: bool,
    ) -> Drawn {
        let BackendColor { alpha, rgb: (red, green, blue) } = style.color();
        let (strip, fill) =
            (if alpha < 1.0 { 8 } else { i32::MAX / 2 }, RGBColor(red, green, blue).mix(alpha).filled());
        (x0..x1)
            .step_by(strip as usize)
            .try_for_each(|left| self.bitmap.draw_rect((left, y0), (x1.min(left + strip), y1), &fill, true))
    }

    /// Lines are parted by newlines. Any turn at all makes the text read upward.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let (size, anchor) = (style.size(), style.anchor());
        let pitch = size * font::LINE_SPACING;
        let height = pitch * text.lines().count() as f64;
        let top = match anchor.v_pos {
            VPos::Top => 0.0,
            VPos::Center => -height / 2.0,
            VPos::Bottom => -height,
        };
        let is_upward = !matches!(style.transform(), FontTransform::None);
        let place = |along: i32, down: i32| if is_upward { (x + down, y - along) } else { (x + along, y + down) };
        for (line, row) in text.lines().zip(0..) {
            let width = font::width(line, size);
            let start = match anchor.h_pos {
                HPos::Left => 0.0,
                HPos::Center => -width / 2.0,
                HPos::Right => -width,
            };
            // The middle of a line is halfway up its capitals.
            let (start, baseline) =
                (start.round() as i32, (top + (f64::from(row) + 0.5) * pitch + 0.365 * size).round() as i32);
            #[cfg(test)]
            {
                let (a, b) = (
                    place(start, baseline - (0.8 * size) as i32),
                    place(start + width as i32, baseline + (0.2 * size) as i32),
                );
                self.texts
                    .push((line.to_string(), [a.0.min(b.0), a.1.min(b.1), a.0.max(b.0), a.1.max(b.1)].map(f64::from)));
            }
            font::rasterise(line, size, &mut |along, down, cover| {
                // A few levels of grey look the same at this density, and make a much smaller PNG.
                self.ink(place(start + along, baseline + down), style.color(), (cover * 7.0).round() / 7.0);
            });
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<BitMapBackendError>> {
        let widest = text.lines().map(|line| font::width(line, style.size())).fold(0.0, f64::max);
        Ok((widest.ceil() as u32, (style.size() * font::LINE_SPACING * text.lines().count() as f64) as u32))
    }
}
