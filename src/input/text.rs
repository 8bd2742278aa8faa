//! Reads flips, cards or throws from text, a row a line.

use super::{
    Notes,
    rows::{Reached, RowReader},
    sheet::Sheet,
    vocabulary::Vocabulary,
};
use crate::{error::Fallible, options::BY_COLUMN};

pub(super) struct TextRows {
    sheet: Sheet,
    vocabulary: Vocabulary,
    /// `false` for decks, which would not be whole if they were read the wrong way.
    may_run_downwards: bool,
}

impl TextRows {
    pub fn new(sheet: Sheet, vocabulary: Vocabulary, may_run_downwards: bool) -> Self {
        Self { sheet, vocabulary, may_run_downwards }
    }
}

impl RowReader for TextRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        let Self { sheet, vocabulary, .. } = &mut *self;
        let start = symbols.len();
        let mut is_mid_row = !sheet.ends_row();
        while sheet.advance(notes)? {
            let read = sheet.row().and_then(|cells| {
                cells.into_iter().try_for_each(|cell| vocabulary.read(cell, symbols))
            });
            if let Err(problem) = read {
                symbols.truncate(start);
                sheet.reject_symbols(problem, &sheet.text(), vocabulary, notes)?;
                continue;
            }
            notes.count_marks(vocabulary.take_skipped());
            if symbols.len() > start || std::mem::take(&mut is_mid_row) {
                let reached = if sheet.ends_row() { Reached::EndOfRow } else { Reached::MidRow };
                if let Some(columns) = self.sheet.accept().filter(|_| self.may_run_downwards) {
                    let advice = format!("if each is one series, add {}", BY_COLUMN.plain());
                    notes.push(format!(
                        "{}: its {columns} headed columns were read across, row by row; {advice}",
                        self.sheet.name()
                    ));
                }
                return Ok(reached);
            }
        }
        Ok(Reached::EndOfFile)
    }

    fn place(&self) -> String {
        self.sheet.place()
    }
}
