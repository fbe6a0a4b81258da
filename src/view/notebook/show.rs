//! How the kernel shows a cell's last line, be it a result, an error or a plain value.

use std::fmt::{Debug, Display};

use crate::error::Error;
use crate::view::words::Page;

/// Lets a notebook cell end in a result, and show it: a transcript, a table, a chart or a readable error.
///
/// The kernel calls this by itself. It works for a `Result` too, so a cell's last line needs no `?`.
pub trait Show {
    /// Prints the value in the form that the evcxr kernel reads.
    fn evcxr_display(&self);
}

impl Show for Error {
    fn evcxr_display(&self) {
        Page::error(self).show();
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn evcxr_display(&self) {
        T::evcxr_display(self);
    }
}

impl<T: Show> Show for Result<T, Error> {
    fn evcxr_display(&self) {
        match self {
            Ok(value) => value.evcxr_display(),
            Err(error) => error.evcxr_display(),
        }
    }
}

impl Show for Result<(), Error> {
    fn evcxr_display(&self) {
        if let Err(error) = self {
            error.evcxr_display();
        }
    }
}

fn show_plainly(result: Result<&dyn Display, &Error>) {
    result.map_or_else(Page::error, |value| Page::verbatim(&value.to_string())).show();
}

// Only inside a `Result`: on their own, these types keep the kernel's usual display.
macro_rules! show_results_of {
    ($($type:ty),*) => {$(
        impl Show for Result<$type, Error> {
            fn evcxr_display(&self) {
                show_plainly(self.as_ref().map(|value| value as &dyn Display));
            }
        }
    )*};
}
show_results_of!(bool, char, String, &str, f32, f64, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

// Without these, an error would be shown in its `Debug` form, and pass for an answer.
macro_rules! show_debug_results_of {
    ($([$($part:ident),*] $type:ty),*) => {$(
        impl<$($part: Debug),*> Show for Result<$type, Error> {
            fn evcxr_display(&self) {
                self.as_ref().map_or_else(Page::error, |value| Page::verbatim(&format!("{value:?}"))).show();
            }
        }
    )*};
}
show_debug_results_of!([T] Vec<T>, [T] Option<T>, [A, B] (A, B), [A, B, C] (A, B, C), [A, B, C, D] (A, B, C, D));
