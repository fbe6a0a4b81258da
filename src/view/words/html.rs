use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

/// Keeps text as text in HTML and SVG, between tags or in an attribute.
pub(crate) fn escape(text: &str) -> String {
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

pub(crate) fn data_address(mime_type: &str, contents: &[u8]) -> String {
    format!("data:{mime_type};base64,{}", BASE64.encode(contents))
}

/// It opens with a click, needs no script, and is left alone in an untrusted notebook.
pub(crate) fn folded(title: &str, html: &str) -> String {
    format!("<details><summary style=\"cursor:pointer\">{}</summary>{html}</details>", escape(title))
}
