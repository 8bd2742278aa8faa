//! Whole numbers that must lie in a range.

use super::{
    Supply, ValueRange,
    pieces::{Piece, Place},
    rows::Rows,
    text::{Splitting, append_plain_numbers, whole_number},
};
use crate::{
    error::{Fallible, Fault, Message, message, quoted},
    input::{Layout, Notes, open_file::OpenFile},
    options::{COLUMN, DIE, RANGE, SKIP},
};

/// A column that never falls through this many rows, while another does, is not random.
const TELLING_ROWS: usize = 48;
/// A first row that counts up from 0 or 1 through this many columns is a row of headings.
const TELLING_HEADINGS: usize = 6;

pub(super) struct Integers {
    rows: Rows,
    range: ValueRange,
    /// What is to be dropped.
    marks: Vec<String>,
    piece: Piece,
    are_lines_plain: bool,
}

fn numbers_in(text: &str) -> Vec<Option<i128>> {
    Splitting::Words.items(text).into_iter().map(whole_number).collect()
}

impl Integers {
    pub fn open(
        input: OpenFile,
        range: &ValueRange,
        layout: &Layout,
        notes: &mut Notes,
    ) -> Fallible<Self> {
        let mut rows = Rows::open(input, layout, range.low < 0)?;
        let marks: Vec<String> = layout.skip.iter().map(|mark| mark.trim().into()).collect();
        rows.read_ahead(1, 0, notes)?;
        if rows.ahead.front().is_some_and(|piece| piece.place.is_line()) {
            rows.read_ahead(TELLING_ROWS + 3, 0, notes)?;
            rows.drop_titles(&|pieces| is_title(&pieces[0].text, &marks), notes);
            check_digit_groups(&rows, range)?;
            if layout.column.is_none() {
                check_columns(&rows)?;
            }
        }
        Ok(Self {
            rows,
            range: range.clone(),
            marks,
            piece: Piece::default(),
            are_lines_plain: true,
        })
    }

    /// Reads many lines at once, if they have nothing but plain numbers in the range. From the first
    /// that have more, lines are read one by one, so that a fault has its place.
    fn append_plain_lines(&mut self, values: &mut Vec<u64>) -> Fallible<bool> {
        let Self { rows, range, piece, are_lines_plain, .. } = self;
        Ok(*are_lines_plain
            && rows.offer_lines(&mut |lines| {
                piece.numbers.clear();
                *are_lines_plain = append_plain_numbers(lines, &mut piece.numbers)
                    && append_offsets(range, &piece.numbers, values);
                *are_lines_plain
            })?)
    }

    /// Drops the piece's `at`th value if it is a mark, or else says what is wrong with it.
    #[cold]
    fn drop_or_refuse(&self, word: &str, at: usize, notes: &mut Notes) -> Fallible<()> {
        let number = whole_number(word);
        let is_it = |mark: &String| {
            mark.eq_ignore_ascii_case(word) || number.is_some() && whole_number(mark) == number
        };
        if self.marks.iter().any(is_it) {
            notes.count_marks(1);
            return Ok(());
        }
        let problem = match number {
            Some(number) => self.outside(number, word),
            None if word.len() > 20 && word.bytes().all(|digit| digit.is_ascii_digit()) => {
                self.outside(i128::MAX, word)
            }
            None if word.parse::<f64>().is_ok_and(f64::is_finite) => {
                message![quoted(word), " is not a whole number with all its digits"]
            }
            None => message![
                quoted(word),
                " is not a whole number; to drop such marks, add ",
                SKIP,
                " ",
                quoted(word)
            ],
        };
        let has_columns =
            Splitting::Words.items(&self.piece.text).len() > 1 && self.piece.place.is_line();
        let hint = message!["; if the file has other columns, pick some with ", COLUMN];
        Err(self.rows.fault(
            &self.piece,
            at,
            if has_columns { problem.then(hint) } else { problem },
        ))
    }

    fn outside(&self, number: i128, word: &str) -> Message {
        let (low, high) = (self.range.low, self.range.value(self.range.last));
        let shown = if number == i128::MAX { quoted(word) } else { number.to_string() };
        let problem = message!["{shown} is outside ", RANGE, " {low}..{high}"];
        if low >= 0 && high <= 9 && number > 99 {
            problem.then(message![
                "; if each digit is a value, give ",
                DIE,
                " {low}-{high} instead"
            ])
        } else if number == 0 && matches!(self.piece.place, Place::Line(1)) {
            problem.then(message!["; if it is a heading, add ", COLUMN, " 0"])
        } else {
            problem
        }
    }
}

impl Supply for Integers {
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool> {
        if self.append_plain_lines(values)? {
            return Ok(true);
        } else if !self.rows.read(&mut self.piece, notes)? {
            return Ok(false);
        }
        let mut at = 0;
        Splitting::Words.try_each(&self.piece.text, |word| {
            match whole_number(word).and_then(|number| offset_in(&self.range, number)) {
                Some(offset) => values.push(offset),
                None => self.drop_or_refuse(word, at, notes)?,
            }
            at += 1;
            Ok::<_, Fault>(())
        })?;
        for (at, &number) in self.piece.numbers.iter().enumerate() {
            match offset_in(&self.range, number) {
                Some(offset) => values.push(offset),
                None => self.drop_or_refuse(&number.to_string(), at, notes)?,
            }
        }
        Ok(true)
    }
}

#[inline]
fn offset_in(range: &ValueRange, number: i128) -> Option<u64> {
    u64::try_from(number.checked_sub(range.low)?).ok().filter(|&offset| offset <= range.last)
}

/// Appends all the `numbers`, or else none.
fn append_offsets(range: &ValueRange, numbers: &[i128], values: &mut Vec<u64>) -> bool {
    let are_within = numbers.iter().all(|&number| offset_in(range, number).is_some());
    if are_within {
        values.extend(numbers.iter().map(|number| (number - range.low) as u64));
    }
    are_within
}

/// A title has words in it, but is not a long row of numbers with a slip.
fn is_title(text: &str, marks: &[String]) -> bool {
    let words = Splitting::Words.items(text);
    let is_data = |word: &&&str| {
        word.parse::<f64>().is_ok() || marks.iter().any(|mark| mark.eq_ignore_ascii_case(word))
    };
    let data = words.iter().filter(is_data).count();
    let counts_from = |first: i128| numbers_in(text).into_iter().eq((first..).map(Some).take(data));
    if data == words.len() {
        data >= TELLING_HEADINGS && (counts_from(0) || counts_from(1))
    } else {
        data <= 4 || 10 * data <= 7 * words.len()
    }
}

/// Refuses a sheet of which only some columns may be data.
fn check_columns(rows: &Rows) -> Fallible<()> {
    let table: Vec<_> = rows.ahead.iter().map(|piece| numbers_in(&piece.text)).collect();
    let width = table.first().map_or(0, Vec::len);
    if width < 2 || table.iter().any(|row| row.len() != width) {
        return Ok(());
    }
    let never_falls = |&column: &usize| table.is_sorted_by_key(|row| row[column]);
    let steady: Vec<usize> = (0..width).filter(never_falls).collect();
    let headings = rows.heading.as_deref().map_or(Vec::new(), |text| Splitting::Cells.items(text));
    let are_named = headings.iter().any(|heading| whole_number(heading).is_none());
    let problem = if headings.len() == width && are_named {
        message!["the sheet has {width} headed columns"]
    } else if table.len() >= TELLING_ROWS && (1..width).contains(&steady.len()) {
        message![format!("column {} never falls, like an index or a time", steady[0] + 1)]
    } else {
        return Ok(());
    };
    let advice =
        message!["; pick those to test with ", COLUMN, ", or all with ", COLUMN, " 1-{width}"];
    Err(Fault::input(&rows.name, problem.then(advice)).about(COLUMN))
}

/// Refuses numbers such as `12,345` or `12 345`, which would be read as two.
fn check_digit_groups(rows: &Rows, range: &ValueRange) -> Fallible<()> {
    let texts = || rows.ahead.iter().map(|piece| piece.text.trim());
    let is_group = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let is_between_groups = |mark: char| {
        let mut afters = texts().flat_map(|text| text.split(mark).skip(1)).peekable();
        afters.peek().is_some() && afters.all(is_group)
    };
    let mut numbers = texts().flat_map(numbers_in).flatten();
    if (range.low <= -1000 || range.value(range.last) > 1000)
        && [',', ' ', '\'', '\u{a0}', '\u{202f}'].into_iter().any(is_between_groups)
        && numbers.all(|number| number.abs() < 1000)
    {
        let problem = "the numbers seem to have marks between their thousands; save them without";
        return Err(Fault::input(&rows.name, problem));
    }
    Ok(())
}
