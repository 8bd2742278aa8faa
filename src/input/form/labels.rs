//! Finds *labels*, which are columns that are not data: times, a constant id, or an index, which may start again.
//!
//! A broken generator's columns are all alike. So a column is a label only if it is far more regular
//! than the others.

use std::cmp::Ordering;

use statrs::distribution::{Binomial, DiscreteCDF};

use super::start::Start;
use crate::{
    error::{Fallible, Message, message},
    input::{pieces::cells_of, splitting::CELL_BREAK},
    options::COLUMN,
};

const MOST_ROWS: usize = 256;
/// What chance alone would give in any column less often than this is not chance.
const IMPLAUSIBLE: f64 = 1e-7;
/// Random values rise so many times running once in 13!, or six billion.
const TELLING_RISES: usize = 12;

struct Column {
    steps: usize,
    /// Its falls or its rises, whichever are fewer.
    against_trend: usize,
    /// How often a value is the same as the one before.
    ties: usize,
    /// After how many rows it repeats itself exactly.
    period: Option<usize>,
}

impl Column {
    fn of(cells: &[&str]) -> Self {
        let numbers: Option<Vec<f64>> = cells.iter().map(|cell| cell.parse().ok()).collect();
        let step = |at: usize| match &numbers {
            Some(numbers) => numbers[at].total_cmp(&numbers[at - 1]),
            // This is the order of times, dates and hex.
            None => (cells[at].len(), cells[at]).cmp(&(cells[at - 1].len(), cells[at - 1])),
        };
        let count = |wanted: Ordering| (1..cells.len()).filter(|&at| step(at) == wanted).count();
        Self {
            steps: cells.len() - 1,
            against_trend: count(Ordering::Less).min(count(Ordering::Greater)),
            ties: count(Ordering::Equal),
            period: (1..=cells.len() / 3)
                .find(|&period| cells[period..] == cells[..cells.len() - period]),
        }
    }
}

/// Whether each column is a label. It is empty if none is varied enough to compare the others with.
fn find(columns: &[Column]) -> Vec<bool> {
    let varied = Vec::from_iter(
        columns.iter().filter(|column| column.period.is_none() && column.against_trend > 0),
    );
    let Some(most_against) = varied.iter().map(|column| column.against_trend).max() else {
        return Vec::new();
    };
    let steps = columns[0].steps;
    let ties = varied.iter().map(|column| column.ties + 1).sum::<usize>();
    let chance_of_a_tie = ties as f64 / (varied.len() * (steps + 1)) as f64;
    let law = Binomial::new(most_against as f64 / steps as f64, steps as u64);
    let is_label = |column: &Column| {
        let of_repeating = column
            .period
            .map(|period| period as f64 * chance_of_a_tie.powi((steps + 1 - period) as i32));
        let of_a_trend = law
            .ok()
            .filter(|_| 2 * column.against_trend <= most_against)
            .map(|law| law.cdf(column.against_trend as u64));
        let is_implausible = |chance: f64| chance * (columns.len() as f64) < IMPLAUSIBLE;
        column.against_trend == 0 && column.ties == 0 && steps >= TELLING_RISES
            || of_repeating.into_iter().chain(of_a_trend).any(is_implausible)
    };
    columns.iter().map(is_label).collect()
}

/// The options that pick the columns which are not labels, counting from `first`.
fn options_for_the_rest(are_labels: &[bool], first: usize) -> Message {
    let mut options = Message::default();
    let mut start = first;
    for alike in are_labels.chunk_by(bool::eq) {
        let last = start + alike.len() - 1;
        let range = if last + 1 == first + are_labels.len() {
            format!("{start}-")
        } else if start == last {
            start.to_string()
        } else {
            format!("{start}-{last}")
        };
        if !alike[0] {
            options = options.then(message![" ", COLUMN, " {range}"]);
        }
        start = last + 1;
    }
    options
}

impl Start {
    /// Refuses a table with a column of labels, unless its columns were chosen.
    pub(super) fn refuse_labels(&self) -> Fallible<()> {
        if !self.columns.is_empty() {
            return Ok(());
        }
        let rows = self.rows.iter().filter(|row| row.starts_row && row.ends_row).take(MOST_ROWS);
        let mut table = Vec::from_iter(rows.map(|row| {
            if !row.is_whole_line {
                return Vec::from_iter(row.text.split(CELL_BREAK).map(String::from));
            }
            let line = &row.text;
            // As in `17:4058`, a colon may stand in for the delimiter.
            let delimiter =
                Some(self.table.delimiter).filter(|byte| line.as_bytes().contains(byte));
            cells_of(
                line.as_bytes(),
                delimiter.unwrap_or(if line.trim().contains(' ') { b' ' } else { b':' }),
            )
        }));
        let width = table.get(table.len() / 2).map_or(0, Vec::len);
        let all = table.len();
        table.retain(|row| row.len() == width);
        // Lines that were wrapped have no columns.
        if width < 2 || table.len() <= TELLING_RISES || 10 * table.len() < 9 * all {
            return Ok(());
        }
        let cells = |column: usize| {
            Vec::from_iter(
                table.iter().map(|row| row[column].trim_matches(['[', ']', '(', ')', ':', ' '])),
            )
        };
        // A delimiter at the end of each line leaves an empty column.
        let width = width - usize::from(cells(width - 1).concat().is_empty());
        let are_labels = find(&Vec::from_iter((0..width).map(|column| Column::of(&cells(column)))));
        let label =
            (0..are_labels.len()).find(|&at| are_labels[at] && !cells(at).concat().is_empty());
        let Some(label) = label else { return Ok(()) };

        let first = 1 + usize::from(self.pieces.has_row_numbers);
        let problem =
            format!("column {} is regular, like an index, a time or an id", first + label);
        Err(self
            .fault(if self.rows[0].is_whole_line {
                let rest = options_for_the_rest(&are_labels, first);
                message![
                    "{problem}; leave it out with",
                    rest,
                    ", or if it is data, give ",
                    COLUMN,
                    " {first}-"
                ]
            } else {
                message!["{problem}; save the values without it"]
            })
            .about(COLUMN))
    }

    /// Refuses numbers in several named columns, or with labels, unless their columns were chosen.
    pub(super) fn refuse_other_columns(&self, has_decimal_commas: bool) -> Fallible<()> {
        self.refuse_labels()?;
        self.refuse_headed_columns(has_decimal_commas)
    }

    pub(super) fn refuse_headed_columns(&self, has_decimal_commas: bool) -> Fallible<()> {
        let is_sheet = self.columns.is_empty()
            && self.table.delimiter != b' '
            && !(has_decimal_commas && self.table.delimiter == b',');
        let Some(columns) = self.headed_columns().filter(|_| is_sheet) else { return Ok(()) };
        let first = 1 + usize::from(self.pieces.has_row_numbers);
        let all = format!(" {first}-{}", first + columns - 1);
        let problem = message![
            "the sheet has {columns} headed columns; pick one with ",
            COLUMN,
            ", or all with ",
            COLUMN,
            all
        ];
        Err(self.fault(problem).about(COLUMN))
    }
}
