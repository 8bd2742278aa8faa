//! Long races, read from the top bit down: every run of up to 16 flips followed by H, against the
//! same run followed by T. The gambler backs whichever has won more often after that run.
//!
//! After a run that H has followed 3 times and T once, she puts 4/6 of her wealth on H and 2/6 on
//! T, and the side that comes is paid double. However she splits it, a fresh flip leaves her mean
//! wealth as it was.

use super::{Evidence, View, WordSize, percent};
use crate::{numbers::bits::Bits, system::threads};

/// The chances of this many bets can be multiplied within the range of a float.
const BETS_PER_LOGARITHM: usize = 32;
const LONGEST_RUN: usize = 16;

/// A run is made of the top bits of earlier words.
struct RunShape {
    words: usize,
    bits_each: usize,
}

const RUN_SHAPES: [RunShape; 4] = [
    RunShape { words: 1, bits_each: 16 },
    RunShape { words: 2, bits_each: 5 },
    RunShape { words: 2, bits_each: 8 },
    RunShape { words: 4, bits_each: 3 },
];

struct Gambler {
    /// The bit that is bet on, which is also the top one of those taken from each earlier word.
    top: usize,
    words: usize,
    bits_each: usize,
    /// The run that the next flip will follow, with the newest word's bits lowest.
    run: usize,
    /// How often T and H have followed each run.
    followers: Vec<[u32; 2]>,
    log_wealth: f64,
    /// The times that a run had a favourite.
    guesses: u64,
    /// The times that the favourite came.
    right: u64,
}

impl Gambler {
    fn new(top: usize, words: usize, bits_each: usize) -> Self {
        let followers = vec![[0; 2]; 1 << (words * bits_each)];
        Self { top, words, bits_each, run: 0, followers, log_wealth: 0.0, guesses: 0, right: 0 }
    }

    fn bet(&mut self, words: &[u64]) {
        let shift = self.top + 1 - self.bits_each;
        let digit_mask = (1 << self.bits_each) - 1;
        let run_mask = self.followers.len() - 1;
        let mut run = self.run;
        let mut guesses = 0;
        let mut right = 0;
        for words in words.chunks(BETS_PER_LOGARITHM) {
            let mut paid = 1.0;
            let mut staked = 1.0;
            for &word in words {
                let seen = &mut self.followers[run];
                let flip = (word >> self.top & 1) as usize;
                let same = seen[flip];
                let other = seen[1 - flip];
                // Laplace's rule of succession, paid at even odds.
                paid *= f64::from(2 * (same + 1));
                staked *= f64::from(same + other + 2);
                guesses += u64::from(same != other);
                right += u64::from(same > other);
                seen[flip] += 1;
                run = (run << self.bits_each | (word >> shift) as usize & digit_mask) & run_mask;
            }
            self.log_wealth += (paid / staked).ln();
        }
        self.run = run;
        self.guesses += guesses;
        self.right += right;
    }

    fn finding(&self, word_size: WordSize) -> String {
        let Self { top, words, bits_each, guesses, right, .. } = *self;
        let before = if words == 1 { "word".into() } else { format!("{words} words") };
        format!(
            "{}: bits {top} to {} of the {before} before foretold it \
             in {} of {guesses} cases, expected 50%",
            word_size.place(top),
            top + 1 - bits_each,
            percent(right as f64 / guesses as f64, 0.5)
        )
    }
}

pub struct LongRaces {
    word_size: WordSize,
    gamblers: Vec<Gambler>,
}

impl LongRaces {
    pub const WORDS: usize = 1 << 20;

    pub fn new(word_size: WordSize) -> Self {
        let from_the_top = RUN_SHAPES.map(|RunShape { words, bits_each }| {
            Gambler::new(word_size.width - 1, words, bits_each.min(word_size.width))
        });
        // A word may be several generators side by side, so each lower run of 16 has a gambler too.
        let lower_tops = (LONGEST_RUN - 1..word_size.width).rev().step_by(LONGEST_RUN).skip(1);
        let gamblers =
            from_the_top.into_iter().chain(lower_tops.map(|top| Gambler::new(top, 1, LONGEST_RUN)));
        Self { word_size, gamblers: gamblers.collect() }
    }
}

impl View for LongRaces {
    fn read(&mut self, bits: &Bits) {
        let words: Vec<u64> = bits.values_of(self.word_size.width).collect();
        threads::for_each(&mut self.gamblers, |(_, gambler)| gambler.bet(&words));
    }

    fn evidence(&self) -> Option<Evidence> {
        let have_guessed = self.gamblers.iter().filter(|gambler| gambler.guesses > 0);
        Evidence::strongest(have_guessed.map(|gambler| {
            Evidence::one_of(
                self.gamblers.len(),
                gambler.log_wealth,
                gambler.finding(self.word_size),
            )
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::sequences;

    #[test]
    fn the_mean_wealth_is_one() {
        let wealth = |words: Vec<usize>| {
            let mut gambler = Gambler::new(1, 1, 2);
            gambler.bet(&Vec::from_iter(words.into_iter().map(|word| word as u64)));
            gambler.log_wealth.exp()
        };
        assert!((sequences(4, 6).map(wealth).sum::<f64>() / 4096.0 - 1.0).abs() < 1e-9);
    }
}
