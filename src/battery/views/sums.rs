//! Whether each word is the sum or difference of two earlier ones, as in a lagged Fibonacci generator.
//!
//! The bet is on the second differences of the words' top bits, so it holds even where a counter has
//! been added, or where carries and borrows come in from below.

use super::{Evidence, View, Word};
use crate::numbers::bits::Bits;

const LONGEST_LAG: usize = 1 << 14;

/// The newest words on which a relation is tried, and how far it may be off in each.
const TRIES: usize = 16;
const SLACK: u32 = 64;

/// The relations that are tried for one lag. Only a stream that other views fail comes near this.
const MOST_PARTNERS: usize = 32;

/// What the two earlier words are multiplied by: 1 or -1.
const SIGNS: [[u32; 2]; 3] = [[1, 1], [1, u32::MAX], [u32::MAX, u32::MAX]];

/// Each look tries other words, and there are no more looks than this.
const LOOKS: usize = 16;

pub struct Sums {
    word: Word,
    /// The top 32 bits of each word, with zeros below a narrower one.
    tops: Vec<u32>,
}

impl Sums {
    pub const NARROWEST: usize = 16;
    pub const WORDS: usize = LONGEST_LAG + 64;

    pub fn new(word: Word) -> Self {
        Self { word, tops: Vec::new() }
    }
}

impl View for Sums {
    fn read(&mut self, bits: &Bits) {
        let width = self.word.width;
        self.tops.extend(bits.values_of(width).map(|word| (word << (64 - width) >> 32) as u32));
    }

    fn evidence(&self) -> Option<Evidence> {
        let digits = self.word.width.min(32) as u32;
        let slack = SLACK << (32 - digits);
        let steps: Vec<u32> = self
            .tops
            .windows(3)
            .map(|three| three[0].wrapping_add(three[2]).wrapping_sub(three[1] << 1))
            .collect();
        let first = steps.len().checked_sub(TRIES)?;
        let lags = first.min(1 << (digits - 4));
        // Given one lag, the first try says about what the word at the other must be.
        let mut by_value: Vec<(u32, usize)> =
            (1..=lags).map(|lag| (steps[first - lag], lag)).collect();
        by_value.sort_unstable();
        let mut best = None;
        for (lag, signs) in (1..=lags).flat_map(|lag| SIGNS.map(|signs| (lag, signs))) {
            let rest = |at: usize| {
                steps[at]
                    .wrapping_sub(steps[at - lag].wrapping_mul(signs[0]))
                    .wrapping_mul(signs[1])
            };
            let from =
                by_value.partition_point(|&(value, _)| value < rest(first).saturating_sub(slack));
            let near = by_value[from..]
                .iter()
                .take_while(|(value, _)| value.abs_diff(rest(first)) <= slack);
            for &(_, other) in near.take(MOST_PARTNERS) {
                let holds = |at: &usize| {
                    rest(*at).wrapping_sub(steps[at - other]).wrapping_add(slack) <= 2 * slack
                };
                best = best.max(Some((
                    (first..steps.len()).take_while(holds).count(),
                    std::cmp::Reverse([lag, other]),
                    signs,
                )));
            }
        }
        let Some((streak, std::cmp::Reverse([lag, other]), signs)) = best else {
            return Some(Evidence {
                log: f64::MIN,
                finding: "no word was near a sum of two earlier ones".into(),
                advice: None,
            });
        };
        let [sign, other_sign] = signs.map(|sign| if sign == 1 { "plus" } else { "minus" });
        let finding = format!(
            "up to a steady drift, {streak} {}s running were {sign} the one {lag} back {other_sign} the one {other} back",
            self.word.noun()
        );
        let odds = f64::from(digits).exp2() / f64::from(2 * SLACK + 1);
        Some(Evidence::one_of(
            LOOKS * SIGNS.len() * lags,
            streak as f64 * odds.ln() - (lags as f64).ln(),
            finding,
        ))
    }
}
