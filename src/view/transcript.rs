//! A played game in a notebook. Its plain text is the transcript alone, exactly as printed.

use super::Animation;
use super::page::{Page, escape};
use crate::engine::Play;
use crate::error::{Error, Result};
use crate::rules::Postscript;

impl<State, Outcome> Play<State, Outcome> {
    /// An animated replay of a chase or a race.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let replay = Chase::default().play_seed(7)?.watch()?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no replay of its own.
    pub fn watch(&self) -> Result<Animation> {
        let track = self.postscript.track.as_ref();
        let track = track.ok_or_else(|| Error::new("this game has no animated replay: the chase and the race do"))?;
        Ok(track.animate(self.seed()))
    }
}

pub(super) fn page(transcript: &str, postscript: &Postscript, seed: Option<u64>) -> Page {
    let mut page = Page::verbatim(transcript);
    let lines: Vec<String> = page.plain.lines().map(escape).collect();
    // A long line scrolls, since wrapping would scramble a tunnel.
    page.html = format!("<pre style=\"margin:0 0 8px;white-space:pre;overflow:auto\">{}</pre>", lines.join("\n"));
    for remark in &postscript.remarks {
        page.html += &format!("<p>{}</p>", escape(remark));
    }
    if let Some(seed) = seed {
        page.html += &format!(
            "<p>To repeat this game, put <code>.play_seed({seed})</code> in place of <code>.play()</code>.</p>"
        );
    }
    if let Some(track) = &postscript.track {
        let Animation { svg, description } = track.animate(seed);
        let picture = Page::of_svg(&svg, &description).html;
        page.html +=
            &format!("<details><summary style=\"cursor:pointer\">Watch it, animated</summary>{picture}</details>");
    }
    page
}
