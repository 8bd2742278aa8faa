//! Reads JSON: lists of strings, or of lists. A string of several symbols is a row, and so is a list
//! of single ones. What stands outside the lists, such as a title, is read as in any text.

use super::{
    Notes,
    json_walk::{JsonStep, JsonWalk},
    rows::{Reached, RowReader},
    vocabulary::Vocabulary,
};
use crate::{
    error::{Fallible, Fault},
    sim::stream::symbols::CHUNK,
};

pub(super) struct JsonRows {
    walk: JsonWalk,
    vocabulary: Vocabulary,
    /// The rows begun, and whether the last is unfinished.
    row: u64,
    is_mid_row: bool,
}

impl JsonRows {
    pub fn new(walk: JsonWalk, vocabulary: Vocabulary) -> Self {
        Self { walk, vocabulary, row: 0, is_mid_row: false }
    }

    /// Reads text that stands outside the lists, and returns whether that ends a row.
    fn read_outside(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<bool> {
        let JsonWalk { sheet, found, .. } = &mut self.walk;
        let start = symbols.len();
        if let Err(problem) = self.vocabulary.read(found, symbols) {
            symbols.truncate(start);
            let text = String::from_utf8_lossy(found);
            sheet.reject_symbols(problem, &text, &mut self.vocabulary, notes)?;
        } else if symbols.len() > start {
            sheet.accept();
            self.enter_row();
        }
        Ok(self.walk.sheet.ends_row() && self.is_mid_row)
    }

    /// Reads a string or a number, and returns whether that ends a row.
    fn read_value(&mut self, is_number: bool, symbols: &mut Vec<u8>) -> Fallible<bool> {
        let start = symbols.len();
        let found = &self.walk.found;
        let read = if is_number {
            let number = String::from_utf8_lossy(found).parse().unwrap_or(f64::NAN);
            self.vocabulary.read_number(number, symbols)
        } else {
            self.vocabulary.read(found, symbols)
        };
        if symbols.len() > start || read.is_err() {
            self.enter_row();
        }
        read.map_err(|problem| Fault::input(self.place(), problem))?;
        Ok(symbols.len() > start + 1)
    }

    fn enter_row(&mut self) {
        self.row += u64::from(!std::mem::replace(&mut self.is_mid_row, true));
    }
}

impl RowReader for JsonRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        let start = symbols.len();
        while symbols.len() - start < CHUNK {
            let ends_row = match self.walk.step(notes)? {
                JsonStep::String => self.read_value(false, symbols)?,
                JsonStep::Number => self.read_value(true, symbols)?,
                JsonStep::Outside => self.read_outside(symbols, notes)?,
                JsonStep::Close { was_wanted } => was_wanted && self.is_mid_row,
                JsonStep::EndOfFile => return Ok(Reached::EndOfFile),
            };
            notes.count_marks(self.vocabulary.take_skipped());
            if ends_row {
                self.is_mid_row = false;
                return Ok(Reached::EndOfRow);
            }
        }
        Ok(Reached::MidRow)
    }

    fn place(&self) -> String {
        format!("{}, row {}", self.walk.sheet.name(), self.row)
    }
}
