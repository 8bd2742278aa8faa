//! Whether 32-bit words come again too often, or too seldom as those of a permutation do.
//!
//! Only the words below 2^`BITS` are followed, in a map with a bit for each. The bet is that the
//! next such word is in the map already. A fresh word is, with a chance of exactly the share of the
//! map that is marked, and the hits are held to the sum of those chances.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Evidence, View, sightings::Sightings};
use crate::{numbers::bits::Bits, stats::Excess};

/// Follows the words below 2^`BITS`.
pub struct Repeats<const BITS: u32> {
    /// A bit for each word, set once it has come.
    seen: Vec<u64>,
    /// The bits that are set in `seen`.
    distinct: u64,
    repeats: u64,
    /// The sum of `distinct` before each word.
    chances: u128,
    /// The words that have been read, of any size.
    words: u64,
    has_been_emptied: bool,
    /// Only for the finding.
    sightings: Sightings,
}

const WORDS_AT_ONCE: usize = 1 << 14;

/// Beyond this many words in the map, only the repeats among them are worth the time of a sighting.
const ALL_SIGHTED: u64 = 1 << 16;

/// Puts the places of the `words` that are below `limit` in `kept`, and returns how many. No branch
/// depends on a word's value.
#[inline(always)]
fn places_below<S: Simd>(simd: S, words: &[u32], limit: u32, kept: &mut [u32]) -> usize {
    let lanes = S::u32s::LEN;
    let mut places = S::u32s::from_fn(simd, |lane| lane as u32);
    let mut count = 0;
    for vector in words.chunks_exact(lanes) {
        let is_below = S::u32s::from_slice(simd, vector).simd_lt(limit);
        places.compress(is_below).store_slice(&mut kept[count..][..lanes]);
        count += is_below.to_bitmask().count_ones() as usize;
        places += lanes as u32;
    }
    for (place, &word) in words.iter().enumerate().skip(words.len() / lanes * lanes) {
        kept[count] = place as u32;
        count += usize::from(word < limit);
    }
    count
}

impl<const BITS: u32> Repeats<BITS> {
    pub fn new() -> Self {
        Self {
            seen: vec![0; (1usize << BITS).div_ceil(64)],
            distinct: 0,
            repeats: 0,
            chances: 0,
            words: 0,
            has_been_emptied: false,
            sightings: Sightings::default(),
        }
    }

    /// Says whether the word was in the map already.
    fn mark(&mut self, word: u32) -> bool {
        let cell = &mut self.seen[word as usize / 64];
        let bit = word % 64;
        let is_repeat = *cell >> bit & 1;
        *cell |= 1 << bit;
        self.chances += u128::from(self.distinct);
        self.repeats += is_repeat;
        self.distinct += 1 - is_repeat;
        // In a fuller map, a repeat would say little.
        if self.distinct == 1 << (BITS - 1) {
            self.seen.fill(0);
            self.distinct = 0;
            self.has_been_emptied = true;
        }
        is_repeat == 1
    }

    fn bet(&self) -> Excess {
        Excess::of_hits(self.repeats as f64, self.chances as f64 / f64::from(BITS).exp2())
    }
}

impl<const BITS: u32> View for Repeats<BITS> {
    fn read(&mut self, bits: &Bits) {
        let mut kept = vec![0; WORDS_AT_ONCE];
        for words in bits.values().chunks(WORDS_AT_ONCE) {
            let count =
                dispatch!(Level::new(), simd => places_below(simd, words, 1 << BITS, &mut kept));
            let kept = kept[..count].iter().map(|&place| (words[place as usize], place));
            // This fetches the map's cells ahead of `mark`. A loop that only loads has many of the
            // cache's misses under way at once.
            std::hint::black_box(
                kept.clone().fold(0, |any, (word, _)| any | self.seen[word as usize / 64]),
            );
            for (word, place) in kept {
                let is_early = self.distinct + 1 < ALL_SIGHTED;
                let is_repeat = self.mark(word);
                if is_repeat || is_early {
                    let number = self.words + u64::from(place) + 1;
                    self.sightings.add(word, number, !is_repeat && !self.has_been_emptied);
                }
            }
            self.words += words.len() as u64;
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let bet = self.bet();
        let what = format!("a 32-bit word below 2^{BITS} came again");
        let mut evidence = Evidence::of_hits(1, bet, &what);
        evidence.finding.extend(self.sightings.most_common().filter(|_| bet.amount > 0.0));
        (self.chances > 0).then_some(evidence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    #[test]
    fn the_bet_is_fair_though_the_map_is_emptied() {
        let outcome = |words: Vec<usize>| {
            let mut repeats = Repeats::<3>::new();
            words.into_iter().for_each(|word| _ = repeats.mark(word as u32));
            (8f64.powi(-6), vec![repeats.bet()])
        };
        assert_fair(&Vec::from_iter(sequences(8, 6).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
    }
}
