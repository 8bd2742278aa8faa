//! Reads arrays as rows. The last axis is a row, but a string of several symbols is one by itself.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Arrays, Element, Kind};
use crate::{
    error::{Fallible, Fault},
    game::SourceKind,
    input::{
        Notes,
        open_file::OpenFile,
        rows::{Reached, RowReader},
        vocabulary::{Read, Vocabulary},
    },
};

pub(in crate::input) struct ArrayRows {
    arrays: Arrays,
    vocabulary: Vocabulary,
    /// The rows begun, and whether the last is unfinished.
    row: u64,
    is_mid_row: bool,
}

/// Appends the symbols of some elements.
pub(super) fn read_elements(
    element: Element,
    bytes: &[u8],
    vocabulary: &mut Vocabulary,
    symbols: &mut Vec<u8>,
) -> Read {
    let mut text = String::new();
    match (element.kind, element.bytes) {
        (Kind::Unsigned, 1) => vocabulary.read_bytes(bytes, symbols),
        (Kind::Signed, 1) if bytes.is_ascii() => vocabulary.read_bytes(bytes, symbols),
        (Kind::Unicode | Kind::Bytes, size) => bytes.chunks(size).try_for_each(|bytes| {
            element.string(bytes, &mut text);
            vocabulary.read(text.as_bytes(), symbols)
        }),
        (_, size) => bytes
            .chunks(size)
            .try_for_each(|bytes| vocabulary.read_number(element.number(bytes), symbols)),
    }
}

/// How many games of `length` running are all 0 and 1, with so many `reds` if they are decks.
#[inline(always)]
fn plain_games<S: Simd>(simd: S, bytes: &[u8], length: usize, reds: Option<u32>) -> usize {
    let mut games = 0;
    while let Some(game) = bytes.get(games * length..games * length + length.next_multiple_of(64)) {
        let mut ones = 0;
        let mut others = 0;
        for (piece, bytes) in game.as_chunks::<64>().0.iter().enumerate() {
            let bytes = u8x64::from_slice(simd, bytes);
            let own = crate::numbers::masks::lowest_bits((length - 64 * piece) as u64);
            ones += (bytes.simd_eq(1).to_bitmask() & own).count_ones();
            others |= bytes.simd_gt(1).to_bitmask() & own;
        }
        if others != 0 || reds.is_some_and(|reds| reds != ones) {
            break;
        }
        games += 1;
    }
    games
}

impl ArrayRows {
    pub fn new(input: OpenFile, vocabulary: Vocabulary) -> Fallible<Self> {
        Ok(Self { arrays: Arrays::new(input)?, vocabulary, row: 0, is_mid_row: false })
    }
}

impl RowReader for ArrayRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        if !self.arrays.has_more()? {
            return Ok(Reached::EndOfFile);
        }
        let element = self.arrays.element;
        let start = symbols.len();
        let row_length = self.arrays.shape.last().copied().unwrap_or(1);
        let most = if element.is_string() { 1 } else { (self.arrays.unread - 1) % row_length + 1 };
        self.row += u64::from(!self.is_mid_row);
        let bytes = self.arrays.read(most, |name| format!("{name}, row {}", self.row))?;
        read_elements(element, bytes, &mut self.vocabulary, symbols)
            .map_err(|problem| Fault::input(self.place(), problem))?;
        notes.count_marks(self.vocabulary.take_skipped());
        let is_own_row = element.is_string() && symbols.len() > start + 1;
        self.is_mid_row = !is_own_row && !self.arrays.unread.is_multiple_of(row_length);
        Ok(if self.is_mid_row { Reached::MidRow } else { Reached::EndOfRow })
    }

    fn read_plain_games(&mut self, rules: &crate::game::Rules, symbols: &mut Vec<u8>) -> u64 {
        let element = self.arrays.element;
        let length = rules.horizon().unwrap_or(0);
        let has_sides =
            rules.source().faces().is_none() && element.bytes == 1 && !element.is_string();
        if !has_sides || self.is_mid_row || self.arrays.shape.last() != Some(&(length as u64)) {
            return 0;
        }
        let bytes = self.arrays.at_hand();
        let reds = match rules.source_kind() {
            SourceKind::Independent(_) => None,
            SourceKind::Deck { red, .. } => Some(red as u32),
        };
        let games = dispatch!(Level::new(), simd => plain_games(simd, bytes, length, reds));
        symbols.extend_from_slice(&bytes[..games * length]);
        self.arrays.pass(games * length);
        self.row += games as u64;
        games as u64
    }

    fn place(&self) -> String {
        format!("{}, row {}", self.arrays.name, self.row)
    }
}
