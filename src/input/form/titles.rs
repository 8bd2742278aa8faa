//! Finds the titles and headings that stand before the data.

use super::start::Start;
use crate::{
    error::quoted,
    input::{Notes, pieces::Piece, splitting::CELL_BREAK},
};

/// Before the data there may be a title, a subtitle and a row of headings.
pub(super) const MOST_TITLES: usize = 3;
/// A first row of `0,1,2` is headings if data would begin so less often than this.
const UNLIKELY: f64 = 1.0 / 200.0;

/// How like the data a row is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Data,
    /// It cannot be read, but most of it can. So it is a mistake, and no title.
    Slip,
    Title,
}

impl Likeness {
    /// Of a row of numbers, given which of its items can be read.
    pub fn of_items(are_read: impl Iterator<Item = bool>) -> Self {
        let (read, all) =
            are_read.fold((0, 0), |(read, all), is_read| (read + u64::from(is_read), all + 1));
        if read == all {
            Self::Data
        } else if read > 4 && 10 * read > 7 * all {
            Self::Slip
        } else {
            Self::Title
        }
    }
}

/// Whether the cells count up from 0 or 1, as the headings of an array's columns do.
pub(super) fn are_numbered(cells: &[String]) -> bool {
    let cells = cells.strip_prefix(&[String::new()]).unwrap_or(cells);
    let count_from =
        |first: usize| cells.iter().zip(first..).all(|(cell, number)| *cell == number.to_string());
    !cells.is_empty() && (count_from(0) || cells.len() > 1 && count_from(1))
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

impl Start {
    /// Drops the titles, with a note on each. `likeness` judges the first of the rows that it is
    /// given. `chance` is that of any one value.
    pub(super) fn drop_titles(
        &mut self,
        likeness: &dyn Fn(&[Piece]) -> Likeness,
        chance: f64,
        notes: &mut Notes,
    ) {
        // Below headings that have been found, a row that cannot be read is an error.
        if self.table.heading_line.is_some() {
            return;
        }
        let mut titles = 0;
        let mut last_title = Vec::new();
        while let Some(row) = self.rows.get(titles).filter(|row| row.ends_row)
            && let Some(line) = row.place.line()
        {
            let cells = self.table.cells(line);
            // Read downwards, a row may have gaps, but a lone cell outside the chosen columns is a title.
            let is_apart = cells.len() < 2 && row.text.split(CELL_BREAK).all(str::is_empty);
            let likeness = if row.gap.is_some() && (!self.pieces.may_have_gaps || is_apart) {
                Likeness::Title
            } else {
                likeness(&self.rows[titles..])
            };
            if self.is_numbered_heading(titles, &cells, likeness, chance) {
                titles += 1;
                last_title = cells;
                break;
            }
            // What is as wide as the headings above it, and has a number or a letter alone, is a row with a mistake.
            let is_below_headings = filled(&last_title) > 1
                && filled(&last_title) == filled(&cells)
                && cells
                    .iter()
                    .any(|cell| cell.parse::<f64>().is_ok() || cell.chars().count() == 1);
            if likeness != Likeness::Title || is_below_headings {
                break;
            }
            titles += 1;
            last_title = cells;
        }
        // With too many, or nothing else, the file is something else. Its first line then has the error.
        if titles <= MOST_TITLES && titles < self.rows.len() {
            self.drop_rows(
                titles,
                if are_numbered(&last_title) { "headings" } else { "title line" },
                notes,
            );
        }
    }

    fn is_numbered_heading(
        &self,
        at: usize,
        cells: &[String],
        likeness: Likeness,
        chance: f64,
    ) -> bool {
        let below = self.rows[at + 1..].iter().take(2).filter_map(|row| row.place.line());
        let below = Vec::from_iter(below.map(|line| self.table.cells(line)));
        let is_like_data =
            likeness == Likeness::Data && !cells.first().is_some_and(String::is_empty);
        are_numbered(cells)
            && !below.is_empty()
            && below.iter().all(|row| row.len() == cells.len() && row != cells)
            && (!is_like_data || below.len() == 2 && chance.powi(cells.len() as i32) < UNLIKELY)
    }

    fn drop_rows(&mut self, count: usize, last_is: &str, notes: &mut Notes) {
        self.pieces.ahead.drain(..count);
        for (row, number) in self.rows.drain(..count).zip(1..) {
            let whole = self.table.lines().find(|&(line, _)| Some(line) == row.place.line());
            let text =
                whole.map_or_else(|| row.text.replace(CELL_BREAK, ","), |(_, line)| line.into());
            let what = if number == count { last_is } else { "title line" };
            let place = row.place.within(&self.pieces.name, 0);
            notes.push(format!("{place}: skipped the {what} {}", quoted(text.trim())));
        }
    }

    /// How many columns are read, if there are several, and each has a name above it.
    pub(super) fn headed_columns(&self) -> Option<usize> {
        let first = self.rows.first()?;
        let line = first.place.line()?;
        let heading = self.table.cells_above(line);
        let columns =
            filled(&self.table.cells(line)).saturating_sub(self.pieces.has_row_numbers.into());
        let read = if first.is_whole_line { columns } else { first.text.split(CELL_BREAK).count() };
        (read > 1 && filled(&heading) == columns && !are_numbered(&heading)).then_some(read)
    }
}
