//! The given draws of a replay.

use std::fmt::Display;

use super::ask::Ask;
use super::fault;
use crate::text::counted;

pub(super) struct Script {
    draws: Vec<i64>,
    used: usize,
}

impl Script {
    pub fn new(draws: &[i64]) -> Script {
        Script { draws: draws.to_vec(), used: 0 }
    }

    fn next(&mut self, wanted: &dyn Display) -> i64 {
        let Some(&given) = self.draws.get(self.used) else {
            let length = counted(self.draws.len() as u64, "draw");
            fault::bad_draw(format!(
                "the list of draws is too short: it has {length}, and the game next needs {wanted}"
            ))
        };
        self.used += 1;
        given
    }

    fn refuse(&self, value: &dyn Display, why: String) -> ! {
        fault::bad_draw(format!("draw {} of the list is {value}, but {why}", self.used))
    }

    #[inline(never)]
    pub fn next_index(&mut self, ask: Ask) -> u64 {
        let value = self.next(&ask);
        ask.index_of(value).unwrap_or_else(|| self.refuse(&value, format!("{ask} gives {}", ask.possible_values())))
    }

    /// A decimal is given as its bits. No number that a person would type is like those.
    pub fn next_decimal(&mut self, law: &dyn Display, can_give: &dyn Fn(f64) -> bool) -> f64 {
        let bits = self.next(law);
        if (1..=u32::MAX.into()).contains(&bits.unsigned_abs()) {
            self.refuse(&bits, format!("{law} takes the bits of a decimal, as in 0.25_f64.to_bits() as i64"));
        }
        let value = f64::from_bits(bits as u64);
        if can_give(value) { value } else { self.refuse(&value, format!("{law} can't give that")) }
    }
}
