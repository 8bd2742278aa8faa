//! Finds the partners that Fisher and Yates's shuffle must have drawn, by undoing its swaps.
//!
//! The shuffle meant here goes up from the first place, and swaps each with a partner at or before
//! it. So its last swap put the highest card at that partner, and brought the partner's card to the
//! last place. Undoing it leaves a deck with one card fewer:
//!
//! ```text
//! cards 2 3 0 1   card 3 is at place 1, which is its partner; the last card goes there
//!       2 1 0     card 2 is at place 0
//!       0 1       card 1 is at place 1
//! ```
//!
//! The work is done in the array of each card's place. Entry k is not written again once card k has
//! been the highest, and is then place k's partner. So that array becomes the answer.

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// Up to this many cards, searching many decks at once is quicker than looking each card up.
const MOST_SEARCHED_CARDS: usize = 128;
const DECKS_SEARCHED_AT_ONCE: usize = 64;
/// Each look-up waits for the one before in its deck, so this many decks take turns.
const DECKS_LOOKED_UP_IN_TURN: usize = 8;

/// Turns the `places` of each deck's cards into each place's partner.
pub(super) fn undo_swaps(places: &mut Vec<u16>, size: usize) {
    if size <= MOST_SEARCHED_CARDS {
        dispatch!(Level::new(), simd => by_searching(simd, places, size));
    } else {
        by_looking_up(places, size);
    }
}

/// Turns the card at each place into the place of each card, or the other way round.
pub(super) fn inverses(orderings: &[u16], size: usize) -> Vec<u16> {
    let mut inverses = vec![0; orderings.len()];
    for (ordering, inverse) in orderings.chunks(size).zip(inverses.chunks_mut(size)) {
        for (place, &card) in ordering.iter().enumerate() {
            inverse[usize::from(card)] = place as u16;
        }
    }
    inverses
}

#[inline(always)]
fn by_searching<S: Simd>(simd: S, places: &mut [u16], size: usize) {
    // A row has one card's place in each of the decks. Lanes without a deck are never read back.
    let mut rows = vec![[0u8; DECKS_SEARCHED_AT_ONCE]; size];
    for decks in places.chunks_mut(DECKS_SEARCHED_AT_ONCE * size) {
        for (places, deck) in decks.chunks(size).zip(0..DECKS_SEARCHED_AT_ONCE) {
            rows.iter_mut().zip(places).for_each(|(row, &place)| row[deck] = place as u8);
        }
        for highest in (1..size).rev() {
            let partners = u8x64::from_slice(simd, &rows[highest]);
            for row in &mut rows[..highest] {
                let places = u8x64::from_slice(simd, row);
                *row = places.simd_eq(highest as u8).select(partners, places).into();
            }
        }
        for (partners, deck) in decks.chunks_mut(size).zip(0..DECKS_SEARCHED_AT_ONCE) {
            partners.iter_mut().zip(&rows).for_each(|(partner, row)| *partner = row[deck].into());
        }
    }
}

fn by_looking_up(places: &mut Vec<u16>, size: usize) {
    // The last group is filled up with zeros, which stay in bounds and are dropped again.
    let length = places.len();
    let group = DECKS_LOOKED_UP_IN_TURN * size;
    places.resize(length.next_multiple_of(group), 0);
    for places in places.chunks_exact_mut(group) {
        let mut cards = inverses(places, size);
        for highest in (1..size).rev() {
            let swaps: [_; DECKS_LOOKED_UP_IN_TURN] = array::from_fn(|deck| {
                (places[deck * size + highest], cards[deck * size + highest])
            });
            for (deck, (partner, last_card)) in swaps.into_iter().enumerate() {
                cards[deck * size + usize::from(partner)] = last_card;
                places[deck * size + usize::from(last_card)] = partner;
            }
        }
    }
    places.truncate(length);
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_partners_are_those_that_were_drawn_for_any_number_and_size_of_decks() {
        let mut generator = rand_pcg::Pcg32::seed_from_u64(1);
        for (size, decks) in [(2, 1), (52, 130), (128, 3), (129, 19), (4096, 1)] {
            let drawn = (0..size * decks).map(|at| generator.random_range(0..=at % size) as u16);
            let drawn = Vec::from_iter(drawn);
            let mut cards = Vec::from_iter((0..size as u16).cycle().take(drawn.len()));
            for (deck, partners) in cards.chunks_mut(size).zip(drawn.chunks(size)) {
                (0..size).for_each(|place| deck.swap(place, partners[place].into()));
            }
            let mut places = inverses(&cards, size);
            undo_swaps(&mut places, size);
            assert_eq!(places, drawn, "{size}");
        }
    }
}
