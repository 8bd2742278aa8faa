//! A look at a sheet's columns, for a front end that asks which to read.

use super::{kind::Kind, table::Table};
use crate::{
    error::Fallible,
    input::{cutoff::Cutoff, open_file::OpenFile},
    system::location::Location,
};

const CELLS_SHOWN: usize = 6;

/// Empty unless the file is text with several rows of several columns. Titles are left out.
pub(crate) fn first_cells_of_columns(file: &Location) -> Fallible<Vec<Vec<String>>> {
    let mut input = OpenFile::open(file, &Cutoff::default())?;
    if Kind::of(&mut input)? != Kind::Text {
        return Ok(Vec::new());
    }
    let table = Table::of(&mut input)?;
    let rows = Vec::from_iter(table.lines().map(|(number, _)| table.cells(number)));
    let last_width = rows.last().map_or(0, Vec::len);
    // Spaces are between words too, so there a sheet's rows must all be equally wide.
    let has_spaces = table.delimiter == b' ';
    let is_row = |cells: &Vec<String>| match has_spaces {
        true => cells.len() == last_width && last_width > 1,
        false => cells.iter().filter(|cell| !cell.is_empty()).count() > 1,
    };
    let rows = Vec::from_iter(rows.into_iter().skip_while(|cells| !is_row(cells)));
    if rows.len() < 2 || (has_spaces && !rows.iter().all(is_row)) {
        return Ok(Vec::new());
    }
    let rows = &rows[..rows.len().min(CELLS_SHOWN)];
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let column =
        |at: usize| rows.iter().map(|row| row.get(at).cloned().unwrap_or_default()).collect();
    Ok((0..width).map(column).collect())
}
