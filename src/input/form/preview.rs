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
    let rows = table.lines().map(|(number, _)| table.cells(number));
    let filled = |cells: &Vec<String>| cells.iter().filter(|cell| !cell.is_empty()).count();
    let rows = Vec::from_iter(rows.skip_while(|cells| filled(cells) < 2).take(CELLS_SHOWN));
    if table.delimiter == b' ' || rows.len() < 2 {
        return Ok(Vec::new());
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let column =
        |at: usize| rows.iter().map(|row| row.get(at).cloned().unwrap_or_default()).collect();
    Ok((0..width).map(column).collect())
}
