use crate::input::{
    npy::Element,
    splitting::{self, CELL_BREAK},
};

/// A row, or a part of a long one. It has text, or else numbers as an array stores them.
#[derive(Clone, Debug, Default)]
pub(in crate::input) struct Piece {
    /// A whole line, or cells with a [`CELL_BREAK`] between them.
    pub text: String,
    pub is_whole_line: bool,
    /// Whether each cell is one number, as in JSON, and never symbols side by side.
    pub are_cells_numbers: bool,
    /// The name of a chosen column that is empty, though the row goes on.
    pub gap: Option<String>,
    pub element: Option<Element>,
    pub bytes: Vec<u8>,
    pub starts_row: bool,
    pub ends_row: bool,
    pub place: Place,
}

/// Where a piece begins, counting from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::input) enum Place {
    #[default]
    Start,
    Line(u64),
    Row(u64),
    Value(u64),
}

impl Place {
    pub fn line(self) -> Option<u64> {
        if let Self::Line(number) = self { Some(number) } else { None }
    }

    /// The place of the piece's `value`th value, from 0.
    pub fn within(self, file: &str, value: usize) -> String {
        match self {
            Self::Start => file.into(),
            Self::Line(number) => format!("{file}, line {number}"),
            Self::Row(number) => format!("{file}, row {number}"),
            Self::Value(first) => format!("{file}, value {}", first + value as u64),
        }
    }
}

impl Piece {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.bytes.clear();
        self.is_whole_line = false;
        self.are_cells_numbers = false;
        self.gap = None;
        self.element = None;
    }

    pub(super) fn push_text(&mut self, bytes: &[u8]) {
        match std::str::from_utf8(bytes) {
            Ok(text) => self.text.push_str(text),
            Err(_) => self.text.push_str(&String::from_utf8_lossy(bytes)),
        }
    }

    pub(super) fn push_cell(&mut self, cell: &[u8]) {
        if !self.text.is_empty() {
            self.text.push(CELL_BREAK);
        }
        self.push_text(cell);
    }

    pub fn drop_row_number(&mut self) {
        if self.starts_row {
            self.text.drain(..self.text.len() - splitting::after_first_cell(&self.text).len());
        }
    }

    /// Appends the stored numbers, if they are all whole. If not, it turns them into text, in which
    /// each can be named or refused.
    pub fn take_integers(&mut self, numbers: &mut Vec<i128>) {
        let start = numbers.len();
        if self.element.is_some_and(|element| !element.append_integers(&self.bytes, numbers)) {
            numbers.truncate(start);
            *self = self.as_text();
        }
    }

    /// The same piece, with any stored numbers written out exactly.
    pub fn as_text(&self) -> Self {
        let Some(element) = self.element else { return self.clone() };
        let mut piece =
            Self { element: None, bytes: Vec::new(), are_cells_numbers: true, ..self.clone() };
        for bytes in self.bytes.chunks_exact(element.bytes) {
            piece.push_cell(element.written(bytes).as_bytes());
        }
        piece
    }
}
