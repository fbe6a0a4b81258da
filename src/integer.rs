/// Any primitive integer type, from `u8` to `i128`. It can't be implemented for other types.
#[diagnostic::on_unimplemented(
    message = "this needs a whole number, such as 5, and `{Self}` is not one",
    label = "not a whole number",
    note = "for a draw of a decimal number, use `dice.uniform(0.0..1.0)`"
)]
pub trait Integer: Copy + Ord + sealed::Convert {}

pub(crate) mod sealed {
    pub trait Convert {
        /// Saturates for the upper half of `u128`, which [`super::fits_64_bits`] then refuses.
        fn widen(self) -> i128;
        fn wrapping_from(wide: i128) -> Self;
        fn as_f64(&self) -> f64;
        fn magnitude(self) -> u128;
        /// Subtracts before rounding, so that huge values which lie close together keep their distance.
        fn distance_to(self, other: Self) -> f64;
    }
}

#[inline]
pub(crate) fn fits_64_bits(value: i128) -> bool {
    i128::from(i64::MIN) <= value && value <= i128::from(u64::MAX)
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}

        impl sealed::Convert for $type {
            #[inline]
            fn widen(self) -> i128 {
                i128::try_from(self).unwrap_or(i128::MAX)
            }
            #[inline]
            fn wrapping_from(wide: i128) -> Self {
                wide as Self
            }
            #[inline]
            fn as_f64(&self) -> f64 {
                *self as f64
            }
            #[inline]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }
            #[inline]
            fn distance_to(self, other: Self) -> f64 {
                self.abs_diff(other) as f64
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

pub(crate) fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Any primitive number, whole or not. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a number, and this needs one")]
pub trait Number {
    fn to_f64(&self) -> f64;
}

impl<T: Integer> Number for T {
    #[inline]
    fn to_f64(&self) -> f64 {
        self.as_f64()
    }
}

impl Number for f64 {
    #[inline]
    fn to_f64(&self) -> f64 {
        *self
    }
}

impl Number for f32 {
    #[inline]
    fn to_f64(&self) -> f64 {
        (*self).into()
    }
}
