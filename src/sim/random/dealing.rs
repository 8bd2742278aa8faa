//! How random words become decks. Either way, every order is exactly as likely as every other.

use rand::Rng;

/// The words that a card takes from the main generator when dealt card by card.
pub(in crate::sim) const MAIN_DIGITS: usize = 9;
/// Rejection is used where it keeps at least one word in this many.
const MOST_WORDS_PER_DECK: u128 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Dealing {
    /// The low bits of a word are all the cards but the last, first card lowest. The word is kept
    /// if some last card makes it a true deck. A unit's decks are the first that it keeps.
    ByRejection,
    /// Each of 64 lanes turns up red with chance `reds left / cards left`. Word `k` has a 1 for
    /// the first time with chance `2^-k`, and then the card is the fraction's `k`th binary digit.
    CardByCard,
}

impl Dealing {
    pub fn of(red: usize, black: usize) -> Self {
        if red + black <= 64 && orders(red, black) * MOST_WORDS_PER_DECK >= 1 << (red + black - 1) {
            Self::ByRejection
        } else {
            Self::CardByCard
        }
    }
}

/// How many orders of colours a deck of up to 64 has.
fn orders(red: usize, black: usize) -> u128 {
    (1..=red as u128).fold(1, |ways, k| ways * (black as u128 + k) / k)
}

/// The mean number of words that rejection tries for each that it keeps.
#[cfg(feature = "gpu")]
pub(in crate::sim) fn words_per_deck(red: usize, black: usize) -> f64 {
    (1u64 << (red + black - 1)) as f64 / orders(red, black) as f64
}

/// Whether the card is red in a lane where every main word had a 0. What is left of the fraction
/// after those digits is compared with a uniform whole number from the spare generator.
pub(in crate::sim) fn settle_card(reds: usize, cards: usize, spare: &mut impl Rng) -> bool {
    let remainder = if reds == cards { cards } else { (reds << MAIN_DIGITS) % cards };
    loop {
        let candidate = (spare.next_u64() >> (63 - cards.ilog2())) as usize;
        if candidate < cards {
            return candidate < remainder;
        }
    }
}
