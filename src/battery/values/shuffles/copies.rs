//! For decks with equal cards, what telling those apart at random would blur: whether a card is like
//! the one before it, the next item up from that, or like the one at its place in the deck before.
//!
//! The cards are turned up one by one, and each that is left is as likely as any other to be next.

use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::happened,
    },
    input::Items,
    stats::Hits,
};

const EVENTS: [&str; 3] = [
    "a card was like the one before it",
    "a card was the next item up from the one before it",
    "a card was like the one at its place in the deck before",
];

pub(super) struct Copies {
    /// Of each item, and then none of two more: one that stands for no card, and the next up.
    copies: Vec<u16>,
    last_deck: Vec<u16>,
    /// For each place and event, the cards left that would have made it happen, over all the decks.
    chances: Vec<[u64; 3]>,
    seen: [u64; 3],
}

impl Copies {
    pub fn new(items: &Items) -> Self {
        let no_card = items.copies.len() as u16;
        Self {
            copies: [&items.copies[..], &[0, 0]].concat(),
            last_deck: vec![no_card; items.cards()],
            chances: vec![[0; 3]; items.cards()],
            seen: [0; 3],
        }
    }
}

impl ValueView<[u16]> for Copies {
    fn read(&mut self, decks: &[u16]) {
        let mut left = self.copies.clone();
        for deck in decks.chunks(self.last_deck.len()) {
            left.copy_from_slice(&self.copies);
            let mut before = left.len() as u16 - 2;
            for ((&item, chances), &there) in
                deck.iter().zip(&mut self.chances).zip(&self.last_deck)
            {
                for (event, wanted) in [before, before + 1, there].into_iter().enumerate() {
                    chances[event] += u64::from(left[usize::from(wanted)]);
                    self.seen[event] += u64::from(item == wanted);
                }
                left[usize::from(item)] -= 1;
                before = item;
            }
            self.last_deck.copy_from_slice(deck);
        }
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let cell = |event: usize| {
            let from_the_last = self.chances.iter().rev().zip(1..);
            let expected =
                from_the_last.map(|(chances, left)| chances[event] as f64 / f64::from(left));
            Hits::new(self.seen[event], expected.sum())
        };
        let cells = (0..EVENTS.len()).map(cell).collect();
        vec![Bet::on_cells(BetKind::AnyCell, cells, |event, hits| happened(EVENTS[event], hits))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{
        shuffles::testing::{every_input, items},
        testing::assert_fair_bets,
    };

    #[test]
    fn the_bets_are_fair() {
        assert_fair_bets(every_input(&[0, 0, 1, 1, 2], 2).map(|decks| {
            let mut view = Copies::new(&items("aabbc"));
            view.read(&decks);
            view
        }));
    }
}
