//! Rising sequences and rising runs, which are what too few riffles and a sort with ties leave.
//!
//! A rising sequence is cards that follow one another in the starting order and still come in that
//! order, with any others between. A rising run is cards that lie side by side and rise. There is
//! one more of them than there are descents: among the cards' places, or among the cards.

use super::{laws, orderings::Orderings};
use crate::battery::values::{
    ValueView,
    bets::{Bet, BetKind, OwnTotal},
    wording::with_cause,
};

pub(super) struct Rising {
    cards: usize,
    law: Vec<f64>,
    decks: u64,
    descents_of_places: u64,
    descents_of_cards: u64,
}

fn descents(numbers: &[u16]) -> u64 {
    numbers.iter().zip(&numbers[1..]).map(|(one, next)| u16::from(one > next)).sum::<u16>().into()
}

impl Rising {
    pub fn new(cards: usize) -> Self {
        Self {
            cards,
            law: laws::descents(cards),
            decks: 0,
            descents_of_places: 0,
            descents_of_cards: 0,
        }
    }

    fn bet_on(&self, descents: u64, things: &'static str, cause: &'static str) -> Bet<'_> {
        let total = OwnTotal {
            total: descents,
            trials: self.decks,
            law: self.law.clone(),
            picked_among: 1,
        };
        Bet::new(BetKind::Total(total), move || {
            let mean = 1.0 + descents as f64 / self.decks.max(1) as f64;
            let expected = (self.cards + 1) as f64 / 2.0;
            let decimals = (1.0 - (mean - expected).abs().log10().floor()).clamp(1.0, 6.0) as usize;
            let finding =
                format!("a deck had {mean:.decimals$} {things} on average, expected {expected}");
            let cause = if mean == 1.0 { "the cards may not be shuffled at all" } else { cause };
            with_cause(finding, (mean < expected).then_some(cause))
        })
    }
}

impl ValueView<Orderings> for Rising {
    fn read(&mut self, orderings: &Orderings) {
        self.descents_of_places += orderings.places.chunks(self.cards).map(descents).sum::<u64>();
        self.descents_of_cards += orderings.cards.chunks(self.cards).map(descents).sum::<u64>();
        self.decks += orderings.decks();
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        let riffles = "some of the starting order is left, as after too few riffles";
        let ties = "some of the starting order is left, as after a sort on random keys with ties";
        vec![
            self.bet_on(self.descents_of_places, "rising sequences", riffles),
            self.bet_on(self.descents_of_cards, "rising runs", ties),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{shuffles::testing::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair() {
        assert_fair_bets(on_every_input(4, 2, || Rising::new(4)));
    }
}
