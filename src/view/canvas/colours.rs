//! One palette for everything. The series are Okabe and Ito's colours, which stay apart for colour-blind readers.

pub(crate) use plotters::style::RGBColor as Colour;
use plotters::style::colors::colormaps::ViridisRGB;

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
const SKY: Colour = Colour(86, 180, 233);
const YELLOW: Colour = Colour(240, 228, 66);

/// After eight, the colours come round again, darker and lighter by turns.
pub(crate) fn series(index: usize) -> Colour {
    let colours = [BLUE, ORANGE, GREEN, PURPLE, RED, SKY, SOFT_INK, YELLOW];
    let round = index / colours.len();
    let towards = if round % 2 == 1 { INK } else { PAPER };
    blend(colours[index % colours.len()], towards, 0.7 * (1.0 - 0.5_f64.powi(round.div_ceil(2) as i32)))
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
