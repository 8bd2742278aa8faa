//! Each word is a throw of a three-sided die, and the bets are on runs of nine throws.
//!
//! Only the runs are counted while reading. Every bet is a sum over those counts, and one transform,
//! a throw at a time, works out all of them.

mod remainders;
mod weights;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, counts::Counts};
use crate::numbers::bits::Bits;

const RUN: usize = 9;
const RUNS: usize = 3usize.pow(RUN as u32);
const THROWS_AT_ONCE: usize = 4096;

#[derive(Clone, Copy)]
pub enum Throw {
    /// Whether the word has few ones, about half, or many.
    Weight,
    /// The word modulo 3.
    Remainder,
}

pub struct Dice {
    throw: Throw,
    bits: usize,
    /// A run is numbered by its throws as digits in base 3, the newest lowest.
    runs: Counts,
    last: [u8; RUN - 1],
    throws: u64,
}

impl Dice {
    pub fn new(throw: Throw, bits: usize) -> Self {
        Self { throw, bits, runs: Counts::default(), last: [0; RUN - 1], throws: 0 }
    }

    #[inline(always)]
    fn count<T: Copy>(&mut self, words: &[T], throw: impl Fn(T) -> u8) {
        let mut throws = [0u8; THROWS_AT_ONCE + RUN];
        let mut threes = [0u8; THROWS_AT_ONCE + 6];
        let mut runs = [0u16; THROWS_AT_ONCE];
        for words in words.chunks(THROWS_AT_ONCE) {
            throws[..RUN - 1].copy_from_slice(&self.last);
            for (face, &word) in throws[RUN - 1..].iter_mut().zip(words) {
                *face = throw(word);
            }
            self.last.copy_from_slice(&throws[words.len()..][..RUN - 1]);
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
        // 2^16 is 1 modulo 3, so a word's pieces add up to its remainder.
        let halves = |word: u32| (word >> 16) + (word & 0xffff);
        let small = |sum: u32| halves(sum) as u16;
        dispatch!(Level::new(), _simd => match (self.throw, self.bits) {
            (Throw::Weight, 8) => self.count(bits.values(), |word: u8| weights::face(word.count_ones() as u8, 8)),
            (Throw::Weight, 16) => self.count(bits.values(), |word: u16| weights::face(word.count_ones() as u8, 16)),
            (Throw::Weight, 32) => self.count(bits.values(), |word: u32| weights::face(word.count_ones() as u8, 32)),
            (Throw::Weight, _) => self.count(bits.values(), |word: u64| weights::face(word.count_ones() as u8, 64)),
            (Throw::Remainder, 16) => self.count(bits.values(), |word: u16| (word % 3) as u8),
            (Throw::Remainder, 32) => self.count(bits.values(), |word: u32| (small(halves(word)) % 3) as u8),
            (Throw::Remainder, _) => self.count(bits.values(), |word: u64| (small(halves(halves(word as u32) + halves((word >> 32) as u32))) % 3) as u8),
        });
    }

    fn evidence(&self) -> Option<Evidence> {
        let runs: Vec<f64> = (self.throws >= 1024)
            .then(|| self.runs.iter().take(RUNS).map(|count| count as f64).collect())?;
        match self.throw {
            Throw::Weight => weights::evidence(&runs, self.bits),
            Throw::Remainder => remainders::evidence(&runs, self.bits),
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

/// The digits of `number` in base 3 that are not 0, each with its place from 1.
fn digits(number: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..RUN)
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
