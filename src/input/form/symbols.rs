//! The form of a file of flips, cards or throws.

use std::collections::BTreeSet;

use super::{
    Opened,
    counting::{commonest, count_different},
    kind::{HEAD_BYTES, Kind},
    start::{Opening, Shown, Start},
    titles::Likeness,
    words::are_unpadded_bits,
};
use crate::{
    error::{Fallible, Fault, message},
    game::{Rules, SourceKind},
    input::{
        InputFormat, Layout, Notes,
        card_names::Card,
        npy::Element,
        open_file::OpenFile,
        pieces::Piece,
        splitting::{Splitting, whole_number},
        symbols::{Colours, Vocabulary},
    },
    limits,
    options::{BY_COLUMN, COLUMN, DECK, DIE, INPUT_FORMAT, RED},
};

const PACKED: &str = "the file is binary, but not a byte for each symbol. It seems to hold packed bits, which are not read, since \
    their order and padding vary; unpack them, as with numpy.unpackbits, and save a byte for each card or flip";
/// The spelling is the one that most of so many rows have.
const SPELLING_ROWS: usize = 32;
const FEWEST_SIGNS: usize = 8;

/// What the rows are for.
#[derive(Clone, Copy)]
pub(in crate::input) enum Purpose<'a> {
    Game(&'a Rules),
    /// Decks, whose make-up the first row will tell.
    UnknownDeck,
    /// A die's throws for the generator test.
    Throws(&'a [String]),
}

pub(in crate::input) fn of_symbols(
    mut input: OpenFile,
    purpose: Purpose,
    layout: &Layout,
    notes: &mut Notes,
) -> Fallible<Opened<Vocabulary>> {
    let (faces, row_length, is_deck) = match purpose {
        Purpose::Game(rules) => match rules.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => {
                (rules.source().faces(), rules.horizon(), false)
            }
            SourceKind::Deck { .. } => (None, rules.horizon(), true),
        },
        Purpose::UnknownDeck => (None, None, true),
        Purpose::Throws(faces) => (Some(faces.to_vec()), None, false),
    };
    let open = Vocabulary::new(faces.clone(), &layout.skip)?;
    let kind = Kind::of(&mut input)?;
    let raw_word = if kind == Kind::Binary { raw_word(input.head(HEAD_BYTES)?) } else { None };
    let opening = Opening {
        layout,
        vocabulary: &open,
        raw_word,
        raw_row_length: row_length,
        header_lines: 0,
        takes_only_key: false,
        is_enough: &|pieces, bytes| {
            pieces >= 256 || pieces >= 8 && bytes >= 1 << 14 || bytes >= 1 << 18
        },
    };
    let mut start = Start::read(input, kind, &opening, notes)?;

    let vocabulary = match (&faces, &layout.red) {
        (Some(_), Some(_)) => {
            return Err(
                Fault::invalid(message![RED, " is for cards, and not for ", DIE]).about(RED)
            );
        }
        (Some(faces), None) => refuse_other_die(&start, faces, layout).map(|()| open)?,
        (None, Some(red)) => open.with_colours(Colours::Numbered(red.parse()?)),
        (None, None) => {
            refuse_numbers(&start, is_deck)?;
            two_sides(&start, open)
        }
    };
    if kind == Kind::Binary {
        check_bytes(&start, &vocabulary, purpose)?;
    }
    drop_titles(&mut start, &vocabulary, notes);
    if matches!(purpose, Purpose::Throws(_)) && !layout.by_column {
        start.refuse_other_columns(false)?;
    }
    finish(start, vocabulary, is_deck, notes)
}

/// How a binary file holds a symbol, if not as a number in a byte: as a letter, or in a wider word
/// whose other bytes are all zero.
fn raw_word(head: &[u8]) -> Option<Element> {
    if head.iter().all(u8::is_ascii_alphanumeric) {
        return Element::of("|S1");
    }
    let places = Vec::from_iter((0..head.len()).filter(|&at| head[at] != 0));
    let is_size =
        |&size: &usize| places.len() >= 40 && places.iter().all(|at| at.is_multiple_of(size));
    [8, 4, 2].into_iter().find(is_size).map(|size| Element::integer(size, false, false))
}

pub(super) fn drop_titles(start: &mut Start, vocabulary: &Vocabulary, notes: &mut Notes) {
    start.drop_titles(&|rows| likeness(rows, vocabulary), vocabulary.chance(), notes);
}

/// Refuses labels beside the symbols, whose titles have been dropped.
pub(super) fn finish(
    start: Start,
    vocabulary: Vocabulary,
    is_deck: bool,
    notes: &mut Notes,
) -> Fallible<Opened<Vocabulary>> {
    // A deck with other columns is not whole, and nor would it be if it were read the wrong way.
    if !is_deck {
        start.refuse_labels()?;
        if let Some(columns) = start.headed_columns().filter(|_| !start.pieces.may_have_gaps) {
            let unreadable = start.rows.iter().filter(|row| symbols_in(row, &vocabulary).is_none());
            if start.columns.is_empty() && 3 * unreadable.count() > start.rows.len() {
                start.refuse_headed_columns(false)?;
            }
            notes.push(format!(
                "{}: its {columns} headed columns were read across, row by row; if each is one series, add {}, and if some are not data, {}", start.name(), BY_COLUMN.plain(), COLUMN.plain()
            ));
        }
    }
    let is_downwards = start.pieces.may_have_gaps;
    let first_of = |row: &Piece| {
        let symbols = symbols_in(row, &vocabulary).unwrap_or_default();
        symbols.into_iter().take(if is_downwards { 1 } else { usize::MAX })
    };
    let names = start.rows.iter().flat_map(first_of).map(|symbol| vocabulary.name(symbol));
    let way = if is_downwards { ", downwards" } else { "" };
    let shown = Shown::new(format!("{}{way}", vocabulary.description(is_deck)), None, names);
    Ok(start.finish(vocabulary, shown, notes))
}

pub(super) fn symbols_in(row: &Piece, vocabulary: &Vocabulary) -> Option<Vec<u8>> {
    let mut symbols = Vec::new();
    vocabulary.clone().read_piece(row, &mut symbols).ok().map(|()| symbols)
}

/// The vocabulary in which the rows are two sides: of named cards, of signs, or in one spelling.
pub(super) fn two_sides(start: &Start, open: Vocabulary) -> Vocabulary {
    let is_flips = |item: &&str| open.clone().read(item.as_bytes(), &mut Vec::new()).is_ok();
    for splitting in [Splitting::Words, Splitting::Cells] {
        let mut items = start.later_items(splitting);
        items.truncate(4 * 52);
        // `TH` is a card, but is likelier two flips.
        let cards = items.iter().filter(|item| Card::named(item).is_some() && !is_flips(item));
        if 2 * cards.count() > items.len() {
            return open.with_colours(Colours::Named(splitting));
        }
    }
    let numbers = Vec::from_iter(start.later_items(Splitting::Words).into_iter().map(whole_number));
    let count = |number| numbers.iter().filter(|&&own| own == Some(number)).count();
    // Among a few, the -1 may be a mark, and the zeros missing by chance.
    if count(-1) > 0
        && count(0) == 0
        && count(-1) + count(1) >= FEWEST_SIGNS
        && 2 * (count(-1) + count(1)) > numbers.len()
        && !is_flips(&"-1")
    {
        return open.with_signs();
    }
    let spelled = |row: &Piece| {
        let mut vocabulary = open.clone();
        vocabulary.read_piece(row, &mut Vec::new()).ok()?;
        Some(vocabulary.sides()?.to_vec())
    };
    let spellings = Vec::from_iter(start.rows.iter().take(SPELLING_ROWS).filter_map(spelled));
    match commonest(&spellings) {
        Some((sides, _)) => open.with_sides(sides.clone()),
        None => open,
    }
}

fn likeness(rows: &[Piece], vocabulary: &Vocabulary) -> Likeness {
    let text = &rows[0].text;
    let unspelled = vocabulary.clone().unspelled();
    let Some(symbols) = symbols_in(&rows[0], &unspelled) else {
        return if unspelled.is_mostly_symbols(text) { Likeness::Slip } else { Likeness::Title };
    };
    // Headings such as `Heads/Tails`, `Red` or `0` can be read, but are not written as the rest are.
    let has_words = |text: &str| {
        Splitting::Words
            .items(&text.replace('/', " "))
            .into_iter()
            .any(Vocabulary::is_word_for_a_side)
    };
    let below = &rows[1..rows.len().min(SPELLING_ROWS)];
    let is_apart = |has: &dyn Fn(&str) -> bool| below.iter().all(|row| has(&row.text) != has(text));
    let is_short = symbols.len() == 1 || symbols.len() == 2 && symbols[0] != symbols[1];
    let is_spelled_apart = symbols_in(&rows[0], vocabulary).is_none();
    if is_short
        && below.len() > 1
        && (is_spelled_apart
            || is_apart(&has_words)
            || text.contains('/') && is_apart(&|text| text.contains('/')))
    {
        Likeness::Title
    } else {
        Likeness::Data
    }
}

/// The different items of the later rows, if they are all whole numbers.
fn different_numbers(start: &Start, splitting: Splitting) -> Option<BTreeSet<i128>> {
    start.later_items(splitting).into_iter().map(whole_number).collect()
}

/// Refuses throws that are numbered from somewhere else than the `faces` are.
fn refuse_other_die(start: &Start, faces: &[String], layout: &Layout) -> Fallible<()> {
    let faces: Option<BTreeSet<i128>> = faces.iter().map(|face| whole_number(face)).collect();
    let Some(faces) = faces.filter(|_| layout.skip.is_empty()) else { return Ok(()) };
    for thrown in [Splitting::Words, Splitting::Letters]
        .into_iter()
        .filter_map(|splitting| different_numbers(start, splitting))
    {
        if thrown.is_subset(&faces) {
            break;
        } else if let (Some(low @ 0..), Some(high)) = (thrown.first(), thrown.last())
            && high - low + 1 == faces.len() as i128
            && thrown.len() == faces.len()
        {
            let problem = message![
                "the throws run from {low} to {high}; give ",
                DIE,
                " {low}-{high}, and spell the patterns with those faces"
            ];
            return Err(start.fault(problem).about(DIE));
        }
    }
    Ok(())
}

/// Refuses numbered cards, and numbers in base 2, which would be misread as two sides.
fn refuse_numbers(start: &Start, is_deck: bool) -> Fallible<()> {
    if !is_deck && are_unpadded_bits(&start.later_items(Splitting::Words)) {
        let problem = message![
            "these are numbers in base 2 without their leading zeros; add ",
            INPUT_FORMAT,
            format!(" {}", InputFormat::Base2)
        ];
        return Err(start.fault(problem).about(INPUT_FORMAT));
    }
    let Some(first_row) = start.later_rows().first().filter(|_| is_deck) else { return Ok(()) };
    let first_deck = Splitting::Words.items(&first_row.text);
    if let Some(cards) = different_numbers(start, Splitting::Words)
        && let (Some(low @ 0..=1), Some(high @ 3..)) = (cards.first(), cards.last())
        && high - low + 1 == cards.len() as i128
        && cards.len() <= first_deck.len()
        && (start.kind != Kind::Binary || cards.len() <= 2 * limits::FACES)
        && count_different(&first_deck) > 3
    {
        let middle = (low + high - 1) / 2;
        let problem = message![
            "the cards are numbered from {low} to {high}; say which are red, as in ",
            RED,
            " {low}-{middle}"
        ];
        return Err(start.fault(problem).about(RED));
    }
    Ok(())
}

/// Refuses a binary file that does not have a byte for each symbol, or whose rows are not known.
fn check_bytes(start: &Start, vocabulary: &Vocabulary, purpose: Purpose) -> Fallible<()> {
    let mut vocabulary = vocabulary.clone();
    let bytes =
        Vec::from_iter(start.pieces.ahead.iter().flat_map(|piece| &piece.bytes).take(HEAD_BYTES));
    let known =
        bytes.iter().filter(|&&&byte| vocabulary.read_number(byte.into(), &mut Vec::new()).is_ok());
    if start.element.is_some_and(|word| word.bytes == 1) && 10 * known.count() < 9 * bytes.len() {
        return Err(start.fault(message![
            "{PACKED}. Or, if it is a generator's output, ",
            if matches!(purpose, Purpose::Throws(_)) {
                message!["drop ", DIE]
            } else {
                message!["add ", INPUT_FORMAT, " raw"]
            }
        ]));
    } else if matches!(purpose, Purpose::UnknownDeck) {
        let problem = message![
            "a byte a card does not show where each deck ends; give ",
            DECK,
            ", as in ",
            DECK,
            " 52"
        ];
        return Err(start.fault(problem).about(DECK));
    }
    Ok(())
}
