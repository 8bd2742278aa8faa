//! Each word is a throw of a three-sided die, and the bets are on runs of nine throws.
//!
//! A [`FaceRule`] says which face a word shows. `weights` and `remainders` each have the bets for
//! one rule, and say why they are fair.
//!
//! Only the runs are counted while reading, in 3^9 cells. Every bet is a sum over those counts, in
//! which each earlier throw plays one of three parts. One [`transform`], a throw at a time, works
//! out all of them, as a fast Fourier transform would. For `weights`, it mixes the three cells that
//! differ only in one throw like this:
//!
//! ```text
//! before: the throw's face      after: the throw's part in the bet
//! few    5                      left out         5 + 7 + 4
//! half   7               ->     its sign        -5     + 4
//! many   4                      its middleness   7 * inside + (5 + 4) * outside
//! ```
//!
//! Once every earlier throw has been mixed, the digits of a cell's number no longer name a run, but
//! a bet.

mod remainders;
mod weights;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, counts::Counts};
use crate::numbers::bits::Bits;

const RUN_LENGTH: usize = 9;
const RUNS: usize = 3usize.pow(RUN_LENGTH as u32);
const THROWS_AT_ONCE: usize = 4096;

/// Which face of the die a word shows.
#[derive(Clone, Copy)]
pub enum FaceRule {
    /// Whether the word has few ones, about half, or many.
    Weight,
    /// The word modulo 3.
    Remainder,
}

pub struct Dice {
    rule: FaceRule,
    /// The bits of a word.
    bits: usize,
    /// How often each run came. Its number has its throws as digits in base 3, the newest lowest.
    runs: Counts,
    /// The newest throws, oldest first, with which the next run begins.
    last: [u8; RUN_LENGTH - 1],
    throws: u64,
}

impl Dice {
    pub fn new(rule: FaceRule, bits: usize) -> Self {
        Self { rule, bits, runs: Counts::default(), last: [0; RUN_LENGTH - 1], throws: 0 }
    }

    /// Counts the run that each word ends. Throws are joined into threes, and threes into runs, in
    /// loops that are simple enough to use vectors.
    #[inline(always)]
    fn count<T: Copy>(&mut self, words: &[T], throw: impl Fn(T) -> u8) {
        let mut throws = [0u8; THROWS_AT_ONCE + RUN_LENGTH];
        let mut threes = [0u8; THROWS_AT_ONCE + 6];
        let mut runs = [0u16; THROWS_AT_ONCE];
        for words in words.chunks(THROWS_AT_ONCE) {
            throws[..RUN_LENGTH - 1].copy_from_slice(&self.last);
            for (face, &word) in throws[RUN_LENGTH - 1..].iter_mut().zip(words) {
                *face = throw(word);
            }
            self.last.copy_from_slice(&throws[words.len()..][..RUN_LENGTH - 1]);
            for (at, three) in threes.iter_mut().enumerate() {
                *three = 9 * throws[at] + 3 * throws[at + 1] + throws[at + 2];
            }
            for (at, run) in runs.iter_mut().enumerate() {
                *run = 729 * u16::from(threes[at])
                    + 27 * u16::from(threes[at + 3])
                    + u16::from(threes[at + 6]);
            }
            self.runs.add(&runs[..words.len()]);
        }
        self.throws += words.len() as u64;
    }
}

impl View for Dice {
    fn read(&mut self, bits: &Bits) {
        // 2^16 is 1 modulo 3, so a word's 16-bit pieces add up to its remainder. Each `fold`
        // leaves a smaller number with the same remainder, until that fits 16 bits.
        let fold = |word: u32| (word >> 16) + (word & 0xffff);
        let remainder = |sum: u32| (fold(sum) as u16 % 3) as u8;
        dispatch!(Level::new(), _simd => match (self.rule, self.bits) {
            (FaceRule::Weight, 8) => {
                self.count(bits.values(), |word: u8| weights::face(word.count_ones() as u8, 8))
            }
            (FaceRule::Weight, 16) => {
                self.count(bits.values(), |word: u16| weights::face(word.count_ones() as u8, 16))
            }
            (FaceRule::Weight, 32) => {
                self.count(bits.values(), |word: u32| weights::face(word.count_ones() as u8, 32))
            }
            (FaceRule::Weight, _) => {
                self.count(bits.values(), |word: u64| weights::face(word.count_ones() as u8, 64))
            }
            (FaceRule::Remainder, 16) => self.count(bits.values(), |word: u16| (word % 3) as u8),
            (FaceRule::Remainder, 32) => {
                self.count(bits.values(), |word: u32| remainder(fold(word)))
            }
            (FaceRule::Remainder, _) => self.count(bits.values(), |word: u64| {
                remainder(fold(fold(word as u32) + fold((word >> 32) as u32)))
            }),
        });
    }

    fn evidence(&self) -> Option<Evidence> {
        if self.throws < 1024 {
            return None;
        }
        let runs: Vec<f64> = self.runs.iter().take(RUNS).map(|count| count as f64).collect();
        match self.rule {
            FaceRule::Weight => weights::evidence(&runs, self.bits),
            FaceRule::Remainder => remainders::evidence(&runs, self.bits),
        }
    }
}

/// Replaces each three `cells` that differ in one digit by `mix` of them, for each digit in turn.
fn transform<T: Copy>(cells: &mut [T], mix: impl Fn([T; 3]) -> [T; 3]) {
    for apart in (0..cells.len().ilog(3)).map(|digit| 3usize.pow(digit)) {
        for group in cells.chunks_mut(3 * apart) {
            for at in 0..apart {
                [group[at], group[at + apart], group[at + 2 * apart]] =
                    mix([group[at], group[at + apart], group[at + 2 * apart]]);
            }
        }
    }
}

/// The earlier throws that play a part in the bet of cell `number`: each digit in base 3 that is
/// not 0, with how many words back its throw is.
fn earlier_throws(number: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..RUN_LENGTH)
        .map(move |place| (number / 3usize.pow(place as u32 - 1) % 3, place))
        .filter(|&(digit, _)| digit > 0)
}

/// The chance and the counts of runs of three, for every five throws of a die with these chances.
#[cfg(test)]
fn all_short_counts(chances: [f64; 3]) -> impl Iterator<Item = (f64, Vec<f64>)> {
    crate::game::testing::sequences(3, 5).map(move |throws| {
        let mut runs = vec![0.0; 27];
        let mut run = 0;
        for throw in &throws {
            run = (3 * run + throw) % 27;
            runs[run] += 1.0;
        }
        (throws.iter().map(|&throw| chances[throw]).product(), runs)
    })
}
