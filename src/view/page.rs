//! One cell's output, in each form that a viewer might want.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::canvas::{Picture, WIDTH};
use super::table::Table;
use crate::error::{Error, Result};
use crate::text::commas;

/// More lines than this would stall the browser.
const MOST_LINES: usize = 2_000;

#[derive(Clone, Default)]
pub(crate) struct Page {
    pub plain: String,
    pub(super) html: String,
    png: Option<String>,
}

impl Page {
    /// Plain text and nothing else, so that a transcript shows exactly as printed.
    pub(super) fn verbatim(text: &str) -> Page {
        let lines: Vec<&str> = text.lines().collect();
        if lines.len() <= MOST_LINES {
            return Page { plain: text.to_string(), ..Page::default() };
        }
        let (start, end) = (lines[..MOST_LINES / 2].join("\n"), lines[lines.len() - MOST_LINES / 2..].join("\n"));
        let gap = format!("… {} lines left out; .transcript() has them all …", commas(lines.len() - MOST_LINES));
        Page { plain: format!("{start}\n{gap}\n{end}"), ..Page::default() }
    }

    pub(super) fn error(error: &Error) -> Page {
        let message = escape(&error.to_string());
        let html = format!(
            "<p style=\"border-left:4px solid #d55e00;padding-left:8px\"><strong>Error:</strong> {message}</p>"
        );
        Page { plain: format!("Error: {error}"), html, png: None }
    }

    pub fn of_picture(picture: Result<Picture>) -> Page {
        match picture {
            Ok(Picture { png, description }) => {
                let png = BASE64.encode(png);
                Page { png: Some(png.clone()), ..Page::image("image/png", &png, &description) }
            }
            Err(error) => Page::error(&error),
        }
    }

    /// An untrusted notebook shows no raw SVG, but it plays one inside an `<img>`.
    pub(super) fn of_svg(svg: &str, description: &str) -> Page {
        Page::image("image/svg+xml", &BASE64.encode(svg), description)
    }

    /// Only HTML can give a picture its width and alt text: evcxr sends no metadata.
    fn image(mime_type: &str, base64: &str, description: &str) -> Page {
        let alt = escape(description);
        let html = format!("<img src=\"data:{mime_type};base64,{base64}\" width=\"{WIDTH}\" alt=\"{alt}\">");
        Page { plain: description.to_string(), html, png: None }
    }

    pub fn paragraph(self, text: &str) -> Page {
        self.add(text, &format!("<p>{}</p>", escape(text)))
    }

    pub fn table(self, table: &Table) -> Page {
        self.add(&table.plain(), &table.html())
    }

    pub(super) fn then(self, next: &Page) -> Page {
        self.add(&next.plain, &next.html)
    }

    fn add(mut self, plain: &str, html: &str) -> Page {
        if !self.plain.is_empty() && !plain.is_empty() {
            self.plain.push('\n');
        }
        self.plain += plain;
        self.html += html;
        self
    }

    /// Sends the page to the notebook.
    pub fn show(&self) {
        print!("{}", self.bundle());
    }

    fn bundle(&self) -> String {
        // Without these classes, MathJax takes whatever lies between two dollar amounts for a formula.
        let html = format!("<div class=\"mathjax_ignore tex2jax_ignore\">{}</div>", self.html);
        // A line of the user's must not pass for one of evcxr's own, which it matches whole.
        let guard = |line: &str| format!("{line}{}", if line.starts_with("EVCXR_") { " " } else { "" });
        let plain = self.plain.lines().map(guard).collect::<Vec<_>>().join("\n");
        let parts = [
            ("text/plain", Some(&plain)),
            ("text/html", (!self.html.is_empty()).then_some(&html)),
            ("image/png", self.png.as_ref()),
        ];
        let part = |(mime_type, content): (&str, Option<&String>)| {
            Some(format!("EVCXR_BEGIN_CONTENT {mime_type}\n{}\nEVCXR_END_CONTENT\n", content?))
        };
        parts.into_iter().filter_map(part).collect()
    }
}

/// Keeps text as text in HTML and SVG, between tags or in an attribute.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for char in text.chars() {
        match char {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            _ if char.is_control() => escaped.push(' '),
            _ => escaped.push(char),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        let text = "<b onclick=\"x\">&\nEVCXR_END_CONTENT\n";
        let table = Table::new(&[text], vec![vec![text.to_string()]]);
        let page = Page::of_svg("", text).paragraph(text).table(&table).then(&Page::error(&Error::new(text)));
        assert!(!page.html.contains("<b ") && !page.html.contains("\"x\""));
        assert_eq!(page.html.matches("&lt;b onclick=&quot;x&quot;&gt;&amp;").count(), 5);
        assert_eq!(page.bundle().lines().filter(|&line| line == "EVCXR_END_CONTENT").count(), 2);
    }

    #[test]
    fn a_very_long_transcript_keeps_both_ends() {
        let text: String = (1..=5_000).map(|line| format!("{line}\n")).collect();
        let shown = Page::verbatim(&text).plain;
        assert!(shown.starts_with("1\n") && shown.ends_with("\n5000") && shown.contains("3,000 lines left out"));
    }
}
