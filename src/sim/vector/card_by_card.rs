//! Deals decks by [`Dealing::CardByCard`](crate::sim::random::Dealing::CardByCard).
//!
//! A lane's next card is red with chance `reds left / cards left`. Long division gives that fraction's
//! first binary digits in all lanes at once, and the first random word that has a 1 in a lane picks
//! which digit decides. Word `k` does so with chance 2^-k, which is what digit `k` is worth:
//!
//! ```text
//! 3 reds in 8 cards     0 . 0 1 1
//! this lane's bits          0 1 0      the second digit decides, and it is 1: red
//! ```

use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Width, counter::Counter, rows::Rows, ternary::full_add, unit_generators::UnitGenerators,
};
use crate::{
    limits,
    numbers::masks::set_bits,
    sim::random::{MAIN_DIGITS, settle_card},
};

pub(super) struct CardByCardDealer<W: Width> {
    pub width: W,
    pub generators: UnitGenerators<W>,
    pub spares: Vec<Xoshiro256PlusPlus>,
    pub red: usize,
}

impl<W: Width> CardByCardDealer<W> {
    /// Deals a deck to every lane.
    #[inline(always)]
    pub fn deal(&mut self, rows: &mut Rows<W>) {
        let mut reds = Counter::constant(self.width, self.red);
        let mut cards = rows.steps;
        rows.fill_sides(
            0,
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
    #[inline(always)]
    fn turn_card(&mut self, reds: &Counter<W>, cards: usize) -> W::Row {
        let width = self.width;
        let mut generators = self.generators;
        // With the planes fixed at compile time, the remainder stays in registers.
        let digits = match cards {
            ..16 => divide::<W, 5>(width, reds, cards),
            16..32 => divide::<W, 6>(width, reds, cards),
            32..64 => divide::<W, 7>(width, reds, cards),
            64..128 => divide::<W, 8>(width, reds, cards),
            128..256 => divide::<W, 9>(width, reds, cards),
            256..512 => divide::<W, 10>(width, reds, cards),
            _ => divide::<W, { limits::CARDS.ilog2() as usize + 2 }>(width, reds, cards),
        };
        let mut red = width.none();
        // The lanes that have had no 1 yet.
        let mut open = width.all();
        for digit in digits {
            let word = generators.next();
            red |= open & word & digit;
            open &= !word;
        }
        self.generators = generators;
        if width.any(open) {
            red |= self.settle(open, reds, cards);
        }
        red
    }

    /// Which of the few `open` lanes, whose words were all 0, get red from the spare generators.
    #[inline(always)]
    fn settle(&mut self, open: W::Row, reds: &Counter<W>, cards: usize) -> W::Row {
        self.width.row(|unit| {
            let spare = &mut self.spares[unit];
            let is_red = |lane: &usize| settle_card(reds.value(unit, *lane) as usize, cards, spare);
            set_bits(open[unit]).filter(is_red).fold(0, |red, lane| red | 1 << lane)
        })
    }
}

/// The first binary digits of `reds / cards`, by non-restoring division: double the remainder, take
/// `cards` off if it was not negative and else add it, and the digit is 1 unless it is negative now.
/// `SIGNED` planes hold `cards` and a sign.
#[inline(always)]
fn divide<W: Width, const SIGNED: usize>(
    width: W,
    reds: &Counter<W>,
    cards: usize,
) -> [W::Row; MAIN_DIGITS] {
    let mut remainder = [width.none(); SIGNED];
    let mut divisor = [width.none(); SIGNED];
    for bit in 0..SIGNED - 1 {
        remainder[bit] = reds.planes[bit];
        divisor[bit] = width.all_if(cards >> bit & 1 == 1);
    }
    let mut digits = [width.none(); MAIN_DIGITS];
    let mut subtracts = width.all();
    for digit in &mut digits {
        let mut doubled = width.none();
        let mut carry = subtracts;
        for (plane, &divisor) in remainder.iter_mut().zip(&divisor) {
            let sum;
            (sum, carry) = full_add(width, carry, doubled, divisor ^ subtracts);
            doubled = std::mem::replace(plane, sum);
        }
        subtracts = !remainder[SIGNED - 1];
        *digit = subtracts;
    }
    digits
}
