//! What plotters draws on.

mod backend;
pub(crate) mod colours;
pub(crate) mod font;
mod picture;
mod sketch;
mod stroke;

pub(crate) use backend::Backend;
pub(crate) use picture::{Area, Picture, WIDTH, real, text_style};
pub(crate) use sketch::{Align, Canvas, Point};
