//! Reads flips, cards or throws from text, a row a line.

use super::{
    Notes, Reached, RowReader,
    columns::{Column, title_note},
    lines::Lines,
    open_file::OpenFile,
    vocabulary::Vocabulary,
};
use crate::{Fault, Result, error::Fallible, keys::COLUMN};

/// Before the data there may be a title, a subtitle and a row of headings, besides `#` comments.
const MOST_TITLES: usize = 3;

pub(super) struct TextRows {
    lines: Lines,
    vocabulary: Vocabulary,
    column: Option<Column>,
    has_begun: bool,
    titles: usize,
    /// What was wrong with the first title, which is the error if no data follows.
    first_doubt: Option<Fault>,
    /// Set by headings that start with an empty cell, as pandas writes above its row numbers.
    label_delimiter: Option<u8>,
}

impl TextRows {
    pub fn new(
        input: OpenFile,
        faces: Option<&str>,
        column: Option<&str>,
        notes: &mut Notes,
    ) -> Fallible<Self> {
        let mut lines = Lines::new(input);
        let column = column.map(|name| Column::find(name, &mut lines, notes)).transpose()?;
        let vocabulary = Vocabulary::new(faces);
        Ok(Self {
            lines,
            vocabulary,
            column,
            has_begun: false,
            titles: 0,
            first_doubt: None,
            label_delimiter: None,
        })
    }

    /// Reads the present line. The inner error is what is wrong with it, and the text at fault.
    fn read_line(
        &mut self,
        symbols: &mut Vec<u8>,
        notes: &mut Notes,
    ) -> Fallible<Result<(), (String, String)>> {
        let cell = match &mut self.column {
            Some(column) => {
                if !self.has_begun {
                    column.take_delimiter_from(self.lines.bytes());
                }
                match column.cell(&mut self.lines, notes)? {
                    Ok(cell) => Some(cell),
                    Err(problem) => return Ok(Err((problem, String::new()))),
                }
            }
            None => None,
        };
        let line = self.lines.bytes();
        let label = self
            .label_delimiter
            .and_then(|delimiter| line.iter().position(|&byte| byte == delimiter));
        let text = cell.as_deref().unwrap_or(&line[label.unwrap_or(0)..]);
        let read = self.vocabulary.read(text, symbols);
        Ok(read.map_err(|problem| (problem, String::from_utf8_lossy(text).into_owned())))
    }

    /// Skips the present line if it can be a title; otherwise it is an error.
    fn skip_title(&mut self, problem: String, text: &str, notes: &mut Notes) -> Fallible<()> {
        let has_cells = self.column.is_none() && text.contains([',', ';', '\t']);
        let hint =
            has_cells.then(|| format!("; if the file has other columns, pick one with {COLUMN}"));
        let error = Fault::input(self.lines.place(), problem + &hint.unwrap_or_default());
        let line = self.lines.text().into_owned();
        let is_comment = line.starts_with('#');
        if self.has_begun || !self.lines.ends_line() || self.vocabulary.looks_like_data(text) {
            return Err(error);
        }
        let doubt = self.first_doubt.take().unwrap_or(error);
        self.titles += usize::from(!is_comment);
        if self.titles > MOST_TITLES {
            return Err(doubt);
        }
        self.first_doubt = Some(doubt);
        self.label_delimiter = line
            .bytes()
            .next()
            .filter(|first| b",;\t".contains(first) && line[1..].starts_with('0'));
        notes.push(title_note(self.lines.place(), line));
        Ok(())
    }
}

impl RowReader for TextRows {
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached> {
        let start = symbols.len();
        let mut is_mid_row = !self.lines.ends_line();
        while self.lines.advance()? {
            if let Err((problem, text)) = self.read_line(symbols, notes)? {
                self.skip_title(problem, &text, notes)?;
            } else if symbols.len() > start || is_mid_row {
                self.has_begun = true;
                return Ok(if self.lines.ends_line() {
                    Reached::EndOfRow
                } else {
                    Reached::MidRow
                });
            }
            is_mid_row = false;
        }
        self.first_doubt.take().filter(|_| !self.has_begun).map_or(Ok(Reached::EndOfFile), Err)
    }

    fn place(&self) -> String {
        self.lines.place()
    }
}
