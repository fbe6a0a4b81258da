//! The values that the reader has typed in place of the notebook's own. The page has checked their spelling.

use std::cell::RefCell;

use impish::WebPage;

use crate::page::{self, Page, halt, send};

thread_local! {
    static EDITS: RefCell<Vec<Option<&'static str>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn read(fields: usize) {
    EDITS.with_borrow_mut(|edits| {
        edits.resize(fields, None);
        for (field, known) in edits.iter_mut().enumerate() {
            let edit = page::edit(field);
            if edit.as_deref() != *known {
                // A string literal lives for ever, so its stand-in must too.
                *known = edit.map(|text| &*text.leak());
            }
        }
    });
}

/// Stands in for a literal, whose type is inferred just as before.
#[inline(always)]
pub fn edited<T: Literal>(field: usize, written: T) -> T {
    match EDITS.with_borrow(|edits| edits[field]) {
        None => written,
        Some(text) => T::read(text).unwrap_or_else(|| refuse(field, &T::limits())),
    }
}

/// The seed for a `play()`: the reader's, or else a new one, as short as `play` would draw.
pub fn seed(field: usize) -> u64 {
    let is_edited = EDITS.with_borrow(|edits| edits[field].is_some());
    if is_edited { edited(field, 0) } else { Page.random_bits() % 1_000_000_000_000 }
}

#[cold]
fn refuse(field: usize, limits: &str) -> ! {
    send(&["bad edit", &field.to_string(), limits]);
    halt()
}

pub trait Literal: Sized {
    fn read(text: &'static str) -> Option<Self>;
    fn limits() -> String;
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Literal for $type {
            fn read(text: &str) -> Option<$type> {
                text.parse().ok()
            }

            fn limits() -> String {
                format!("Its type is {}, which goes from {} to {}", stringify!($type), <$type>::MIN, <$type>::MAX)
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! decimals {
    ($($type:ty),*) => {$(
        impl Literal for $type {
            fn read(text: &str) -> Option<$type> {
                text.parse().ok().filter(|number: &$type| number.is_finite())
            }

            fn limits() -> String {
                format!("Its type is {}, which goes up to about {:.1e}", stringify!($type), <$type>::MAX)
            }
        }
    )*};
}
decimals!(f32, f64);

impl Literal for bool {
    fn read(text: &str) -> Option<bool> {
        text.parse().ok()
    }

    fn limits() -> String {
        "It must be true or false".to_string()
    }
}

impl Literal for char {
    fn read(text: &str) -> Option<char> {
        text.parse().ok()
    }

    fn limits() -> String {
        "It must be one character".to_string()
    }
}

impl Literal for &str {
    fn read(text: &'static str) -> Option<Self> {
        Some(text)
    }

    fn limits() -> String {
        "It must be text".to_string()
    }
}
