//! What a notebook's cells are linked with, to run in a web page. `impish_lab/export/live/program.py` writes the calls.

// As the test harness does, this takes in all that any crate prints. A page has no other standard output.
#![feature(internal_output_capture, alloc_error_hook)]
#![allow(internal_features)]

mod cells;
mod edits;
mod page;
mod variables;

pub use cells::{Cell, attempt, run};
pub use edits::{edited, seed};
pub use page::{converse, pass_on_printed, show_plainly};
pub use variables::{AnyOtherType, Kept, Settled};

/// Each stands in for the standard macro, and shows its text at once.
macro_rules! printing_macros {
    ($dollar:tt $($name:ident to $stream:literal),*) => {$(
        #[macro_export]
        macro_rules! $name {
            ($dollar($dollar tokens:tt)*) => {{
                $crate::pass_on_printed("stdout");
                ::std::$name!($dollar($dollar tokens)*);
                $crate::pass_on_printed($stream);
            }};
        }
    )*};
}
printing_macros!($ print to "stdout", println to "stdout", eprint to "stderr", eprintln to "stderr");
