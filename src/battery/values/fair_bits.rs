//! Turns uniform whole numbers into exactly fair bits.
//!
//! A number below 12 is two fair bits and a number below 3, all independent. Such odd parts are
//! joined, as digits, into one large number. That is uniform too, so its low half is fair, unless it
//! lies in the ragged end of its range. Then it is uniform on that end, and is kept for later.

use crate::numbers::bits::Bits;

#[derive(Debug)]
pub(super) struct FairBits {
    /// The numbers' own low bits come together, so that a pattern in those is not broken up.
    ready: Bits,
    peeled: Bits,
    pool: Pool<64>,
}

impl Default for FairBits {
    fn default() -> Self {
        Self { ready: Bits::default(), peeled: Bits::default(), pool: Pool { number: 0, size: 1 } }
    }
}

/// A number that is uniform below `size`, which between calls is below 2^`BITS`.
#[derive(Debug)]
struct Pool<const BITS: u32> {
    number: u128,
    size: u128,
}

impl<const BITS: u32> Pool<BITS> {
    /// `number` is uniform below `size`, which is below 2^`BITS`.
    #[inline(always)]
    fn add(&mut self, number: u64, size: u64, bits: &mut Bits) {
        let half = BITS / 2;
        let low_half = (1 << half) - 1;
        self.number = u128::from(self.number as u64) * u128::from(size) + u128::from(number);
        self.size = u128::from(self.size as u64) * u128::from(size);
        while self.size >> BITS > 0 {
            if self.number >> half < self.size >> half {
                bits.push(self.number as u64, half as usize);
                self.number >>= half;
                self.size >>= half;
            } else {
                self.number &= low_half;
                self.size &= low_half;
            }
        }
    }
}

impl FairBits {
    /// Takes numbers, each with the largest that it might have been.
    #[inline(always)]
    pub fn add(&mut self, numbers: impl Iterator<Item = (u64, u64)>) {
        for (number, largest) in numbers {
            let own_bits = largest.trailing_ones();
            if own_bits > 0 {
                self.ready.push(number, own_bits as usize);
            }
            if let Some(rest @ 1..) = largest.checked_shr(own_bits) {
                self.pool.add(number >> own_bits, rest + 1, &mut self.peeled);
            }
        }
        self.ready.append(&std::mem::take(&mut self.peeled));
    }

    pub fn len(&self) -> usize {
        self.ready.len()
    }

    /// The first so many bits.
    pub fn take(&mut self, count: usize) -> Bits {
        let taken = self.ready.slice(0, count);
        self.ready = self.ready.slice(count, self.len() - count);
        taken
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::game::testing::sequences;

    #[test]
    fn all_bits_of_one_length_are_equally_likely() {
        // A pool this small often ends in the ragged end.
        let mut counts = BTreeMap::<usize, BTreeMap<Vec<u64>, u32>>::new();
        for numbers in sequences(7, 6) {
            let mut pool = Pool::<4> { number: 0, size: 1 };
            let mut bits = Bits::default();
            numbers.iter().for_each(|&number| pool.add(number as u64, 7, &mut bits));
            *counts.entry(bits.len()).or_default().entry(bits.words().into()).or_default() += 1;
        }
        assert!(counts.len() > 3);
        for (length, counts) in counts {
            assert_eq!(counts.len(), 1 << length);
            assert_eq!(counts.values().min(), counts.values().max());
        }
    }

    #[test]
    fn next_to_no_bits_are_lost_and_a_whole_word_is_kept_as_it_is() {
        let mut bits = FairBits::default();
        bits.add([(0x1234_5678_9abc_def0, u64::MAX), (5, u64::MAX - 1)].into_iter());
        assert_eq!(bits.take(64).words(), [0x1234_5678_9abc_def0]);
        bits.add((0..10_000).map(|step| (step * 37 % 100, 99)));
        assert!((66_438..66_503).contains(&bits.len()), "{}", bits.len());
    }
}
