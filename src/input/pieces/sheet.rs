//! The pieces of a text: its lines without their comments, or the chosen cells of its rows.

use super::{Columns, Lines, Piece, PieceReader, Place, splitter::Splitter};
use crate::{
    error::{Fallible, Fault, quoted},
    input::{Notes, open_file::OpenFile, splitting::CELL_BREAK},
};

const LONGEST_ROW: usize = 1 << 20;
/// A quoted cell may hold a few line breaks, but more than this suggest a stray quote.
const USUAL_LINES: u64 = 5;
/// These stand where a spreadsheet has lost a value, and do not begin a comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];

pub(in crate::input) struct Sheet {
    pub(super) lines: Lines,
    /// `None` where each line is taken whole.
    columns: Option<(Columns, Splitter)>,
    has_comments: bool,
    header_lines: u64,
}

impl Sheet {
    /// It begins after `header_lines`. Any `columns` come with their delimiter.
    pub fn new(
        input: OpenFile,
        header_lines: u64,
        columns: Option<(Columns, u8)>,
        has_comments: bool,
    ) -> Self {
        let columns = columns.map(|(columns, delimiter)| (columns, Splitter::new(delimiter)));
        Self { lines: Lines::new(input), columns, has_comments, header_lines }
    }

    pub fn is_comment(line: &[u8]) -> bool {
        let line = line.trim_ascii_start();
        // A spreadsheet quotes a comment that has its delimiter in it.
        let line = line.strip_prefix(b"\"").unwrap_or(line);
        line.starts_with(b"#")
            && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error.as_bytes()))
    }

    /// Moves to the next line, or the next piece of a very long one; `false` at the end.
    pub(super) fn advance(&mut self, notes: &mut Notes) -> Fallible<bool> {
        let lines = &mut self.lines;
        loop {
            let starts_line = lines.ends_line();
            if !lines.advance()? {
                return Ok(false);
            } else if lines.number() <= self.header_lines || starts_line && lines.bytes().is_empty()
            {
                continue;
            } else if !(starts_line && self.has_comments && Self::is_comment(lines.bytes())) {
                return Ok(true);
            }
            let comment = quoted(lines.text().trim());
            notes.push(format!("{}: skipped the comment {comment}", lines.place()));
            while !lines.ends_line() && lines.advance()? {}
        }
    }
}

/// Splits the row that starts at the present line.
fn split(lines: &mut Lines, splitter: &mut Splitter, notes: &mut Notes) -> Fallible<()> {
    let first_line = lines.number();
    let place = |lines: &Lines| Place::Line(first_line).within(lines.name(), 0);
    let mut bytes = 0;
    splitter.start_row();
    while !(splitter.take(lines.bytes()) || lines.ends_line() && splitter.take(b"\n")) {
        bytes += lines.bytes().len() + 1;
        if bytes > LONGEST_ROW || !lines.advance()? {
            let problem = "a quote is not closed, or the row is past the limit of 1 MiB";
            return Err(Fault::input(place(lines), problem));
        }
    }
    let swallowed = lines.number() - first_line;
    if swallowed > USUAL_LINES {
        notes.push(format!(
            "{}: a quoted cell swallows the next {swallowed} lines; if they are rows, remove the \
             stray quote",
            place(lines)
        ));
    }
    Ok(())
}

impl PieceReader for Sheet {
    fn read(&mut self, piece: &mut Piece, notes: &mut Notes) -> Fallible<bool> {
        if !self.advance(notes)? {
            return Ok(false);
        }
        piece.place = Place::Line(self.lines.number());
        let Some((columns, splitter)) = &mut self.columns else {
            piece.push_text(self.lines.bytes());
            piece.is_whole_line = true;
            piece.ends_row = self.lines.ends_line();
            return Ok(true);
        };
        split(&mut self.lines, splitter, notes)?;
        piece.ends_row = true;
        let cells = splitter.cells();
        let is_empty_row = cells.iter().all(|cell| cell.is_empty());
        // The row may stop short, but not before its first chosen cell.
        let mut first_empty = None;
        for (column, at) in columns.in_row(cells.len()).zip(0..).filter(|_| !is_empty_row) {
            let cell = cells.get(column).copied().unwrap_or_default();
            first_empty = first_empty.or(cell.is_empty().then_some(column));
            if at == 0 || !cell.is_empty() {
                piece.gap = first_empty.map(|column| columns.name_of(column));
            }
            piece.text.extend((at > 0).then_some(CELL_BREAK));
            piece.push_text(cell);
        }
        Ok(true)
    }

    fn offer_lines(&mut self, take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        Ok(self.columns.is_none() && self.lines.offer(take)?)
    }
}
