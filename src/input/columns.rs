//! Picks one column out of a spreadsheet saved as text.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::{Notes, lines::Lines};
use crate::{
    Fault, Result,
    error::{Fallible, quoted},
    keys::COLUMN,
};

const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];
/// The heading is looked for in this many lines.
const HEADING_LINES: usize = 20;
const LONGEST_ROW: usize = 1 << 20;

/// A quoted cell may hold a few line breaks, but more than this suggest a stray quote.
const USUAL_LINES: usize = 5;

/// Splits rows into cells, following quotes.
struct Splitter {
    reader: Reader,
    delimiter: u8,
    /// The cells of the row so far, one after another, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, delimiter, text: Vec::new(), ends: Vec::new() }
    }

    fn start_row(&mut self) {
        self.reader.reset();
        self.text.clear();
        self.ends.clear();
    }

    /// Takes more of the row, and returns whether that ended it.
    fn take(&mut self, piece: &[u8]) -> bool {
        // To the reader, an empty piece is the end of the file.
        if piece.is_empty() {
            return false;
        }
        let (bytes, cells) = (self.text.len(), self.ends.len());
        self.text.resize(bytes + piece.len() + 1, 0);
        self.ends.resize(cells + piece.len() + 1, 0);
        let (result, _, more_bytes, more_cells) =
            self.reader.read_record(piece, &mut self.text[bytes..], &mut self.ends[cells..]);
        self.text.truncate(bytes + more_bytes);
        self.ends.truncate(cells + more_cells);
        result == ReadRecordResult::Record
    }

    fn cells(&self) -> Vec<&[u8]> {
        let cell = |at: usize| {
            self.text[if at == 0 { 0 } else { self.ends[at - 1] }..self.ends[at]].trim_ascii()
        };
        // Spaces line columns up, so a run of them is one delimiter.
        (0..self.ends.len())
            .map(cell)
            .filter(|cell| self.delimiter != b' ' || !cell.is_empty())
            .collect()
    }
}

/// The column that `--column` names, by its heading or by its number from 1.
pub(super) struct Column {
    name: String,
    splitter: Splitter,
    index: usize,
}

impl Column {
    /// Reads `lines` up to and including the heading, if the column is named by one.
    pub fn find(name: &str, lines: &mut Lines, notes: &mut Notes) -> Fallible<Self> {
        let column = |splitter, index| Self { name: name.into(), splitter, index };
        if let Ok(number @ 1..) = name.parse::<usize>() {
            return Ok(column(Splitter::new(b','), number - 1));
        }
        let (wanted, mut skipped) = (name.trim().to_lowercase(), Vec::new());
        while skipped.len() < HEADING_LINES && lines.advance()? {
            let row = [lines.bytes(), b"\n"].concat();
            for mut splitter in DELIMITERS.map(Splitter::new) {
                // A title may well have the column's name among its words.
                if splitter.delimiter == b' ' && !row.windows(2).any(|pair| pair == b"  ") {
                    continue;
                }
                let cells = if splitter.take(&row) { splitter.cells() } else { Vec::new() };
                let is_wanted = |&at: &usize| {
                    String::from_utf8_lossy(cells[at]).trim().to_lowercase() == wanted
                };
                match (0..cells.len()).filter(is_wanted).collect::<Vec<_>>()[..] {
                    [] => {}
                    [index] => {
                        notes.extend(
                            skipped.into_iter().map(|(place, title)| title_note(place, title)),
                        );
                        return Ok(column(splitter, index));
                    }
                    _ => {
                        let problem = "is the heading of several columns; give its number instead";
                        return Err(Fault::input(
                            lines.place(),
                            format!("{COLUMN} {} {problem}", quoted(name)),
                        )
                        .about(COLUMN));
                    }
                }
            }
            if lines.text().chars().any(char::is_alphanumeric) {
                skipped.push((lines.place(), lines.text().into_owned()));
            }
        }
        let begins: Vec<String> = skipped.iter().take(2).map(|(_, line)| quoted(line)).collect();
        let problem =
            format!("no column is headed {}; the file begins {}", quoted(name), begins.join(", "));
        Err(Fault::input(lines.name(), problem).about(COLUMN))
    }

    /// A column named by number has no heading to show the delimiter, so it is taken from each
    /// line until the data has begun.
    pub fn take_delimiter_from(&mut self, line: &[u8]) {
        if self.name.parse::<usize>().is_ok() {
            let uses = |delimiter: &u8| line.iter().filter(|&byte| byte == delimiter).count();
            let most_used =
                DELIMITERS[..4].iter().copied().filter(|d| uses(d) > 0).max_by_key(uses);
            self.splitter = Splitter::new(most_used.unwrap_or(b' '));
        }
    }

    /// The column's cell in the row that starts at the present line: empty for an empty row, and
    /// an inner error where only the cell is empty.
    pub fn cell(
        &mut self,
        lines: &mut Lines,
        notes: &mut Notes,
    ) -> Fallible<Result<Vec<u8>, String>> {
        if lines.ends_line() && lines.bytes().is_empty() {
            return Ok(Ok(Vec::new()));
        }
        let (place, mut bytes, mut line_breaks) = (lines.place(), 0, 0);
        self.splitter.start_row();
        while !(self.splitter.take(lines.bytes()) || lines.ends_line() && self.splitter.take(b"\n"))
        {
            bytes += lines.bytes().len() + 1;
            line_breaks += usize::from(lines.ends_line());
            if bytes > LONGEST_ROW || !lines.advance()? {
                return Err(Fault::input(
                    place,
                    "a quote is not closed, or the row is past the limit of 1 MiB",
                ));
            }
        }
        if line_breaks > USUAL_LINES {
            notes.push(format!("{place}: a quoted cell swallows the next {line_breaks} lines; if they are rows, remove the stray quote"));
        }
        let cells = self.splitter.cells();
        let cell = cells.get(self.index).copied().unwrap_or_default();
        if cell.is_empty() && cells.iter().any(|cell| !cell.is_empty()) {
            return Ok(Err(format!(
                "column {} is empty; fill it in or remove the row",
                quoted(&self.name)
            )));
        }
        Ok(Ok(cell.to_vec()))
    }
}

pub(super) fn title_note(place: String, title: String) -> String {
    format!("{place}: skipped the title line {}", quoted(title.trim()))
}
