//! The calls to the page's script. `app/web/worker.js` is their other side.

use std::io::set_output_capture;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use impish::WebPage;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random_bits() -> u64;
    safe fn bytes_in_use() -> usize;
    safe fn wants_progress() -> bool;
    /// Adds a part to the next message.
    fn add_part(start: *const u8, length: usize);
    safe fn send_parts();
    /// These two make a text ready and give its length, or else a negative number.
    safe fn edit_of(field: usize) -> isize;
    safe fn answer() -> isize;
    fn copy_text_to(start: *mut u8);
}

/// What [`answer`] gives in a browser that can't pause a program. The page will run the cell again, with the answer.
const NO_ANSWER_YET: isize = -2;

/// Unwinds a cell whose reason for ending the page has been told.
pub struct Halt;

pub fn halt() -> ! {
    std::panic::resume_unwind(Box::new(Halt))
}

static PRINTED: LazyLock<Arc<Mutex<Vec<u8>>>> = LazyLock::new(Arc::default);

pub fn capture_printing() {
    set_output_capture(Some(Arc::clone(&PRINTED)));
}

pub fn pass_on_printed(stream: &str) {
    PRINTED.clear_poison();
    // It is locked if a value prints while it is being printed.
    let Ok(mut printed) = PRINTED.try_lock() else { return };
    if !printed.is_empty() {
        send_now(&[stream.as_bytes(), &printed]);
        printed.clear();
    }
}

pub fn send_now(parts: &[&[u8]]) {
    for part in parts {
        // SAFETY: the script copies exactly these bytes, before it returns.
        unsafe { add_part(part.as_ptr(), part.len()) };
    }
    send_parts();
}

/// The first part says what kind of message it is.
pub fn send(parts: &[&str]) {
    pass_on_printed("stdout");
    send_now(&Vec::from_iter(parts.iter().map(|part| part.as_bytes())));
}

/// For a cell's last value, where that has no display of its own.
pub fn show_plainly(text: &str) {
    Page.show(text, "", text.starts_with("Err("));
}

/// For a program that is no notebook: it reads and writes lines.
pub fn converse(program: impl FnOnce(&mut dyn FnMut() -> Option<String>, &mut dyn FnMut(&str))) {
    impish::begin_cell(&Page);
    program(&mut || received(answer()), &mut |line| send(&["line", line]));
}

pub fn edit(field: usize) -> Option<String> {
    received(edit_of(field))
}

fn received(length: isize) -> Option<String> {
    let mut bytes = vec![0; length.try_into().ok()?];
    // SAFETY: the script writes as many bytes as it has just announced.
    unsafe { copy_text_to(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).ok()
}

pub struct Page;

impl WebPage for Page {
    fn clock(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1_000.0)
    }

    fn random_bits(&self) -> u64 {
        random_bits()
    }

    fn bytes_in_use(&self) -> usize {
        bytes_in_use()
    }

    fn show(&self, plain: &str, html: &str, is_error: bool) {
        send(&[if is_error { "refusal" } else { "result" }, plain, html]);
    }

    fn warn(&self, line: &str) {
        send(&["stderr", &format!("{line}\n")]);
    }

    fn wants_progress(&self) -> bool {
        wants_progress()
    }

    fn progress(&self, line: &str) {
        send(&["progress", line]);
    }

    fn save(&self, name: &str, contents: &[u8]) {
        pass_on_printed("stdout");
        send_now(&[b"file", name.as_bytes(), contents]);
    }

    fn ask(&self, buttons: &[(String, String)]) -> Option<String> {
        let buttons = buttons.iter().flat_map(|(label, line)| [label.as_str(), line]);
        send(&Vec::from_iter(std::iter::once("question").chain(buttons)));
        match answer() {
            NO_ANSWER_YET => halt(),
            length => received(length),
        }
    }
}
