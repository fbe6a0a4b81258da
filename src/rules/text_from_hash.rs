//! A state as text, when it has no `Debug` form: the numbers that its `Hash` reads, in order.

use std::hash::{Hash, Hasher};

pub(super) fn text_from_hash(state: &impl Hash) -> String {
    let mut parts = Parts::default();
    state.hash(&mut parts);
    parts.text()
}

#[derive(Default)]
struct Parts {
    parts: Vec<String>,
    /// The last part, if it could be the length of a list that follows.
    length: Option<usize>,
}

impl Parts {
    fn push(&mut self, part: String) {
        self.parts.push(part);
        self.length = None;
    }

    fn text(&self) -> String {
        if let [only] = &self.parts[..] { only.clone() } else { format!("({})", self.parts.join(", ")) }
    }
}

macro_rules! numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method(&mut self, number: $type) {
            self.push(number.to_string());
        }
    )*};
}

impl Hasher for Parts {
    numbers!(write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128, write_isize isize);
    numbers!(write_i8 i8, write_i16 i16, write_i32 i32, write_i64 i64, write_i128 i128);

    /// A string ends in 255.
    fn write_u8(&mut self, number: u8) {
        if number != u8::MAX || !self.parts.last().is_some_and(|part| part.ends_with('"')) {
            self.push(number.to_string());
        }
    }

    fn write_usize(&mut self, number: usize) {
        self.push(number.to_string());
        self.length = Some(number);
    }

    /// A list of numbers comes as its length and then its bytes. Other bytes are a string.
    fn write(&mut self, bytes: &[u8]) {
        let is_list =
            |&length: &usize| [1, 2, 4, 8].iter().any(|width| length.checked_mul(*width) == Some(bytes.len()));
        let Some(length) = self.length.filter(is_list) else {
            return self.push(format!("{:?}", String::from_utf8_lossy(bytes)));
        };
        // The bytes don't tell whether they have a sign. A wide number with its top bit set is likelier to be negative.
        let number = |bytes: &[u8]| match *bytes {
            [a] => i64::from(a),
            [a, b] => i16::from_ne_bytes([a, b]).into(),
            [a, b, c, d] => i32::from_ne_bytes([a, b, c, d]).into(),
            _ => bytes.try_into().map_or(0, i64::from_ne_bytes),
        };
        let numbers: Vec<i64> = bytes.chunks((bytes.len() / length.max(1)).max(1)).map(number).collect();
        self.parts.pop();
        self.push(format!("{numbers:?}"));
    }

    fn finish(&self) -> u64 {
        self.parts.len() as u64
    }
}
