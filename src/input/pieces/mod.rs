//! Files of any kind, as rows of text or of stored numbers. A long row comes in several pieces.

mod arrays;
mod columns;
mod json;
mod json_walk;
mod lines;
mod piece;
mod sheet;
mod splitter;

use std::collections::VecDeque;

pub(super) use arrays::{ArrayPieces, RawPieces};
pub(super) use columns::Columns;
pub(super) use json::JsonPieces;
pub(super) use json_walk::{is_index, is_trailing_comma};
pub(super) use lines::Lines;
pub(super) use piece::{Piece, Place};
pub(super) use sheet::Sheet;
pub(super) use splitter::cells_of;

use super::{Notes, npy::Arrays, splitting};
use crate::{
    error::{Fallible, Fault, Message, message},
    options::COLUMN,
};

pub(super) trait PieceReader: Send {
    /// Fills the empty `piece`; `false` at the end.
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool>;

    /// Offers many lines of text at once, which is quicker where they are short. `true` if `take`
    /// took them.
    fn offer_lines(&mut self, _take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        Ok(false)
    }

    /// Offers an array's next rows at once. `take` passes over some, and returns how many.
    fn offer_rows(&mut self, _take: &mut dyn FnMut(&mut Arrays) -> u64) -> u64 {
        0
    }
}

/// A file's pieces, of which the first can be looked at before they are read.
pub(super) struct Pieces {
    pub name: String,
    reader: Box<dyn PieceReader>,
    /// The pieces that have been read ahead, and any fault after them.
    pub ahead: VecDeque<Piece>,
    fault: Option<Fault>,
    /// Whether each line begins with a row number, which is dropped.
    pub has_row_numbers: bool,
    /// Whether a row may have an empty cell before its last, as in a sheet that is read downwards.
    pub may_have_gaps: bool,
    is_mid_row: bool,
}

impl Pieces {
    pub fn new(name: String, reader: Box<dyn PieceReader>) -> Self {
        Self {
            name,
            reader,
            ahead: VecDeque::new(),
            fault: None,
            has_row_numbers: false,
            may_have_gaps: false,
            is_mid_row: false,
        }
    }

    /// Reads ahead until the number of pieces and their bytes are `enough`, or the file ends. A
    /// fault is kept until it is reached, unless it comes before any data.
    pub fn read_ahead(
        &mut self,
        enough: &dyn Fn(usize, usize) -> bool,
        notes: &mut Notes,
    ) -> Fallible<()> {
        let mut bytes = 0;
        while !enough(self.ahead.len(), bytes) {
            let mut piece = Piece::default();
            match self.read_from_file(&mut piece, notes) {
                Ok(true) => bytes += piece.text.len() + piece.bytes.len() + 1,
                Ok(false) => break,
                Err(fault) if self.ahead.is_empty() => return Err(fault),
                Err(fault) => {
                    self.fault = Some(fault);
                    break;
                }
            }
            self.ahead.push_back(piece);
        }
        Ok(())
    }

    /// Makes `piece` the next; `false` at the end.
    pub fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        if let Some(next) = self.ahead.pop_front() {
            *piece = next;
        } else if !self.fault.take().map_or_else(|| self.read_from_file(piece, notes), Err)? {
            return Ok(false);
        }
        if self.has_row_numbers {
            piece.drop_row_number();
        }
        match piece.gap.as_ref().filter(|_| !self.may_have_gaps) {
            Some(column) => {
                let problem = format!("column {column} is empty; fill it in or remove the row");
                Err(self.fault(piece, 0, problem.into()))
            }
            None => Ok(true),
        }
    }

    fn is_reader_next(&self) -> bool {
        self.ahead.is_empty() && self.fault.is_none() && !self.has_row_numbers && !self.is_mid_row
    }

    /// As [`PieceReader::offer_lines`], if those come next.
    pub fn offer_lines(&mut self, take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        Ok(self.is_reader_next() && self.reader.offer_lines(take)?)
    }

    /// As [`PieceReader::offer_rows`], if those come next.
    pub fn offer_rows(&mut self, take: &mut dyn FnMut(&mut Arrays) -> u64) -> u64 {
        if self.is_reader_next() { self.reader.offer_rows(take) } else { 0 }
    }

    /// Passes over empty rows.
    fn read_from_file(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        loop {
            piece.clear();
            if !self.reader.read(piece, notes)? {
                return Ok(false);
            }
            piece.starts_row = !std::mem::replace(&mut self.is_mid_row, !piece.ends_row);
            let is_empty = piece.bytes.is_empty() && splitting::is_blank(&piece.text);
            if !piece.starts_row || !is_empty || piece.gap.is_some() {
                return Ok(true);
            }
        }
    }

    /// What is wrong at the `value`th value of the `piece`.
    pub fn fault(&self, piece: &Piece, value: usize, problem: Message) -> Fault {
        Fault::input(piece.place.within(&self.name, value), problem)
    }

    /// The same for a value that cannot be read, and so may be in a column that is not data.
    pub fn unreadable(&self, piece: &Piece, value: usize, problem: Message) -> Fault {
        let has_cells = piece.is_whole_line && piece.text.contains([',', ';', '\t']);
        let hint = message!["; if the file has other columns, pick some with ", COLUMN];
        self.fault(piece, value, if has_cells { problem.then(hint) } else { problem })
    }
}
