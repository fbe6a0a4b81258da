use std::path::{Path, PathBuf};

use super::replace;
use crate::error::{Error, Result};
use crate::host::{is_in_notebook, print_warning, web_page};
use crate::view::canvas::Picture;
use crate::view::sheets::Sheet;
use crate::view::words::{Page, escape};

/// It may load nothing from anywhere else.
const HEAD: &str = "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\
    <meta name=\"viewport\" content=\"width=device-width\">\
    <meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\
    <style>body{font:16px/1.5 system-ui,sans-serif;max-width:760px;margin:2em auto;padding:0 1em}img{max-width:100%}\
    table{border-collapse:collapse;margin:1em 0}td,th{padding:.2em .8em;border-bottom:1px solid #ddd}</style>";

/// A kind of file, and how to make what goes in it.
pub(crate) enum Format<'a> {
    Png(&'a dyn Fn() -> Result<Picture>),
    Svg(&'a str),
    /// With its title.
    Html(&'a str, &'a dyn Fn() -> Result<Page>),
    Csv(&'a dyn Fn() -> Result<Sheet>),
}

impl Format<'_> {
    fn extension(&self) -> &'static str {
        match self {
            Format::Png(_) => "png",
            Format::Svg(_) => "svg",
            Format::Html(..) => "html",
            Format::Csv(_) => "csv",
        }
    }

    fn contents(&self) -> Result<Vec<u8>> {
        Ok(match self {
            Format::Png(picture) => picture()?.png,
            Format::Svg(svg) => svg.as_bytes().to_vec(),
            Format::Html(title, page) => {
                let (title, body) = (escape(title), page()?.sound()?.to_html());
                format!("{HEAD}<title>{title}</title></head>\n<body>{body}</body></html>\n").into_bytes()
            }
            Format::Csv(sheet) => {
                let csv = sheet()?.text();
                // Excel reads UTF-8 only after this mark. pandas skips it.
                if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }.into_bytes()
            }
        })
    }
}

/// The format that a path's extension names, or the first if it has none.
fn chosen<'a>(path: &Path, formats: &'a [Format<'a>], hint: &str) -> Result<&'a Format<'a>> {
    let is_named = |format: &&Format<'_>| path.extension().is_none_or(|it| it.eq_ignore_ascii_case(format.extension()));
    formats.iter().find(is_named).ok_or_else(|| {
        let listed = |write: fn(&str) -> String| {
            let mut words: Vec<String> = formats.iter().map(|format| write(format.extension())).collect();
            let last = words.pop().unwrap_or_default();
            if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
        };
        let (name, kinds, endings) = (path.display(), listed(str::to_uppercase), listed(|it| format!(".{it}")));
        Error::new(format!("the path is \"{name}\", but this is saved as {kinds}: end the name in {endings}{hint}"))
    })
}

pub(crate) fn save(path: &Path, formats: &[Format<'_>]) -> Result<()> {
    save_with_hint(path, formats, "")
}

/// Writes finished contents, so that a failure to draw never costs the file that was there. The hint follows the
/// refusal of a wrong extension.
///
/// In a notebook it says how that went, since a cell drops the result of a line that ends in `;`.
pub(crate) fn save_with_hint(path: &Path, formats: &[Format<'_>], hint: &str) -> Result<()> {
    let result = chosen(path, formats, hint).and_then(|format| write(path, format.extension(), &format.contents()?));
    if let Ok(Some(kept)) = &result {
        let (name, kept) = (path.display(), kept.file_name().unwrap_or_default().display());
        let line = format!("\"{name}\" was not from impish, or had been edited, so it is kept as \"{kept}\".");
        if is_in_notebook() { println!("{line}") } else { print_warning(&line) }
    }
    if is_in_notebook() {
        let here = std::env::current_dir().unwrap_or_default();
        match (&result, here.file_name().filter(|_| path.is_relative())) {
            // Its download link says so.
            (Ok(_), _) if web_page().is_some() => {}
            (Ok(_), Some(folder)) => println!("Saved \"{}\", in the folder \"{}\".", path.display(), folder.display()),
            (Ok(_), None) => println!("Saved \"{}\".", path.display()),
            (Err(error), _) => println!("Not saved: {error}."),
        }
    }
    result.map(drop)
}

/// Gives the new path of a file that was kept.
fn write(path: &Path, extension: &str, contents: &[u8]) -> Result<Option<PathBuf>> {
    let Some(page) = web_page() else { return replace::write(path, extension, contents) };
    page.save(&path.file_name().unwrap_or_default().to_string_lossy(), contents);
    Ok(None)
}
