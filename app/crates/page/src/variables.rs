//! Variables that outlive their cell. All cells are closures in one function, so the compiler infers each type.

use std::cell::Cell;

use crate::page::{halt, send};

pub struct Kept<T>(Cell<Option<T>>);

impl<T> Kept<T> {
    pub fn empty() -> &'static Kept<T> {
        Box::leak(Box::new(Kept(Cell::new(None))))
    }

    pub fn put(&self, value: T) {
        self.0.set(Some(value));
    }

    /// The page runs the cell that makes a variable before any cell that takes it.
    pub fn take(&self, name: &str) -> T {
        self.0.take().unwrap_or_else(|| {
            send(&["error", &format!("the cell that makes `{name}` ended before it had made it")]);
            halt()
        })
    }
}

/// In the kernel, `let n = 5;` is an `i32` once its cell has ended, so the next cell can call `n.pow(2)`.
/// `Settled(&n).settle()` has that effect here, and none on a type that is already known.
pub struct Settled<'a, T>(pub &'a T);

macro_rules! settle_as {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> Settled<'_, $type> {
            pub fn settle(self) {}
        }
    )*};
}
settle_as!([] i32, [] Vec<i32>, [const N: usize] [i32; N], [] f64, [] Vec<f64>, [const N: usize] [f64; N]);

pub trait AnyOtherType {
    fn settle(&self) {}
}

impl<T> AnyOtherType for Settled<'_, T> {}
