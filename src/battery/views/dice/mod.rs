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

use super::{Additive, Evidence, View, counts::Counts};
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
    /// How often each ten throws came, at every second throw. Each is two runs, so this halves the
    /// counting. Its number has its throws as digits in base 3, the newest lowest.
    tens: Counts,
    /// The newest throws, oldest first, with which the next run begins.
    last: [u8; RUN_LENGTH - 1],
    throws: u64,
}

impl Dice {
    pub fn new(rule: FaceRule, bits: usize) -> Self {
        Self { rule, bits, tens: Counts::default(), last: [0; RUN_LENGTH - 1], throws: 0 }
    }

    /// Counts the runs that the words end, but for an odd word at the end. Throws are joined into
    /// twos, and twos into tens, in loops that are simple enough to use vectors.
    #[inline(always)]
    fn count<T: Copy>(&mut self, words: &[T], throw: impl Fn(T) -> u8) {
        const KEPT: usize = RUN_LENGTH - 1;
        let mut throws = [0u8; THROWS_AT_ONCE + KEPT];
        let mut twos = [0u16; (THROWS_AT_ONCE + KEPT) / 2];
        let mut tens = [0u16; THROWS_AT_ONCE / 2];
        let words = &words[..words.len() / 2 * 2];
        for words in words.chunks(THROWS_AT_ONCE) {
            throws[..KEPT].copy_from_slice(&self.last);
            for (face, &word) in throws[KEPT..].iter_mut().zip(words) {
                *face = throw(word);
            }
            self.last.copy_from_slice(&throws[words.len()..][..KEPT]);
            for (two, &faces) in twos.iter_mut().zip(throws.as_chunks().0) {
                let faces = u16::from_le_bytes(faces);
                *two = 3 * (faces & 0xff) + (faces >> 8);
            }
            for (at, ten) in tens.iter_mut().enumerate() {
                *ten = twos[at..at + 5].iter().fold(0, |number, two| 9 * number + two);
            }
            self.tens.add(&tens[..words.len() / 2]);
        }
        self.throws += words.len() as u64;
    }

    /// How often each run came: as the first nine throws of ten, or as the last nine.
    fn runs(&self) -> Vec<f64> {
        let tens = self.tens.to_vec();
        let count = |run: usize| {
            (0..3).map(|face| tens[3 * run + face] + tens[face * RUNS + run]).sum::<u64>() as f64
        };
        (0..RUNS).map(count).collect()
    }
}

impl Additive for Dice {
    fn cut(&mut self) {
        self.last.fill(0);
    }

    fn absorb(&mut self, other: &Self) {
        self.tens.absorb(&other.tens);
        self.throws += other.throws;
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
        let runs = self.runs();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_by_tens_gives_the_count_of_every_run() {
        let throws = Vec::from_iter((0..9000u64).map(|at| (at.pow(3) % 1009 % 3) as u8));
        let mut dice = Dice::new(FaceRule::Remainder, 16);
        throws.chunks(5000).for_each(|piece| dice.count(piece, |face| face));
        let mut expected = vec![0.0; RUNS];
        let mut run = 0;
        for &face in &throws {
            run = (3 * run + usize::from(face)) % RUNS;
            expected[run] += 1.0;
        }
        assert!(dice.runs() == expected);
    }
}
