//! Decks that must each be an ordering of the same items.

use super::{
    Items, Supply,
    first_decks::{self, DeckForm},
    pieces::Piece,
    rows::Rows,
};
use crate::{
    error::{Fallible, Fault, Message, message, quoted},
    input::{Layout, Notes, open_file::OpenFile},
    options::SKIP,
};

/// In a smaller deck, the starting order comes by chance too often to be any sign of a heading.
const TELLING_CARDS: usize = 6;

pub(super) struct Shuffles {
    rows: Rows,
    form: DeckForm,
    piece: Piece,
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
    pub fn open(
        input: OpenFile,
        deck: Option<usize>,
        layout: &Layout,
        notes: &mut Notes,
    ) -> Fallible<Self> {
        if !layout.skip.is_empty() {
            let problem = message![SKIP, " does not apply to shuffles, which must be whole"];
            return Err(Fault::invalid(problem).about(SKIP));
        }
        let mut rows = Rows::open(input, layout, false)?;
        let form = first_decks::find_form(&mut rows, deck, notes)?;
        let deck = PartDeck { number: 1, cards: Vec::new(), room: form.items.copies.clone() };
        Ok(Self { rows, form, piece: Piece::default(), deck })
    }

    pub fn items(&self) -> &Items {
        &self.form.items
    }
}

impl Supply for Shuffles {
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool> {
        let Self { rows, form, piece, deck } = self;
        let DeckForm { items, splitting, cut_every } = form;
        if !rows.read(piece, notes)? {
            if deck.cards.is_empty() {
                return Ok(false);
            }
            return Err(Fault::input(&rows.name, deck.too_short(items)));
        }

        let mut at = 0;
        let mut take = |item: Option<u16>, name: &dyn Fn() -> String| {
            if !item.is_some_and(|item| deck.takes(item)) {
                return Err(rows.fault(piece, at, deck.cannot_take(item, &name(), items)));
            }
            at += 1;
            if *cut_every == Some(deck.cards.len()) {
                deck.finish(items, values, notes);
            }
            Ok(())
        };
        for &number in &piece.numbers {
            take(items.numbered(number), &|| number.to_string())?;
        }
        splitting.try_each(&piece.text, |word| take(items.named(word), &|| word.into()))?;

        if cut_every.is_none() && piece.ends_row {
            if deck.room.iter().any(|&room| room > 0) {
                return Err(rows.fault(piece, 0, deck.too_short(items)));
            }
            deck.finish(items, values, notes);
        }
        Ok(true)
    }
}

impl PartDeck {
    /// Adds a card, if there is room for one more of its item.
    #[inline]
    fn takes(&mut self, item: u16) -> bool {
        let room = &mut self.room[usize::from(item)];
        let has_room = *room > 0;
        if has_room {
            *room -= 1;
            self.cards.push(item.into());
        }
        has_room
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
