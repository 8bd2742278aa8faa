//! Readers of files and arrays: recorded flips, stored decks, and the words of a generator.

mod by_column;
mod bytes;
mod columns;
mod cutoff;
mod file_starts;
mod folder;
mod json;
mod kind;
mod lines;
mod notes;
mod npy;
mod open_file;
mod pipe;
mod random_bits;
mod recording;
mod rows;
mod selection;
mod sheet;
mod splitter;
mod text;
mod vocabulary;
mod words;

pub(crate) use folder::files_in;
use notes::Notes;
pub(crate) use random_bits::RandomBits;
pub use recording::Recording;
pub(crate) use selection::Selection;
pub use words::{BitStream, InputFormat, Layout};
