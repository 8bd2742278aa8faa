//! What a run needs of anything that gives it symbols in order.

use crate::error::Fallible;

/// About this many symbols are handed on at a time, so that any input is read in constant memory.
pub(crate) const CHUNK: usize = 1 << 16;

/// A supply of symbols that are read in order: a named generator, or a recording.
pub(crate) trait Symbols {
    /// Appends more symbols, in whole games if games end. `false` once there are no more.
    fn read(&mut self, symbols: &mut Vec<u8>) -> Fallible<bool>;
}
