//! Each word of one stream against the same word of another: their XOR, and their difference.
//!
//! If the streams are independent and good, both are uniform words, so a bet on any of their bits
//! is at even odds. Each pair has three kinds of bet: on all the bits of the XOR, on each position
//! of the XOR, and on each position of the difference.

use super::{Evidence, View, WordSize, positions::Positions};
use crate::{numbers::bits::Bits, system::threads};

/// Among more streams than this, only those a power of two apart are paired.
const ALL_PAIRED: usize = 16;

struct Pair {
    streams: [usize; 2],
    xor: Positions,
    difference: Positions,
}

pub struct Pairs {
    word_size: WordSize,
    pairs: Vec<Pair>,
    /// The streams' parts of the present stretch, until all have come.
    parts: Vec<Bits>,
    streams: usize,
}

impl Pair {
    fn name(&self) -> String {
        format!("streams {} and {}", self.streams[0] + 1, self.streams[1] + 1)
    }

    /// The bits in which the two streams differed.
    fn differed(&self) -> u64 {
        self.xor.ones.iter().sum()
    }
}

impl Pairs {
    pub fn new(word_size: WordSize, streams: usize) -> Self {
        let all = (0..streams).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let paired = all.filter(|[earlier, later]| {
            streams <= ALL_PAIRED || (later - earlier).is_power_of_two()
        });
        let pair = |streams| Pair {
            streams,
            xor: Positions::new(word_size.width),
            difference: Positions::new(word_size.width),
        };
        Self { word_size, pairs: paired.map(pair).collect(), parts: Vec::new(), streams }
    }

    /// The three kinds of bet on each pair have equal shares.
    fn tests(&self) -> usize {
        3 * self.pairs.len()
    }

    /// The evidence of the pair whose bits agreed furthest from half of the time.
    fn of_all_bits(&self) -> Option<Evidence> {
        let pair =
            self.pairs.iter().max_by_key(|pair| (2 * pair.differed()).abs_diff(pair.xor.bits))?;
        let bits = pair.xor.bits;
        let what = format!("{}: their bits agreed", pair.name());
        (bits > 0)
            .then(|| Evidence::of_fair_bets(self.tests(), bits - pair.differed(), bits, &what))
    }

    /// The evidence of the most lopsided position in any pair's `counts_of`. A 0 there is `what`.
    fn of_one_position(&self, counts_of: fn(&Pair) -> &Positions, what: &str) -> Option<Evidence> {
        let pair = self.pairs.iter().max_by_key(|pair| {
            let counts = counts_of(pair);
            counts.imbalance(counts.most_lopsided())
        })?;
        let counts = counts_of(pair);
        let at = counts.most_lopsided();
        let what = format!("{}, {}: {what}", pair.name(), self.word_size.place(at));
        let tests = self.tests() * self.word_size.width;
        Some(Evidence::of_fair_bets(tests, counts.zeros(at), counts.bets(at), &what))
    }
}

impl View for Pairs {
    fn read(&mut self, bits: &Bits) {
        self.parts.push(bits.clone());
        if self.parts.len() == self.streams {
            let parts = std::mem::take(&mut self.parts);
            threads::for_each(&mut self.pairs, |(_, pair)| {
                let [earlier, later] = pair.streams.map(|stream| &parts[stream]);
                pair.xor.read(&later.xor(earlier));
                pair.difference.read(&later.combined(earlier, u64::wrapping_sub));
            });
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::strongest([
            self.of_all_bits()?,
            self.of_one_position(|pair| &pair.xor, "they agreed")?,
            self.of_one_position(|pair| &pair.difference, "their difference had a 0")?,
        ])
    }
}
