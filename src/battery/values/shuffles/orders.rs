//! Whether every order comes as often as the others, where a deck has few enough.

use super::{naming::Naming, orderings::Orderings};
use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::{happened, unevenness, with_cause},
    },
    stats::{Hits, Urn},
};

/// Eight different cards have 40,320.
const MOST_ORDERS: u64 = 1 << 16;

pub(super) struct Orders {
    naming: Naming,
    copies: Vec<u64>,
    /// For each order, in the order of a dictionary.
    counts: Vec<u64>,
}

impl Orders {
    /// `None` if there are too many.
    pub fn new(naming: Naming) -> Option<Self> {
        let copies = naming.copies();
        // Each further card can go in any gap, but its equals' gaps give the same orders.
        let mut orders = 1;
        for (copy, cards) in copies.iter().flat_map(|&copies| 1..=copies).zip(1..) {
            orders = Some(orders * cards / copy).filter(|&orders| orders <= MOST_ORDERS)?;
        }
        Some(Self { naming, copies, counts: vec![0; orders as usize] })
    }

    /// Goes through a deck from its first place. `pick` is given how many orders go on with each
    /// item there, and chooses one.
    fn walk(&self, mut pick: impl FnMut(usize, &mut dyn Iterator<Item = u64>) -> usize) {
        let mut left = self.copies.clone();
        let mut orders = self.counts.len() as u64;
        let cards = self.naming.cards();
        for place in 0..cards {
            let going_on_with = |copies: u64| orders * copies / (cards - place) as u64;
            let item = pick(place, &mut left.iter().map(|&copies| going_on_with(copies)));
            orders = going_on_with(left[item]);
            left[item] -= 1;
        }
    }

    fn number_of(&self, deck: &[u16]) -> usize {
        let mut number = 0;
        self.walk(|place, orders| {
            number += orders.take(deck[place].into()).sum::<u64>();
            deck[place].into()
        });
        number as usize
    }

    fn numbered(&self, number: usize) -> Vec<u16> {
        let mut deck = Vec::new();
        let mut rest = number as u64;
        self.walk(|_, orders| {
            let skipped = orders
                .take_while(|&orders| rest.checked_sub(orders).map(|less| rest = less).is_some());
            deck.push(skipped.count() as u16);
            deck[deck.len() - 1].into()
        });
        deck
    }

    fn count(&mut self, decks: &[u16]) {
        for deck in decks.chunks(self.naming.cards()) {
            let number = self.number_of(deck);
            self.counts[number] += 1;
        }
    }

    fn bets_on_counts(&self) -> Vec<Bet<'_>> {
        let expected = self.counts.iter().sum::<u64>() as f64 / self.counts.len() as f64;
        let cells = Vec::from_iter(self.counts.iter().map(|&count| Hits::new(count, expected)));
        let urn = Urn::new(self.counts.iter().copied());
        let spread = if expected > 0.0 { urn.spread() } else { 1.0 };
        let of_one = |number: usize, hits: Hits| {
            let what = format!("the order {} came", self.naming.order(&self.numbered(number)));
            let missing = self.counts.iter().filter(|&&count| count == 0).count();
            let others = format!("{missing} of the {} orders never came", self.counts.len());
            with_cause(
                happened(&what, hits),
                (missing > 1 && hits.expected > 10.0).then_some(&others),
            )
        };
        let alone = Bet::on_cells(BetKind::AnyCell, cells, of_one);
        let furthest = alone.finding();
        let together = Bet::new(BetKind::Urn(urn), move || {
            let finding = unevenness("the orders", spread);
            if spread > 1.0 { format!("{finding}; {furthest}") } else { finding }
        });
        vec![alone, together]
    }
}

impl ValueView<[u16]> for Orders {
    fn read(&mut self, decks: &[u16]) {
        self.count(decks);
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        self.bets_on_counts()
    }
}

impl ValueView<Orderings> for Orders {
    fn read(&mut self, orderings: &Orderings) {
        self.count(&orderings.cards);
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        self.bets_on_counts()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{
        shuffles::testing::{every_input, items, orders_of},
        testing::assert_fair_bets,
    };

    fn orders(deck: &str) -> Option<Orders> {
        Orders::new(Naming::of_items(&items(deck)))
    }

    #[test]
    fn each_order_has_a_number_of_its_own() {
        for deck in ["abcd", "aabbc", "abbbb"] {
            let view = orders(deck).unwrap();
            let mut all = orders_of(&items(deck).starting_order());
            all.sort();
            assert_eq!(
                Vec::from_iter((0..view.counts.len()).map(|number| view.numbered(number))),
                all
            );
            assert!(all.iter().map(|deck| view.number_of(deck)).eq(0..all.len()));
        }
        assert!(orders("abcdefgh").is_some() && orders("abcdefghi").is_none());
    }

    #[test]
    fn the_bets_are_fair() {
        assert_fair_bets::<[u16]>(every_input(&[0, 0, 1], 5).map(|decks| {
            let mut view = orders("aab").unwrap();
            view.count(&decks);
            view
        }));
    }
}
