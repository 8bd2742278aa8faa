//! Readers of files and arrays: recorded flips, stored decks, and the words of a generator.

mod columns;
mod cutoff;
mod dieharder;
mod file_starts;
mod folder;
mod lines;
mod notes;
mod npy;
mod npz;
mod open_file;
mod pipe;
mod recording;
mod text;
mod vocabulary;
mod words;

pub(crate) use folder::files_in;
use notes::Notes;
pub use recording::Recording;
pub use words::{BitStream, InputFormat, Layout};

use crate::error::Fallible;

/// Where the symbols that a [`RowReader`] has just appended stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reached {
    MidRow,
    EndOfRow,
    /// Nothing was appended.
    EndOfFile,
}

/// One file of rows of symbols.
trait RowReader: Send {
    /// Appends the next row, or the next piece of a long one.
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached>;

    /// The file, and the place in it of the row last read.
    fn place(&self) -> String;
}
