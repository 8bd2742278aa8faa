//! Each bit against the one 1 to 64 places back.
//!
//! For each lag, the bet is that the two agree too often or too seldom. A fresh bit repeats an
//! earlier one half of the time, so the odds are even.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Evidence, View};
use crate::numbers::bits::Bits;

/// The lags that show a coin that sticks, or a byte or word that takes after the one before.
const LIKELY_LAGS: [u32; 8] = [1, 2, 3, 4, 8, 16, 32, 64];

/// All the lags are tried on this many words at a time, which stay in the first-level cache.
const WORDS_AT_ONCE: usize = 2048;

pub struct Echoes {
    /// Each lag, with how many bits differed from the one that far back.
    lags: Vec<(u32, u64)>,
    bets: u64,
}

impl Echoes {
    pub fn of_likely_lags() -> Self {
        Self { lags: LIKELY_LAGS.map(|lag| (lag, 0)).into(), bets: 0 }
    }

    pub fn of_other_lags() -> Self {
        Self {
            lags: (1..=64).filter(|lag| !LIKELY_LAGS.contains(lag)).map(|lag| (lag, 0)).collect(),
            bets: 0,
        }
    }
}

/// How many bits of all but the first of `words` differ from the one `lag` places back.
#[inline(always)]
fn differences<S: Simd>(simd: S, words: &[u64], lag: u32) -> u64 {
    let now = words[1..].chunks_exact(S::u64s::LEN);
    let before = words.chunks_exact(S::u64s::LEN);
    let rest = &words[words.len() - 1 - now.remainder().len()..];
    let mut sums = S::u64s::splat(simd, 0);
    for (now, before) in now.zip(before) {
        let now = S::u64s::from_slice(simd, now);
        let before = S::u64s::from_slice(simd, before);
        sums += (now ^ (((now + now) << (lag - 1)) | (before >> (64 - lag)))).count_ones();
    }
    let differ = |pair: &[u64]| {
        u64::from((pair[1] ^ (pair[1] << 1 << (lag - 1) | pair[0] >> (64 - lag))).count_ones())
    };
    sums.as_slice().iter().sum::<u64>() + rest.windows(2).map(differ).sum::<u64>()
}

impl View for Echoes {
    fn read(&mut self, bits: &Bits) {
        if let words @ [_, _, ..] = bits.values::<u64>() {
            self.bets += 64 * (words.len() as u64 - 1);
            // Each piece begins with the last word of the one before.
            for start in (0..words.len() - 1).step_by(WORDS_AT_ONCE) {
                let piece = &words[start..words.len().min(start + WORDS_AT_ONCE + 1)];
                for (lag, differed) in &mut self.lags {
                    *differed += dispatch!(Level::new(), simd => differences(simd, piece, *lag));
                }
            }
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        if self.bets == 0 {
            return None;
        }
        Evidence::strongest(self.lags.iter().map(|&(lag, differed)| {
            let what = format!("all bits in order: a bit repeated the one {lag} back");
            Evidence::of_fair_bets(self.lags.len(), self.bets - differed, self.bets, &what)
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn vector_differences_equal_bit_by_bit(
            words in prop::collection::vec(any::<u64>(), 2..30),
            lag in 1..=64usize,
        ) {
            let bit = |at: usize| words[at / 64] >> (at % 64) & 1;
            let expected: u64 = (64..64 * words.len()).map(|at| bit(at) ^ bit(at - lag)).sum();
            for level in [Level::new(), Level::fallback()] {
                let found = dispatch!(level, simd => differences(simd, &words, lag as u32));
                prop_assert_eq!(found, expected);
            }
        }
    }
}
