//! One cell's output, in each form that a viewer might want.

use super::html::{data_address, escape, folded};
use super::notes::notes;
use super::table::Table;
use crate::error::{Error, Result};
use crate::text::commas;
use crate::view::canvas::{Picture, WIDTH};

/// More lines than this would stall the browser.
const MOST_LINES: usize = 2_000;

// It is `pub` only so that `Exhibit` can name it; it is not exported.
#[derive(Clone, Default)]
pub struct Page {
    pub(crate) plain: String,
    pub(crate) html: String,
    pub(crate) png: Option<Vec<u8>>,
    /// An error that stands in place of some of the page. It may be shown, but not saved.
    fault: Option<Error>,
}

impl Page {
    /// Plain text and nothing else, so that it shows exactly as printed.
    pub(crate) fn verbatim(text: &str) -> Page {
        Page::shortened(text, "println!")
    }

    pub(crate) fn transcript(text: &str) -> Page {
        Page::shortened(text, ".transcript()")
    }

    fn shortened(text: &str, whole: &str) -> Page {
        let lines: Vec<&str> = text.lines().collect();
        if lines.len() <= MOST_LINES {
            return Page { plain: text.to_string(), ..Page::default() };
        }
        let (start, end) = (lines[..MOST_LINES / 2].join("\n"), lines[lines.len() - MOST_LINES / 2..].join("\n"));
        let gap =
            format!("… {} lines are left out here. To get them all, use {whole} …", commas(lines.len() - MOST_LINES));
        Page { plain: format!("{start}\n{gap}\n{end}"), ..Page::default() }
    }

    pub(crate) fn error(error: &Error) -> Page {
        let message = error.to_string();
        if error.is_quit() {
            return Page { fault: Some(error.clone()), ..Page::default().paragraph(&message) };
        }
        let lines: Vec<&str> = message.split('\n').collect();
        // Indented lines are a text and the carets under it, which must stay lined up.
        let is_marked = |line: &str| line.starts_with("    ");
        let block = |lines: &[&str]| match is_marked(lines[0]) {
            true => Page::verbatim(&lines.join("\n")).to_html(),
            false => format!("<p>{}</p>", escape(lines[0])),
        };
        let rest: String = lines[1..].chunk_by(|a, b| is_marked(a) && is_marked(b)).map(block).collect();
        let html = format!(
            "<div style=\"border-left:4px solid #d55e00;padding-left:8px\"><p><strong>Error:</strong> {}</p>{rest}</div>",
            escape(lines[0])
        );
        Page { plain: format!("Error: {error}"), html, png: None, fault: Some(error.clone()) }
    }

    /// Says why a part of the page is missing. The rest is still shown.
    pub(crate) fn missing(self, what: &str, error: &Error) -> Page {
        Page { fault: Some(error.clone()), ..self.paragraph(&format!("{what}, because of this error: {error}.")) }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| !fault.is_quit())
    }

    pub(crate) fn sound(self) -> Result<Page> {
        self.fault.clone().map_or(Ok(self), Err)
    }

    pub(crate) fn or_error(page: Result<Page>) -> Page {
        page.unwrap_or_else(|error| Page::error(&error))
    }

    pub(crate) fn of_html(plain: String, html: String) -> Page {
        Page { plain, html, ..Page::default() }
    }

    pub(crate) fn of_picture(Picture { png, description, .. }: Picture) -> Page {
        let page = Page::image("image/png", &png, &description);
        Page { png: Some(png), ..page }
    }

    /// An untrusted notebook shows no raw SVG, but it plays one inside an `<img>`.
    pub(crate) fn of_svg(svg: &str, description: &str) -> Page {
        Page::image("image/svg+xml", svg.as_bytes(), description)
    }

    /// Only HTML can give a picture its width and alt text: evcxr sends no metadata.
    fn image(mime_type: &str, contents: &[u8], description: &str) -> Page {
        let (source, alt) = (data_address(mime_type, contents), escape(description));
        Page::of_html(description.to_string(), format!("<img src=\"{source}\" width=\"{WIDTH}\" alt=\"{alt}\">"))
    }

    pub(crate) fn paragraph(self, text: &str) -> Page {
        self.add(text, &format!("<p>{}</p>", escape(text)))
    }

    pub(crate) fn table(self, table: &Table) -> Page {
        self.add(&table.plain(), &table.html())
    }

    /// The HTML so far opens with a click on its title. The plain text stays whole.
    pub(crate) fn folded(self, title: &str) -> Page {
        Page { html: folded(title, &self.to_html()), ..self }
    }

    pub(crate) fn notes<'a>(self, remarks: impl IntoIterator<Item = &'a String>) -> Page {
        notes(remarks).iter().fold(self, |page, note| page.paragraph(note))
    }

    pub(crate) fn seed(self, seed: Option<u64>) -> Page {
        seed.iter().fold(self, |page, seed| page.paragraph(&format!("These games came from seed {seed}.")))
    }

    pub(crate) fn then(mut self, next: &Page) -> Page {
        self.fault = self.fault.or_else(|| next.fault.clone());
        self.add(&next.plain, &format!("<div>{}</div>", next.to_html()))
    }

    fn add(mut self, plain: &str, html: &str) -> Page {
        if !self.plain.is_empty() && !plain.is_empty() {
            self.plain.push('\n');
        }
        self.plain += plain;
        self.html += html;
        self
    }

    /// The HTML, or else the plain text as HTML.
    pub(crate) fn to_html(&self) -> String {
        if !self.html.is_empty() || self.plain.is_empty() {
            return self.html.clone();
        }
        let lines: Vec<String> = self.plain.lines().map(escape).collect();
        // A long line scrolls, since wrapping would scramble a tunnel.
        format!("<pre style=\"margin:0 0 8px;white-space:pre;overflow:auto\">{}</pre>", lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_very_long_transcript_keeps_both_ends() {
        let text: String = (1..=5_000).map(|line| format!("{line}\n")).collect();
        let shown = Page::verbatim(&text).plain;
        assert!(shown.starts_with("1\n") && shown.ends_with("\n5000") && shown.contains("3,000 lines are left out"));
    }
}
