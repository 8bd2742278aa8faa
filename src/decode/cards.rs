//! A card is red with chance `reds / cards`: the first 1 that is read picks a binary digit of that fraction.

use std::hint::select_unpredictable;

use crate::{bits::Bits, sim::Cut};

/// The digits that are tabulated.
const DIGITS: u32 = 16;

pub(super) struct CardDecoder {
    red: usize,
    black: usize,
    /// For each number of blacks and then of reds that are left: the fraction's first digits, lowest
    /// first, and above them a 1 at the last digit that can be read. It is 0 where a colour has run out.
    fractions: Vec<u32>,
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

impl CardDecoder {
    pub fn new(red: usize, black: usize) -> Self {
        let fraction = |reds: u32, cards: u32| {
            let digits = u32::from((((reds << DIGITS) / cards) as u16).reverse_bits());
            let last =
                if (reds << DIGITS).is_multiple_of(cards) { digits.ilog2() } else { DIGITS - 1 };
            digits | 1 << (DIGITS + last)
        };
        let entry = |blacks: u32, reds: u32| {
            if blacks == 0 || reds == 0 { 0 } else { fraction(reds, reds + blacks) }
        };
        Self {
            red,
            black,
            fractions: (0..=black as u32)
                .flat_map(|blacks| (0..=red as u32).map(move |reds| entry(blacks, reds)))
                .collect(),
        }
    }

    /// Deals a deck from the bits from `at` on, with zeros past their end, and returns where it stopped.
    #[inline(always)]
    pub fn deal(&self, bits: &Bits, mut at: usize, deck: &mut [u8]) -> usize {
        let (stride, mut dealt) = (self.red + 1, 0);
        let mut left = self.black * stride + self.red;
        let mut fraction = self.fractions[left];
        while fraction != 0 {
            let (mut window, last_start) = (bits.get(at, 64), at + 64 - DIGITS as usize);
            while fraction != 0 && at <= last_start {
                // Both next fractions are fetched before it is known which is wanted.
                let (after_red, after_black) =
                    (self.fractions[left - 1], self.fractions[left - stride]);
                let zeros = (window as u32 | fraction >> DIGITS).trailing_zeros();
                let red = if zeros < DIGITS - 1 {
                    let red = (window as u32 & fraction) >> zeros & 1 == 1;
                    (window, at) = (window >> 1 >> zeros, at + 1 + zeros as usize);
                    red
                } else {
                    let red = is_red(bits, &mut at, left % stride, deck.len() - dealt);
                    window = bits.get(at, 64);
                    red
                };
                (deck[dealt], dealt) = (red.into(), dealt + 1);
                (left, fraction) = (
                    left - select_unpredictable(red, 1, stride),
                    select_unpredictable(red, after_red, after_black),
                );
            }
        }
        deck[dealt..].fill((left < stride).into());
        at
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_table_deals_as_the_definition(red in 1..70usize, black in 1..70usize, words in prop::collection::vec(prop_oneof![any::<u64>(), Just(1 << 40), Just(0)], 0..9)) {
            let (bits, mut deck) = (Bits::from_words(words.clone(), 64 * words.len()), vec![9; red + black]);
            let end = CardDecoder::new(red, black).deal(&bits, 3, &mut deck);
            let (mut at, mut reds) = (3, red);
            for (card, cards) in deck.into_iter().zip((1..=red + black).rev()) {
                prop_assert_eq!(card == 1, is_red(&bits, &mut at, reds, cards));
                reds -= usize::from(card);
            }
            prop_assert_eq!(end, at);
        }
    }
}
