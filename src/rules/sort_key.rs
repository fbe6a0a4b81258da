//! An order for values that have no `Ord`: by what their `Hash` reads. For a derived type, that is its fields in turn.

use std::hash::{Hash, Hasher};

pub(crate) fn sort_key(value: &impl Hash) -> Vec<i128> {
    let mut key = Key::default();
    value.hash(&mut key);
    key.0
}

#[derive(Default)]
struct Key(Vec<i128>);

macro_rules! numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method(&mut self, number: $type) {
            self.0.push(number as i128);
        }
    )*};
}

impl Hasher for Key {
    numbers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_usize usize);
    numbers!(write_i8 i8, write_i16 i16, write_i32 i32, write_i64 i64, write_isize isize);

    /// The end of a text comes before any letter.
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes.iter().map(|&byte| i128::from(byte)).chain([-1]));
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}
