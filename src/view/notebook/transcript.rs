//! A played game in a notebook. Its plain text is the transcript exactly as printed.

use super::exhibit::shown;
use crate::engine::Play;
use crate::rules::Postscript;
use crate::view::charts::Animation;
use crate::view::words::{Page, escape, folded};

/// As long as a chase's verdict can be.
const ALWAYS_FITS: usize = 90;
/// In a typewriter font, as a share of its size, with a little to spare.
const LETTER_WIDTH: f64 = 0.62;

shown!([State, Outcome] Play<State, Outcome>, play => Ok(of(play)));

fn of<State, Outcome>(play: &Play<State, Outcome>) -> Page {
    let mut words = Page::transcript(play.transcript());
    words.html = if play.postscript.track.is_some() { fitted(&words) } else { words.to_html() };
    if !play.was_by_hand {
        return page(words, &play.postscript, play.seed());
    }
    // Its turns and its seed have just been printed.
    page(words.folded("The whole game"), &play.postscript, None)
}

/// A tunnel is a picture, so a long one is shrunk to fit, and not wrapped or cut off. Past the smallest type, it scrolls.
fn fitted(words: &Page) -> String {
    let widest = words.plain.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    if widest <= ALWAYS_FITS {
        return words.to_html();
    }
    let size = format!("font-size:clamp(6px,{:.3}cqw,13px);", 100.0 / (LETTER_WIDTH * widest as f64));
    let text = words.to_html().replacen("style=\"", &format!("style=\"{size}"), 1);
    format!("<div style=\"container-type:inline-size\">{text}</div>")
}

fn page(mut page: Page, postscript: &Postscript, seed: Option<u64>) -> Page {
    for remark in &postscript.remarks {
        page.html += &format!("<p>{}</p>", escape(remark));
    }
    if let Some(seed) = seed {
        page.html += &format!(
            "<p>To repeat this game, put <code>.play_seed({seed})</code> in place of <code>.play()</code>.</p>"
        );
    }
    if let Some(track) = &postscript.track {
        // Chromium can freeze an animation that is unfolded just after it loads, so this one loads when unfolded.
        let picture = Animation::of_track(track, seed).page().html.replacen("<img ", "<img loading=\"lazy\" ", 1);
        page.html += &folded("Watch it, animated", &picture);
    }
    page
}
