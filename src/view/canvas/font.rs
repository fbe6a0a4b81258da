//! The bundled font: measuring, wrapping and rasterising text.
//!
//! plotters' own text is not used. If any other crate in a notebook turns on its `ttf` feature, it looks for system
//! fonts and forgets the registered ones.

use ab_glyph::{Font, FontRef, GlyphId, PxScale, point};

pub(crate) const LINE_SPACING: f64 = 1.35;

thread_local! {
    static FONT: FontRef<'static> =
        FontRef::try_from_slice(include_bytes!("../../../assets/DejaVuSans.ttf")).expect("the bundled font is valid");
}

/// Calls `place` with each glyph and its left edge, and gives the width. `size` is the em, as in CSS.
fn lay_out(font: &FontRef<'_>, text: &str, size: f64, place: &mut dyn FnMut(GlyphId, f64)) -> f64 {
    let per_unit = size / f64::from(font.units_per_em().unwrap_or(2048.0));
    let (mut x, mut previous) = (0.0, None);
    for char in text.chars() {
        let glyph = font.glyph_id(if char.is_control() { ' ' } else { char });
        x += previous.map_or(0.0, |previous| f64::from(font.kern_unscaled(previous, glyph)) * per_unit);
        place(glyph, x);
        x += f64::from(font.h_advance_unscaled(glyph)) * per_unit;
        previous = Some(glyph);
    }
    x
}

pub(crate) fn width(text: &str, size: f64) -> f64 {
    FONT.with(|font| lay_out(font, text, size, &mut |_, _| {}))
}

/// Calls `ink` with each pixel's offset from the start of the baseline, and how much of it is covered.
pub(super) fn rasterise(text: &str, size: f64, ink: &mut dyn FnMut(i32, i32, f64)) {
    FONT.with(|font| {
        let scale = PxScale::from(size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(2048.0));
        lay_out(font, text, size, &mut |glyph, x| {
            if let Some(outline) = font.outline_glyph(glyph.with_scale_and_position(scale, point(x as f32, 0.0))) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| ink(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover.into()));
            }
        });
    });
}

/// Breaks text into at most `most_lines` lines that fit, ending in "…" if some had to go. Empty text gives no lines.
pub(crate) fn wrap(text: &str, size: f64, room: f64, most_lines: usize) -> Vec<String> {
    let (mut lines, text) = (Vec::new(), text.replace(char::is_control, " "));
    let mut rest = text.trim();
    while !rest.is_empty() && lines.len() < most_lines {
        let fitting = longest_fit(rest, size, room);
        if fitting == rest.len() {
            lines.push(rest.to_string());
            break;
        }
        if lines.len() + 1 == most_lines {
            lines.push(format!("{}…", rest[..longest_fit(rest, size, room - width("…", size))].trim_end()));
            break;
        }
        let ends_a_word = rest[fitting..].starts_with(' ');
        let end = if ends_a_word { fitting } else { rest[..fitting].rfind(' ').unwrap_or(fitting) };
        lines.push(rest[..end].trim_end().to_string());
        rest = rest[end..].trim_start();
    }
    lines
}

/// The text on one line that fits.
pub(crate) fn shorten(text: &str, size: f64, room: f64) -> String {
    wrap(text, size, room, 1).pop().unwrap_or_default()
}

/// The length in bytes of the longest start that fits; at least one character.
fn longest_fit(text: &str, size: f64, room: f64) -> usize {
    // No line has room for more characters than this, however long the text.
    let ends: Vec<usize> = text.char_indices().take(400).map(|(start, char)| start + char.len_utf8()).collect();
    ends[ends.partition_point(|&end| width(&text[..end], size) <= room).saturating_sub(1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_fit_and_keep_their_words() {
        let text = "the quick brown imp jumps over the lazy golem";
        let lines = wrap(text, 12.0, 100.0, 9);
        assert!(lines.len() > 2 && lines.iter().all(|line| width(line, 12.0) <= 100.0));
        assert_eq!(lines.join(" "), text);
    }

    #[test]
    fn text_that_cannot_fit_is_cut_with_an_ellipsis() {
        let cut = shorten(&"Ŵ".repeat(5_000), 12.0, 100.0);
        assert!(cut.ends_with('…') && width(&cut, 12.0) <= 100.0);
    }
}
