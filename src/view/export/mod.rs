//! Files: PNG, SVG, HTML and CSV.

mod file;
mod pictures;
mod records;
mod replace;
mod tables;

pub(crate) use file::{Format, save_with_hint};
pub(crate) use pictures::save_picture;
