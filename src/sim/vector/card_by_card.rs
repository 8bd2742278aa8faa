//! Deals decks by [`Dealing::CardByCard`](crate::sim::draw::Dealing::CardByCard).

use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Width,
    counter::{Counter, PLANES, full_add},
    lanes::Lanes,
    lanes_in,
    rows::Rows,
};
use crate::sim::draw::{DRAWN_DIGITS, settle_card};

pub(super) struct CardByCard<W: Width> {
    pub width: W,
    pub lanes: Lanes<W>,
    pub spares: Vec<Xoshiro256PlusPlus>,
    pub red: usize,
}

impl<W: Width> CardByCard<W> {
    /// Deals a deck to every lane.
    #[inline(always)]
    pub fn deal(&mut self, rows: &mut Rows<W>) {
        let (mut reds, mut cards) = (Counter::constant(self.width, self.red), rows.steps);
        rows.fill_sides(
            #[inline(always)]
            || {
                let red = self.turn_card(&reds, cards);
                reds.decrement(red);
                cards -= 1;
                red
            },
        );
    }

    /// The lanes whose next card is red.
    ///
    /// The digits of `reds / cards` come from non-restoring division: double the remainder, take
    /// `cards` off if it was not negative and else add it, and the digit is 1 unless it is now.
    #[inline(always)]
    fn turn_card(&mut self, reds: &Counter<W>, cards: usize) -> W::Row {
        let (width, mut lanes) = (self.width, self.lanes);
        let signed_planes = (cards.ilog2() as usize + 2).min(PLANES);
        let (divisor, mut remainder) = (Counter::constant(width, cards), reds.planes);
        let (mut red, mut open, mut digit) = (width.none(), width.all(), width.all());
        for _ in 0..DRAWN_DIGITS {
            let (mut doubled, mut carry, mut sum) = (width.none(), digit, width.none());
            for (plane, &divisor) in remainder[..signed_planes].iter_mut().zip(&divisor.planes) {
                (sum, carry) = full_add::<W>(carry, doubled, divisor ^ digit);
                doubled = std::mem::replace(plane, sum);
            }
            digit = !sum;
            let word = lanes.next();
            red |= open & word & digit;
            open &= !word;
        }
        self.lanes = lanes;
        if width.any(open) {
            red |= self.settle(open, reds, cards);
        }
        red
    }

    #[inline(always)]
    fn settle(&mut self, open: W::Row, reds: &Counter<W>, cards: usize) -> W::Row {
        self.width.row(|unit| {
            let spare = &mut self.spares[unit];
            let is_red = |lane: &usize| settle_card(reds.value(unit, *lane) as usize, cards, spare);
            lanes_in(open[unit]).filter(is_red).fold(0, |red, lane| red | 1 << lane)
        })
    }
}
