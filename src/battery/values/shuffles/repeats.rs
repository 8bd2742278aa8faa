//! Whether whole decks come again, as they do from a generator with too few seeds.
//!
//! A deck is remembered by a 64-bit hash, so two different ones may look alike. The bet allows for
//! that, taking the hash to be as good as a random one.

use std::hash::{DefaultHasher, Hasher};

use statrs::function::factorial::ln_factorial;

use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        repeats::{FEWEST_KEYS, Repeats},
        wording::{about, with_cause},
    },
    input::Items,
    numbers::digits::{counted, grouped},
};

pub(super) struct RepeatedDecks {
    cards: usize,
    repeats: Repeats,
}

impl RepeatedDecks {
    /// `None` if the deck has too few orders for a repeat to say anything.
    pub fn new(items: &Items) -> Option<Self> {
        let cards = items.cards();
        let alike: f64 = items.copies.iter().map(|&copies| ln_factorial(copies.into())).sum();
        let orders = (ln_factorial(cards as u64) - alike).exp().round();
        let possible = 1.0 / (1.0 / orders + 2f64.powi(-64));
        (orders >= FEWEST_KEYS).then(|| Self { cards, repeats: Repeats::new(possible) })
    }

    fn finding(&self) -> String {
        let hits = self.repeats.hits();
        let decks = counted(hits.seen as u64, "deck");
        let mut finding = format!("{decks} came twice in {}", grouped(self.repeats.keys));
        if hits.expected > 0.01 {
            finding += &format!(", expected {}", about(hits.expected));
        }
        let seeds = || format!("that fits {} seeds", self.repeats.fitting_size());
        let cause = match hits.seen {
            _ if hits.ratio() < 0.5 && hits.expected > 1.0 => {
                Some("orders may be drawn without replacement".into())
            }
            1.0 => Some(format!("{}, or a row that was saved twice", seeds())),
            _ => (hits.ratio() > 1.5).then(seeds),
        };
        with_cause(finding, cause.as_deref())
    }
}

impl ValueView<[u16]> for RepeatedDecks {
    fn read(&mut self, decks: &[u16]) {
        let hash = |deck: &[u16]| {
            let mut hasher = DefaultHasher::new();
            hasher.write(bytemuck::cast_slice(deck));
            hasher.finish()
        };
        self.repeats.read(&Vec::from_iter(decks.chunks(self.cards).map(hash)));
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        vec![Bet::new(BetKind::Rare(self.repeats.hits()), || self.finding())]
    }

    fn diagnosis(&self) -> Option<&'static str> {
        let hits = self.repeats.hits();
        let are_common = 4.0 * hits.seen > self.repeats.keys as f64 && hits.ratio() > 100.0;
        are_common
            .then_some("whole decks come again, as from too few seeds or too little shuffling")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::shuffles::testing::{items, orders_of};

    #[test]
    fn a_repeat_is_expected_as_often_as_it_comes() {
        // After any deck, one of all the orders repeats it.
        let deck = items("aabbcde");
        let all = orders_of(&deck.starting_order());
        let hits = |next: &Vec<u16>| {
            let mut view = RepeatedDecks::new(&deck).unwrap();
            view.read(&[&all[7][..], next].concat());
            view.repeats.hits()
        };
        assert_eq!(all.iter().map(|next| hits(next).seen).sum::<f64>(), 1.0);
        assert!((all.iter().map(|next| hits(next).expected).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}
