//! Seeds, and unbiased indices from random bits.
//!
//! Only the generator's `next_u64` is used: rand's own range mapping may change between its releases, and
//! `play_seed` may not. The mapping is Lemire's: multiply, keep the high half, and draw again if the low half falls
//! in the short stretch that would favour some results.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::fault::forbid_other_luck;
use crate::host::random_bits;

pub(super) type Generator = Xoshiro256PlusPlus;

/// A simulation makes random bits in batches, and spends 16 of them on a typical draw.
pub(super) const BATCH_SIZE: usize = 512;
pub(super) type Batch = [[u8; 2]; BATCH_SIZE];

pub(super) fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

/// The seeds that users are shown lie below this, so that they are easy to copy.
pub(crate) const SHORT_SEEDS: u64 = 1_000_000_000_000;

/// A new seed each time. Inside a game's rules it is a bad draw.
pub(crate) fn fresh_seed() -> u64 {
    forbid_other_luck();
    random_bits() % SHORT_SEEDS
}

/// The seed of one part of a run. Both numbers are hashed, or neighbouring seeds would share streams.
pub(crate) fn derived_seed(seed: u64, part: u64) -> u64 {
    let hash = |value: u64| generator(value).next_u64();
    hash(hash(seed) ^ part)
}

pub(super) fn index_from_64_bits(generator: &mut Generator, last: u64) -> u64 {
    let Some(size) = last.checked_add(1) else { return generator.next_u64() };
    loop {
        let product = u128::from(generator.next_u64()) * u128::from(size);
        let low_half = product as u64;
        if low_half >= size || low_half >= size.wrapping_neg() % size {
            return (product >> 64) as u64;
        }
    }
}

#[inline(never)]
pub(super) fn refill(batch: &mut Batch, generator: &mut Generator) {
    for word in batch.as_flattened_mut().as_chunks_mut().0 {
        *word = generator.next_u64().to_le_bytes();
    }
}

/// What [`index_from_16_bits`] gives, where that is plain without a division. Never for a `last` beyond 16 bits.
#[inline(always)]
pub(super) fn surely_fair(bits: u16, last: u64) -> Option<u64> {
    let product = u64::from(bits).wrapping_mul(last.wrapping_add(1));
    (product & 0xffff > last).then_some(product >> 16)
}

/// `None` means that these bits must be thrown away.
pub(super) fn index_from_16_bits(bits: u16, last: u16) -> Option<u64> {
    let size = u32::from(last) + 1;
    let product = u32::from(bits) * size;
    (product & 0xffff >= 0x1_0000 % size).then_some(u64::from(product >> 16))
}

/// Fair draws from one small range, several to a random word.
///
/// They are the digits of one fair draw from a range that is that power of the size.
pub(crate) struct Slots<const PER_WORD: usize> {
    generator: Generator,
    size: u64,
    all_together: u64,
    unfair_below: u64,
}

impl<const PER_WORD: usize> Slots<PER_WORD> {
    /// The range must fit in 64 bits.
    pub fn new(seed: u64, size: u16) -> Self {
        let all_together = u64::from(size).pow(PER_WORD as u32);
        Slots {
            generator: generator(seed),
            size: size.into(),
            all_together,
            unfair_below: all_together.wrapping_neg() % all_together,
        }
    }

    #[inline(always)]
    pub fn draw(&mut self) -> [usize; PER_WORD] {
        let mut word = self.generator.next_u64();
        while word.wrapping_mul(self.all_together) < self.unfair_below {
            word = self.generator.next_u64();
        }
        std::array::from_fn(|_| {
            let product = u128::from(word) * u128::from(self.size);
            let digit = if usize::BITS < 64 { high_half(word, self.size) } else { (product >> 64) as u64 };
            word = product as u64;
            digit as usize
        })
    }
}

/// The top 64 bits of a product, for a `size` below 2^32. A browser has no instruction for them, and is slow to
/// work them out in general.
#[inline(always)]
fn high_half(word: u64, size: u64) -> u64 {
    ((word >> 32) * size + (((word & 0xffff_ffff) * size) >> 32)) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_index_comes_from_the_same_number_of_bit_patterns() {
        for last in (0..=40).chain([99, 255, 256, 999, 21_845, 32_768, 65_534, 65_535]) {
            let mut patterns = vec![0; usize::from(last) + 1];
            for bits in 0..=u16::MAX {
                if let Some(index) = surely_fair(bits, last.into()).or(index_from_16_bits(bits, last)) {
                    patterns[index as usize] += 1;
                }
            }
            let share = 65_536 / patterns.len();
            assert!(patterns.iter().all(|&count| count == share), "0..={last}");
        }
    }

    #[test]
    fn wide_ranges_never_take_the_16_bit_path() {
        for last in [65_535, 65_536, 1 << 40, u64::MAX] {
            assert!((0..=u16::MAX).all(|bits| surely_fair(bits, last).is_none()));
        }
    }

    #[test]
    fn slots_are_the_digits_of_one_fair_draw() {
        fn check<const PER_WORD: usize>(size: u16) {
            let (mut slots, mut alone) = (Slots::<PER_WORD>::new(7, size), generator(7));
            for _ in 0..1_000 {
                let number = slots.draw().into_iter().fold(0, |number, digit| number * u64::from(size) + digit as u64);
                assert_eq!(number, index_from_64_bits(&mut alone, u64::from(size).pow(PER_WORD as u32) - 1));
            }
        }
        // At 250, one word in six must be thrown away.
        [1, 2, 14, 120, 250, 255].into_iter().for_each(check::<8>);
        [256, 1_296, 60_000, u16::MAX].into_iter().for_each(check::<4>);
    }

    #[test]
    fn the_high_half_is_that_of_the_whole_product() {
        let mut bits = generator(1);
        for word in [0, u64::MAX, u64::MAX / 3, u64::MAX / 3 + 1].into_iter().chain((0..999).map(|_| bits.next_u64())) {
            for size in [1, 3, 14, 65_535] {
                assert_eq!(u128::from(high_half(word, size)), (u128::from(word) * u128::from(size)) >> 64);
            }
        }
    }

    #[test]
    fn neighbouring_seeds_and_parts_share_no_stream() {
        let seeds: std::collections::HashSet<u64> =
            (0..100).flat_map(|seed| (0..100).map(move |part| derived_seed(seed, part))).collect();
        assert_eq!(seeds.len(), 10_000);
    }
}
