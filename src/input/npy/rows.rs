//! Reads arrays as rows. The last axis is a row, but a string of several symbols is one by itself.

use super::{Arrays, Element, Kind};
use crate::{
    Fault,
    error::Fallible,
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
        let (element, start) = (self.arrays.element, symbols.len());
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

    fn place(&self) -> String {
        format!("{}, row {}", self.arrays.name, self.row)
    }
}
