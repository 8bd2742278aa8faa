//! Long races, read from the top bit down: every run of up to 16 flips followed by H, against the
//! same run followed by T. The gambler backs whichever has won more often after that run.

use super::{Evidence, View, Word, percent};
use crate::{numbers::bits::Bits, system::threads};

/// The chances of this many bets can be multiplied within the range of a float.
const BETS_A_LOGARITHM: usize = 32;
const LONGEST_RUN: usize = 16;
/// The run is made of the top bits of earlier words: how many words, and how many bits of each.
const RUNS: [(usize, usize); 4] = [(1, 16), (2, 5), (2, 8), (4, 3)];

struct Gambler {
    /// The bit that is bet on, which is also the top one of those taken from each earlier word.
    top: usize,
    words: usize,
    bits_each: usize,
    run: usize,
    /// How often T and H have followed each run.
    followers: Vec<[u32; 2]>,
    log_wealth: f64,
    /// The times that a run had a favourite, and that the favourite came.
    guesses: u64,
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
        for words in words.chunks(BETS_A_LOGARITHM) {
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
        self.guesses = self.guesses + guesses;
        self.right = self.right + right;
    }
}

pub struct LongRaces {
    word: Word,
    gamblers: Vec<Gambler>,
}

impl LongRaces {
    pub const WORDS: usize = 1 << 20;

    pub fn new(word: Word) -> Self {
        let from_the_top =
            RUNS.map(|(words, bits)| Gambler::new(word.width - 1, words, bits.min(word.width)));
        // A word may be several generators side by side, so each lower run of 16 has a gambler too.
        let lower_tops = (LONGEST_RUN - 1..word.width).rev().step_by(LONGEST_RUN).skip(1);
        let gamblers =
            from_the_top.into_iter().chain(lower_tops.map(|top| Gambler::new(top, 1, LONGEST_RUN)));
        Self { word, gamblers: gamblers.collect() }
    }
}

impl View for LongRaces {
    fn read(&mut self, bits: &Bits) {
        let words: Vec<u64> = bits.values_of(self.word.width).collect();
        threads::for_each(&mut self.gamblers, |(_, gambler)| gambler.bet(&words));
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::strongest(self.gamblers.iter().filter(|gambler| gambler.guesses > 0).map(|gambler| {
            let Gambler { top, words, bits_each, guesses, right, .. } = *gambler;
            let before = if words == 1 { "word".into() } else { format!("{words} words") };
            let finding = format!(
                "{}: bits {top} to {} of the {before} before foretold it in {} of {guesses} cases, expected 50%",
                self.word.place(top),
                top + 1 - bits_each,
                percent(right as f64 / guesses as f64, 0.5)
            );
            Evidence::one_of(self.gamblers.len(), gambler.log_wealth, finding)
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
