//! The pieces of a `.npy` file, and of raw words.

use std::io::{BufRead, Read};

use super::{Piece, PieceReader, Place};
use crate::{
    error::{Fallible, Fault},
    input::{
        Notes,
        npy::{Arrays, Element},
        open_file::OpenFile,
    },
};

/// A piece has at most this many values: a whole row of the largest deck, but few enough to stay in
/// the cache.
const MOST_VALUES: usize = 4096;

/// The last axis is a row.
pub(in crate::input) struct ArrayPieces {
    arrays: Arrays,
    rows: u64,
    values: u64,
}

impl ArrayPieces {
    pub fn new(input: OpenFile) -> Fallible<Self> {
        Ok(Self { arrays: Arrays::new(input)?, rows: 0, values: 0 })
    }
}

impl PieceReader for ArrayPieces {
    fn read(&mut self, piece: &mut Piece, _: &mut Notes) -> Fallible<bool> {
        if !self.arrays.has_more()? {
            return Ok(false);
        }
        let element = self.arrays.element;
        let row_length = self.arrays.shape.last().copied().unwrap_or(1);
        let place = match self.arrays.shape.len() {
            ..=1 => Place::Value(self.values + 1),
            _ => Place::Row(self.rows + 1),
        };
        let most = ((self.arrays.unread - 1) % row_length + 1).min(MOST_VALUES as u64);
        let bytes = self.arrays.read(most, |name| place.within(name, 0))?;
        self.values += (bytes.len() / element.bytes) as u64;
        if element.is_string() {
            bytes
                .chunks(element.bytes)
                .for_each(|cell| piece.push_cell(element.written(cell).as_bytes()));
        } else {
            piece.element = Some(element);
            piece.bytes.extend(bytes);
        }
        piece.place = place;
        piece.ends_row = self.arrays.unread.is_multiple_of(row_length);
        self.rows += u64::from(piece.ends_row);
        Ok(true)
    }

    fn offer_rows(&mut self, take: &mut dyn FnMut(&mut Arrays) -> u64) -> u64 {
        let rows = take(&mut self.arrays);
        self.rows += rows;
        rows
    }
}

pub(in crate::input) struct RawPieces {
    name: String,
    reader: Box<dyn BufRead + Send>,
    element: Element,
    /// `None` for one endless row.
    row_length: Option<usize>,
    values: u64,
}

impl RawPieces {
    pub fn new(input: OpenFile, element: Element, row_length: Option<usize>) -> Self {
        Self {
            name: input.name.clone(),
            reader: input.into_reader(),
            element,
            row_length,
            values: 0,
        }
    }
}

impl PieceReader for RawPieces {
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        let size = self.element.bytes;
        let most = self.row_length.unwrap_or(MOST_VALUES) * size;
        let mut words = self.reader.by_ref().take(most as u64);
        let read = words.read_to_end(&mut piece.bytes).map_err(Fault::reading(&self.name))?;
        if let left @ 1.. = read % size {
            notes.part_of_a_word(left);
            piece.bytes.truncate(read - left);
        }
        if self.element.is_string() {
            let letters = std::mem::take(&mut piece.bytes);
            piece.push_text(&letters);
            piece.is_whole_line = true;
        } else {
            piece.element = Some(self.element);
        }
        piece.place = Place::Value(self.values + 1);
        piece.ends_row = self.row_length.is_some();
        self.values += (read / size) as u64;
        Ok(read >= size)
    }
}
