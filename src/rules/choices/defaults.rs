//! Tells a method that the rules have written from one that is left to its default.

use std::any::type_name;
use std::cell::Cell;

use crate::dice::caught;
use crate::quiet::try_quietly;

thread_local! {
    /// Rust can't ask whether a method was written, so the default ones leave their type's name here.
    static RAN_A_DEFAULT: Cell<&'static str> = const { Cell::new("") };
}

pub(super) fn note_default<G: ?Sized>() {
    RAN_A_DEFAULT.set(type_name::<G>());
}

/// A method that fails has been written, and its fault will show when it is used in earnest.
pub(super) fn is_written(author: &str, method: &mut dyn FnMut()) -> bool {
    RAN_A_DEFAULT.set("");
    try_quietly(&mut || {
        _ = caught(|| {
            method();
            Ok(())
        });
    });
    RAN_A_DEFAULT.take() != author
}
