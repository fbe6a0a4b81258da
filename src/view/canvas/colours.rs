//! One palette for everything.
//!
//! The series are mostly Okabe and Ito's colours, which stay apart for colour-blind readers. The first five also differ
//! in lightness, so that they stay apart in grey print.

pub(crate) use plotters::style::RGBColor as Colour;
use plotters::style::colors::colormaps::ViridisRGB;

use crate::error::{Error, Result};

/// Pictures carry their own background, so they read the same in a light theme and a dark one.
pub(crate) const PAPER: Colour = Colour(255, 255, 255);
pub(crate) const INK: Colour = Colour(34, 34, 34);
pub(crate) const SOFT_INK: Colour = Colour(90, 90, 90);
pub(crate) const GRID: Colour = Colour(228, 228, 228);

pub(crate) const BLUE: Colour = Colour(0, 114, 178);
pub(crate) const ORANGE: Colour = Colour(230, 159, 0);
pub(crate) const GREEN: Colour = Colour(0, 158, 115);
pub(crate) const RED: Colour = Colour(213, 94, 0);
pub(crate) const PURPLE: Colour = Colour(204, 121, 167);
const WINE: Colour = Colour(102, 17, 60);
const SKY: Colour = Colour(165, 215, 245);
const YELLOW: Colour = Colour(240, 228, 66);

/// After eight, the colours come round again, darker and lighter by turns.
pub(crate) fn series(index: usize) -> Colour {
    let colours = [BLUE, ORANGE, WINE, GREEN, SKY, RED, SOFT_INK, YELLOW];
    let round = index / colours.len();
    let towards = if round % 2 == 1 { INK } else { PAPER };
    blend(colours[index % colours.len()], towards, 0.7 * (1.0 - 0.5_f64.powi(round.div_ceil(2) as i32)))
}

const NAMES: [(&str, Colour); 12] = [
    ("black", Colour(0, 0, 0)),
    ("blue", BLUE),
    ("brown", Colour(140, 86, 45)),
    ("green", GREEN),
    ("grey", Colour(128, 128, 128)),
    ("orange", ORANGE),
    ("pink", PURPLE),
    ("purple", Colour(120, 60, 170)),
    ("red", Colour(205, 40, 35)),
    ("sky", SKY),
    ("wine", WINE),
    ("yellow", YELLOW),
];

/// From a name, or from a code as web pages have them.
pub(crate) fn named(text: &str) -> Result<Colour> {
    let name = text.trim().to_lowercase().replace("gray", "grey");
    let digits = name.strip_prefix('#').and_then(|code| code.chars().map(|digit| digit.to_digit(16)).collect());
    let byte = |high: u32, low: u32| (16 * high + low) as u8;
    match Option::<Vec<u32>>::as_deref(&digits) {
        Some(&[r, g, b]) => Ok(Colour(byte(r, r), byte(g, g), byte(b, b))),
        Some(&[r0, r1, g0, g1, b0, b1]) => Ok(Colour(byte(r0, r1), byte(g0, g1), byte(b0, b1))),
        _ => NAMES.iter().find(|known| known.0 == name).map(|known| known.1).ok_or_else(|| {
            let names = NAMES.map(|known| known.0).join(", ");
            Error::new(format!(
                "{text:?} is not a colour. Use a code such as \"#009e73\", or one of these names: {names}"
            ))
        }),
    }
}

pub(crate) fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// The heat map's colour for a share from 0 to 1.
pub(crate) fn heat(share: f64) -> Colour {
    ViridisRGB::get_color(share.clamp(0.0, 1.0))
}

pub(crate) fn legible_on(Colour(red, green, blue): Colour) -> Colour {
    let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if brightness > 125.0 { INK } else { PAPER }
}

pub(crate) fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linear(Colour(red, green, blue): Colour) -> [f64; 3] {
        let share = |byte: u8| f64::from(byte) / 255.0;
        [red, green, blue]
            .map(share)
            .map(|it| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
    }

    fn times(matrix: [[f64; 3]; 3], colour: [f64; 3]) -> [f64; 3] {
        matrix.map(|row| row.iter().zip(colour).map(|(weight, part)| weight * part).sum())
    }

    /// CIELAB, in which a distance of about 2 can just be seen.
    fn lab(linear: [f64; 3]) -> [f64; 3] {
        let to_white = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]];
        let [x, y, z] = times(to_white, linear).map(|share| share.max(0.01).cbrt());
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    /// The matrices for sight without red, green or blue cones are Machado, Oliveira and Fernandes's (2009).
    #[test]
    fn the_first_five_series_stay_apart_with_colour_blindness_and_in_grey() {
        let sights = [
            ([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]], 15.0),
            ([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]], 15.0),
            ([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]], 15.0),
            ([[0.2126, 0.7152, 0.0722]; 3], 11.0),
        ];
        for (sight, least) in sights {
            let seen = Vec::from_iter((0..5).map(series).chain([PAPER]).map(|it| lab(times(sight, linear(it)))));
            for (first, second) in (0..6).flat_map(|first| (0..first).map(move |second| (first, second))) {
                let distance = (0..3).map(|part| (seen[first][part] - seen[second][part]).powi(2)).sum::<f64>().sqrt();
                assert!(distance > least, "series {second} and {first} are {distance} apart, under {sight:?}");
            }
        }
    }
}
