//! What differs between the places where impish runs: a program, a notebook's kernel, and a live web page.
//!
//! A web page has no clock, randomness, threads, files or keyboard that the standard library can reach. Its runtime,
//! in `app/crates/page`, hands over a [`WebPage`] to stand in for them. It captures `println!` by itself.

use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant, SystemTime};

/// For `./lab export --live` alone. It may change in any release.
pub trait WebPage: Sync {
    /// The time since some fixed moment.
    fn clock(&self) -> Duration;
    /// New ones at each call.
    fn random_bits(&self) -> u64;
    /// The memory that the page's program holds.
    fn bytes_in_use(&self) -> usize;
    /// A result. `html` is empty where the plain text says it all.
    fn show(&self, plain: &str, html: &str, is_error: bool);
    /// A line for the error stream.
    fn warn(&self, line: &str);
    /// Whether the last progress line is old enough to be replaced.
    fn wants_progress(&self) -> bool;
    /// Replaces it.
    fn progress(&self, line: &str);
    /// Offers a file for download.
    fn save(&self, name: &str, contents: &[u8]);
    /// A line of input, or `None` at its end. Each button has a label, and the line that it stands for.
    fn ask(&self, buttons: &[(String, String)]) -> Option<String>;
}

static WEB_PAGE: OnceLock<&'static dyn WebPage> = OnceLock::new();
static CELLS_BEGUN: AtomicUsize = AtomicUsize::new(0);

/// A web page calls this before each cell.
pub fn begin_cell(page: &'static dyn WebPage) {
    WEB_PAGE.get_or_init(|| page);
    CELLS_BEGUN.fetch_add(1, Ordering::Relaxed);
}

pub(crate) fn web_page() -> Option<&'static dyn WebPage> {
    WEB_PAGE.get().copied()
}

/// A web page's cells share one copy of the crate's statics, where a kernel's each have their own.
pub(crate) fn cells_begun() -> usize {
    CELLS_BEGUN.load(Ordering::Relaxed)
}

pub(crate) fn is_in_notebook() -> bool {
    // evcxr sets this in the process that runs the cells.
    web_page().is_some() || std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// Whether this is the process that runs a kernel's cells. A program that a cell starts inherits evcxr's variable.
pub(crate) fn is_kernel_process() -> bool {
    let is_evcxr = |program: PathBuf| program.file_name().is_some_and(|it| it.to_string_lossy().starts_with("evcxr"));
    is_in_notebook() && std::env::current_exe().is_ok_and(is_evcxr)
}

/// The kernel starts another process, and keeps the items of earlier cells. It drops the cell's result, but not what
/// was printed.
pub(crate) fn end_kernel_process(last_words: &str) -> ! {
    print_line(last_words);
    // Printed lines reach the notebook by another route than the kernel's error does, and must get there first.
    std::thread::sleep(Duration::from_millis(500));
    std::process::exit(1)
}

pub(crate) fn has_threads() -> bool {
    web_page().is_none()
}

pub(crate) fn random_bits() -> u64 {
    // The standard library keys this hasher from the operating system's randomness.
    web_page().map_or_else(|| RandomState::new().hash_one(SystemTime::now()), WebPage::random_bits)
}

pub(crate) fn print_line(line: &str) {
    match web_page() {
        Some(_) => println!("{line}"),
        // `println!` would panic at a closed pipe.
        None => _ = writeln!(stdout(), "{line}"),
    }
}

pub(crate) fn print_warning(line: &str) {
    web_page().map_or_else(|| eprintln!("{line}"), |page| page.warn(line));
}

/// An [`Instant`] that works in a web page too.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch(Duration);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        static FIRST_USE: OnceLock<Instant> = OnceLock::new();
        Stopwatch(web_page().map_or_else(|| FIRST_USE.get_or_init(Instant::now).elapsed(), WebPage::clock))
    }

    pub fn elapsed(self) -> Duration {
        Stopwatch::start().0.saturating_sub(self.0)
    }
}
