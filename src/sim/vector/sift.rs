//! Deals decks by [`Dealing::Sifted`](crate::sim::draw::Dealing::Sifted).

use super::{Width, lanes::Lanes, rows::Rows, width::MOST_UNITS};
use crate::masks::lowest_bits;

/// The decks that a unit can have waiting. Units keep words at random, so some run ahead.
const BACKLOG: usize = 256;
/// The words that each unit draws between looks at the backlogs.
const BURST: usize = 32;

pub(super) struct Sift<W: Width> {
    width: W,
    lanes: Lanes<W>,
    cards: usize,
    all_but_last: W::Row,
    /// A word is kept if it has this many reds, or one more.
    fewest_reds: u32,
    /// A ring of kept words for each unit, with how many have been put in and taken out.
    rings: [[u64; BACKLOG]; MOST_UNITS],
    kept: [usize; MOST_UNITS],
    dealt: [usize; MOST_UNITS],
    square: [W::Row; 64],
    /// The words that are next to be sifted.
    drawn: [W::Row; BURST],
}

impl<W: Width> Sift<W> {
    pub fn new(width: W, mut lanes: Lanes<W>, red: usize, black: usize) -> Self {
        let all_but_last = width.splat(lowest_bits((red + black - 1) as u64));
        Self {
            drawn: std::array::from_fn(|_| lanes.next() & all_but_last),
            all_but_last,
            width,
            lanes,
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
            self.draw_burst();
        }

        let (width, square) = (self.width, &mut self.square);
        for (deck, row) in square.iter_mut().enumerate() {
            *row = width.row(
                #[inline(always)]
                |unit| self.rings[unit][(self.dealt[unit] + deck) % BACKLOG],
            );
        }
        transpose(width, square);
        // The last card makes the number of reds come out odd or even, as it must.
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

    /// Every word is written to its ring, and is kept by moving on past it: there is no branch.
    #[inline(always)]
    fn draw_burst(&mut self) {
        let (mut lanes, mut kept, fewest) = (self.lanes, self.kept, self.fewest_reds);
        let all_but_last = self.all_but_last;
        // Words are sifted a burst after they are drawn, by the scalar units while the vector units draw.
        for waiting in &mut self.drawn {
            for unit in 0..W::UNITS {
                let word = waiting[unit];
                self.rings[unit][kept[unit] % BACKLOG] = word;
                kept[unit] += usize::from(word.count_ones().wrapping_sub(fewest) < 2);
            }
            *waiting = lanes.next() & all_but_last;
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
