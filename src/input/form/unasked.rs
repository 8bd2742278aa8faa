//! Spots decks and dice in a file that was given as bits, where they would get a wrong verdict, and
//! says which options they need.

use std::collections::HashMap;

use super::{
    counting::count_different,
    decks::{cards_of, find_form},
    start::Start,
    symbols::symbols_in,
    widths::range_to_give,
};
use crate::{
    error::{Fallible, Fault, Message, message},
    game::SIDES,
    input::{
        Layout,
        npy::Element,
        pieces::Piece,
        splitting::{Splitting, whole_number},
        symbols::Vocabulary,
    },
    limits,
    numbers::sorting::sorted,
    options::{BIG_ENDIAN, DECK, DIE, INPUT_FORMAT, RANGE, SHUFFLES, WORD},
};

/// What chance alone would give less often than this is not chance.
const IMPLAUSIBLE: f64 = 1e-7;
/// Where no rows show the decks, shorter ones are likelier a generator's flaw, such as a line code.
const LEAST_UNMARKED_DECK: usize = 10;
/// Faces are counted only among this many throws or more.
const FEWEST_THROWS: usize = 60;
/// More different letters than this are likelier the digits of a number.
const MOST_LETTERS: usize = 9;

/// Refuses text or an array that holds shuffles or a die's named faces. Any flips in it have these
/// `sides`.
pub(super) fn refuse_decks_and_dice(
    start: &Start,
    sides: &Vocabulary,
    layout: &Layout,
) -> Fallible<()> {
    let pieces = start.later_rows();
    let cards =
        |splitting| Vec::from_iter(pieces.iter().flat_map(|piece| cards_of(piece, splitting)));
    // These may be joined up, or wrapped anywhere, so they are counted from the first row that has any.
    let colours = || {
        Vec::from_iter(
            start.rows.iter().filter_map(|row| symbols_in(row, sides)).flatten().map(usize::from),
        )
    };
    let words = cards(Splitting::Words);
    let form = find_form(start, None).ok();
    let advice = if form
        .is_some_and(|form| are_decks(&numbered(&cards(form.splitting)), form.items.cards()))
    {
        message!["the rows are shuffled decks, not random bits; test them with ", SHUFFLES]
    } else if let Some(size) = (0..=start.rows.len() - pieces.len())
        .find_map(|titles| {
            let words =
                start.rows[titles..].iter().flat_map(|row| Splitting::Words.items(&row.text));
            deck_size(&numbered(&Vec::from_iter(words)))
        })
        .or_else(|| deck_size(&colours()))
    {
        decks_of(size)
    } else if layout.format.is_none()
        && layout.skip.is_empty()
        && layout.bits.is_none()
        && let Some(faces) = faces(pieces, &words)
    {
        message!["these are throws of a die, not random bits; test them with ", DIE, " {faces}"]
    } else {
        return Ok(());
    };
    Err(start.fault(advice))
}

/// Refuses raw words that are small numbers: cards, or a die's throws.
pub(super) fn refuse_raw_decks_and_dice(name: &str, head: &[u8]) -> Fallible<()> {
    let forms = [1, 2, 4, 8].into_iter().flat_map(|bytes| [(bytes, false), (bytes, true)]);
    // The widest words first, since narrower ones would take their zeros for values.
    for (bytes, big_endian) in forms.rev() {
        let mut numbers = Vec::new();
        Element::integer(bytes, bytes > 1, big_endian).append_integers(head, &mut numbers);
        if let Some(advice) = advice_for_small_words(&numbers, bytes) {
            let order = if big_endian && bytes > 1 {
                message![" ", BIG_ENDIAN]
            } else {
                Message::default()
            };
            let word = message![format!(" {}", 8 * bytes), order];
            let anyway = message!["; to test their bits all the same, add ", INPUT_FORMAT, " raw"];
            return Err(Fault::input(name, message![advice, " ", WORD, word, anyway]));
        }
    }
    Ok(())
}

fn advice_for_small_words(numbers: &[i128], word_bytes: usize) -> Option<Message> {
    let (least, most) = (*numbers.iter().min()?, *numbers.iter().max()?);
    // A generator of bytes may lose a few of their values or their top bit, and must then fail.
    let largest = if word_bytes == 1 { 126 } else { limits::CARDS as i128 };
    if least < -largest || most > largest || numbers.len() < FEWEST_THROWS || numbers.is_sorted() {
        return None;
    }
    // Throws and cards fill their range, as far as there are enough of them.
    let room = numbers.len().min((most - least + 1) as usize);
    (9 * count_different(numbers) >= 4 * room).then(|| match deck_size(&numbered(numbers)) {
        Some(size) => decks_of(size),
        None => message![
            "the words run only from {least} to {most}; test them with ",
            RANGE,
            " ",
            range_to_give(numbers.len(), least, most)
        ],
    })
}

fn decks_of(size: usize) -> Message {
    message![
        "these are shuffled decks, not random bits; test them with ",
        SHUFFLES,
        " ",
        DECK,
        " {size}"
    ]
}

/// Each item as a number, counting the different ones from 0.
fn numbered<T: Eq + std::hash::Hash>(items: &[T]) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |item| {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    };
    items.iter().map(number).collect()
}

/// The size of the decks that the `cards` are, one after another.
fn deck_size(cards: &[usize]) -> Option<usize> {
    // Two orderings of the same cards have the same sum of squares, which rules out most sizes.
    let mut sums = vec![0];
    sums.extend(cards.iter().scan(0u64, |sum, &card| {
        *sum += (card as u64).pow(2);
        Some(*sum)
    }));
    let has_equal_sums = |size: usize| {
        (0..).zip(sums.iter().step_by(size)).all(|(decks, &sum)| sum == decks * sums[size])
    };
    (LEAST_UNMARKED_DECK..=limits::CARDS.min(cards.len() / 2))
        .find(|&size| has_equal_sums(size) && are_decks(cards, size))
}

/// Whether each `size` of the `cards` are the same ones, more often than chance allows, and in more
/// than one order. A generator that is stuck or cycles gives only one, and must fail.
fn are_decks(cards: &[usize], size: usize) -> bool {
    let sorted = |deck: &[usize]| sorted(deck.to_vec());
    let decks: Vec<&[usize]> = cards.chunks_exact(size).collect();
    let Some(first) = decks.first().map(|deck| sorted(deck)) else { return false };
    // The last may be cut short, and a few may have slips.
    let alike: Vec<&[usize]> = decks.iter().copied().filter(|deck| sorted(deck) == first).collect();
    // The chance that independent draws, at the deck's own frequencies, make it up exactly.
    let log_factorial = |count: usize| statrs::function::factorial::ln_factorial(count as u64);
    let log_of_item =
        |copies: usize| copies as f64 * (copies as f64 / size as f64).ln() - log_factorial(copies);
    let log_chance = log_factorial(size)
        + first.chunk_by(PartialEq::eq).map(|equals| log_of_item(equals.len())).sum::<f64>();
    10 * alike.len() >= 9 * (decks.len() - 1)
        && alike.iter().any(|deck| *deck != alike[0])
        && (alike.len() - 1) as f64 * log_chance < IMPLAUSIBLE.ln()
}

/// The faces, as `--die` takes them, if the text is a few words or letters that are not numbers,
/// hex or flips.
fn faces(pieces: &[Piece], words: &[String]) -> Option<String> {
    let are_most =
        |are_so: fn(&&String) -> bool| 2 * words.iter().filter(are_so).count() > words.len();
    // Long words that seldom come again, such as `GATTACA`, have a throw in each letter.
    if are_most(|word| word.len() > 3) && 2 * count_different(words) > words.len() {
        let letters = pieces.iter().flat_map(|piece| cards_of(piece, Splitting::Letters));
        Some(faces_among(letters.collect(), MOST_LETTERS)?.concat())
    } else if are_most(|word| whole_number(word).is_some()) {
        None
    } else {
        Some(faces_among(words.to_vec(), limits::FACES)?.join(","))
    }
}

/// The faces, if nearly all the `throws` are of from three to `most_faces`.
fn faces_among(throws: Vec<String>, most_faces: usize) -> Option<Vec<String>> {
    let sorted = sorted(throws.clone());
    let kinds: Vec<&[String]> = sorted.chunk_by(PartialEq::eq).collect();
    // What comes seldom is a title's, or a slip.
    let faces: Vec<&str> = kinds
        .iter()
        .filter(|equals| 4 * kinds.len().min(most_faces) * equals.len() >= throws.len())
        .map(|equals| &*equals[0])
        .collect();
    let is_face = |throw: &&String| faces.contains(&throw.as_str());
    let has = |side: &char| faces.iter().any(|face| face.to_uppercase().starts_with(*side));
    let has_two_sides = SIDES
        .iter()
        .any(|sides| sides.iter().all(has) && (faces.len() == 2 || !sides[0].is_ascii_digit()));
    let is_die = throws.len() >= FEWEST_THROWS
        && (3..=most_faces).contains(&faces.len())
        && !has_two_sides
        && 100 * throws.iter().filter(is_face).count() >= 95 * throws.len();
    is_die.then(|| faces.into_iter().map(String::from).collect())
}
