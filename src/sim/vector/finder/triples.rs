//! Lets a large crowd of players match three symbols with one load.
//!
//! Three rows of heads are decoded once into eight rows, one for each *triple* of symbols. Every
//! pattern then ANDs only the rows of its own triples, taken from its end:
//!
//! ```text
//! pattern    H T T H H T H T
//! triples              T H T      ending 0 steps back
//!                T H H            ending 3 steps back
//!            H T T                ending 5 steps back; the last may overlap the one before
//! ```
//!
//! The table has a *slot* of eight rows for each step: those of the longest window, oldest first, and
//! then those of a tile's later steps. So moving a pattern on by a step moves each of its places on by
//! one slot.

use crate::{game::RaceSpec, sim::vector::Width};

/// Only so many of a pattern's last symbols are looked up as triples.
pub(super) const LONGEST_WINDOW: usize = 16;
pub(super) const ROWS_PER_SLOT: usize = 8;
pub(super) const ROWS_PER_WINDOW: usize = ROWS_PER_SLOT * LONGEST_WINDOW;

/// The slot of the triple that ends `back` steps before a pattern's end.
#[inline(always)]
pub(super) fn slot_of(back: usize) -> usize {
    LONGEST_WINDOW - 1 - back
}

/// Where the table has a pattern's triples, for a tile's first step.
pub(super) struct TriplePlaces {
    places: [u8; LONGEST_WINDOW.div_ceil(3)],
    count: usize,
}

impl TriplePlaces {
    /// A pattern of fewer than three symbols has none.
    pub fn of(symbols: &[u8]) -> Self {
        let window = symbols.len().min(LONGEST_WINDOW);
        let count = if window < 3 { 0 } else { window.div_ceil(3) };
        let symbol = |back: usize| symbols[symbols.len() - 1 - back];
        let mut places = [0; LONGEST_WINDOW.div_ceil(3)];
        for (number, place) in places[..count].iter_mut().enumerate() {
            let back = (3 * number).min(window - 3);
            let triple = symbol(back) | symbol(back + 1) << 1 | symbol(back + 2) << 2;
            *place = (ROWS_PER_SLOT * slot_of(back)) as u8 + triple;
        }
        Self { places, count }
    }
}

pub(super) struct TripleTable<W: Width> {
    /// Two windows: room for a tile's later steps, or for a window for each of a tile's two rounds.
    rows: [W::Row; 2 * ROWS_PER_WINDOW],
    /// Bit `k` says whether some pattern has a triple that ends `k` steps back.
    pub used_backs: u32,
}

impl<W: Width> TripleTable<W> {
    /// Decoding has a fixed cost, and a load saves less where a symbol takes one operation and not two.
    pub fn pays_for(race: &RaceSpec) -> bool {
        let least_symbols = if W::UNITS == 8 { 200 } else { 40 };
        race.shortest() >= 3 && race.total_length() >= least_symbols
    }

    pub fn new<'a>(width: W, patterns: impl Iterator<Item = &'a TriplePlaces>) -> Self {
        let mut used_backs = 0;
        for pattern in patterns {
            for &place in &pattern.places[..pattern.count] {
                used_backs |= 1 << (LONGEST_WINDOW - 1 - usize::from(place) / ROWS_PER_SLOT);
            }
        }
        Self { rows: [width.none(); 2 * ROWS_PER_WINDOW], used_backs }
    }

    /// Fills a slot, given three rows of heads from the newest back.
    #[inline(always)]
    pub fn decode(&mut self, slot: usize, [a, b, c]: [W::Row; 3]) {
        let rows = &mut self.rows[ROWS_PER_SLOT * slot..][..ROWS_PER_SLOT];
        let pairs = [!a & !b, a & !b, !a & b, a & b];
        for pair in 0..4 {
            rows[pair] = pairs[pair] & !c;
            rows[4 + pair] = pairs[pair] & c;
        }
    }

    /// Keeps only the `lanes` that have all a pattern's triples. Each entry of `lanes` looks `stride`
    /// rows further on in the table than the one before.
    #[inline(always)]
    pub fn narrow<const COUNT: usize>(
        &self,
        mut lanes: [W::Row; COUNT],
        pattern: &TriplePlaces,
        stride: usize,
    ) -> [W::Row; COUNT] {
        for &place in pattern.places.iter().take(pattern.count) {
            // The remainder changes nothing, but spares the bounds checks.
            let place = usize::from(place) % ROWS_PER_WINDOW;
            for (entry, lanes) in lanes.iter_mut().enumerate() {
                *lanes &= self.rows[place + entry * stride];
            }
        }
        lanes
    }
}
