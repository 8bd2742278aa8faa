//! Deals decks by [`Dealing::ByRejection`](crate::sim::random::Dealing::ByRejection).

use super::{Width, rows::Rows, unit_generators::UnitGenerators, width::MOST_UNITS};
use crate::{masks::lowest_bits, transpose::transpose};

/// The decks that a unit can have waiting. Units keep words at random, so some run ahead.
const BACKLOG: usize = 256;
/// The words that each unit takes between looks at the backlogs.
const BURST: usize = 32;

pub(super) struct RejectionDealer<W: Width> {
    width: W,
    generators: UnitGenerators<W>,
    cards: usize,
    all_but_last: W::Row,
    /// A word is kept if it has this many reds, or one more.
    fewest_reds: u32,
    /// A ring of kept words for each unit, with how many have been put in and taken out.
    rings: [[u64; BACKLOG]; MOST_UNITS],
    kept: [usize; MOST_UNITS],
    dealt: [usize; MOST_UNITS],
    square: [W::Row; 64],
    /// The words that are next to be kept or rejected.
    untested: [W::Row; BURST],
}

impl<W: Width> RejectionDealer<W> {
    pub fn new(width: W, mut generators: UnitGenerators<W>, red: usize, black: usize) -> Self {
        let all_but_last = width.splat(lowest_bits((red + black - 1) as u64));
        Self {
            untested: std::array::from_fn(|_| generators.next() & all_but_last),
            all_but_last,
            width,
            generators,
            cards: red + black,
            fewest_reds: red as u32 - 1,
            rings: [[0; BACKLOG]; MOST_UNITS],
            kept: [0; MOST_UNITS],
            dealt: [0; MOST_UNITS],
            square: [width.none(); 64],
        }
    }

    /// Deals each unit up to 64 of the decks that it still wants, and returns the lanes dealt to.
    #[inline(always)]
    pub fn deal(&mut self, rows: &mut Rows<W>, wanted: &[u64; MOST_UNITS]) -> W::Row {
        loop {
            let (mut is_short, mut is_full) = (false, false);
            for (unit, &wanted) in wanted[..W::UNITS].iter().enumerate() {
                if wanted == 0 {
                    self.dealt[unit] = self.kept[unit];
                }
                let waiting = self.kept[unit] - self.dealt[unit];
                is_short |= (waiting as u64) < wanted.min(64);
                is_full |= waiting + BURST >= BACKLOG;
            }
            if is_full || !is_short {
                break;
            }
            self.generate_burst();
        }

        let (width, square) = (self.width, &mut self.square);
        for (deck, row) in square.iter_mut().enumerate() {
            *row = width.row(
                #[inline(always)]
                |unit| self.rings[unit][(self.dealt[unit] + deck) % BACKLOG],
            );
        }
        // From a deck a word to a card a word.
        transpose(
            square,
            #[inline(always)]
            |word| width.splat(word),
        );
        // A kept word has all the reds or all but one, so their parity tells the last card's colour.
        let (mut reds_owed, mut cards) =
            (width.all_if(self.fewest_reds.is_multiple_of(2)), square[..self.cards - 1].iter());
        rows.fill_sides(
            #[inline(always)]
            || {
                let card = cards.next().copied().unwrap_or(reds_owed);
                reds_owed ^= card;
                card
            },
        );
        width.row(|unit| {
            let decks = wanted[unit].min(64).min((self.kept[unit] - self.dealt[unit]) as u64);
            self.dealt[unit] += decks as usize;
            lowest_bits(decks)
        })
    }

    /// Every word is written to its ring. Keeping it moves the ring's end past it, and rejecting it
    /// leaves it to be overwritten, so there is no branch to mispredict.
    #[inline(always)]
    fn generate_burst(&mut self) {
        let (mut generators, mut kept, fewest) = (self.generators, self.kept, self.fewest_reds);
        let all_but_last = self.all_but_last;
        // Words are tested a burst late, so the scalar test overlaps the vector generator.
        for waiting in &mut self.untested {
            for unit in 0..W::UNITS {
                let word = waiting[unit];
                self.rings[unit][kept[unit] % BACKLOG] = word;
                kept[unit] += usize::from(word.count_ones().wrapping_sub(fewest) < 2);
            }
            *waiting = generators.next() & all_but_last;
        }
        (self.generators, self.kept) = (generators, kept);
    }
}
