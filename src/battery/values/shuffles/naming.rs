//! What findings call the cards.

use crate::input::Items;

#[derive(Clone)]
pub(super) struct Naming {
    /// The item of each card. Equal cards are neighbours in the starting order.
    pub item_of_card: Vec<u16>,
    /// The items' names. `None` where a card is known only by its place in the deck before.
    names: Option<Vec<String>>,
}

/// `place 7`, or `places 1 to 13`. They are given from 0, and shown from 1.
pub(super) fn places(first: u64, last: u64) -> String {
    if first == last {
        format!("place {}", first + 1)
    } else {
        format!("places {} to {}", first + 1, last + 1)
    }
}

impl Naming {
    pub fn of_items(items: &Items) -> Self {
        Self { item_of_card: items.starting_order(), names: Some(items.names.clone()) }
    }

    pub fn of_places(cards: usize) -> Self {
        Self { item_of_card: (0..cards as u16).collect(), names: None }
    }

    pub fn cards(&self) -> usize {
        self.item_of_card.len()
    }

    /// How many cards each item has.
    pub fn copies(&self) -> Vec<u64> {
        self.item_of_card.chunk_by(u16::eq).map(|equals| equals.len() as u64).collect()
    }

    /// `card 7`, or `one of the cards 1 to 13`.
    pub fn items(&self, first: u64, last: u64) -> String {
        match &self.names {
            Some(names) if first == last => format!("card {}", names[first as usize]),
            Some(names) => {
                format!("one of the cards {} to {}", names[first as usize], names[last as usize])
            }
            None if first == last => format!("the card from {}", places(first, last)),
            None => format!("a card from {}", places(first, last)),
        }
    }

    /// `3 1 2`.
    pub fn order(&self, items: &[u16]) -> String {
        let name = |&item: &u16| match &self.names {
            Some(names) => names[usize::from(item)].clone(),
            None => (item + 1).to_string(),
        };
        Vec::from_iter(items.iter().map(name)).join(" ")
    }
}
