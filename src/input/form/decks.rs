//! The form of a file of shuffles: how its decks are written, and what they are made of.

use std::collections::HashSet;

use super::{
    Opened,
    counting::commonest,
    integers, split_cards,
    start::{Shown, Start},
    titles::{Likeness, MOST_TITLES},
};
use crate::{
    error::{Fallible, Fault, Message, message},
    input::{
        Items, Layout, Notes,
        card_names::Card,
        open_file::OpenFile,
        pieces::Piece,
        splitting::{CELL_BREAK, Splitting, whole_number},
        values::plain_name,
    },
    limits,
    numbers::{digits::counted_plainly, sorting::sorted},
    options::{COLUMN, DECK, SKIP},
};

/// So many decks are compared, to see how they are written, and which is the odd one out.
const COMPARED: usize = 32;
/// Up to this many letters, equal words are likelier equal cards than decks that are not shuffled.
const LONGEST_LIKELY_NAME: usize = 8;

pub(in crate::input) struct DeckForm {
    pub items: Items,
    pub splitting: Splitting,
    /// The cards of a deck, if the file's own rows are not the decks.
    pub cut_every: Option<usize>,
}

pub(in crate::input) fn of_decks(
    input: OpenFile,
    deck: Option<usize>,
    layout: &Layout,
    notes: &mut Notes,
) -> Fallible<Opened<DeckForm>> {
    if !layout.skip.is_empty() {
        let problem = message![SKIP, " does not apply to shuffles, which must be whole"];
        return Err(Fault::invalid(problem).about(SKIP));
    }
    let decks = MOST_TITLES + COMPARED;
    // A card seldom takes more than eight bytes.
    let is_enough = |pieces, bytes| match deck {
        Some(cards) => bytes >= 8 * cards * decks,
        None => pieces >= decks,
    };
    let mut start = integers::start(input, layout, false, &is_enough, notes)?;
    let guess = guess_from(&start, deck)?.0;
    start.drop_titles(&|rows| likeness(rows, guess), 1.0, notes);
    let form = find_form(&start, deck)?;
    let cards = start.rows.iter().flat_map(|row| form.splitting.items(&row.text));
    let shown = Shown::new(format!("decks of {} cards", form.items.cards()), None, cards);
    Ok(start.finish(form, shown, notes))
}

fn guess_from(start: &Start, deck: Option<usize>) -> Fallible<(Splitting, Option<usize>)> {
    let row = start.later_rows().first().ok_or_else(|| start.fault("the file holds no decks"))?;
    Ok(guess_splitting(&row.text, deck))
}

pub(super) fn find_form(start: &Start, deck: Option<usize>) -> Fallible<DeckForm> {
    let (guess, cards_in_a_cell) = guess_from(start, deck)?;
    let pieces = &start.rows[..];
    let mut reading = Reading::of(pieces, guess, deck.or(cards_in_a_cell));
    // Rows that have the same cells have the same words and letters too, so the largest items that
    // agree are the cards.
    let larger = [Splitting::Cells, Splitting::Words].map(|items| Reading::of(pieces, items, deck));
    let has_a_deck_in_each_row =
        reading.agrees() && Splitting::Words.items(&pieces[0].text).len() == 1;
    if let Some(larger) = larger.into_iter().find(Reading::agrees)
        && larger.decks != reading.decks
        && !has_a_deck_in_each_row
    {
        reading = larger;
    }

    let (usual, alike) = reading.usual();
    let has_text = start.element.is_none();
    let problem = (check(&usual, alike, &reading).err())
        .or_else(|| has_text.then(|| split_cards::find(&reading.decks)).flatten());
    if let Some(problem) = problem {
        return Err(start.pieces.fault(&pieces[0], 0, problem));
    }
    let Reading { splitting, cut_every, .. } = reading;
    Ok(DeckForm { items: Items::of(usual), splitting, cut_every })
}

/// One way of reading the first decks.
struct Reading {
    splitting: Splitting,
    cut_every: Option<usize>,
    decks: Vec<Vec<String>>,
}

impl Reading {
    fn of(pieces: &[Piece], splitting: Splitting, cut_every: Option<usize>) -> Self {
        Self { splitting, cut_every, decks: first_decks(pieces, splitting, cut_every) }
    }

    /// The cards that most decks have, sorted, and how many have them.
    fn usual(&self) -> (Vec<String>, usize) {
        let contents = Vec::from_iter(self.decks.iter().cloned().map(sorted));
        commonest(&contents).map_or((Vec::new(), 0), |(cards, count)| (cards.clone(), count))
    }

    /// Whether three in four of the decks have the same cards.
    fn agrees(&self) -> bool {
        let (cards, count) = self.usual();
        cards.first() != cards.last() && count > 1 && 4 * count >= 3 * self.decks.len()
    }
}

pub(super) fn is_a_number_or_a_card(name: &str) -> bool {
    whole_number(name).is_some() || Card::named(name).is_some()
}

/// How one row's `text` seems to fall into cards. If each of its cells is a whole deck, their size
/// comes too.
fn guess_splitting(text: &str, deck: Option<usize>) -> (Splitting, Option<usize>) {
    let words = Splitting::Words.items(text);
    let mut cells = Splitting::Cells.items(text);
    // A deck that is written in one cell, such as a JSON string, may have delimiters of its own.
    if text.contains(CELL_BREAK) {
        cells = text.split(CELL_BREAK).collect();
    } else if cells.len() < 2 {
        cells.clone_from(&words);
    }
    let letters = |text: &str| sorted(Splitting::Letters.items(text).concat().chars().collect());
    if let [one, other, rest @ ..] = &cells[..]
        && letters(one).len() > 1
        && letters(one) == letters(other)
        && rest.first().is_none_or(|third| letters(third) == letters(one))
        && deck.is_none_or(|deck| deck == guess_splitting(one, None).0.items(one).len())
        && (one != other || letters(one).len() > LONGEST_LIKELY_NAME)
    {
        let splitting = guess_splitting(one, None).0;
        return (splitting, Some(splitting.items(one).len()));
    }

    let mut different = letters(text);
    different.dedup();
    let longest = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
    let is_one_run = words.len() == 1 && deck.is_none_or(|deck| deck == longest);

    // As in `RBBR BRRB`.
    let are_colours_in_groups = different.len() == 2 && longest > 3;
    let splitting = if is_one_run || are_colours_in_groups {
        Splitting::Letters
    } else if cells.len() < words.len() && !words.iter().all(|word| is_a_number_or_a_card(word)) {
        Splitting::Cells
    } else {
        Splitting::Words
    };
    (splitting, None)
}

/// A title has little in common with the rows after it. Headings from 0 have a card that those lack.
fn likeness(rows: &[Piece], splitting: Splitting) -> Likeness {
    let plain = |row: &Piece| cards_of(row, splitting).into_iter().map(|name| name.to_lowercase());
    let later: HashSet<String> = rows[1..].iter().flat_map(plain).collect();
    let own: Vec<String> = plain(&rows[0]).collect();
    let known = own.iter().filter(|name| later.contains(*name)).count();
    if known == own.len() || later.is_empty() {
        Likeness::Data
    } else if 2 * known > own.len() {
        Likeness::Slip
    } else {
        Likeness::Title
    }
}

/// The plain names of a piece's cards.
pub(super) fn cards_of(piece: &Piece, splitting: Splitting) -> Vec<String> {
    splitting.items(&piece.text).into_iter().map(plain_name).collect()
}

/// Up to [`COMPARED`] whole decks or, if there is not even one, as much as there is of it.
fn first_decks(
    pieces: &[Piece],
    splitting: Splitting,
    cut_every: Option<usize>,
) -> Vec<Vec<String>> {
    let mut decks = vec![Vec::new()];
    for piece in pieces {
        if decks.len() > COMPARED {
            break;
        }
        for card in cards_of(piece, splitting) {
            let last = decks.len() - 1;
            decks[last].push(card);
            if cut_every == Some(decks[last].len()) {
                decks.push(Vec::new());
            }
        }
        if cut_every.is_none() && piece.ends_row {
            decks.push(Vec::new());
        }
    }
    decks.truncate((decks.len() - 1).clamp(1, COMPARED));
    decks
}

/// Refuses a `deck`, in sorted order, that cannot be tested. So many of the decks are `alike` in
/// having its cards.
fn check(deck: &[String], alike: usize, reading: &Reading) -> Result<(), Message> {
    let cards = deck.len();
    let limit = limits::CARDS;
    let cutting = message!["write a deck a row, or give their size, as in ", DECK, " 52"];
    let picking = message!["if the file has other columns, pick the cards' with ", COLUMN];
    Err(if reading.cut_every.is_some_and(|size| cards < size) {
        message![
            "the file has only ",
            counted_plainly(cards, "card"),
            ", which is less than one deck"
        ]
    } else if cards > limit {
        message!["the row is past the limit of {limit} cards; ", cutting]
    } else if cards < 2 {
        message!["the row has only one card; ", cutting]
    } else if deck.first() == deck.last() {
        message!["the deck's cards are all alike, so it cannot be shuffled"]
    } else if reading.decks.len() > 2 && alike == 1 {
        let odd = "the first decks are not orderings of the same cards";
        message!["{odd}; ", cutting, "; ", picking]
    } else {
        return Ok(());
    })
}
