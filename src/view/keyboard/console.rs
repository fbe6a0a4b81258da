//! Lines out and lines in: through Jupyter's input box, a web page's buttons, or the terminal.

use std::io::{BufRead, IsTerminal, Write, stdin, stdout};
use std::time::Duration;

use super::menu::Menu;
use crate::host::{is_in_notebook, print_line, web_page};

/// evcxr ends a prompt at a colon. `app/impish_lab/kernel/stop_button.py` knows this one.
const PROMPT: &str = "Your choice> ";
/// Where a notebook is run with no keyboard, evcxr answers every prompt with an empty line.
const MOST_EMPTY_LINES: usize = 10;
/// Printed lines reach a notebook by another route than the input box does, and must get there first.
const HEAD_START: Duration = Duration::from_millis(50);
/// Ctrl-D, which is what the Stop button sends.
const END_OF_INPUT: &str = "\u{4}";

pub fn say(text: &str) {
    if text.is_empty() {
        return;
    }
    // The user's text must not pass for one of evcxr's commands, or a terminal's.
    let text = text.replace(|char: char| char.is_control() && !matches!(char, '\n' | '\t'), " ");
    let text = if is_in_notebook() { text.replace("EVCXR_", "EVCXR\u{2060}_") } else { text };
    print_line(&text);
}

/// The next line that isn't empty, or `None` at the end of the input.
pub fn ask(menu: &Menu) -> Option<String> {
    if let Some(page) = web_page() {
        return page.ask(&menu.buttons());
    }
    let tries = if is_in_notebook() { MOST_EMPTY_LINES } else { usize::MAX };
    (0..tries).map_while(|_| next_line()).find(|line| !line.is_empty())
}

fn next_line() -> Option<String> {
    if is_in_notebook() {
        std::thread::sleep(HEAD_START);
        writeln!(stdout(), "EVCXR_INPUT_REQUEST:{PROMPT}").ok()?;
    } else {
        write!(stdout(), "{PROMPT}").and_then(|()| stdout().flush()).ok()?;
    }
    let mut bytes = Vec::new();
    let is_over = !matches!(stdin().lock().read_until(b'\n', &mut bytes), Ok(1..));
    let line = String::from_utf8_lossy(&bytes).trim().to_string();
    // A terminal and a notebook show what was typed. A pipe doesn't.
    if !is_in_notebook() && (is_over || !stdin().is_terminal()) {
        say(&format!("{line} "));
    }
    (!is_over && line != END_OF_INPUT).then_some(line)
}
