use std::fmt;
use std::path::Path;

use super::exhibit::{Exhibit, shown};
use crate::error::Result;
use crate::view::export::{Format, save_with_hint};
use crate::view::words::{Page, escape};

/// Several pictures, tables and sentences together: from one cell, or as one web page that needs nothing installed.
///
/// ```
/// # use impish::prelude::*;
/// let chase = Chase::default();
/// Handout::new()
///     .heading("The chase")
///     .add(&chase.play()?.watch()?)
///     .text("The imp gets away four times in five.")
///     .add(&chase.exact()?)
///     .save(std::env::temp_dir().join("impish-handout.html"))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Handout {
    parts: Vec<Result<Page>>,
    title: Option<String>,
}

impl Handout {
    /// A handout with nothing in it yet.
    pub fn new() -> Handout {
        Handout::default()
    }

    /// Adds a heading. The first is also the web page's title.
    pub fn heading(&self, text: &str) -> Handout {
        let heading = Page::of_html(text.to_string(), format!("<h2>{}</h2>", escape(text)));
        Handout { title: self.title.clone().or_else(|| Some(text.to_string())), ..self.with(Ok(heading)) }
    }

    /// Adds a paragraph of plain text.
    pub fn text(&self, text: &str) -> Handout {
        self.with(Ok(Page::default().paragraph(text)))
    }

    /// Adds any of impish's results: a chart, a slider, an animation, a table or a played game.
    pub fn add(&self, item: &impl Exhibit) -> Handout {
        self.with(item.exhibit())
    }

    fn with(&self, part: Result<Page>) -> Handout {
        let mut handout = self.clone();
        handout.parts.push(part);
        handout
    }

    /// Saves it all as one HTML file.
    ///
    /// # Errors
    /// If a part can't be drawn or worked out, or the path can't be written or ends in another extension than `.html`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let title = self.title.as_deref().unwrap_or("Handout");
        let hint =
            ". For a part's CSV, save that part itself: table.save_csv(\"name.csv\") or chart.save(\"name.csv\")";
        save_with_hint(path.as_ref(), &[Format::Html(title, &|| self.exhibit())], hint)
    }
}

shown!([] Handout, handout => handout.parts.iter().try_fold(Page::default(), |all, part| Ok(all.then(part.as_ref().map_err(Clone::clone)?))));

impl fmt::Display for Handout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Page::or_error(self.exhibit()).plain)
    }
}

impl fmt::Debug for Handout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handout({})", crate::text::counted(self.parts.len() as u64, "part"))
    }
}
