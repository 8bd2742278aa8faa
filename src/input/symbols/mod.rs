//! Flips, cards and throws, as rows of symbols.

mod by_column;
mod colours;
mod file_starts;
mod folder;
mod recording;
mod rows;
mod vocabulary;

pub(super) use colours::Colours;
pub(crate) use colours::RedCards;
pub(crate) use folder::files_in;
pub use recording::Recording;
pub(super) use rows::{Reached, RowReader, reader};
pub(super) use vocabulary::Vocabulary;
