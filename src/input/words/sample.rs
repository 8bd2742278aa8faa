//! The start of a text, from which its notation and the width of its numbers are found.

use std::io::Cursor;

use super::{
    InputFormat,
    notation::{integer, without_hex_prefix},
};
use crate::{
    error::Fallible,
    input::{
        Notes, Selection,
        open_file::OpenFile,
        sheet::{MOST_TITLES, Sheet},
        vocabulary::Vocabulary,
    },
};

pub(super) const SAMPLE_BYTES: usize = 1 << 16;
/// A first column that rises through this many rows is not random.
const TELLING_ROWS: usize = 16;

pub(super) struct Sample {
    /// Without the first few, which may be titles.
    rows: Vec<String>,
    /// Whether a half is written `0,5`.
    pub has_decimal_commas: bool,
}

/// The numbers in a row, each as it is written.
pub(super) fn tokens(row: &str) -> impl Iterator<Item = &str> {
    row.split(|letter: char| {
        letter.is_whitespace() || ",;|:\"'[](){}\u{feff}\u{1a}".contains(letter)
    })
    .filter(|token| !token.is_empty())
}

impl Sample {
    pub fn of(input: &mut OpenFile, selection: &Selection, header_lines: u64) -> Fallible<Self> {
        let head = input.head(SAMPLE_BYTES)?.to_vec();
        let is_cut = head.len() == SAMPLE_BYTES;
        let mut rows = Vec::new();
        let mut sheet =
            Sheet::new(OpenFile::of_pipe(&input.name, Cursor::new(head)), selection, true)?;
        if header_lines > 0 {
            sheet.skip_header(header_lines)?;
        }
        // What is wrong with the text is said when it is read in earnest.
        while let Ok(true) = sheet.advance(&mut Notes::default()) {
            rows.extend(Some(sheet.text()).filter(|row| tokens(row).next().is_some()));
        }
        if let Some(last) = rows.last_mut().filter(|_| is_cut) {
            last.truncate(last.rfind([' ', ',', ';', '\t']).unwrap_or(if last.len() > 1024 {
                last.len()
            } else {
                0
            }));
        }
        rows.retain(|row| !row.is_empty());
        let longest = rows.iter().map(String::len).max().unwrap_or(0);
        let titles = rows
            .iter()
            .take(MOST_TITLES.min(rows.len().saturating_sub(1)))
            .take_while(|row| row.len() < longest.max(200))
            .count();
        rows.drain(..titles);
        let is_fraction = |cell: &str| {
            let (whole, decimals) = cell.trim_matches('"').split_once(',').unwrap_or_default();
            (whole == "0" || decimals.contains(['e', 'E']))
                && decimals.len() > 1
                && decimals.parse::<f64>().is_ok()
        };
        let cells: Vec<&str> = rows
            .iter()
            .flat_map(|row| row.split([';', '\t', ' ']))
            .filter(|cell| !cell.is_empty())
            .collect();
        let has_decimal_commas =
            2 * cells.iter().filter(|cell| is_fraction(cell)).count() > cells.len();
        if has_decimal_commas {
            rows.iter_mut().for_each(|row| *row = row.replace(',', "."));
        }
        Ok(Self { rows, has_decimal_commas })
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| tokens(row))
    }

    /// What most of it is, so that a stray line is reported as that and does not change the format.
    pub fn format(&self, selection: &Selection) -> Fallible<InputFormat> {
        let vocabulary = Vocabulary::new(None, &selection.skip)?;
        let flips = self
            .rows
            .iter()
            .filter(|row| vocabulary.clone().read(row.as_bytes(), &mut Vec::new()).is_ok())
            .count();
        let share = |is_it: &dyn Fn(&str) -> bool| {
            self.tokens().filter(|token| is_it(token)).count() as f64 / self.tokens().count() as f64
        };
        let is_hex =
            |token: &str| without_hex_prefix(token).bytes().all(|digit| digit.is_ascii_hexdigit());
        let is_decimal = |token: &str| {
            token.trim_start_matches(['-', '+']).bytes().all(|digit| digit.is_ascii_digit())
        };
        let is_binary = |token: &str| 10 * token.matches(['0', '1']).count() >= 9 * token.len();
        let is_fraction = |token: &str| {
            !is_hex(token)
                && !is_decimal(token)
                && token.parse::<f64>().is_ok_and(|number| number.fract() != 0.0)
        };
        Ok(if 2 * flips >= self.rows.len() || share(&is_binary) > 0.9 {
            InputFormat::Text
        } else if share(&is_fraction) > 0.4 {
            InputFormat::Float
        } else if share(&is_hex) > 0.5 && share(&|token| is_hex(token) && !is_decimal(token)) > 0.1
        {
            InputFormat::Hex
        } else if share(&|token| token.parse::<f64>().is_ok()) > 0.4 {
            InputFormat::Decimal
        } else {
            InputFormat::Text
        })
    }

    /// Whether the rows begin with a number that only rises, such as an index, an offset or a time.
    pub fn has_row_labels(&self) -> bool {
        let label = |row: &String| {
            let first = tokens(row).next().filter(|_| tokens(row).nth(1).is_some())?;
            integer(first, 16).map(|number| number as f64).or_else(|| first.parse().ok())
        };
        let labels: Vec<f64> = self.rows.iter().map_while(label).collect();
        labels.len() >= TELLING_ROWS && labels.is_sorted_by(|a, b| a < b)
    }
}
