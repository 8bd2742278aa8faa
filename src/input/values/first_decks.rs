//! Finds, from a file's first rows, how its decks are written and what they are made of.

use std::collections::HashSet;

use super::{
    Items,
    items::plain_name,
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

/// The decks that are compared, so that a fault in the first is blamed on the first.
const COMPARED: usize = 3;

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
    rows.drop_titles(&|_| false, notes);
    // This piece is past any titles.
    let Some(sample) = rows.ahead.get(MOST_TITLES).or(rows.ahead.back()) else {
        return Err(Fault::input(&rows.name, "the file holds no decks"));
    };
    let sample = if sample.place.is_line() { sample } else { &rows.ahead[0] };
    let (splitting, cards_in_a_cell) = splitting_of(&sample.text, deck);
    let cut_every = deck.or(cards_in_a_cell);
    rows.drop_titles(&|pieces| is_title(pieces, splitting), notes);

    let mut decks = first_decks(rows.ahead.make_contiguous(), splitting, cut_every);
    for deck in &mut decks {
        sort_by(deck, Ord::cmp);
    }
    let is_first_odd = decks.len() == COMPARED && decks[1] == decks[2];
    let are_all_odd = decks.len() == COMPARED && !is_first_odd && !decks[1..].contains(&decks[0]);
    let usual = decks.swap_remove(usize::from(is_first_odd));
    check(&usual, cut_every, are_all_odd)
        .map_err(|problem| rows.fault(&rows.ahead[0], 0, problem))?;
    Ok(DeckForm { items: Items::of(usual), splitting, cut_every })
}

/// How `text` falls into cards. If each of its cells is a whole deck, their size comes too.
fn splitting_of(text: &str, deck: Option<usize>) -> (Splitting, Option<usize>) {
    let words = Splitting::Words.items(text);
    let mut cells = Splitting::Cells.items(text);
    // A deck that is written in one cell, such as a JSON string, may have delimiters of its own.
    if text.contains(CELL_BREAK) {
        cells = text.split(CELL_BREAK).collect();
    } else if cells.len() < 2 {
        cells.clone_from(&words);
    }
    let letters = |text: &str| {
        let mut letters = Vec::from_iter(Splitting::Letters.items(text).concat().chars());
        sort_by(&mut letters, Ord::cmp);
        letters
    };
    if let [one, other, rest @ ..] = &cells[..]
        && letters(one).len() > 1
        && letters(one) == letters(other)
        && rest.first().is_none_or(|third| letters(third) == letters(one))
        && deck.is_none_or(|deck| deck == splitting_of(one, None).0.items(one).len())
        && (one != other || letters(one).len() > 8)
    {
        let splitting = splitting_of(one, None).0;
        return (splitting, Some(splitting.items(one).len()));
    }

    let mut different = letters(text);
    different.dedup();
    let longest = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
    let is_one_run = words.len() == 1 && deck.is_none_or(|deck| deck == longest);
    let is_card = |word: &&str| whole_number(word).is_some() || Card::named(word).is_some();
    let splitting = if is_one_run || different.len() == 2 && longest > 3 {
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
fn check(deck: &[String], cut_every: Option<usize>, are_all_odd: bool) -> Result<(), Message> {
    let cards = deck.len();
    let limit = limits::CARDS;
    let cutting = message!["write a deck a row, or give their size, as in ", DECK, " 52"];
    let picking = message!["if the file has other columns, pick the cards' with ", COLUMN];
    Err(if cut_every.is_some_and(|size| cards < size) {
        message!["the file has only {cards} cards, which is less than one deck"]
    } else if cards > limit {
        message!["the row is past the limit of {limit} cards; ", cutting]
    } else if cards < 2 {
        message!["the row has only one card; ", cutting]
    } else if deck.first() == deck.last() {
        message!["the deck's cards are all alike, so it cannot be shuffled"]
    } else if are_all_odd {
        let odd = "the first decks are not orderings of the same cards";
        message!["{odd}; ", cutting, "; ", picking]
    } else {
        return Ok(());
    })
}
