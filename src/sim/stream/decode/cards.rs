//! Deals a deck from random bits, a card at a time, with exact chances.
//!
//! A card is red with chance `reds / cards`. Bits are read up to the first 1, which picks a binary
//! digit of that fraction, and the card is red if that digit is 1. Digit `k` is picked with chance
//! `2^-k`, so the chances of red add up to the fraction. With 3 reds among 8 cards, it is 0.011:
//!
//! ```text
//! bits read   chance   digit   card
//! 1           1/2      0       black
//! 0 1         1/4      1       red
//! 0 0 1       1/8      1       red
//! 0 0 0       1/8              black, since the fraction has ended
//! ```
//!
//! [`is_red`] does just that. [`CardDecoder`] gives the same cards faster: it tabulates the first
//! digits of every fraction, so that a card is a count of trailing zeros and a shift.

use crate::{numbers::bits::Bits, sim::Cut};

/// The digits that are tabulated.
const DIGITS: u32 = 16;

pub(super) struct CardDecoder {
    red: usize,
    black: usize,
    /// The first card's [`fraction`].
    first: u32,
    /// At `blacks * (red + 1) + reds`, for the cards that are left: the next card's fraction after
    /// a black in the low half, and after a red in the high half.
    next: Vec<u64>,
}

/// The definition, a bit at a time. A fraction that ends is read no further.
fn is_red(bits: &Bits, at: &mut usize, mut reds: usize, cards: usize) -> bool {
    for _ in 0..Cut::DIGITS {
        if reds == 0 || reds == cards {
            break;
        }
        *at += 1;
        if bits.bit(*at - 1) {
            return 2 * reds >= cards;
        }
        reds = 2 * reds % cards;
    }
    reds == cards
}

/// A card that the tabulated digits do not decide: 1 for red or 0 for black, and where its bits
/// end.
#[cold]
#[inline(never)]
fn rare_card(bits: &Bits, mut at: usize, reds: usize, blacks: usize) -> (u32, usize) {
    (is_red(bits, &mut at, reds, reds + blacks).into(), at)
}

/// The first digits of a card's chance of red, with the first digit lowest. Above them is a mark: a
/// 1 at the last digit that can be read. The whole is 0 where a colour has run out.
fn fraction(reds: usize, blacks: usize) -> u32 {
    if reds == 0 || blacks == 0 {
        return 0;
    }
    let scaled = (reds as u32) << DIGITS;
    let cards = (reds + blacks) as u32;
    let digits = u32::from(((scaled / cards) as u16).reverse_bits());
    let last_digit = if scaled.is_multiple_of(cards) { digits.ilog2() } else { DIGITS - 1 };
    digits | 1 << (DIGITS + last_digit)
}

impl CardDecoder {
    pub fn new(red: usize, black: usize) -> Self {
        let next = |reds: usize, blacks: usize| {
            u64::from(fraction(reds, blacks.saturating_sub(1)))
                | u64::from(fraction(reds.saturating_sub(1), blacks)) << 32
        };
        let next =
            (0..=black).flat_map(|blacks| (0..=red).map(move |reds| next(reds, blacks))).collect();
        Self { red, black, first: fraction(red, black), next }
    }

    /// Deals a deck from the bits from `at` on, with zeros past their end, and returns where it
    /// stopped. A red card is 1.
    #[inline(always)]
    pub fn deal(&self, bits: &Bits, mut at: usize, deck: &mut [u8]) -> usize {
        let next_fractions = &self.next[..];
        let stride = self.red + 1;
        let mut fraction = self.first;
        let mut cards = deck.iter_mut();
        // The blacks and reds that are left, as an index into `next`.
        let mut left = self.black * stride + self.red;
        'deck: loop {
            // One window serves for cards until it may have too few bits left for the next.
            let mut window = bits.get(at, 64);
            let last_start = at + 64 - DIGITS as usize;
            while at <= last_start {
                if fraction == 0 {
                    break 'deck;
                }
                let Some(card) = cards.next() else { break 'deck };
                // Both next fractions are fetched before it is known which is wanted.
                let next = next_fractions[left];
                // The mark stops the count of zeros where the fraction ends.
                let zeros = (window as u32 | fraction >> DIGITS).trailing_zeros();
                let mut red = (window as u32 & fraction) >> (zeros % 32) & 1;
                if zeros < DIGITS - 1 {
                    window >>= zeros + 1;
                    at += 1 + zeros as usize;
                } else {
                    (red, at) = rare_card(bits, at, left % stride, left / stride);
                    window = bits.get(at, 64);
                }
                *card = red as u8;
                // A red takes 1 off and a black takes `stride` off, without a branch.
                left = left + ((stride - 1) & (red as usize).wrapping_neg()) - stride;
                fraction = (next >> (32 * red)) as u32;
            }
        }
        // One colour has run out, so the rest are the other: red if no black is left.
        cards.into_slice().fill((left < stride).into());
        at
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_table_deals_as_the_definition(
            red in 1..70usize,
            black in 1..70usize,
            words in prop::collection::vec(prop_oneof![any::<u64>(), Just(1 << 40), Just(0)], 0..9),
        ) {
            let bits = Bits::from_words(words.clone(), 64 * words.len());
            let mut deck = vec![9; red + black];
            let end = CardDecoder::new(red, black).deal(&bits, 3, &mut deck);
            let mut at = 3;
            let mut reds = red;
            for (card, cards) in deck.into_iter().zip((1..=red + black).rev()) {
                prop_assert_eq!(card == 1, is_red(&bits, &mut at, reds, cards));
                reds -= usize::from(card);
            }
            prop_assert_eq!(end, at);
        }
    }
}
