//! Counts the ones at each bit position of a stream's words, for words of any width.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::numbers::bits::Bits;

/// The ones at each bit position of a stream's words.
#[derive(Clone)]
pub(super) struct Positions {
    pub ones: Vec<u64>,
    /// The bits read, at all positions together.
    pub bits: u64,
}

impl Positions {
    pub fn new(width: usize) -> Self {
        Self { ones: vec![0; width], bits: 0 }
    }

    pub fn read(&mut self, bits: &Bits) {
        self.bits += bits.len() as u64;
        dispatch!(Level::new(), simd => count(simd, bits.words(), &mut self.ones));
    }

    /// The bits that `position` has had.
    pub fn bets(&self, position: usize) -> u64 {
        self.bits.saturating_sub(position as u64).div_ceil(self.ones.len() as u64)
    }

    pub fn zeros(&self, position: usize) -> u64 {
        self.bets(position) - self.ones[position]
    }

    /// How far apart the ones and the zeros at `position` are.
    pub fn imbalance(&self, position: usize) -> u64 {
        (2 * self.ones[position]).abs_diff(self.bets(position))
    }

    pub fn most_lopsided(&self) -> usize {
        (0..self.ones.len()).max_by_key(|&position| self.imbalance(position)).unwrap_or(0)
    }
}

/// Adds the ones of `words` to `ones`, which has a count for each position.
///
/// Vectors that are a whole number of the stream's words apart have the same positions in the same
/// places. So they are added up place by place, in a byte for each bit: `sums[k]` counts bit `k` of
/// every byte. A byte has room for 255 vectors, after which the sums are emptied into `ones`.
#[inline(always)]
fn count<S: Simd>(simd: S, words: &[u64], ones: &mut [u64]) {
    let width = ones.len();
    let lanes = S::u64s::LEN;
    let apart = lanes * (width >> width.trailing_zeros());
    let (rows, rest) = words.split_at(words.len() - words.len() % apart);
    for rows in rows.chunks(255 * apart) {
        for column in (0..apart).step_by(lanes) {
            let mut sums = [S::u64s::splat(simd, 0); 8];
            for row in rows.chunks_exact(apart) {
                let vector = S::u64s::from_slice(simd, &row[column..][..lanes]);
                for (bit, sum) in sums.iter_mut().enumerate() {
                    *sum += (vector >> bit as u32) & S::u64s::splat(simd, u64::MAX / 255);
                }
            }
            let mut position = 64 * column % width;
            for byte in 0..8 * lanes {
                for sum in &sums {
                    ones[position] += sum[byte / 8] >> (byte % 8 * 8) & 255;
                    position = if position + 1 == width { 0 } else { position + 1 };
                }
            }
        }
    }
    for at in 0..64 * rest.len() {
        ones[at % width] += rest[at / 64] >> (at % 64) & 1;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn vector_counts_equal_bit_by_bit(
            some in prop::collection::vec(any::<u64>(), 1..9),
            times in 1..900usize,
            width in 1..=64usize,
        ) {
            let words = some.repeat(times);
            let mut expected = vec![0; width];
            for at in 0..64 * words.len() {
                expected[at % width] += words[at / 64] >> (at % 64) & 1;
            }
            for level in [Level::new(), Level::fallback()] {
                let mut ones = vec![0; width];
                dispatch!(level, simd => count(simd, &words, &mut ones));
                prop_assert_eq!(&ones, &expected);
            }
        }
    }
}
