//! Which types of value `compare` can set against each other: any type and itself, and any two kinds of integer.

use std::cmp::Ordering;

use crate::integer::Integer;

/// It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be compared with `{T}`: both sides need the same type, or whole numbers of any types"
)]
pub trait Beside<T> {
    fn order(&self, other: &T) -> Ordering;
}

impl<T: Ord> Beside<T> for T {
    fn order(&self, other: &T) -> Ordering {
        self.cmp(other)
    }
}

/// `widen` makes the upper half of `u128` all alike, so magnitudes settle ties.
fn order_of_integers(first: impl Integer, second: impl Integer) -> Ordering {
    first.widen().cmp(&second.widen()).then(first.magnitude().cmp(&second.magnitude()))
}

macro_rules! each_pair {
    () => {};
    ($first:ident $($rest:ident)*) => {
        $(each_pair!($first, $rest); each_pair!($rest, $first);)*
        each_pair!($($rest)*);
    };
    ($own:ident, $other:ident) => {
        impl Beside<$other> for $own {
            fn order(&self, other: &$other) -> Ordering {
                order_of_integers(*self, *other)
            }
        }
    };
}
each_pair!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
