//! The gap test: how long it takes until the next word whose top bits are all 0.
//!
//! Where a word is the sum or difference of two earlier ones, small words beget small words at those
//! lags. `ages` has the bets.

use super::{Evidence, View, WordSize, ages};
use crate::{
    numbers::{bits::Bits, masks::set_bits},
    stats::Excess,
};

/// For each kind of small word, its top bits that are 0. The rarer kind sees longer lags.
const ZEROS: [usize; 2] = [3, 6];
const AGES: usize = 1024;

struct Gaps {
    zeros: usize,
    /// The small words so far. A wait begins with each.
    begun: u64,
    /// The words up to and including the last small one.
    last_seen: Option<u64>,
    /// The waits that ended at each age, and last those that were older.
    ended: Vec<u64>,
}

impl Gaps {
    fn add(&mut self, words_before: u64) {
        if let Some(last_seen) = self.last_seen.replace(words_before + 1) {
            self.ended[(words_before - last_seen).min(AGES as u64) as usize] += 1;
        }
        self.begun += 1;
    }

    fn bets(&self, words: u64) -> Vec<Excess> {
        let open_age = self.last_seen.map(|last_seen| words - last_seen);
        let fates = (0..AGES).map(|age| [self.ended[age], (open_age == Some(age as u64)).into()]);
        ages::bets(self.begun, 1.0 / f64::from(1 << self.zeros), fates)
    }
}

pub struct SmallWords {
    word_size: WordSize,
    words: u64,
    gaps: [Gaps; ZEROS.len()],
}

impl SmallWords {
    pub const NARROWEST: usize = 8;
    pub const WORDS: usize = 1 << 23;

    pub fn new(word_size: WordSize) -> Self {
        let gaps = |zeros| Gaps { zeros, begun: 0, last_seen: None, ended: vec![0; AGES + 1] };
        Self { word_size, words: 0, gaps: ZEROS.map(gaps) }
    }
}

impl View for SmallWords {
    fn read(&mut self, bits: &Bits) {
        let width = self.word_size.width;
        let count = bits.len() / width;
        // A bit for each word, which stays set while its top bits are 0.
        let mut small = Bits::from_words(vec![u64::MAX; count.div_ceil(64)], count);
        let mut tested = 0;
        for gaps in &mut self.gaps {
            for from_top in tested..gaps.zeros {
                let ones = bits.fields::<1>(width, width - 1 - from_top);
                small = small.combined(&ones, |small, ones| small & !ones);
            }
            tested = gaps.zeros;
            for (&mask, start) in small.words().iter().zip((self.words..).step_by(64)) {
                set_bits(mask).for_each(|place| gaps.add(start + place as u64));
            }
        }
        self.words += count as u64;
    }

    fn evidence(&self) -> Option<Evidence> {
        let noun = self.word_size.noun();
        let begun = self.gaps.iter().filter(|gaps| gaps.begun > 1);
        Evidence::strongest(begun.filter_map(|gaps| {
            ages::evidence(ZEROS.len(), gaps.bets(self.words), |wait| {
                format!("the next {noun} with {} top bits of 0 came {wait} later", gaps.zeros)
            })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    #[test]
    fn the_bets_are_fair() {
        let word_size =
            WordSize { width: 8, stored_width: 8, is_real: true, is_second_guess: false };
        // A byte with six top bits of 0, one with only three, and one with fewer.
        let bytes = [(0x03, 1.0 / 64.0), (0x1b, 7.0 / 64.0), (0x20, 56.0 / 64.0)];
        let outcome = |kinds: Vec<usize>| {
            let mut view = SmallWords::new(word_size);
            kinds.iter().for_each(|&kind| view.read(&Bits::from_words(vec![bytes[kind].0], 8)));
            let bets = view.gaps.iter().flat_map(|gaps| gaps.bets(view.words).into_iter().take(6));
            (kinds.iter().map(|&kind| bytes[kind].1).product(), bets.collect())
        };
        assert_fair(&Vec::from_iter(sequences(3, 6).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
    }
}
