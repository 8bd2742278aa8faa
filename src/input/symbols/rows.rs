//! Reads a file's pieces as rows of symbols. In JSON and in arrays, a string of several symbols is a
//! row by itself.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Vocabulary, by_column::ColumnRows};
use crate::{
    error::{Fallible, Fault},
    game::{Rules, SourceKind},
    input::{
        Notes,
        form::Opened,
        npy::Arrays,
        pieces::{Piece, Pieces, Place},
        splitting::CELL_BREAK,
    },
    numbers::masks::lowest_bits,
};

/// Where the symbols that a [`RowReader`] has just appended stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Reached {
    MidRow,
    EndOfRow,
    /// Nothing was appended.
    EndOfFile,
}

pub(in crate::input) trait RowReader: Send {
    /// Appends the next row, or the next piece of a long one.
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached>;

    /// Appends, all at once, any rows at hand that are plainly whole games, and returns how many.
    /// Whatever is in doubt is left to [`read`](Self::read).
    fn read_plain_games(&mut self, _rules: &Rules, _symbols: &mut Vec<u8>) -> u64 {
        0
    }

    /// The file, and the place in it of the row last read.
    fn place(&self) -> String;
}

pub(in crate::input) fn reader(
    Opened { notation: vocabulary, pieces }: Opened<Vocabulary>,
) -> Box<dyn RowReader> {
    if pieces.may_have_gaps {
        return Box::new(ColumnRows::new(pieces, vocabulary));
    }
    Box::new(Rows {
        pieces,
        vocabulary,
        piece: Piece::default(),
        next_string: None,
        row: 0,
        is_mid_row: false,
    })
}

struct Rows {
    pieces: Pieces,
    vocabulary: Vocabulary,
    piece: Piece,
    /// Where in the piece's text its next string begins.
    next_string: Option<usize>,
    /// The rows begun, and whether the last is unfinished.
    row: u64,
    is_mid_row: bool,
}

impl RowReader for Rows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        let start = symbols.len();
        loop {
            if self.next_string.is_none() && !self.pieces.read(&mut self.piece, notes)? {
                return Ok(Reached::EndOfFile);
            }
            let piece = &self.piece;
            let has_strings = piece.place.line().is_none()
                && !piece.is_whole_line
                && !piece.are_cells_numbers
                && piece.element.is_none();
            let read = if has_strings {
                let at = self.next_string.unwrap_or(0);
                let length = piece.text[at..].find(CELL_BREAK);
                self.next_string = length.map(|length| at + length + 1);
                let string = &piece.text[at..length.map_or(piece.text.len(), |length| at + length)];
                self.vocabulary.read(string.as_bytes(), symbols)
            } else {
                self.vocabulary.read_piece(piece, symbols)
            };
            notes.count_marks(self.vocabulary.take_skipped());
            let appended = symbols.len() - start;
            if appended == 0 && !self.is_mid_row && read.is_ok() {
                continue;
            }
            self.row += u64::from(!self.is_mid_row);
            read.map_err(|problem| match piece.place {
                Place::Line(_) | Place::Value(_) if !has_strings => {
                    self.pieces.unreadable(piece, appended, problem)
                }
                _ => Fault::input(self.place(), problem),
            })?;
            let ends_row =
                has_strings && appended > 1 || piece.ends_row && self.next_string.is_none();
            self.is_mid_row = !ends_row;
            return Ok(if ends_row { Reached::EndOfRow } else { Reached::MidRow });
        }
    }

    fn read_plain_games(&mut self, rules: &Rules, symbols: &mut Vec<u8>) -> u64 {
        if !self.vocabulary.has_zeros_and_ones() || self.next_string.is_some() {
            return 0;
        }
        let games = self.pieces.offer_rows(&mut |arrays| take_plain_games(arrays, rules, symbols));
        self.row += games;
        games
    }

    fn place(&self) -> String {
        let place = self.piece.place;
        place.line().map_or(Place::Row(self.row), |_| place).within(&self.pieces.name, 0)
    }
}

fn take_plain_games(arrays: &mut Arrays, rules: &Rules, symbols: &mut Vec<u8>) -> u64 {
    let length = rules.horizon().unwrap_or(0);
    if arrays.element.bytes > 1
        || arrays.element.is_string()
        || arrays.shape.last() != Some(&(length as u64))
    {
        return 0;
    }
    let reds = match rules.source_kind() {
        SourceKind::Independent(_) | SourceKind::Markov(_) => None,
        SourceKind::Deck { red, .. } => Some(red as u32),
    };
    let bytes = arrays.at_hand();
    let games = dispatch!(Level::new(), simd => plain_games(simd, bytes, length, reds));
    symbols.extend_from_slice(&bytes[..games * length]);
    arrays.pass(games * length);
    games as u64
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
            let own = lowest_bits((length - 64 * piece) as u64);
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
