//! Runs one cell, and tells the page how it failed, if it did.

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};

use crate::edits;
use crate::page::{self, Halt, Page, send};

/// A cell's number, and its code.
pub type Cell = (u32, Box<dyn Fn()>);

thread_local! {
    static CELLS: OnceCell<Vec<Cell>> = const { OnceCell::new() };
    /// The latest panic's message, and its line if that is in the notebook's program.
    static PANIC: RefCell<[String; 2]> = RefCell::default();
}

pub fn run(number: u32, fields: usize, make_cells: fn() -> Vec<Cell>) {
    impish::begin_cell(&Page);
    page::capture_printing();
    edits::read(fields);
    CELLS.with(|cells| {
        let cells = cells.get_or_init(|| {
            panic::set_hook(Box::new(remember));
            std::alloc::set_alloc_error_hook(|_| page::send_now(&[b"out of memory"]));
            make_cells()
        });
        cells.iter().filter(|cell| cell.0 == number).for_each(|cell| cell.1());
    });
    page::pass_on_printed("stdout");
}

fn remember(panic: &PanicHookInfo<'_>) {
    let line = panic.location().filter(|place| place.file() == "notebook.rs").map(|place| place.line().to_string());
    PANIC.set([panic.payload_as_str().unwrap_or("no reason was given").to_string(), line.unwrap_or_default()]);
}

/// What `?` turns any error into.
pub struct Failure(String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.to_string())
    }
}

/// Runs a cell's own statements. It always returns, so that the cell can give back the variables that it took.
pub fn attempt(statements: impl FnOnce() -> Result<(), Failure>) {
    match panic::catch_unwind(AssertUnwindSafe(statements)) {
        Ok(Ok(())) => {}
        Ok(Err(Failure(message))) => send(&["error", &message]),
        Err(reason) if reason.is::<Halt>() => {}
        Err(_) => {
            let [message, line] = PANIC.take();
            send(&["panic", &message, &line]);
        }
    }
}
