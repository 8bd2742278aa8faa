//! Finds, from a file's first rows, how its decks are written and what they are made of.

use std::collections::HashSet;

use super::{
    Items,
    items::plain_name,
    misreadings,
    pieces::Piece,
    rows::Rows,
    text::{CELL_BREAK, Splitting, whole_number},
};
use crate::{
    error::{Fallible, Fault, Message, message},
    input::{Notes, card_names::Card, sheet::MOST_TITLES},
    limits,
    numbers::sorting::sort_by,
    options::{COLUMN, DECK},
};

/// So many decks are compared, to see how they are written, and which is the odd one out.
const COMPARED: usize = 32;
/// Up to this many letters, equal words are likelier equal cards than decks that are not shuffled.
const LONGEST_LIKELY_NAME: usize = 8;

pub(super) struct DeckForm {
    pub items: Items,
    pub splitting: Splitting,
    /// The cards of a deck, if the file's own rows are not the decks.
    pub cut_every: Option<usize>,
}

pub(super) fn find_form(
    rows: &mut Rows,
    deck: Option<usize>,
    notes: &mut Notes,
) -> Fallible<DeckForm> {
    rows.read_ahead(MOST_TITLES + COMPARED, (COMPARED + 1) * deck.unwrap_or(0), notes)?;
    rows.drop_row_numbers(notes);
    // Only lines can be titles. This one is past them all.
    let Some(sample) = rows.ahead.get(MOST_TITLES).or(rows.ahead.back()) else {
        return Err(Fault::input(&rows.name, "the file holds no decks"));
    };
    let sample = if sample.place.is_line() { sample } else { &rows.ahead[0] };
    let (guess, cards_in_a_cell) = guess_splitting(&sample.text, deck);
    rows.drop_titles(&|pieces| is_title(pieces, guess), notes);

    let pieces = &*rows.ahead.make_contiguous();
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

    let (usual, _) = reading.usual();
    let has_text = !pieces[0].text.is_empty();
    let problem = (check(&usual, &reading).err())
        .or_else(|| has_text.then(|| misreadings::find(&reading.decks)).flatten());
    if let Some(problem) = problem {
        return Err(rows.fault(&rows.ahead[0], 0, problem));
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
        let with_count = |cards| (cards, contents.iter().filter(|&other| other == cards).count());
        // Of equals, the last counts, which here is the file's first.
        let usual = contents.iter().rev().map(with_count).max_by_key(|&(_, count)| count);
        usual.map_or((Vec::new(), 0), |(cards, count)| (cards.clone(), count))
    }

    /// Whether three in four of the decks have the same cards.
    fn agrees(&self) -> bool {
        let (cards, count) = self.usual();
        cards.first() != cards.last() && count > 1 && 4 * count >= 3 * self.decks.len()
    }
}

pub(super) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    sort_by(&mut items, Ord::cmp);
    items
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
    let is_card = |word: &&str| whole_number(word).is_some() || Card::named(word).is_some();
    // As in `RBBR BRRB`.
    let are_colours_in_groups = different.len() == 2 && longest > 3;
    let splitting = if is_one_run || are_colours_in_groups {
        Splitting::Letters
    } else if cells.len() < words.len() && !words.iter().all(is_card) {
        Splitting::Cells
    } else {
        Splitting::Words
    };
    (splitting, None)
}

/// Whether the first of the `pieces` has little in common with those after it, or counts its
/// columns from 0 above decks that have no 0.
fn is_title(pieces: &[Piece], splitting: Splitting) -> bool {
    let plain =
        |piece: &Piece| cards_of(piece, splitting).into_iter().map(|name| name.to_lowercase());
    let later: HashSet<String> = pieces[1..].iter().flat_map(plain).collect();
    let own: Vec<String> = plain(&pieces[0]).collect();
    let known = own.iter().filter(|name| later.contains(*name)).count();
    let counts_up = own.iter().zip(0..).all(|(name, column)| *name == column.to_string());
    2 * known <= own.len() || counts_up && known < own.len()
}

/// The plain names of a piece's cards.
pub(super) fn cards_of(piece: &Piece, splitting: Splitting) -> Vec<String> {
    let words = splitting.items(&piece.text).into_iter().map(plain_name);
    piece.numbers.iter().map(i128::to_string).chain(words).collect()
}

/// Up to [`COMPARED`] whole decks or, if there is not even one, as much as there is of it.
fn first_decks(
    pieces: &[Piece],
    splitting: Splitting,
    cut_every: Option<usize>,
) -> Vec<Vec<String>> {
    let mut decks = vec![Vec::new()];
    for piece in pieces {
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

/// Refuses a `deck`, in sorted order, that cannot be tested.
fn check(deck: &[String], reading: &Reading) -> Result<(), Message> {
    let cards = deck.len();
    let limit = limits::CARDS;
    let cutting = message!["write a deck a row, or give their size, as in ", DECK, " 52"];
    let picking = message!["if the file has other columns, pick the cards' with ", COLUMN];
    Err(if reading.cut_every.is_some_and(|size| cards < size) {
        message!["the file has only {cards} cards, which is less than one deck"]
    } else if cards > limit {
        message!["the row is past the limit of {limit} cards; ", cutting]
    } else if cards < 2 {
        message!["the row has only one card; ", cutting]
    } else if deck.first() == deck.last() {
        message!["the deck's cards are all alike, so it cannot be shuffled"]
    } else if reading.decks.len() > 2 && reading.usual().1 == 1 {
        let odd = "the first decks are not orderings of the same cards";
        message!["{odd}; ", cutting, "; ", picking]
    } else {
        return Ok(());
    })
}
