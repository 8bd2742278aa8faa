//! Each word of one stream against the same word of another: their XOR, and their difference.

use super::{Evidence, View, Word, positions::Positions};
use crate::{numbers::bits::Bits, system::threads};

/// Among more streams than this, only those a power of two apart are paired.
const ALL_PAIRED: usize = 16;

struct Pair {
    streams: [usize; 2],
    xor: Positions,
    difference: Positions,
}

pub struct Pairs {
    word: Word,
    pairs: Vec<Pair>,
    /// The streams' parts of the present stretch, until all have come.
    parts: Vec<Bits>,
    streams: usize,
}

impl Pairs {
    pub fn new(word: Word, streams: usize) -> Self {
        let all = (0..streams).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let paired = all.filter(|[earlier, later]| {
            streams <= ALL_PAIRED || (later - earlier).is_power_of_two()
        });
        let pair = |streams| Pair {
            streams,
            xor: Positions::new(word.width),
            difference: Positions::new(word.width),
        };
        Self { word, pairs: paired.map(pair).collect(), parts: Vec::new(), streams }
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
        let tests = 3 * self.pairs.len();
        let width = self.word.width;
        let named =
            |pair: &Pair| format!("streams {} and {}", pair.streams[0] + 1, pair.streams[1] + 1);
        let of_position = |positions: fn(&Pair) -> &Positions, what: &str| {
            let lopsided = self
                .pairs
                .iter()
                .map(|pair| (pair, positions(pair), positions(pair).most_lopsided()));
            let (pair, counts, at) = lopsided
                .max_by_key(|(_, counts, at)| (2 * counts.ones[*at]).abs_diff(counts.bets(*at)))?;
            let what = format!("{}, {}: {what}", named(pair), self.word.place(at));
            Some(Evidence::of_fair_bets(
                tests * width,
                counts.bets(at) - counts.ones[at],
                counts.bets(at),
                &what,
            ))
        };
        let all_bits =
            self.pairs.iter().map(|pair| (pair, pair.xor.ones.iter().sum::<u64>(), pair.xor.bits));
        let (pair, differed, bits) = all_bits
            .max_by_key(|&(_, differed, bits)| (2 * differed).abs_diff(bits))
            .filter(|most| most.2 > 0)?;
        Evidence::strongest([
            Evidence::of_fair_bets(
                tests,
                bits - differed,
                bits,
                &format!("{}: their bits agreed", named(pair)),
            ),
            of_position(|pair| &pair.xor, "they agreed")?,
            of_position(|pair| &pair.difference, "their difference had a 0")?,
        ])
    }
}
