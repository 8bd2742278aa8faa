//! In how many bits two 64-bit words differ, when they are a power of two apart.
//!
//! A weak hash of a counter gets the mean of that *distance* right, but not its spread. A fresh word
//! is at a binomial distance from any earlier one, so the square of the distance less 32 has a mean
//! of 16. The bets are that these squares add up to too much, or to too little.

use fearless_simd::{Level, dispatch};

use super::{Additive, Evidence, View, percent};
use crate::{numbers::bits::Bits, stats::Excess};

/// Words are compared within a piece, which has room for lags of up to 2^16.
const LAGS: usize = 17;

/// A square's mean, variance and greatest value.
const MEAN: f64 = 16.0;
const VARIANCE: f64 = 504.0;
const GREATEST: f64 = 1024.0;

/// All the lags are tried on this many words at a time, which stay in the first-level cache.
const WORDS_AT_ONCE: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Lag {
    pairs: u64,
    squares: u64,
}

impl Lag {
    #[inline(always)]
    fn compare(&mut self, words: &[u64], earlier: &[u64]) {
        for (word, earlier) in words.iter().zip(earlier) {
            let off = u64::from((word ^ earlier).count_ones().abs_diff(32));
            self.squares = self.squares.wrapping_add(off * off);
        }
        self.pairs += words.len() as u64;
    }

    /// The bets on too much and on too little, each scaled so that no step is above 1.
    fn bets(self) -> [Excess; 2] {
        let pairs = self.pairs as f64;
        [GREATEST - MEAN, -MEAN].map(|furthest| Excess {
            amount: (self.squares as f64 - MEAN * pairs) / furthest,
            variance: VARIANCE * pairs / (furthest * furthest),
        })
    }
}

/// The lag at place k is 2^k.
#[derive(Default)]
pub struct Distances([Lag; LAGS]);

impl View for Distances {
    fn read(&mut self, bits: &Bits) {
        let words = bits.values::<u64>();
        dispatch!(Level::new(), _simd => for start in (0..words.len()).step_by(WORDS_AT_ONCE) {
            let end = words.len().min(start + WORDS_AT_ONCE);
            for (power, lag) in self.0.iter_mut().enumerate() {
                let start = start.max(1 << power);
                if start < end {
                    lag.compare(&words[start..end], &words[start - (1 << power)..]);
                }
            }
        });
    }

    fn evidence(&self) -> Option<Evidence> {
        let bets =
            self.0.iter().zip(0..).flat_map(|(lag, power)| lag.bets().map(|bet| (bet, power)));
        let (bet, power): (_, usize) = Excess::richest(bets.filter(|(bet, _)| bet.amount > 0.0))?;
        let Lag { pairs, squares } = self.0[power];
        let finding = format!(
            "the number of bits in which 64-bit words {} apart differed had {} of the expected \
             variance",
            1 << power,
            percent(squares as f64 / pairs as f64 / MEAN, 1.0)
        );
        Some(Evidence::one_of(2 * LAGS, bet.log_evidence(), finding))
    }
}

impl Additive for Distances {
    fn absorb(&mut self, other: &Self) {
        for (lag, other) in self.0.iter_mut().zip(other.0) {
            lag.pairs += other.pairs;
            lag.squares += other.squares;
        }
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;
    use crate::game::testing::assert_fair;

    #[test]
    fn the_bets_on_the_newest_word_are_fair() {
        let earlier = 0x9e37_79b9_7f4a_7c15;
        let outcome = |distance: u64| {
            let mut lag = Lag::default();
            lag.compare(&[earlier ^ ((1u128 << distance) - 1) as u64], &[earlier]);
            (Binomial::new(0.5, 64).unwrap().pmf(distance), lag.bets().to_vec())
        };
        assert_fair(&Vec::from_iter((0..=64).map(outcome)), &[0.001, 0.1, 2.0, 11.0]);
    }
}
