//! Deals decks by [`Dealing::ByRejection`](crate::sim::random::Dealing::ByRejection).
//!
//! A random word's low bits are all the cards but the last. The word is kept if some last card makes
//! it a true deck, and waits in its unit's queue. The queue's first 64 words are then transposed, from
//! a deck a word to a card a word. With two reds, two blacks and three lanes:
//!
//! ```text
//! words     011  000  100  111  110      first card on the left; 000 and 111 are thrown away
//! kept      011       100       110
//! rows      card 1: 011   card 2: 101   card 3: 100   card 4: 010     the last makes up the reds
//! ```

use fearless_simd::prelude::*;

use super::{Width, rows::Rows, unit_generators::UnitGenerators, width::MOST_UNITS};
use crate::numbers::{masks::lowest_bits, transpose::transpose};

/// The decks that a unit can have waiting. Units keep words at random, so some run ahead.
const BACKLOG: usize = 256;

/// The words that each unit takes between looks at the backlogs.
const BURST: usize = 32;

pub(super) struct RejectionDealer<W: Width> {
    width: W,
    generators: UnitGenerators<W>,
    cards: usize,
    /// A word is kept if all its cards but the last have this many reds, or one more.
    fewest_reds: u64,
    /// Each unit's kept words, oldest first, and how many there are.
    queues: [[u64; BACKLOG + MOST_UNITS]; MOST_UNITS],
    waiting: [usize; MOST_UNITS],
    /// Room for transposing 64 decks of each unit.
    square: [W::Row; 64],
    /// Two bursts of words: one is tested while the other is generated, and then they change places.
    untested: [[W::Row; BURST]; 2],
    bursts: u64,
}

/// Transposes `W::UNITS` vectors: from a word of every unit in each, to one unit's words in each, or back.
#[inline(always)]
fn transpose_units<W: Width>(vectors: &mut [W::Row; MOST_UNITS]) {
    for _ in 0..W::UNITS.ilog2() {
        let before = *vectors;
        for pair in 0..W::UNITS / 2 {
            (vectors[2 * pair], vectors[2 * pair + 1]) =
                before[pair].interleave(before[pair + W::UNITS / 2]);
        }
    }
}

impl<W: Width> RejectionDealer<W> {
    pub fn new(width: W, generators: UnitGenerators<W>, red: usize, black: usize) -> Self {
        let queues = [[0; BACKLOG + MOST_UNITS]; MOST_UNITS];
        let waiting = [0; MOST_UNITS];
        Self {
            width,
            generators,
            cards: red + black,
            fewest_reds: red as u64 - 1,
            queues,
            waiting,
            square: [width.none(); 64],
            // The first burst to be tested is a dummy, with too many reds to be kept.
            untested: [[width.all(); BURST]; 2],
            bursts: 0,
        }
    }

    /// Deals each unit up to 64 of the decks that it still wants, and returns the lanes dealt to.
    #[inline(always)]
    pub fn deal(&mut self, rows: &mut Rows<W>, wanted: &[u64; MOST_UNITS]) -> W::Row {
        self.fill_queues(wanted);
        let width = self.width;
        let square = &mut self.square;
        for first in (0..64).step_by(W::UNITS) {
            let mut vectors = [width.none(); MOST_UNITS];
            for (vector, queue) in vectors[..W::UNITS].iter_mut().zip(&self.queues) {
                *vector = W::Row::from_slice(width.simd(), &queue[first..first + W::UNITS]);
            }
            transpose_units::<W>(&mut vectors);
            square[first..first + W::UNITS].copy_from_slice(&vectors[..W::UNITS]);
        }
        // From a deck a word to a card a word.
        transpose(
            square,
            #[inline(always)]
            |word| width.splat(word),
        );
        // A kept word has all the reds or all but one, so their parity tells the last card's colour.
        let mut reds_owed = width.all_if(self.fewest_reds.is_multiple_of(2));
        let (blacks, reds) = rows.sides_mut();
        for ((&card, black), red) in
            square[..self.cards - 1].iter().zip(blacks.iter_mut()).zip(reds.iter_mut())
        {
            *black = !card;
            *red = card;
            reds_owed ^= card;
        }
        blacks[self.cards - 1] = !reds_owed;
        reds[self.cards - 1] = reds_owed;
        width.row(|unit| {
            let decks = wanted[unit].min(64).min(self.waiting[unit] as u64);
            self.queues[unit].copy_within(decks as usize..self.waiting[unit], 0);
            self.waiting[unit] -= decks as usize;
            lowest_bits(decks)
        })
    }

    /// Generates words until every unit has enough decks waiting, or one has no more room.
    #[inline(always)]
    fn fill_queues(&mut self, wanted: &[u64; MOST_UNITS]) {
        let width = self.width;
        let mut generators = self.generators;
        let mut waiting = self.waiting;
        let all_but_last = width.splat(lowest_bits(self.cards as u64 - 1));
        let fewest = width.splat(self.fewest_reds);
        let fewest_reds = self.fewest_reds as u32;
        loop {
            let mut is_short = false;
            let mut is_full = false;
            for (waiting, &wanted) in waiting[..W::UNITS].iter_mut().zip(wanted) {
                // A unit that has finished must not fill its queue and hold up the rest.
                *waiting *= usize::from(wanted > 0);
                is_short |= (*waiting as u64) < wanted.min(64);
                is_full |= *waiting + BURST >= BACKLOG;
            }
            if is_full || !is_short {
                break;
            }
            // Words are tested a burst late, so that the tests fill the gaps between the generator's steps.
            let [older, newer] = &mut self.untested;
            let (untested, fresh) =
                if self.bursts.is_multiple_of(2) { (older, newer) } else { (newer, older) };
            for (unit, fresh) in fresh.chunks_exact_mut(BURST / W::UNITS).enumerate() {
                let queue = &mut self.queues[unit];
                let mut end = waiting[unit];
                for (fresh, untested) in fresh.iter_mut().zip(untested.chunks_exact(W::UNITS)) {
                    *fresh = generators.next() & all_but_last;
                    // Every word is written to the queue, and keeping it moves the queue's end past it, so there is no
                    // branch to mispredict. Only the widest vectors count ones and compress in one operation each.
                    if const { W::UNITS == 8 } {
                        let is_kept = (untested[unit].count_ones() - fewest).simd_lt(2);
                        untested[unit]
                            .compress(is_kept)
                            .store_slice(&mut queue[end % BACKLOG..][..W::UNITS]);
                        end += is_kept.to_bitmask().count_ones() as usize;
                    } else {
                        for words in untested {
                            queue[end % BACKLOG] = words[unit];
                            end +=
                                usize::from(words[unit].count_ones().wrapping_sub(fewest_reds) < 2);
                        }
                    }
                }
                waiting[unit] = end;
            }
            if const { W::UNITS == 8 } {
                for vectors in fresh.as_chunks_mut().0 {
                    transpose_units::<W>(vectors);
                }
            }
            self.bursts += 1;
        }
        self.generators = generators;
        self.waiting = waiting;
    }
}
