//! The lowest and the highest bit against the same bit 1, 2, 4, ... words back.
//!
//! A generator modulo a power of two gives itself away here, since bit `k` of its state turns over
//! every `2^k` words. A fresh bit repeats an earlier one half of the time, so the odds are even.

use super::{Evidence, View, WordSize, count_of_words};
use crate::numbers::bits::Bits;

pub struct FarEchoes {
    word_size: WordSize,
    /// The lowest and the highest position, each with its bit of every word so far.
    strands: Vec<(usize, Bits)>,
}

impl FarEchoes {
    pub const WORDS: usize = 1 << 22;

    pub fn new(word_size: WordSize) -> Self {
        Self {
            word_size,
            strands: word_size.ends().into_iter().map(|end| (end, Bits::default())).collect(),
        }
    }
}

impl View for FarEchoes {
    fn read(&mut self, bits: &Bits) {
        for (position, strand) in &mut self.strands {
            strand.extend_up_to(&bits.fields::<1>(self.word_size.width, *position), Self::WORDS);
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let tests = self.strands.len() * Self::WORDS.ilog2() as usize;
        let mut candidates = Vec::new();
        for (position, strand) in &self.strands {
            for lag in (0..).map(|power| 1 << power).take_while(|&lag| lag < strand.len()) {
                let bets = strand.len() - lag;
                let differences = strand.slice(lag, bets).differences(&strand.slice(0, bets));
                let what = format!(
                    "{}: it repeated the one {} back",
                    self.word_size.place(*position),
                    count_of_words(lag)
                );
                candidates.push(Evidence::of_fair_bets(
                    tests,
                    bets as u64 - differences,
                    bets as u64,
                    &what,
                ));
            }
        }
        Evidence::strongest(candidates)
    }
}
