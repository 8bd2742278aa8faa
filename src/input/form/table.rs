//! Finds, in a text's first lines, its delimiter and the columns that were asked for.

use std::io::Cursor;

use crate::{
    error::{Fallible, Fault, quoted},
    input::{
        Notes,
        open_file::OpenFile,
        pieces::{Columns, Lines, Sheet, cells_of},
    },
    options::COLUMN,
};

use super::titles::{MOST_TITLES, are_numbered};

const HEAD_BYTES: usize = 1 << 16;
/// A heading that was asked for is looked for in this many lines.
const HEADING_LINES: usize = 20;
/// The delimiter is the first of these that most lines have. Commas may be decimal ones.
const PREFERRED: [u8; 4] = [b'\t', b';', b'|', b','];

#[derive(Default)]
pub(super) struct Table {
    /// The first lines that are not empty, each with its number.
    lines: Vec<(u64, String)>,
    pub delimiter: u8,
    /// The line of headings, if the chosen columns or row numbers show it to be one.
    pub heading_line: Option<u64>,
}

/// Whether the `delimiter` is in the line, other than before a log's milliseconds: `12:00:00,813 `.
fn uses(line: &[u8], delimiter: u8) -> bool {
    let is_in_a_time =
        |at: usize| at >= 3 && line[at - 3] == b':' && line.get(at + 4) == Some(&b' ');
    (0..line.len()).any(|at| line[at] == delimiter && !(delimiter == b',' && is_in_a_time(at)))
}

impl Table {
    pub fn of(input: &mut OpenFile) -> Fallible<Self> {
        let head = Cursor::new(input.head(HEAD_BYTES)?.to_vec());
        let mut reader = Lines::new(OpenFile::of_pipe(&input.name, head));
        let mut lines = Vec::new();
        while lines.len() < 3 * HEADING_LINES && reader.advance()? {
            if reader
                .text()
                .chars()
                .any(|letter| !letter.is_whitespace() && !",;|".contains(letter))
            {
                lines.push((reader.number(), reader.text().into_owned()));
            }
        }
        let rows = lines.iter().map(|(_, line)| line.as_bytes());
        let rows = Vec::from_iter(rows.filter(|line| !Sheet::is_comment(line)));
        let rows = &rows[MOST_TITLES.min(rows.len() / 2)..];
        let users = |delimiter: &u8| rows.iter().filter(|row| uses(row, *delimiter)).count();
        let of_most = PREFERRED.into_iter().find(|delimiter| 2 * users(delimiter) > rows.len());
        let of_some =
            PREFERRED.into_iter().filter(|delimiter| users(delimiter) > 0).max_by_key(users);
        Ok(Self { delimiter: of_most.or(of_some).unwrap_or(b' '), lines, heading_line: None })
    }

    /// The lines from the first, with their numbers.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        self.lines.iter().map(|(number, line)| (*number, line.as_str()))
    }

    /// All the cells of this line.
    pub fn cells(&self, number: u64) -> Vec<String> {
        let line = self.lines().find(|&(own, _)| own == number);
        line.map_or(Vec::new(), |(_, line)| cells_of(line.as_bytes(), self.delimiter))
    }

    /// Those of the last line before this one.
    pub fn cells_above(&self, number: u64) -> Vec<String> {
        let above = self.lines().take_while(|&(own, _)| own < number).last();
        above.map_or(Vec::new(), |(number, _)| self.cells(number))
    }

    /// Takes the `at`th line as the headings, and all above it as titles.
    fn begin_below(&mut self, at: usize, name: &str, notes: &mut Notes) {
        for (number, title) in &self.lines[..at] {
            let what = if Sheet::is_comment(title.as_bytes()) { "comment" } else { "title line" };
            notes.push(format!(
                "{name}, line {number}: skipped the {what} {}",
                quoted(title.trim())
            ));
        }
        self.heading_line = Some(self.lines[at].0);
    }

    /// Whether the rows begin with their numbers or names, above which pandas and R write an empty
    /// heading.
    pub fn find_row_numbers(&mut self, name: &str, notes: &mut Notes) -> bool {
        let rows =
            Vec::from_iter(self.lines().take(HEADING_LINES).map(|(number, _)| self.cells(number)));
        let starts_empty = |cells: &Vec<String>| cells.first().is_some_and(String::is_empty);
        let Some(at) = rows.iter().take(MOST_TITLES).position(starts_empty) else { return false };
        let below = &rows[at + 1..];
        if below.is_empty() || below.iter().any(|cells| cells.is_empty() || starts_empty(cells)) {
            return false;
        }

        // Otherwise it may be a row of data that lacks its first value.
        let is_a_name = |heading: &String| {
            heading.parse::<f64>().is_err()
                && !below.iter().flatten().any(|cell| cell.eq_ignore_ascii_case(heading))
        };
        let counts_up = |pair: &[Vec<String>]| {
            pair[0][0]
                .parse()
                .is_ok_and(|number: u32| pair[1][0].parse() == Ok(u64::from(number) + 1))
        };
        if !(are_numbered(&rows[at])
            || rows[at][1..].iter().all(is_a_name)
            || below.len() > 3 && below.windows(2).all(counts_up))
        {
            return false;
        }
        self.begin_below(at, name, notes);
        let (number, headings) = &self.lines[at];
        notes.push(format!(
            "{name}, line {number}: skipped the headings {}, and the row numbers below them",
            quoted(headings)
        ));
        true
    }

    /// Finds the `columns`' headings.
    pub fn find_headings(
        &mut self,
        columns: &mut Columns,
        name: &str,
        notes: &mut Notes,
    ) -> Fallible<()> {
        // A name such as `2-5` may be a heading too, but is not sought far.
        let reach = if columns.missing().is_some() { HEADING_LINES } else { MOST_TITLES + 1 };
        for (at, (number, line)) in self.lines.iter().enumerate().take(reach) {
            // A title may well have a column's name among its words, but is not as wide as the rows.
            let width = |line: &str| line.split_whitespace().count();
            let is_as_wide =
                self.lines.get(at + 1).is_some_and(|(_, next)| width(next) == width(line));
            let has_spaces = line.contains("  ") || self.delimiter == b' ' && is_as_wide;
            let found = columns.find_headings(line.as_bytes(), has_spaces);
            let found = found.map_err(|fault| fault.within(format!("{name}, line {number}")))?;
            let Some(delimiter) = found else { continue };
            // A lone heading does not show the delimiter, and its column has none.
            self.delimiter =
                if line.bytes().any(|byte| byte == delimiter) { delimiter } else { b'\t' };
            self.begin_below(at, name, notes);
            return Ok(());
        }
        let Some(missing) = columns.missing() else { return Ok(()) };
        let first = Vec::from_iter(self.lines().take(2).map(|(_, line)| quoted(line))).join(", ");
        let found = if first.is_empty() { "has no rows".into() } else { format!("begins {first}") };
        let problem = format!("no column is headed {}; the file {found}", quoted(missing));
        Err(Fault::input(name, problem).about(COLUMN))
    }
}
