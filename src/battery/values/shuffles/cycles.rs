//! The cards that stay in their place, the cycles that the others move in, and whether the ordering
//! is odd.
//!
//! A cycle is closed by each swap of a place with itself. Those swaps are independent, so their
//! chances add up as any hits' do.

use super::{laws, orderings::Orderings};
use crate::{
    battery::{
        values::{
            ValueView,
            bets::{Bet, BetKind, OwnTotal},
            wording::{about, happened, with_cause},
        },
        views::percent,
    },
    numbers::digits::counted,
    stats::Hits,
};

pub(super) const NEVER_ITSELF: &str = "a swap's partner may never be the card itself";

pub(super) struct Cycles {
    cards: usize,
    decks: u64,
    stayed: u64,
    /// The cycles beyond each deck's first.
    further_cycles: u64,
    odd_decks: u64,
}

impl Cycles {
    pub fn new(cards: usize) -> Self {
        Self { cards, decks: 0, stayed: 0, further_cycles: 0, odd_decks: 0 }
    }

    fn staying_finding(&self) -> String {
        let decks = counted(self.decks, "deck");
        if self.stayed == 0 {
            let expected = about(self.decks as f64);
            return format!(
                "no card stayed in its place in {decks}, expected {expected} times; {NEVER_ITSELF}"
            );
        }
        let hits = Hits::new(self.stayed, self.decks as f64);
        let cause =
            (hits.ratio() > 1.5).then_some("some cards may never be moved, as after too few swaps");
        with_cause(happened(&format!("in {decks}, a card stayed in its place"), hits), cause)
    }

    fn cycles_finding(&self, further: Hits) -> String {
        let decks = self.decks as f64;
        if self.further_cycles == 0 {
            return self.staying_finding();
        }
        let [seen, expected] = [further.seen, further.expected].map(|count| 1.0 + count / decks);
        format!("the cards moved in {seen:.3} cycles a deck, expected {expected:.3}")
    }

    fn parity_finding(&self) -> String {
        let share = self.odd_decks as f64 / self.decks as f64;
        let cause = (self.odd_decks == 0 || self.odd_decks == self.decks)
            .then_some("the number of swaps that move a card may be fixed");
        with_cause(
            format!("{} of the orderings were odd, expected 50%", percent(share, 0.5)),
            cause,
        )
    }
}

/// How many of the numbers are their own place, from 0.
fn in_place(numbers: &[u16]) -> u16 {
    numbers.iter().enumerate().map(|(place, &number)| u16::from(number == place as u16)).sum()
}

impl ValueView<Orderings> for Cycles {
    fn read(&mut self, orderings: &Orderings) {
        for (cards, partners) in
            orderings.cards.chunks(self.cards).zip(orderings.partners.chunks(self.cards))
        {
            let cycles = u64::from(in_place(partners));
            self.stayed += u64::from(in_place(cards));
            self.further_cycles += cycles - 1;
            self.odd_decks += (self.cards as u64 - cycles) % 2;
        }
        self.decks += orderings.decks();
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        if self.decks == 0 {
            return Vec::new();
        }
        let decks = self.decks as f64;
        let law = laws::matches(self.cards, self.cards);
        let stayed = OwnTotal { total: self.stayed, trials: self.decks, law, picked_among: 1 };
        let per_deck: f64 = (2..=self.cards).map(|places| 1.0 / places as f64).sum();
        let further = Hits::new(self.further_cycles, decks * per_deck);
        let parity = [self.odd_decks, self.decks - self.odd_decks]
            .map(|count| Hits::new(count, decks / 2.0));
        vec![
            Bet::new(BetKind::Total(stayed), || self.staying_finding()),
            Bet::new(BetKind::AnyCell(vec![further]), move || self.cycles_finding(further)),
            Bet::new(BetKind::AnySplit(vec![parity]), || self.parity_finding()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{shuffles::testing::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair() {
        for (cards, decks) in [(2, 5), (4, 2), (5, 1)] {
            assert_fair_bets(on_every_input(cards, decks, || Cycles::new(cards)));
        }
    }
}
