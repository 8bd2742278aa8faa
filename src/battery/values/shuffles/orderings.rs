//! Decks whose cards are all different, in each form that some view reads.

use std::borrow::Cow;

use rand::{SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::partners::{inverses, undo_swaps};
use crate::input::Items;

/// Decks one after another. A card is its place in the starting order, from 0.
pub(super) struct Orderings {
    pub size: usize,
    /// The card at each place.
    pub cards: Vec<u16>,
    /// The place of each card.
    pub places: Vec<u16>,
    /// What [`Shuffle::Downwards`] must have drawn.
    pub partners: Vec<u16>,
}

/// The ways in which Fisher and Yates's shuffle is usually written.
///
/// Each swaps one place after another with a partner that is drawn from ever fewer or ever more
/// places. Every ordering comes from just one series of draws. So whatever really made a uniform
/// ordering, the draws that would have made it are independent and uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shuffle {
    /// From the last place down, with a partner at or before it.
    Downwards,
    /// From the first place up, with a partner at or after it.
    Upwards,
    /// From the first place up, with a partner at or before it.
    InsideOut,
}

impl Shuffle {
    pub const ALL: [Self; 3] = [Self::Downwards, Self::Upwards, Self::InsideOut];

    /// What goes before a finding on its swaps.
    pub fn introduction(self) -> &'static str {
        match self {
            Self::Downwards => "read as swaps from the last place down",
            Self::Upwards => "read as swaps from the first place up",
            Self::InsideOut => "read as swaps of each place with an earlier one",
        }
    }
}

impl Orderings {
    pub fn new(cards: Vec<u16>, size: usize) -> Self {
        // The downward shuffle makes the swaps of the inside-out one in the opposite order, and so
        // the inverse ordering: its cards are the other's places.
        let mut partners = cards.clone();
        undo_swaps(&mut partners, size);
        Self { size, places: inverses(&cards, size), cards, partners }
    }

    /// What the `shuffle` must have drawn at each place. [`Shuffle::Upwards`] is seen in a mirror,
    /// where it is like the downward one; its decks come last first.
    pub fn partners_of(&self, shuffle: Shuffle) -> Cow<'_, [u16]> {
        let last = self.size as u16 - 1;
        let mut partners = match shuffle {
            Shuffle::Downwards => return Cow::Borrowed(&self.partners),
            Shuffle::Upwards => self.cards.iter().rev().map(|card| last - card).collect(),
            Shuffle::InsideOut => self.places.clone(),
        };
        undo_swaps(&mut partners, self.size);
        Cow::Owned(partners)
    }

    pub fn decks(&self) -> u64 {
        (self.cards.len() / self.size) as u64
    }

    /// The same decks, with each card known by its place in the deck before. If the decks are
    /// independent and uniform, so are these. `last_places` is empty before the very first deck.
    pub fn changes(&self, last_places: &mut Vec<u16>) -> Self {
        let size = self.size;
        let skipped = if last_places.is_empty() { size.min(self.cards.len()) } else { 0 };
        let befores = last_places.chunks(size).chain(self.places.chunks(size));
        let mut cards = Vec::with_capacity(self.cards.len());
        for (deck, before) in self.cards[skipped..].chunks(size).zip(befores) {
            cards.extend(deck.iter().map(|&card| before[usize::from(card)]));
        }
        if let Some(last) = self.places.rchunks(size).next() {
            *last_places = last.into();
        }
        Self::new(cards, size)
    }
}

/// Tells equal cards apart, by dealing their places in the starting order out among them at random.
/// That makes a uniform ordering of a uniform deck. The generator is fixed, so that reports are too.
pub(super) struct Labeller {
    /// Where each item's cards begin in the starting order, and then its end.
    starts: Vec<u16>,
    generator: Xoshiro256PlusPlus,
}

impl Labeller {
    pub fn new(items: &Items) -> Self {
        let mut starts = vec![0];
        for &copies in &items.copies {
            starts.push(starts[starts.len() - 1] + copies);
        }
        // The seed is no number that a user would choose for the shuffle that is being tested.
        Self { starts, generator: Xoshiro256PlusPlus::seed_from_u64(0x243f_6a88_85a3_08d3) }
    }

    /// Turns decks of items into decks of cards.
    pub fn told_apart(&mut self, mut decks: Vec<u16>) -> Vec<u16> {
        let size = self.starts[self.starts.len() - 1];
        if usize::from(size) + 1 == self.starts.len() {
            return decks;
        }
        let mut labels = Vec::from_iter(0..size);
        let mut next = self.starts.clone();
        for deck in decks.chunks_mut(size.into()) {
            for ends in self.starts.windows(2) {
                labels[ends[0].into()..ends[1].into()].shuffle(&mut self.generator);
            }
            next.copy_from_slice(&self.starts);
            for item in deck {
                let next = &mut next[usize::from(*item)];
                *item = labels[usize::from(*next)];
                *next += 1;
            }
        }
        decks
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::battery::values::shuffles::testing::{every_input, items};

    #[test]
    fn the_partners_are_those_that_made_the_deck() {
        let partners = [0, 0, 2, 1, 4, 2];
        let mut deck = Vec::from_iter(0..6);
        (1..6).rev().for_each(|place| deck.swap(place, partners[place].into()));
        assert_eq!(Orderings::new(deck, 6).partners, partners);
    }

    #[test]
    fn changes_are_independent_and_uniform_however_the_decks_are_cut_into_stretches() {
        let mut counts = BTreeMap::<Vec<u16>, u32>::new();
        for decks in every_input(&[0, 1, 2], 3) {
            let whole = Orderings::new(decks.clone(), 3).changes(&mut Vec::new()).cards;
            let last_places = &mut Vec::new();
            let stretches = [&decks[..0], &decks[..3], &decks[3..]];
            let cut =
                stretches.map(|decks| Orderings::new(decks.into(), 3).changes(last_places).cards);
            assert_eq!(cut.concat(), whole);
            *counts.entry(whole).or_default() += 1;
        }
        assert!(counts.len() == 36 && counts.values().all(|&count| count == 6));
    }

    #[test]
    fn equal_cards_get_each_of_their_labels_about_equally_often() {
        let decks = Labeller::new(&items("BBBR")).told_apart([0, 1, 0, 0].repeat(6000));
        let mut counts = BTreeMap::<&[u16], u32>::new();
        decks.chunks(4).for_each(|deck| *counts.entry(deck).or_default() += 1);
        assert!(
            counts.len() == 6
                && counts.iter().all(|(deck, count)| deck[1] == 3 && count.abs_diff(1000) < 120)
        );
    }
}
