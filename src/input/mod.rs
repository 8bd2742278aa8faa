//! Readers of files and arrays: recorded flips, stored decks, a generator's words, and values.
//!
//! `pieces` turns any kind of file into rows. `form` looks at the first of those and at the options,
//! and decides what they hold. `symbols`, `words` and `values` then read them as it says.

mod card_names;
mod cutoff;
mod form;
mod layout;
mod notes;
mod npy;
mod open_file;
mod pieces;
mod pipe;
mod random_bits;
mod read_as;
mod selection;
mod splitting;
mod symbols;
mod values;
mod words;

pub(crate) use form::first_cells_of_columns;
pub use layout::{InputFormat, Layout};
pub(crate) use notes::Notes;
#[cfg(feature = "cli")]
pub(crate) use pipe::Pipe;
pub(crate) use random_bits::RandomBits;
pub use read_as::ReadAs;
pub(crate) use selection::Selection;
pub use symbols::Recording;
pub(crate) use symbols::{RedCards, files_in};
pub(crate) use values::{Contents, Domain, Items, ValueRange, ValueStream};
pub use words::BitStream;
