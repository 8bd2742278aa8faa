//! Deals decks by [`Dealing::Sifted`](crate::sim::draw::Dealing::Sifted).

use fearless_simd::prelude::*;

use super::{Width, lanes::Lanes, lowest_lanes, rows::Rows, width::MOST_UNITS};

/// The decks that a unit can have waiting. Units keep words at random, so some run ahead.
const BACKLOG: usize = 256;
/// The words that each unit draws between looks at the backlogs.
const BURST: usize = 32;

pub(super) struct Sift<W: Width> {
    width: W,
    lanes: Lanes<W>,
    red: usize,
    cards: usize,
    /// A ring of kept words for each unit, with how many have been put in and taken out.
    rings: Box<[[u64; BACKLOG]; MOST_UNITS]>,
    kept: [usize; MOST_UNITS],
    dealt: [usize; MOST_UNITS],
}

impl<W: Width> Sift<W> {
    pub fn new(width: W, lanes: Lanes<W>, red: usize, black: usize) -> Self {
        let (rings, none) = (Box::new([[0; BACKLOG]; MOST_UNITS]), [0; MOST_UNITS]);
        Self { width, lanes, red, cards: red + black, rings, kept: none, dealt: none }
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
            self.draw_burst();
        }

        let width = self.width;
        let mut square = [width.none(); 64];
        for (deck, row) in square.iter_mut().enumerate() {
            *row = width.row(
                #[inline(always)]
                |unit| self.rings[unit][(self.dealt[unit] + deck) % BACKLOG],
            );
        }
        transpose(width, &mut square);
        // The last card makes the number of reds come out odd or even, as it must.
        let mut last = width.all_if(self.red % 2 == 1);
        for &card in &square[..self.cards - 1] {
            last ^= card;
        }
        square[self.cards - 1] = last;
        let mut card = 0;
        rows.fill_sides(
            #[inline(always)]
            || {
                card += 1;
                square[(card - 1) % 64]
            },
        );
        width.row(|unit| {
            let decks = wanted[unit].min(64).min((self.kept[unit] - self.dealt[unit]) as u64);
            self.dealt[unit] += decks as usize;
            lowest_lanes(decks)
        })
    }

    /// Every word is written to its ring, and is kept by moving on past it: there is no branch.
    #[inline(always)]
    fn draw_burst(&mut self) {
        let (mut lanes, mut kept, rings) = (self.lanes, self.kept, &mut *self.rings);
        let (all_but_last, fewest) =
            (self.width.splat(lowest_lanes(self.cards as u64 - 1)), self.red as u32 - 1);
        let mut words = [[0; MOST_UNITS]; BURST];
        for words in &mut words {
            (lanes.next() & all_but_last).store_slice(&mut words[..W::UNITS]);
        }
        for words in &words {
            for unit in 0..W::UNITS {
                rings[unit][kept[unit] % BACKLOG] = words[unit];
                kept[unit] += usize::from(words[unit].count_ones().wrapping_sub(fewest) < 2);
            }
        }
        (self.lanes, self.kept) = (lanes, kept);
    }
}

/// Turns each unit's 64 words, a deck a word, into a card a word, by swapping ever smaller squares.
#[inline(always)]
fn transpose<W: Width>(width: W, square: &mut [W::Row; 64]) {
    swap_squares::<W, 32>(width, square);
    swap_squares::<W, 16>(width, square);
    swap_squares::<W, 8>(width, square);
    swap_squares::<W, 4>(width, square);
    swap_squares::<W, 2>(width, square);
    swap_squares::<W, 1>(width, square);
}

#[inline(always)]
fn swap_squares<W: Width, const SIDE: usize>(width: W, square: &mut [W::Row; 64]) {
    let low_halves = width.splat(u64::MAX / ((1 << SIDE) + 1));
    for pair in 0..32 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let differs = ((square[upper] >> SIDE as u32) ^ square[upper + SIDE]) & low_halves;
        square[upper] ^= differs << SIDE as u32;
        square[upper + SIDE] ^= differs;
    }
}
