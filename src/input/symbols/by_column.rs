//! Reads a sheet downwards: each column is a row of symbols.

use super::{Reached, RowReader, Vocabulary};
use crate::{
    error::{Fallible, Fault, message},
    input::{
        Notes,
        pieces::{Piece, Pieces},
        splitting::CELL_BREAK,
    },
    options::BY_COLUMN,
};

/// The whole sheet is held in memory.
const MOST_SYMBOLS: usize = 1 << 24;

#[derive(Clone, Default)]
struct Column {
    symbols: Vec<u8>,
    /// Where it first had an empty cell, which must be its end.
    ended: Option<String>,
}

pub(super) struct ColumnRows {
    pieces: Pieces,
    vocabulary: Vocabulary,
    /// `None` until the sheet has been read.
    unread: Option<std::vec::IntoIter<Column>>,
    /// Among the columns that are read, from 1.
    current: usize,
}

impl ColumnRows {
    pub fn new(pieces: Pieces, vocabulary: Vocabulary) -> Self {
        Self { pieces, vocabulary, unread: None, current: 0 }
    }

    fn read_all(&mut self, notes: &mut Notes) -> Fallible<Vec<Column>> {
        let Self { pieces, vocabulary, .. } = self;
        let mut columns = Vec::<Column>::new();
        let mut row = Piece::default();
        while pieces.read(&mut row, notes)? {
            for (at, cell) in row.text.split(CELL_BREAK).enumerate() {
                columns.resize(columns.len().max(at + 1), Column::default());
                let Column { symbols, ended } = &mut columns[at];
                if cell.is_empty() {
                    ended.get_or_insert_with(|| row.place.within(&pieces.name, 0));
                } else if let Some(gap) = ended {
                    let problem = format!(
                        "column {} has an empty cell above its last; fill it in or close it up",
                        at + 1
                    );
                    return Err(Fault::input(gap, problem));
                }
                vocabulary
                    .read(cell.as_bytes(), symbols)
                    .map_err(|problem| pieces.fault(&row, 0, problem))?;
            }
            notes.count_marks(vocabulary.take_skipped());
            if columns.iter().map(|column| column.symbols.len()).sum::<usize>() > MOST_SYMBOLS {
                let problem = message![
                    "the sheet is past the limit of {MOST_SYMBOLS} symbols for ",
                    BY_COLUMN,
                    "; save it with a row for each series"
                ];
                return Err(Fault::input(&pieces.name, problem));
            }
        }
        Ok(columns)
    }
}

impl RowReader for ColumnRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        if self.unread.is_none() {
            self.unread = Some(self.read_all(notes)?.into_iter());
        }
        for column in self.unread.iter_mut().flatten() {
            self.current += 1;
            if !column.symbols.is_empty() {
                symbols.extend(column.symbols);
                return Ok(Reached::EndOfRow);
            }
        }
        Ok(Reached::EndOfFile)
    }

    fn place(&self) -> String {
        format!("{}, column {}", self.pieces.name, self.current)
    }
}
