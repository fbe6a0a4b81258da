//! What Strife's settings take. These traits can't be named or implemented outside this crate.
//!
//! Each stands for one type, and is a trait only so that the compiler refuses any other in plain words. With more
//! integer types, a bare number would be taken for an `i32`, which is too small for money.

#[diagnostic::on_unimplemented(
    message = "money is a whole number of dollars, such as -20_000",
    label = "this is `{Self}`, and it must be `i64`"
)]
pub trait Dollars {
    fn dollars(self) -> i64;
}

impl Dollars for i64 {
    #[inline]
    fn dollars(self) -> i64 {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "this needs a list of whole numbers in square brackets, such as [10, 16, 27]",
    label = "not a list of `{T}`"
)]
pub trait List<T>: AsRef<[T]> {}

#[diagnostic::do_not_recommend]
impl<T, L: AsRef<[T]>> List<T> for L {}
