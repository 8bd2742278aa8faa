//! Each bit against the one 1 to 64 places back.
//!
//! For each lag, the bet is that the two agree too often or too seldom. A fresh bit repeats an
//! earlier one half of the time, so the odds are even.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Additive, Evidence, View};
use crate::numbers::bits::Bits;

/// The lags that show a coin that sticks, or a byte or word that takes after the one before.
const LIKELY_LAGS: [u32; LAGS_AT_ONCE] = [1, 2, 3, 4, 8, 16, 32, 64];

/// A view has a multiple of this many lags.
const LAGS_AT_ONCE: usize = 8;

/// All the lags are tried on this many words at a time, which stay in the first-level cache.
const WORDS_AT_ONCE: usize = 2048;

struct Lag {
    places: u32,
    bets: u64,
    /// How many bits differed from the one so many places back.
    differed: u64,
}

/// Bits are compared only within a piece.
pub struct Echoes(Vec<Lag>);

impl Echoes {
    fn of_lags(lags: impl Iterator<Item = u32>) -> Self {
        Self(lags.map(|places| Lag { places, bets: 0, differed: 0 }).collect())
    }

    pub fn of_likely_lags() -> Self {
        Self::of_lags(LIKELY_LAGS.into_iter())
    }

    pub fn of_other_lags() -> Self {
        Self::of_lags((1..=64).filter(|lag| !LIKELY_LAGS.contains(lag)))
    }
}

/// For each of the `lags`, how many bits of all but the first of `words` differ from the one that
/// many places back.
#[inline(always)]
fn differences<S: Simd>(simd: S, words: &[u64], lags: [u32; LAGS_AT_ONCE]) -> [u64; LAGS_AT_ONCE] {
    let now = words[1..].chunks_exact(S::u64s::LEN);
    let before = words.chunks_exact(S::u64s::LEN);
    let rest = &words[words.len() - 1 - now.remainder().len()..];
    let mut sums = [S::u64s::splat(simd, 0); LAGS_AT_ONCE];
    for (now, before) in now.zip(before) {
        let now = S::u64s::from_slice(simd, now);
        let before = S::u64s::from_slice(simd, before);
        for (sum, lag) in sums.iter_mut().zip(lags) {
            *sum += (now ^ (((now + now) << (lag - 1)) | (before >> (64 - lag)))).count_ones();
        }
    }
    let mut totals = [0; LAGS_AT_ONCE];
    for ((total, sums), lag) in totals.iter_mut().zip(sums).zip(lags) {
        let differ = |pair: &[u64]| {
            u64::from((pair[1] ^ (pair[1] << 1 << (lag - 1) | pair[0] >> (64 - lag))).count_ones())
        };
        *total = sums.as_slice().iter().sum::<u64>() + rest.windows(2).map(differ).sum::<u64>();
    }
    totals
}

impl View for Echoes {
    fn read(&mut self, bits: &Bits) {
        let words = bits.values::<u64>();
        // Each part begins with the last word of the one before.
        for start in (0..words.len().saturating_sub(1)).step_by(WORDS_AT_ONCE) {
            let part = &words[start..words.len().min(start + WORDS_AT_ONCE + 1)];
            for lags in self.0.as_chunks_mut::<LAGS_AT_ONCE>().0 {
                let places = lags.each_ref().map(|lag| lag.places);
                let differed = dispatch!(Level::new(), simd => differences(simd, part, places));
                lags.iter_mut().zip(differed).for_each(|(lag, differed)| lag.differed += differed);
            }
        }
        // That leaves the first word and any part of one at the end, which a short record needs.
        for lag in &mut self.0 {
            let places = lag.places as usize;
            let left = (places..bits.len().min(64)).chain(64 * words.len().max(1)..bits.len());
            lag.differed += left.filter(|&at| bits.bit(at) != bits.bit(at - places)).count() as u64;
            lag.bets += bits.len().saturating_sub(places) as u64;
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::strongest(self.0.iter().filter(|lag| lag.bets > 0).map(|lag| {
            let what = format!("all bits in order: a bit repeated the one {} back", lag.places);
            Evidence::of_fair_bets(self.0.len(), lag.bets - lag.differed, lag.bets, &what)
        }))
    }
}

impl Additive for Echoes {
    fn absorb(&mut self, other: &Self) {
        for (lag, other) in self.0.iter_mut().zip(&other.0) {
            lag.bets += other.bets;
            lag.differed += other.differed;
        }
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
                let found = dispatch!(level, simd => differences(simd, &words, [lag as u32; 8]));
                prop_assert_eq!(found, [expected; 8]);
            }
        }

        #[test]
        fn every_bit_of_a_short_piece_is_bet_on(words in any::<[u64; 4]>(), length in 0..256usize) {
            let bits = Bits::from_words(words.into(), length);
            let mut echoes = Echoes::of_lags(1..=64);
            echoes.read(&bits);
            for (lag, places) in echoes.0.iter().zip(1..) {
                let differed = (places..length).filter(|&at| bits.bit(at) != bits.bit(at - places));
                prop_assert_eq!(lag.differed, differed.count() as u64);
                prop_assert_eq!(lag.bets, (places..length).len() as u64);
            }
        }
    }
}
