//! Text as rows of cells, without its comments, headings and titles.

use super::{
    Notes, Selection,
    columns::Columns,
    lines::Lines,
    open_file::OpenFile,
    splitter::{Splitter, cells_of, delimiter_of},
    vocabulary::Vocabulary,
};
use crate::{
    error::{Fallible, Fault, Message, message, quoted},
    options::COLUMN,
};

/// Before the data there may be a title, a subtitle and a row of headings.
pub(super) const MOST_TITLES: usize = 3;
/// A heading that was asked for is looked for in this many lines.
const HEADING_LINES: usize = 20;
const LONGEST_ROW: usize = 1 << 20;
/// A quoted cell may hold a few line breaks, but more than this suggest a stray quote.
const USUAL_LINES: usize = 5;
/// These stand where a spreadsheet has lost a value, and do not begin a comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];

pub(super) struct Sheet {
    lines: Lines,
    /// `None` where each line is taken whole, as one cell.
    columns: Option<Columns>,
    has_chosen_columns: bool,
    splitter: Splitter,
    has_comments: bool,
    has_headings: bool,
    has_begun: bool,
    titles: Vec<String>,
    /// What was wrong with the first title, which is the error if no data follows.
    first_doubt: Option<Fault>,
    /// The last line before the data.
    heading: Vec<u8>,
    /// Set by headings that start with an empty cell, as pandas writes above its row numbers.
    label_delimiter: Option<u8>,
}

impl Sheet {
    /// By this line, the data has begun even after the most titles and some empty lines.
    pub const LINES_BEFORE_DATA: u64 = 2 * MOST_TITLES as u64;

    pub fn new(input: OpenFile, selection: &Selection, has_comments: bool) -> Fallible<Self> {
        let names = selection.columns();
        let has_chosen_columns = !names.is_empty();
        let names = if has_chosen_columns {
            Some(names)
        } else {
            selection.by_column.then(|| vec!["1-".into()])
        };
        Ok(Self {
            lines: Lines::new(input),
            columns: names.map(Columns::new).transpose()?,
            has_chosen_columns,
            splitter: Splitter::new(b','),
            has_comments,
            has_headings: false,
            has_begun: false,
            titles: Vec::new(),
            first_doubt: None,
            heading: Vec::new(),
            label_delimiter: None,
        })
    }

    /// Passes over a header of this many lines, after which there are no titles.
    pub fn skip_header(&mut self, lines: u64) -> Fallible<()> {
        while self.lines.number() < lines && self.lines.advance()? {}
        self.has_begun = true;
        Ok(())
    }

    /// Moves to the next row, or the next piece of a very long line; `false` at the end.
    pub fn advance(&mut self, notes: &mut Notes) -> Fallible<bool> {
        loop {
            let starts_line = self.lines.ends_line();
            if !self.lines.advance()? {
                self.check_headings_were_found()?;
                return self.first_doubt.take().filter(|_| !self.has_begun).map_or(Ok(false), Err);
            }
            if starts_line && self.lines.bytes().is_empty()
                || !self.has_begun && self.takes_as_headings()?
            {
                continue;
            } else if starts_line && self.is_comment() {
                self.pass_over("comment", notes);
                while !self.lines.ends_line() && self.lines.advance()? {}
            } else if self.columns.as_ref().is_some_and(|columns| columns.missing().is_some()) {
                self.seek_headings(notes)?;
            } else {
                return if self.columns.is_some() {
                    self.split(notes).map(|()| true)
                } else {
                    Ok(true)
                };
            }
        }
    }

    /// As [`Lines::offer`], once the data has begun and unless it is read by columns.
    pub fn offer_lines(&mut self, take: &mut dyn FnMut(&[u8]) -> bool) -> Fallible<bool> {
        Ok(self.has_begun && self.columns.is_none() && self.lines.offer(take)?)
    }

    fn is_comment(&self) -> bool {
        let line = self.lines.bytes().trim_ascii_start();
        // A spreadsheet quotes a comment that has its delimiter in it.
        let line = line.strip_prefix(b"\"").unwrap_or(line);
        self.has_comments
            && line.starts_with(b"#")
            && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error.as_bytes()))
    }

    fn takes_as_headings(&mut self) -> Fallible<bool> {
        let Some(columns) = self.columns.as_mut().filter(|_| self.has_chosen_columns) else {
            return Ok(false);
        };
        let found = columns
            .find_headings(self.lines.bytes())
            .map_err(|fault| fault.within(self.lines.place()))?;
        if let Some(delimiter) = found {
            self.splitter = Splitter::new(delimiter);
            self.heading = self.lines.bytes().into();
            self.has_headings = true;
            self.first_doubt = None;
            self.titles.clear();
        }
        Ok(found.is_some())
    }

    fn seek_headings(&mut self, notes: &mut Notes) -> Fallible<()> {
        if self.lines.text().chars().any(char::is_alphanumeric) {
            self.titles.push(quoted(&self.lines.text()));
            self.pass_over("title line", notes);
        }
        if self.titles.len() < HEADING_LINES { Ok(()) } else { self.check_headings_were_found() }
    }

    fn check_headings_were_found(&self) -> Fallible<()> {
        let Some(name) = self.columns.as_ref().and_then(Columns::missing) else { return Ok(()) };
        let begins = self.titles[..self.titles.len().min(2)].join(", ");
        let found =
            if begins.is_empty() { "has no rows".into() } else { format!("begins {begins}") };
        let problem = format!("no column is headed {}; the file {found}", quoted(name));
        Err(Fault::input(self.lines.name(), problem).about(COLUMN))
    }

    fn pass_over(&mut self, what: &str, notes: &mut Notes) {
        notes.push(format!(
            "{}: skipped the {what} {}",
            self.place(),
            quoted(self.lines.text().trim())
        ));
        if !self.has_begun {
            self.heading = self.lines.bytes().into();
        }
    }

    /// Splits the row that starts at the present line.
    fn split(&mut self, notes: &mut Notes) -> Fallible<()> {
        // With no heading to show the delimiter, it is taken from each line until the data has begun.
        if !self.has_begun && !self.has_headings {
            self.splitter = Splitter::new(delimiter_of(self.lines.bytes()));
        }
        let lines = &mut self.lines;
        let splitter = &mut self.splitter;
        let first_line = lines.number();
        let mut bytes = 0;
        let place = |lines: &Lines| format!("{}, line {first_line}", lines.name());
        splitter.start_row();
        while !(splitter.take(lines.bytes()) || lines.ends_line() && splitter.take(b"\n")) {
            bytes += lines.bytes().len() + 1;
            if bytes > LONGEST_ROW || !lines.advance()? {
                return Err(Fault::input(
                    place(lines),
                    "a quote is not closed, or the row is past the limit of 1 MiB",
                ));
            }
        }
        let swallowed = (lines.number() - first_line) as usize;
        if swallowed > USUAL_LINES {
            notes.push(format!("{}: a quoted cell swallows the next {swallowed} lines; if they are rows, remove the stray quote", place(lines)));
        }
        Ok(())
    }

    /// The chosen cells of the present row, each with its column; none for an empty row.
    pub fn cells(&self) -> Vec<(usize, &[u8])> {
        let Some(columns) = &self.columns else {
            let line = self.lines.bytes();
            let label = self
                .label_delimiter
                .and_then(|delimiter| line.iter().position(|&byte| byte == delimiter));
            return vec![(0, &line[label.unwrap_or(0)..])];
        };
        let cells = self.splitter.cells();
        let is_label = |column: usize| {
            column == 0 && self.label_delimiter.is_some() && !self.has_chosen_columns
        };
        let is_empty = cells.iter().all(|cell| cell.is_empty());
        let chosen = columns.in_row(cells.len()).filter(|&column| !is_empty && !is_label(column));
        chosen.map(|column| (column, cells.get(column).copied().unwrap_or_default())).collect()
    }

    /// The present row read across. It may stop short, but an empty cell before that is an error.
    pub fn row(&self) -> Result<Vec<&[u8]>, Message> {
        let mut cells = self.cells();
        cells.truncate(
            cells.iter().rposition(|(_, cell)| !cell.is_empty()).map_or(1, |last| last + 1),
        );
        match (cells.iter().find(|(_, cell)| cell.is_empty()), &self.columns) {
            (Some(&(column, _)), Some(columns)) => Err(message![
                "column ",
                columns.name_of(column),
                " is empty; fill it in or remove the row"
            ]),
            _ => Ok(cells.into_iter().map(|(_, cell)| cell).collect()),
        }
    }

    /// Takes the present row as data. If it is the first, and has several columns under headings,
    /// returns how many.
    pub fn accept(&mut self) -> Option<usize> {
        if std::mem::replace(&mut self.has_begun, true) {
            return None;
        }
        let delimiter = delimiter_of(self.lines.bytes());
        let filled =
            |line: &[u8]| cells_of(line, delimiter).iter().filter(|cell| !cell.is_empty()).count();
        let all = filled(self.lines.bytes())
            - usize::from(self.label_delimiter.is_some()).min(filled(self.lines.bytes()));
        let read = if self.columns.is_some() { self.cells().len() } else { all };
        (read > 1 && filled(&self.heading) == all).then_some(read)
    }

    /// Skips the present row, which could not be read, if it can be a title. Otherwise it is an error.
    pub fn reject(
        &mut self,
        problem: Message,
        looks_like_data: bool,
        notes: &mut Notes,
    ) -> Fallible<()> {
        let line = self.lines.bytes();
        let has_cells = self.columns.is_none() && line.iter().any(|byte| b",;\t".contains(byte));
        let hint =
            has_cells.then(|| message!["; if the file has other columns, pick some with ", COLUMN]);
        let error = Fault::input(self.place(), problem.then(hint.unwrap_or_default()));
        if self.has_begun || !self.lines.ends_line() || looks_like_data {
            return Err(error);
        }
        let doubt = self.first_doubt.take().unwrap_or(error);
        if self.titles.len() == MOST_TITLES {
            return Err(doubt);
        }
        self.first_doubt = Some(doubt);
        self.label_delimiter = line.first().copied().filter(|first| {
            b",;\t".contains(first) && line.get(1).is_some_and(u8::is_ascii_alphanumeric)
        });
        self.titles.push(quoted(&self.lines.text()));
        self.pass_over("title line", notes);
        Ok(())
    }

    /// The same for a row whose `text` is not symbols. A title leaves no trace in the vocabulary.
    pub fn reject_symbols(
        &mut self,
        problem: Message,
        text: &str,
        vocabulary: &mut Vocabulary,
        notes: &mut Notes,
    ) -> Fallible<()> {
        self.reject(problem, vocabulary.looks_like_data(text), notes)?;
        vocabulary.forget();
        Ok(())
    }

    /// The present line, or piece of one, whatever its cells.
    pub fn line(&self) -> &[u8] {
        self.lines.bytes()
    }

    /// The chosen cells as one text.
    pub fn text(&self) -> String {
        self.cells()
            .iter()
            .map(|(_, cell)| String::from_utf8_lossy(cell))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn has_columns(&self) -> bool {
        self.columns.is_some()
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn line_number(&self) -> u64 {
        self.lines.number()
    }

    pub fn ends_row(&self) -> bool {
        self.lines.ends_line()
    }

    pub fn name(&self) -> &str {
        self.lines.name()
    }

    pub fn place(&self) -> String {
        self.lines.place()
    }
}
