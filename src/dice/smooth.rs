//! Draws of decimal numbers, which can be played and simulated, but not listed.
//!
//! Normal and exponential draws are rand_distr's, by the ziggurat method: G. Marsaglia and W. W. Tsang, "The ziggurat
//! method for generating random variables" (2000). Nearly all of them cost one random word.

use std::convert::Infallible;
use std::fmt;
use std::ops::Bound;

use rand::{Rng, TryRng};
use rand_distr::{Distribution, Exp1, StandardNormal};

use super::ask::{Ask, Draw, Question};
use super::fault;
use super::handle::{Dice, Span};
use super::random::{self, BATCH_SIZE};
use super::supply::{Mode, Supply};
use crate::error::{Error, Overrun};
use crate::integer::Number;

/// A random word takes this many places of a simulation's batch.
const WORD: usize = 4;

#[derive(Clone, Copy)]
enum Law {
    Uniform { low: f64, high: f64, takes_high: bool },
    Normal { mean: f64, sd: f64 },
    Exponential { mean: f64 },
}

impl Law {
    /// `play_seed` depends on how this uses the generator.
    #[inline(always)]
    fn draw(self, bits: &mut impl Rng) -> f64 {
        match self {
            Law::Uniform { low, high, takes_high } => {
                let value = low + (high - low) * ((bits.next_u64() >> 11) as i64 as f64 / (1_u64 << 53) as f64);
                // Rounding can carry it up to the end.
                if value < high {
                    value
                } else if takes_high {
                    high
                } else {
                    low
                }
            }
            Law::Normal { mean, sd } => mean + sd * Distribution::<f64>::sample(&StandardNormal, bits),
            Law::Exponential { mean } => mean * Distribution::<f64>::sample(&Exp1, bits),
        }
    }

    fn can_give(self, value: f64) -> bool {
        value.is_finite()
            && match self {
                Law::Uniform { low, high, takes_high } => (low..high).contains(&value) || (takes_high && value == high),
                Law::Normal { mean, sd } => sd > 0.0 || value == mean,
                Law::Exponential { .. } => value >= 0.0,
            }
    }

    #[cold]
    #[inline(never)]
    fn refuse(self) -> ! {
        let need = match self {
            Law::Uniform { .. } => "its ends must be finite, with the lower one first",
            Law::Normal { .. } => "its mean must be finite, and its standard deviation finite and not below 0",
            Law::Exponential { .. } => "its mean must be finite, and above 0",
        };
        fault::bad_draw(format!("{self} can't be drawn: {need}"))
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Law::Uniform { low, high, takes_high } => {
                write!(f, "uniform({low:?}..{}{high:?})", if *takes_high { "=" } else { "" })
            }
            Law::Normal { mean, sd } => write!(f, "normal({mean:?}, {sd:?})"),
            Law::Exponential { mean } => write!(f, "exponential_with_mean({mean:?})"),
        }
    }
}

impl Dice {
    /// A decimal number from the range, in which no stretch is likelier than another as long: `dice.uniform(0.0..1.0)`.
    ///
    /// This is a *smooth* draw, as [`normal`](Self::normal) and [`exponential_with_mean`](Self::exponential_with_mean)
    /// are. A game that makes one can be played, simulated, [sampled](crate::Playable::sample) and played by the
    /// computer. `exact`, `fractions`, `best` and `equilibrium` refuse it.
    ///
    /// An empty, open or infinite range is a bad draw.
    #[inline(always)]
    pub fn uniform<T: Number>(&mut self, range: impl Span<T>) -> f64 {
        let (low, high, takes_high) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(low), Bound::Included(high)) => (low.to_f64(), high.to_f64(), true),
            (Bound::Included(low), Bound::Excluded(high)) => (low.to_f64(), high.to_f64(), false),
            _ => fault::bad_draw("uniform got an open range, but it needs both ends, as in uniform(0.0..1.0)".into()),
        };
        let is_sound = (low < high || (takes_high && low == high)) && high - low < f64::INFINITY;
        self.smooth(Law::Uniform { low, high, takes_high }, is_sound)
    }

    /// A decimal number from the bell curve with this mean and standard deviation: `dice.normal(170.0, 8.0)`.
    ///
    /// A standard deviation below 0 is a bad draw. About one draw in 4,000 lies so far out that it needs a logarithm,
    /// whose last digit may differ between systems. The same holds for an exponential draw.
    #[inline(always)]
    pub fn normal(&mut self, mean: impl Number, sd: impl Number) -> f64 {
        let (mean, sd) = (mean.to_f64(), sd.to_f64());
        self.smooth(Law::Normal { mean, sd }, mean.is_finite() && (0.0..f64::INFINITY).contains(&sd))
    }

    /// The wait for something that is as likely to come at any moment: `dice.exponential_with_mean(4.0)`.
    ///
    /// For a rate of 3 an hour, the mean is `1.0 / 3.0` hours. A mean of 0 or less is a bad draw.
    #[inline(always)]
    pub fn exponential_with_mean(&mut self, mean: impl Number) -> f64 {
        let mean = mean.to_f64();
        self.smooth(Law::Exponential { mean }, 0.0 < mean && mean < f64::INFINITY)
    }

    #[inline(always)]
    fn smooth(&mut self, law: Law, is_sound: bool) -> f64 {
        if !is_sound {
            law.refuse();
        }
        // Only a simulation's batch ever has anything in it.
        if self.cursor < BATCH_SIZE {
            let mut words = Words { cursor: self.cursor, supply: &mut self.supply };
            let value = law.draw(&mut words);
            self.cursor = words.cursor;
            return value;
        }
        let (value, cursor) = self.supply.smooth(law);
        self.cursor = cursor;
        value
    }
}

/// A simulation's batch, as a generator.
struct Words<'a> {
    cursor: usize,
    supply: &'a mut Supply,
}

impl TryRng for Words<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        if self.cursor > BATCH_SIZE - WORD {
            self.supply.refill_with_words();
            self.cursor = 0;
        }
        let bytes = self.supply.batch[self.cursor..][..WORD].as_flattened();
        self.cursor = self.cursor.wrapping_add(WORD);
        Ok(u64::from_le_bytes(bytes.try_into().expect("four pairs are eight bytes")))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_u64() as u32)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.next_u64() as u8);
        Ok(())
    }
}

impl Supply {
    #[cold]
    #[inline(never)]
    fn refill_with_words(&mut self) {
        self.require_draws_left();
        let Mode::Batched(generator) = &mut self.mode else { unreachable!("only batched dice get here") };
        random::refill(&mut self.batch, generator);
        self.drawn += (BATCH_SIZE / WORD) as u64;
    }

    /// Gives the value, and the batch's cursor afterwards.
    #[cold]
    #[inline(never)]
    fn smooth(&mut self, law: Law) -> (f64, usize) {
        if self.branches.is_a_listing() {
            self.give_up_listing();
        }
        let value = match &mut self.mode {
            Mode::Batched(_) => {
                let mut words = Words { cursor: BATCH_SIZE, supply: self };
                return (law.draw(&mut words), words.cursor);
            }
            Mode::Seeded(generator) | Mode::Probe { generator, .. } => law.draw(generator),
            Mode::Script(script) => script.next_decimal(&law, &|value| law.can_give(value)),
            Mode::Branches => fault::raise(Error::overrun(
                Overrun::Hopeless,
                format!("the smooth draw {law}, which has too many results to list."),
            )),
        };
        self.record(Draw {
            ask: Ask { question: Question::Smooth, last: u64::MAX },
            index: value.to_bits(),
            words: None,
        });
        (value, BATCH_SIZE)
    }
}
