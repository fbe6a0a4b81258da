use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use dashu_ratio::RBig;

use crate::dice::Branches;
use crate::engine::explore::Scales;
use crate::error::Result;

/// The exact chance of every move, in the order of the graph's.
#[derive(Default)]
pub(super) struct Chances {
    pub all: Vec<RBig>,
    bytes: usize,
    unpaid_steps: usize,
}

pub(super) fn words(fraction: &RBig) -> usize {
    1 + (fraction.numerator().bit_len() + fraction.denominator().bit_len()) / 64
}

/// About the work of adding or multiplying fractions of this size, most of it in keeping them in lowest terms.
pub(super) fn steps_for(words: usize) -> usize {
    100 + 100 * words + 2 * words * words
}

impl Scales for Chances {
    /// So many times in so many, not in lowest terms: a turn's branches mostly share their second number.
    type Weight = (UBig, UBig);

    fn weigh(&mut self, branch: &Branches) -> Result<(UBig, UBig)> {
        let ways = branch.ways();
        self.unpaid_steps += 30 + (ways.1.bit_len() / 64).pow(2) * 8;
        Ok(ways)
    }

    fn merge(&mut self, (times, out_of): &mut (UBig, UBig), (more, theirs): (UBig, UBig)) {
        if *out_of == theirs {
            *times += more;
        } else {
            let common = (&*out_of).gcd(&theirs);
            let scale = theirs / &common;
            *times = &*times * &scale + more * (&*out_of / common);
            *out_of *= scale;
        }
    }

    fn keep(&mut self, row: &[(UBig, UBig)]) -> Result<()> {
        for (times, out_of) in row {
            let chance = RBig::from_parts(times.clone().into(), out_of.clone());
            self.bytes += size_of::<RBig>() + 8 * words(&chance);
            self.unpaid_steps += steps_for(words(&chance)) / 2;
            self.all.push(chance);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.unpaid_steps)
    }
}
