//! Reads a sheet downwards: each column is a row of symbols.

use std::collections::BTreeMap;

use super::{
    Notes,
    rows::{Reached, RowReader},
    sheet::Sheet,
    vocabulary::Vocabulary,
};
use crate::{
    error::{Fallible, Fault, message},
    options::BY_COLUMN,
};

/// The whole sheet is held in memory.
const MOST_SYMBOLS: usize = 1 << 24;

#[derive(Default)]
struct Column {
    number: usize,
    symbols: Vec<u8>,
    /// Where it first had an empty cell, which must be its end.
    ended: Option<String>,
}

pub(super) struct ColumnRows {
    sheet: Sheet,
    vocabulary: Vocabulary,
    /// `None` until the sheet has been read.
    unread: Option<std::vec::IntoIter<Column>>,
    current: usize,
}

impl ColumnRows {
    pub fn new(sheet: Sheet, vocabulary: Vocabulary) -> Self {
        Self { sheet, vocabulary, unread: None, current: 0 }
    }

    fn read_all(&mut self, notes: &mut Notes) -> Fallible<Vec<Column>> {
        let Self { sheet, vocabulary, .. } = self;
        let mut total = 0;
        // By their place among the chosen ones.
        let mut columns = BTreeMap::<usize, Column>::new();
        while sheet.advance(notes)? {
            let read = |(number, cell): (usize, &[u8])| {
                let mut symbols = Vec::new();
                vocabulary
                    .read(cell, &mut symbols)
                    .map(|()| (number, (!cell.is_empty()).then_some(symbols)))
            };
            let cells: Vec<(usize, Option<Vec<u8>>)> =
                match sheet.cells().into_iter().map(read).collect() {
                    Ok(cells) => cells,
                    Err(problem) => {
                        sheet.reject_symbols(problem, &sheet.text(), vocabulary, notes)?;
                        continue;
                    }
                };
            notes.count_marks(vocabulary.take_skipped());
            for (place, (number, symbols)) in cells.into_iter().enumerate() {
                let column =
                    columns.entry(place).or_insert_with(|| Column { number, ..Column::default() });
                match (symbols, &column.ended) {
                    (None, _) => _ = column.ended.get_or_insert_with(|| sheet.place()),
                    (Some(_), Some(gap)) => {
                        return Err(Fault::input(
                            gap,
                            format!(
                                "column {} has an empty cell above its last; fill it in or close it up",
                                number + 1
                            ),
                        ));
                    }
                    (Some(symbols), None) => {
                        sheet.accept();
                        total += symbols.len();
                        column.symbols.extend(symbols);
                    }
                }
            }
            if total > MOST_SYMBOLS {
                let problem = message![
                    "the sheet is past the limit of {MOST_SYMBOLS} symbols for ",
                    BY_COLUMN,
                    "; save it with a row for each series"
                ];
                return Err(Fault::input(sheet.name(), problem));
            }
        }
        Ok(columns.into_values().filter(|column| !column.symbols.is_empty()).collect())
    }
}

impl RowReader for ColumnRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        if self.unread.is_none() {
            self.unread = Some(self.read_all(notes)?.into_iter());
        }
        let Some(column) = self.unread.as_mut().and_then(Iterator::next) else {
            return Ok(Reached::EndOfFile);
        };
        self.current = column.number;
        symbols.extend(column.symbols);
        Ok(Reached::EndOfRow)
    }

    fn place(&self) -> String {
        format!("{}, column {}", self.sheet.name(), self.current + 1)
    }
}
