//! Whole numbers that must lie in a range.

use super::{Supply, ValueRange};
use crate::{
    error::{Fallible, Fault, Message, message, quoted},
    input::{
        Notes,
        pieces::{Piece, Pieces},
        splitting::{Splitting, append_plain_numbers, whole_number},
    },
    options::{DIE, RANGE, SKIP},
};

pub(super) struct Integers {
    pieces: Pieces,
    range: ValueRange,
    /// What is to be dropped.
    marks: Vec<String>,
    piece: Piece,
    numbers: Vec<i128>,
    are_lines_plain: bool,
}

impl Integers {
    pub fn new(pieces: Pieces, range: &ValueRange, marks: &[String]) -> Self {
        let marks = marks.iter().map(|mark| mark.trim().into()).collect();
        Self {
            pieces,
            range: range.clone(),
            marks,
            piece: Piece::default(),
            numbers: Vec::new(),
            are_lines_plain: true,
        }
    }

    /// Reads many lines at once, if they have nothing but plain numbers in the range. From the first
    /// that have more, lines are read one by one, so that a fault has its place.
    fn append_plain_lines(&mut self, values: &mut Vec<u64>) -> Fallible<bool> {
        let Self { pieces, range, numbers, are_lines_plain, .. } = self;
        Ok(*are_lines_plain
            && pieces.offer_lines(&mut |lines| {
                numbers.clear();
                *are_lines_plain =
                    append_plain_numbers(lines, numbers) && append_offsets(range, numbers, values);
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
        Err(self.pieces.unreadable(&self.piece, at, problem))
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
        } else {
            problem
        }
    }
}

impl Supply for Integers {
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool> {
        if self.append_plain_lines(values)? {
            return Ok(true);
        } else if !self.pieces.read(&mut self.piece, notes)? {
            return Ok(false);
        }
        self.numbers.clear();
        self.piece.take_integers(&mut self.numbers);
        let mut at = 0;
        Splitting::Words.try_each(&self.piece.text, |word| {
            match whole_number(word).and_then(|number| offset_in(&self.range, number)) {
                Some(offset) => values.push(offset),
                None => self.drop_or_refuse(word, at, notes)?,
            }
            at += 1;
            Ok::<_, Fault>(())
        })?;
        for (at, &number) in self.numbers.iter().enumerate() {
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
