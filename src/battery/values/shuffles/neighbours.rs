//! Which card follows which: each pair, and all the pairs that were equally far apart in the starting
//! order.
//!
//! How often one item follows another in a deck is hypergeometric, and so fair as any hits are.

use super::{laws, naming::Naming, orderings::Orderings};
use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind, OwnTotal, furthest},
        wording::{happened, with_cause},
    },
    stats::Hits,
};

/// With more different items than this, single pairs are not counted.
const MOST_PAIRED_ITEMS: usize = 512;

pub(super) struct Neighbours {
    naming: Naming,
    decks: u64,
    /// For each step from a card to its follower, plus the number of cards.
    steps: Vec<u64>,
    /// For each item, and each that may follow it. Empty if there are too many.
    pairs: Vec<u64>,
    items: usize,
}

impl Neighbours {
    pub fn new(naming: Naming) -> Self {
        let items = naming.copies().len();
        let pairs = vec![0; if items <= MOST_PAIRED_ITEMS { items * items } else { 0 }];
        Self { steps: vec![0; 2 * naming.cards()], naming, decks: 0, pairs, items }
    }

    fn step_hits(&self, at: usize) -> Hits {
        let cards = self.naming.cards();
        let targets = if at == cards { 0 } else { cards - at.abs_diff(cards) };
        Hits::new(self.steps[at], self.decks as f64 * targets as f64 / cards as f64)
    }

    /// A bet on the step that is counted `at` this place, which was `picked_among` so many.
    fn bet_on_step(&self, at: usize, picked_among: usize) -> Bet<'_> {
        let cards = self.naming.cards();
        let distance = at.abs_diff(cards);
        let law = laws::matches(cards - distance, cards);
        let total = OwnTotal { total: self.steps[at], trials: self.decks, law, picked_among };
        Bet::new(BetKind::Total(total), move || {
            let hits = self.step_hits(at);
            let way = if at > cards { "after" } else { "before" };
            let apart = if distance == 1 { "just".into() } else { format!("{distance} places") };
            let what = format!("a card was followed by the one that had been {apart} {way} it");
            let cause = (distance == 1 && hits.ratio() > 1.0)
                .then_some("neighbours are not parted often enough");
            with_cause(happened(&what, hits), cause)
        })
    }

    fn pair_cells(&self) -> Vec<Hits> {
        let copies = self.naming.copies();
        let per_card = self.decks as f64 / self.naming.cards() as f64;
        let cell = |(at, &count): (usize, &u64)| {
            let (first, next) = (at / self.items, at % self.items);
            let others = copies[next] - u64::from(first == next);
            Hits::new(count, per_card * (copies[first] * others) as f64)
        };
        self.pairs.iter().enumerate().map(cell).collect()
    }

    fn pair_finding(&self, at: usize, hits: Hits) -> String {
        let [first, next] = [at / self.items, at % self.items]
            .map(|item| self.naming.items(item as u64, item as u64));
        happened(&format!("{first} was followed by {next}"), hits)
    }
}

impl ValueView<Orderings> for Neighbours {
    fn read(&mut self, orderings: &Orderings) {
        let cards = orderings.size;
        let (steps, pairs) = (&mut self.steps[..], &mut self.pairs[..]);
        let item = |card: u16| usize::from(self.naming.item_of_card[usize::from(card)]);
        // Where the cards are the items, the pairs tell the steps.
        let counts_steps = pairs.len() != cards * cards;
        for deck in orderings.cards.chunks(cards) {
            let neighbours = || deck.iter().zip(&deck[1..]);
            if counts_steps {
                neighbours().for_each(|(&card, &next)| {
                    steps[cards + usize::from(next) - usize::from(card)] += 1
                });
            }
            if !counts_steps {
                neighbours().for_each(|(&card, &next)| {
                    pairs[usize::from(card) * cards + usize::from(next)] += 1
                });
            } else if !pairs.is_empty() {
                neighbours()
                    .for_each(|(&card, &next)| pairs[item(card) * self.items + item(next)] += 1);
            }
        }
        if !counts_steps {
            steps.fill(0);
            for (card, followers) in pairs.chunks(cards).enumerate() {
                steps[cards - card..]
                    .iter_mut()
                    .zip(followers)
                    .for_each(|(step, count)| *step += count);
            }
        }
        self.decks += orderings.decks();
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let cards = self.naming.cards();
        let steps = Vec::from_iter((1..2 * cards).filter(|&at| at != cards));
        let picked = steps[furthest(&Vec::from_iter(steps.iter().map(|&at| self.step_hits(at))))];
        let mut bets = vec![self.bet_on_step(cards + 1, 1), self.bet_on_step(picked, steps.len())];
        if !self.pairs.is_empty() {
            bets.push(Bet::on_cells(BetKind::AnyCell, self.pair_cells(), |at, hits| {
                self.pair_finding(at, hits)
            }));
        }
        bets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{
        shuffles::testing::{items, on_every_input},
        testing::assert_fair_bets,
    };

    #[test]
    fn the_bets_are_fair_with_and_without_equal_cards() {
        for (deck, decks) in [("abc", 3), ("abcde", 1), ("aabbb", 1), ("aabc", 2)] {
            let make = || Neighbours::new(Naming::of_items(&items(deck)));
            assert_fair_bets(on_every_input(deck.len(), decks, make));
        }
    }
}
