//! Turns uniform whole numbers into exactly fair bits.
//!
//! A number below 12 is two fair bits and a number below 3, all independent. Such odd parts are
//! joined, as digits, into one large number. That is uniform too, so its low 32 bits are fair, unless it
//! lies in the ragged end of its range. Then it is uniform on that end, and is kept for later. What is left at
//! the end, at most 64 bits, is not used.

use crate::numbers::bits::Bits;

#[derive(Debug)]
pub(super) struct FairBits {
    /// Of each call, the numbers' own low bits come first, so that a pattern in those is not broken up.
    ready: Bits,
    /// What the pool has given in this call.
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
    /// Takes rows of numbers, each number with the largest that it might have been.
    #[inline(always)]
    pub fn add(&mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = (u64, u64)>>) {
        // Both parts are gathered until they fill a word, since passing them on is the costly step.
        let (mut low, mut low_bits) = (0u64, 0);
        let (mut odd, mut odd_size) = (0u64, 1u64);
        for row in rows {
            for (number, largest) in row {
                let own_bits = largest.trailing_ones();
                if low_bits + own_bits > 64 {
                    self.ready.push(low, low_bits as usize);
                    (low, low_bits) = (0, 0);
                }
                low |= (number & !u64::MAX.unbounded_shl(own_bits)).unbounded_shl(low_bits);
                low_bits += own_bits;

                let size = largest.unbounded_shr(own_bits) + 1;
                if odd_size.checked_mul(size).is_none() {
                    self.pool.add(odd, odd_size, &mut self.peeled);
                    (odd, odd_size) = (0, 1);
                }
                odd = odd * size + number.unbounded_shr(own_bits);
                odd_size *= size;
            }
        }
        if low_bits > 0 {
            self.ready.push(low, low_bits as usize);
        }
        self.pool.add(odd, odd_size, &mut self.peeled);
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
    fn the_low_bits_come_first_and_in_their_order() {
        let mut bits = FairBits::default();
        bits.add((0..40).map(|step| [(8 + step % 4, 11), (2, 2), (0, 0)]));
        assert_eq!(bits.take(80).words(), [0xe4e4_e4e4_e4e4_e4e4, 0xe4e4]);
    }

    #[test]
    fn next_to_no_bits_are_lost_and_a_whole_word_is_kept_as_it_is() {
        let mut bits = FairBits::default();
        bits.add([[(0x1234_5678_9abc_def0, u64::MAX), (5, u64::MAX - 1)]]);
        assert_eq!(bits.take(64).words(), [0x1234_5678_9abc_def0]);
        bits.add((0..10_000).map(|step| [(step * 37 % 100, 99)]));
        assert!((66_438..66_503).contains(&bits.len()), "{}", bits.len());
    }
}
