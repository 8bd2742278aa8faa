//! A table, which is built a column at a time.

use console::measure_text_width;

use super::phrase::Phrase;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A column whose cells are all `None` is left out. So a section adds every column that it could
/// have, and the table keeps those that this result fills.
#[derive(Clone, Default)]
pub struct Table {
    pub caption: Option<String>,
    /// A heading that spans all the columns after the first.
    pub spanning_heading: Option<&'static str>,
    /// Each column's heading and alignment.
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<Phrase>>,
    /// How many columns say what a row is, if not just the first. A table that is split repeats them.
    pub naming_columns: usize,
    /// Whether the last column holds sentences, which may wrap.
    pub ends_in_prose: bool,
}

impl Table {
    /// The spaces between columns in plain text.
    pub const COLUMN_GAP: u16 = 2;

    pub fn captioned(caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..Self::default() }
    }

    /// Adds a column that is aligned on the left.
    pub fn left(self, heading: &str, cells: impl IntoIterator<Item = impl IntoCell>) -> Self {
        self.column(heading, Align::Left, cells.into_iter().map(IntoCell::into_cell).collect())
    }

    /// Adds a column that is aligned on the right.
    pub fn right(self, heading: &str, cells: impl IntoIterator<Item = impl IntoCell>) -> Self {
        self.column(heading, Align::Right, cells.into_iter().map(IntoCell::into_cell).collect())
    }

    fn column(mut self, heading: &str, align: Align, cells: Vec<Option<Phrase>>) -> Self {
        if cells.iter().any(Option::is_some) {
            self.columns.push((heading.into(), align));
            self.rows.resize(cells.len(), Vec::new());
            for (row, cell) in self.rows.iter_mut().zip(cells) {
                row.push(cell.unwrap_or_default());
            }
        }
        self
    }

    pub fn headings(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().map(|(heading, _)| heading)
    }

    /// Each row's cells as plain text.
    pub fn texts(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|cells| cells.iter().map(Phrase::text).collect())
    }

    /// Whether any column was kept besides the first, which only names the rows.
    pub fn has_values(&self) -> bool {
        self.columns.len() > 1
    }

    /// How many characters wide the table is in plain text.
    pub fn width(&self) -> usize {
        let gap = usize::from(Self::COLUMN_GAP);
        let mut width = 0;
        for (column, heading) in self.headings().enumerate() {
            let cell_widths = self.rows.iter().map(|row| measure_text_width(&row[column].text()));
            width += cell_widths.fold(measure_text_width(heading), usize::max) + gap;
        }
        width.saturating_sub(gap)
    }
}

/// What a table's cell can be made from: text or a phrase, or `None` for an empty cell.
pub trait IntoCell {
    fn into_cell(self) -> Option<Phrase>;
}

impl<T: Into<Phrase>> IntoCell for T {
    fn into_cell(self) -> Option<Phrase> {
        Some(self.into())
    }
}

impl<T: Into<Phrase>> IntoCell for Option<T> {
    fn into_cell(self) -> Option<Phrase> {
        self.map(Into::into)
    }
}
