use std::path::Path;

use super::file;
use crate::engine::Transitions;
use crate::error::Result;
use crate::view::canvas::Picture;
use crate::view::charts::{Animation, BarChart, Chart, Histogram, Slider, StrategyGrid, SweepChart, ToChart};
use crate::view::words::{Page, escape};

/// It may load nothing from anywhere else.
const HEAD: &str = "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\
    <meta name=\"viewport\" content=\"width=device-width\">\
    <meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\
    <style>body{font:16px/1.5 system-ui,sans-serif;max-width:760px;margin:2em auto;padding:0 1em}img{max-width:100%}\
    table{border-collapse:collapse;margin:1em 0}td,th{padding:.2em .8em;border-bottom:1px solid #ddd}</style>";

pub(crate) fn save_html(page: Result<Page>, title: &str, path: &Path) -> Result<()> {
    let document =
        |page: Page| format!("{HEAD}<title>{}</title></head>\n<body>{}</body></html>\n", escape(title), page.to_html());
    file::save(path, "html", page.map(|page| document(page).into_bytes()))
}

fn is_html(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"))
}

pub(crate) fn save_picture(picture: Result<Picture>, path: &Path) -> Result<()> {
    if is_html(path) {
        return save_html(picture.map(Page::of_picture), "Chart", path);
    }
    file::save(path, "png", picture.map(|picture| picture.png))
}

fn save_chart(chart: &dyn ToChart, path: &Path) -> Result<()> {
    save_picture(chart.to_chart().and_then(|chart| chart.picture()), path)
}

macro_rules! saved_as_charts {
    ($($type:ty),*) => {$(
        impl $type {
            /// Saves it as a PNG, 1,520 pixels wide, or as a web page if the path ends in `.html`.
            ///
            /// # Errors
            /// If it has no data or a bad setting, or if the path can't be written or is of another kind of file.
            pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
                save_chart(self, path.as_ref())
            }
        }
    )*};
}
saved_as_charts!(Chart, Histogram, BarChart, SweepChart, StrategyGrid);

impl Transitions {
    /// Saves the state diagram as a PNG, or as a web page if the path ends in `.html`.
    ///
    /// # Errors
    /// For more than 12 states, or if the path can't be written or is of another kind of file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save_picture(self.picture(), path.as_ref())
    }
}

impl Animation {
    /// Saves the animation as an SVG, or as a web page if the path ends in `.html`.
    ///
    /// # Errors
    /// If the path can't be written, or is of another kind of file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        if is_html(path.as_ref()) {
            return save_html(Ok(self.page()), "Replay", path.as_ref());
        }
        file::save(path.as_ref(), "svg", Ok(self.svg.clone().into_bytes()))
    }
}

impl Slider {
    /// Saves the slider as one web page that needs no network.
    ///
    /// # Errors
    /// If the path can't be written, or ends in another extension than `.html`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save_html(self.page(), "Slider", path.as_ref())
    }
}
