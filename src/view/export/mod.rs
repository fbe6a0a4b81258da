//! Files: PNG, SVG, HTML and CSV.

mod csv;
pub(crate) mod file;
mod pictures;

pub(crate) use pictures::{save_html, save_picture};
