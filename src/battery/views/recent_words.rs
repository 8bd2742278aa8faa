//! Whether a 32-bit word of any value comes again soon, as a marker or an error code would.
//!
//! The bet is that the next word is in the table of [`Sightings`]. A fresh word is, with a chance of
//! exactly the number of words there over 2^32.

use super::{Evidence, View, sightings::Sightings};
use crate::{numbers::bits::Bits, stats::Excess};

#[derive(Default)]
pub struct RecentWords {
    sightings: Sightings,
    /// The words of the stream so far, with any from before this view began.
    words: u64,
    began_late: bool,
    repeats: u64,
    /// The sum of the table's size before each word.
    chances: u64,
}

impl View for RecentWords {
    fn start_at(&mut self, bits: u64) {
        self.words = bits / 32;
        self.began_late = bits > 0;
    }

    fn read(&mut self, bits: &Bits) {
        for &word in bits.values::<u32>() {
            self.words += 1;
            self.chances += self.sightings.words;
            let is_new = !self.began_late && self.sightings.is_slot_unused(word);
            self.repeats += u64::from(self.sightings.add(word, self.words, is_new));
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let bet = Excess::of_hits(self.repeats as f64, self.chances as f64 / 2f64.powi(32));
        let mut evidence = Evidence::of_hits(1, bet, "a recent 32-bit word came again");
        evidence.finding.extend(self.sightings.most_common());
        (self.chances > 0).then_some(evidence)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_chances_count_just_the_words_that_would_be_repeats() {
        // These share few slots, so some are pushed out, and some keep their slots.
        let words = Vec::from_iter((0..60u32).map(|at| (at * at % 23) << 27 | (at % 5)));
        let read = |last: Option<u32>| {
            let mut bits = Bits::default();
            words.iter().chain(&last).for_each(|&word| bits.push(word.into(), 32));
            let mut view = RecentWords::default();
            view.read(&bits);
            view
        };
        let before = read(None);
        let distinct = HashSet::<u32>::from_iter(words.iter().copied());
        let hits: u64 =
            distinct.iter().map(|&word| read(Some(word)).repeats - before.repeats).sum();
        assert!((1..distinct.len() as u64).contains(&hits));
        assert_eq!(read(Some(77)).chances - before.chances, hits);
    }
}
