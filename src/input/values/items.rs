//! What a deck is made of, and the order in which it is taken to start.

use foldhash::HashMap;

use crate::{
    input::{card_names::Card, splitting::whole_number},
    numbers::sorting::sort_by_key,
};

/// Numbers that span fewer than this are looked up in a table.
const DENSE_SPAN: i128 = 1 << 16;

/// The different items of a deck, numbered in their starting order. Numbers rise. Playing cards go
/// by suit, from ace to king. Other labels go by the alphabet, and then by any number at their end.
#[derive(Clone, Debug)]
pub(crate) struct Items {
    pub names: Vec<String>,
    /// How many cards of each the deck has.
    pub copies: Vec<u16>,
    cards: usize,
    /// The lowest number and, for each from there up, its item. Empty unless all are close numbers.
    lowest: i128,
    by_number: Vec<Option<u16>>,
    /// Each by its name and, unless that would join two, in lower case.
    by_name: HashMap<String, u16>,
}

/// A whole number in its plainest form, so that `07` and `7.0` are one item.
pub(in crate::input) fn plain_name(word: &str) -> String {
    whole_number(word).map_or_else(|| word.into(), |number| number.to_string())
}

/// Sorts into the starting order: numbers, then playing cards, then the rest.
fn sort_key(name: &str, has_cards: bool) -> (u8, Option<Card>, String, Option<i128>) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match (whole_number(name), Card::named(name).filter(|_| has_cards)) {
        (Some(number), _) => (0, None, String::new(), Some(number)),
        (None, Some(card)) => (1, Some(card), String::new(), None),
        (None, None) => (2, None, stem.into(), name[stem.len()..].parse().ok()),
    }
}

impl Items {
    /// From the [plain names](plain_name) of one deck's cards, in any order.
    pub fn of(mut deck: Vec<String>) -> Self {
        let has_cards = 2 * deck.iter().filter_map(|name| Card::named(name)).count() > deck.len();
        let mut keyed =
            Vec::from_iter(deck.drain(..).map(|name| (sort_key(&name, has_cards), name)));
        sort_by_key(&mut keyed, Clone::clone);
        let kinds = || keyed.chunk_by(|one, other| one.1 == other.1);
        let names: Vec<String> = kinds().map(|equals| equals[0].1.clone()).collect();

        let numbered = || names.iter().cloned().zip(0u16..);
        let mut by_name: HashMap<_, _> =
            numbered().map(|(name, at)| (name.to_lowercase(), at)).collect();
        if by_name.len() < names.len() {
            by_name.clear();
        }
        by_name.extend(numbered());

        let numbers: Option<Vec<i128>> = names.iter().map(|name| whole_number(name)).collect();
        let numbers = numbers.unwrap_or_default();
        let lowest = numbers.first().copied().unwrap_or(0);
        let mut by_number = Vec::new();
        if numbers.last().is_some_and(|highest| highest.saturating_sub(lowest) < DENSE_SPAN) {
            for (number, item) in numbers.iter().zip(0..) {
                by_number.resize((number - lowest) as usize, None);
                by_number.push(Some(item));
            }
        }
        let copies = kinds().map(|equals| equals.len() as u16).collect();
        Self { names, copies, cards: keyed.len(), lowest, by_number, by_name }
    }

    pub fn cards(&self) -> usize {
        self.cards
    }

    pub fn has_copies(&self) -> bool {
        self.names.len() < self.cards()
    }

    /// The item at each place of the starting order.
    pub fn starting_order(&self) -> Vec<u16> {
        let each = self.copies.iter().zip(0..);
        each.flat_map(|(&copies, item)| std::iter::repeat_n(item, copies.into())).collect()
    }

    #[inline(always)]
    pub(super) fn numbered(&self, number: i128) -> Option<u16> {
        if self.by_number.is_empty() {
            return self.sparsely_numbered(number);
        }
        *self.by_number.get(usize::try_from(number.checked_sub(self.lowest)?).ok()?)?
    }

    #[cold]
    fn sparsely_numbered(&self, number: i128) -> Option<u16> {
        self.named(&number.to_string())
    }

    #[inline]
    pub(super) fn named(&self, word: &str) -> Option<u16> {
        if !self.by_number.is_empty() {
            return self.numbered(whole_number(word)?);
        }
        let find = |name: &str| self.by_name.get(name).copied();
        find(word).or_else(|| find(&plain_name(word).to_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(deck: &str) -> Items {
        Items::of(deck.split(' ').map(plain_name).collect())
    }

    #[test]
    fn numbers_rise_and_cards_go_by_suit() {
        assert_eq!(items("10 9 -1 09").names, ["-1", "9", "10"]);
        assert_eq!(items("2c Joker 10h KS 9h AS").names, ["AS", "KS", "9h", "10h", "2c", "Joker"]);
        assert_eq!(items("p10 b p9 a").names, ["a", "b", "p9", "p10"]);
        assert_eq!(items("R B R").starting_order(), [0, 1, 1]);
    }

    #[test]
    fn case_matters_only_where_it_tells_items_apart() {
        assert_eq!(items("AS Kd").named("KD"), Some(1));
        assert_eq!(
            ["A", "a", "B"].map(|name| items("a A b").named(name)),
            [Some(0), Some(1), Some(2)]
        );
    }
}
