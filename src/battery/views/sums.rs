//! Whether each word is the sum or difference of two earlier ones, as in a lagged Fibonacci
//! generator.
//!
//! The bet is on the second differences of the words' top bits, so it holds even where a counter
//! has been added, or where carries and borrows come in from below.
//!
//! For each two lags and their signs, one gambler stakes all that the relation holds, to within
//! `SLACK`, for word after word. A fresh word makes its second difference uniform whatever came
//! before, so she wins with a chance of `2 * SLACK + 1` in `2^digits`, and is paid at those odds.

use std::cmp::Reverse;

use super::{Evidence, View, WordSize};
use crate::numbers::bits::Bits;

const LONGEST_LAG: usize = 1 << 14;

/// A relation is tried on this many of the newest words.
const TRIES: usize = 16;
/// How far a relation may be off in each word.
const SLACK: u32 = 64;

/// The relations that are tried for one lag. Only a stream that other views fail comes near this.
const MOST_PARTNERS: usize = 32;

/// What the two earlier words are multiplied by: 1 or -1.
const SIGNS: [[u32; 2]; 3] = [[1, 1], [1, u32::MAX], [u32::MAX, u32::MAX]];

/// Each look tries other words, and there are no more looks than this.
const LOOKS: usize = 16;

/// A relation, and how well it did. The greatest has the longest streak, then the shortest lags.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WordRelation {
    /// The tries, from the first, in which it held.
    streak: usize,
    lags: Reverse<[usize; 2]>,
    signs: [u32; 2],
}

/// The best relation on the `steps` from `first` on, among those with lags of up to `lags`.
fn best_relation(steps: &[u32], first: usize, lags: usize, slack: u32) -> Option<WordRelation> {
    // Given one lag, the first try says about what the step at the other lag must be. So the
    // partners of a lag are looked up by value, and most pairs of lags are never tried.
    let mut by_value: Vec<(u32, usize)> = (1..=lags).map(|lag| (steps[first - lag], lag)).collect();
    by_value.sort_unstable();
    let mut best = None;
    for lag in 1..=lags {
        for signs in SIGNS {
            let wanted = |at: usize| {
                steps[at]
                    .wrapping_sub(steps[at - lag].wrapping_mul(signs[0]))
                    .wrapping_mul(signs[1])
            };
            let target = wanted(first);
            let from = by_value.partition_point(|&(value, _)| value < target.saturating_sub(slack));
            let near =
                by_value[from..].iter().take_while(|(value, _)| value.abs_diff(target) <= slack);
            for &(_, other) in near.take(MOST_PARTNERS) {
                let holds = |&at: &usize| {
                    wanted(at).wrapping_sub(steps[at - other]).wrapping_add(slack) <= 2 * slack
                };
                let streak = (first..steps.len()).take_while(holds).count();
                best = best.max(Some(WordRelation { streak, lags: Reverse([lag, other]), signs }));
            }
        }
    }
    best
}

pub struct Sums {
    word_size: WordSize,
    /// The top 32 bits of each word, with zeros below a narrower one.
    tops: Vec<u32>,
}

impl Sums {
    pub const NARROWEST: usize = 16;
    pub const WORDS: usize = LONGEST_LAG + 64;

    pub fn new(word_size: WordSize) -> Self {
        Self { word_size, tops: Vec::new() }
    }
}

impl View for Sums {
    fn read(&mut self, bits: &Bits) {
        let width = self.word_size.width;
        self.tops.extend(bits.values_of(width).map(|word| (word << (64 - width) >> 32) as u32));
    }

    fn evidence(&self) -> Option<Evidence> {
        let digits = self.word_size.width.min(32) as u32;
        let slack = SLACK << (32 - digits);
        // A step is a second difference.
        let steps: Vec<u32> = self
            .tops
            .windows(3)
            .map(|three| three[0].wrapping_add(three[2]).wrapping_sub(three[1] << 1))
            .collect();
        let first = steps.len().checked_sub(TRIES)?;
        let lags = first.min(1 << (digits - 4));
        let best = best_relation(&steps, first, lags, slack);
        let Some(WordRelation { streak, lags: Reverse([lag, other]), signs }) = best else {
            return Some(Evidence::of_nothing("no word was near a sum of two earlier ones"));
        };
        let [sign, other_sign] = signs.map(|sign| if sign == 1 { "plus" } else { "minus" });
        let finding = format!(
            "up to a steady drift, {streak} {}s running were {sign} the one {lag} back \
             {other_sign} the one {other} back",
            self.word_size.noun()
        );
        let odds = f64::from(digits).exp2() / f64::from(2 * SLACK + 1);
        Some(Evidence::one_of(
            LOOKS * SIGNS.len() * lags,
            streak as f64 * odds.ln() - (lags as f64).ln(),
            finding,
        ))
    }
}
