//! Readers of files and arrays: recorded flips, stored decks, and the words of a generator.

mod by_column;
mod bytes;
mod card_names;
mod columns;
mod cutoff;
mod file_starts;
mod folder;
mod json;
mod json_walk;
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
mod values;
mod vocabulary;
mod words;

pub(crate) use folder::files_in;
use notes::Notes;
pub(crate) use random_bits::RandomBits;
pub use recording::Recording;
pub(crate) use selection::Selection;
pub(crate) use values::{Contents, Domain, Items, ValueRange, ValueStream};
pub use words::{BitStream, InputFormat, Layout};
