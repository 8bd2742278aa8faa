//! Decks that must each be an ordering of the same items.

use super::{Items, Supply};
use crate::{
    error::{Fallible, Fault, Message, message, quoted},
    input::{
        Notes,
        form::{DeckForm, Opened},
        pieces::{Piece, Pieces},
        splitting::{Splitting, append_plain_numbers},
    },
};

/// In a smaller deck, the starting order comes by chance too often to be any sign of a heading.
const TELLING_CARDS: usize = 6;

pub(super) struct Shuffles {
    pieces: Pieces,
    form: DeckForm,
    piece: Piece,
    numbers: Vec<i128>,
    deck: PartDeck,
}

/// The deck that is being read.
struct PartDeck {
    /// From 1.
    number: u64,
    cards: Vec<u64>,
    /// How many copies of each item it may still have.
    room: Vec<u16>,
}

impl Shuffles {
    pub fn new(Opened { notation: form, pieces }: Opened<DeckForm>) -> Self {
        let deck = PartDeck { number: 1, cards: Vec::new(), room: form.items.copies.clone() };
        Self { pieces, form, piece: Piece::default(), numbers: Vec::new(), deck }
    }

    pub fn items(&self) -> &Items {
        &self.form.items
    }
}

impl Supply for Shuffles {
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool> {
        let Self { pieces, form, piece, numbers, deck } = self;
        let DeckForm { items, splitting, cut_every } = form;
        if !pieces.read(piece, notes)? {
            if deck.cards.is_empty() {
                return Ok(false);
            }
            return Err(Fault::input(&pieces.name, deck.too_short(items)));
        }

        numbers.clear();
        piece.take_integers(numbers);
        let is_plain =
            *splitting == Splitting::Words && append_plain_numbers(piece.text.as_bytes(), numbers);
        let size = cut_every.unwrap_or(usize::MAX);
        let mut at = 0;
        while at < numbers.len() {
            let numbers = &numbers[at..];
            let wanted = numbers.len().min(size - deck.cards.len());
            let taken = deck.take(numbers[..wanted].iter().map(|&number| items.numbered(number)));
            at += taken;
            if taken < wanted {
                let number = numbers[taken];
                let problem = deck.cannot_take(items.numbered(number), &number.to_string(), items);
                return Err(pieces.fault(piece, at, problem));
            } else if deck.cards.len() == size {
                deck.finish(items, values, notes);
            }
        }
        splitting.try_each(if is_plain { "" } else { &piece.text }, |word| {
            let item = items.named(word);
            if deck.take([item].into_iter()) == 0 {
                return Err(pieces.fault(piece, at, deck.cannot_take(item, word, items)));
            } else if deck.cards.len() == size {
                deck.finish(items, values, notes);
            }
            at += 1;
            Ok(())
        })?;

        if cut_every.is_none() && piece.ends_row {
            if deck.cards.len() < items.cards() {
                return Err(pieces.fault(piece, 0, deck.too_short(items)));
            }
            deck.finish(items, values, notes);
        }
        Ok(true)
    }
}

impl PartDeck {
    /// Adds cards for as long as there is room for their items, and returns how many.
    #[inline(always)]
    fn take(&mut self, items: impl ExactSizeIterator<Item = Option<u16>>) -> usize {
        let start = self.cards.len();
        self.cards.resize(start + items.len(), 0);
        let room = &mut self.room[..];
        let mut taken = 0;
        for (card, item) in self.cards[start..].iter_mut().zip(items) {
            let Some(item) = item.filter(|&item| room[usize::from(item)] > 0) else { break };
            room[usize::from(item)] -= 1;
            *card = item.into();
            taken += 1;
        }
        self.cards.truncate(start + taken);
        taken
    }

    /// Moves the whole deck to `values`, and begins the next.
    fn finish(&mut self, items: &Items, values: &mut Vec<u64>, notes: &mut Notes) {
        // Leaving out a first deck for what it is does not bias the others.
        if self.number == 1 && items.names.len() >= TELLING_CARDS && self.cards.is_sorted() {
            let what = "a row of headings or the deck before shuffling";
            notes.push(format!("skipped deck 1, which is in the starting order, like {what}"));
        } else {
            values.extend(&self.cards);
        }
        self.number += 1;
        self.cards.clear();
        self.room.copy_from_slice(&items.copies);
    }

    #[cold]
    fn cannot_take(&self, item: Option<u16>, name: &str, items: &Items) -> Message {
        let number = self.number;
        let name = quoted(name);
        match item.map(|item| items.copies[usize::from(item)]) {
            None => message!["deck {number} has {name}, which the others lack"],
            Some(1) => message!["deck {number} has {name} twice"],
            Some(copies) => message!["deck {number} has more than the others' {copies} of {name}"],
        }
    }

    fn too_short(&self, items: &Items) -> Message {
        let lacked = self.room.iter().position(|&room| room > 0).unwrap_or(0);
        message![format!(
            "deck {} has only {} of the {} cards, and lacks {}",
            self.number,
            self.cards.len(),
            items.cards(),
            quoted(&items.names[lacked])
        )]
    }
}
