//! Bits, flips and decks that are read in order: from named generators, and from files.

mod bits;
mod columns;
mod deck_writer;
mod dieharder;
mod drawn;
mod generators;
mod input;
mod lines;
mod matcher;
mod npy;
mod npz;
mod recording;
mod text;
mod vocabulary;
mod weak;
mod words;

pub(crate) use bits::Bits;
pub(crate) use deck_writer::DeckWriter;
pub(crate) use drawn::Drawn;
pub use generators::Generator;
pub(crate) use matcher::Matcher;
pub use recording::Recording;
pub use words::{BitStream, InputFormat, Layout};

use crate::Result;

/// About this many symbols are handed on at a time, so that any input is read in constant memory.
const CHUNK: usize = 1 << 16;

/// A supply of symbols for a game.
pub(crate) trait Symbols {
    /// Appends more symbols, in whole games if games end. `false` once there are no more.
    fn read(&mut self, symbols: &mut Vec<u8>) -> Result<bool>;
}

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
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Vec<String>) -> Result<Reached>;

    /// The file, and the place in it of the row last read.
    fn place(&self) -> String;
}
