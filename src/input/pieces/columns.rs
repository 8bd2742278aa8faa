//! The columns of a sheet that were asked for: by heading, by number from 1, or as a range.

use std::ops::Range;

use super::splitter::{DELIMITERS, cells_of};
use crate::{
    error::{Fallible, quoted, require},
    numbers::sorting::sort_by_key,
    options::COLUMN,
};

pub(in crate::input) struct Columns {
    names: Vec<String>,
    /// Each name's columns, from 0; `None` until its heading is found.
    places: Vec<Option<Range<usize>>>,
}

/// Reads `3`, `2-21`, or `2-` for all from the second on.
fn numbered(name: &str) -> Option<Range<usize>> {
    let (first, last) = name.split_once(['-', '–']).unwrap_or((name, name));
    let last = if last.is_empty() { usize::MAX } else { last.trim().parse().ok()? };
    Some(first.trim().parse::<usize>().ok()?.checked_sub(1)?..last)
        .filter(|range| !range.is_empty())
}

impl Columns {
    pub fn new(names: Vec<String>) -> Fallible<Self> {
        let columns = Self { places: names.iter().map(|name| numbered(name)).collect(), names };
        columns.check_apart().map(|()| columns)
    }

    pub fn all() -> Self {
        Self { names: vec!["1-".into()], places: vec![Some(0..usize::MAX)] }
    }

    fn check_apart(&self) -> Fallible<()> {
        let mut places: Vec<&Range<usize>> = self.places.iter().flatten().collect();
        sort_by_key(&mut places, |place| place.start);
        require!(
            places.windows(2).all(|pair| pair[0].end <= pair[1].start),
            about = COLUMN,
            [COLUMN, " has a column twice, which would count it twice"]
        );
        Ok(())
    }

    /// A name whose heading is still to be found.
    pub fn missing(&self) -> Option<&str> {
        self.places.iter().position(Option::is_none).map(|at| &*self.names[at])
    }

    /// Takes `line` as the headings if it has all that are looked for, and returns its delimiter.
    /// A heading that reads as a range, such as `2024-2025`, is a heading. Spaces delimit only if it `has_spaces`.
    pub fn find_headings(&mut self, line: &[u8], has_spaces: bool) -> Fallible<Option<u8>> {
        for delimiter in DELIMITERS.into_iter().filter(|&delimiter| delimiter != b' ' || has_spaces)
        {
            let cells = cells_of(line, delimiter);
            let mut places = Vec::new();
            let mut has_any = false;
            for name in &self.names {
                let wanted = name.trim().to_lowercase();
                let is_it = |cell: &str| {
                    [cell, cell.trim_start_matches('#').trim()]
                        .iter()
                        .any(|cell| cell.to_lowercase() == wanted)
                };
                let is_number = matches!(name.parse::<usize>(), Ok(1..));
                let found: Vec<usize> =
                    (0..cells.len()).filter(|&at| !is_number && is_it(&cells[at])).collect();
                require!(
                    found.len() < 2,
                    about = COLUMN,
                    [
                        COLUMN,
                        " ",
                        quoted(name),
                        " is the heading of several columns; give its number instead"
                    ]
                );
                has_any |= !found.is_empty();
                places.push(found.first().map(|&at| at..at + 1).or_else(|| numbered(name)));
            }
            if has_any && places.iter().all(Option::is_some) {
                self.places = places;
                return self.check_apart().map(|()| Some(delimiter));
            }
        }
        Ok(None)
    }

    /// The numbers of the chosen columns in a row of `width` cells. Only a range ends with the row.
    pub fn in_row(&self, width: usize) -> impl Iterator<Item = usize> {
        self.places
            .iter()
            .flatten()
            .flat_map(move |place| place.start..place.end.min(width.max(place.start + 1)))
    }

    /// Column `number`, for a message.
    pub fn name_of(&self, number: usize) -> String {
        let own = self.places.iter().position(|place| *place == Some(number..number + 1));
        quoted(&own.map_or_else(|| (number + 1).to_string(), |at| self.names[at].clone()))
    }
}
