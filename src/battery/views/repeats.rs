//! Whether 32-bit words come again too often, or too seldom as those of a permutation do.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::{Evidence, View};
use crate::{bits::Bits, masks::set_bits, stats::Excess};

/// Only the words below 2^`BITS` are followed, with a bit for each.
pub struct Repeats<const BITS: u32> {
    seen: Vec<u64>,
    distinct: u64,
    repeats: u64,
    /// The sum of `distinct` before each word.
    chances: u128,
}

/// Appends the `words` that are below `limit`.
#[inline(always)]
fn keep_below<S: Simd>(simd: S, words: &[u32], limit: u32, kept: &mut Vec<u32>) {
    let (groups, rest) = words.as_chunks::<64>();
    for group in groups {
        let mut below = 0;
        for (at, vector) in group.as_chunks::<16>().0.iter().enumerate() {
            below |= u32x16::from_slice(simd, vector).simd_lt(limit).to_bitmask() << (16 * at);
        }
        set_bits(below).for_each(|at| kept.push(group[at]));
    }
    kept.extend(rest.iter().filter(|&&word| word < limit));
}

impl<const BITS: u32> Repeats<BITS> {
    pub fn new() -> Self {
        Self { seen: vec![0; (1usize << BITS).div_ceil(64)], distinct: 0, repeats: 0, chances: 0 }
    }

    fn take(&mut self, words: &[u32]) {
        for &word in words {
            let (cell, bit) = (&mut self.seen[word as usize / 64], word % 64);
            let is_repeat = *cell >> bit & 1;
            *cell |= 1 << bit;
            self.chances += u128::from(self.distinct);
            (self.repeats, self.distinct) =
                (self.repeats + is_repeat, self.distinct + 1 - is_repeat);
            // In a fuller map, a repeat would say little.
            if self.distinct == 1 << (BITS - 1) {
                self.seen.fill(0);
                self.distinct = 0;
            }
        }
    }

    fn bet(&self) -> Excess {
        Excess::of_hits(self.repeats as f64, self.chances as f64 / f64::from(BITS).exp2())
    }
}

impl<const BITS: u32> View for Repeats<BITS> {
    fn read(&mut self, bits: &Bits) {
        let mut kept = Vec::new();
        dispatch!(Level::new(), simd => keep_below(simd, bits.values(), 1 << BITS, &mut kept));
        self.take(&kept);
    }

    fn evidence(&self) -> Option<Evidence> {
        (self.chances > 0).then(|| {
            Evidence::of_hits(1, self.bet(), &format!("a 32-bit word below 2^{BITS} came again"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_fair, sequences};

    #[test]
    fn the_bet_is_fair_though_the_map_is_emptied() {
        let outcome = |words: Vec<usize>| {
            let mut repeats = Repeats::<3>::new();
            repeats.take(&Vec::from_iter(words.into_iter().map(|word| word as u32)));
            (8f64.powi(-6), vec![repeats.bet()])
        };
        assert_fair(&Vec::from_iter(sequences(8, 6).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
    }
}
