//! Symbols that are read in order, from a named generator or a recording, and the kernel that
//! plays an endless race along them.
//!
//! `decode` turns bits into symbols, `byte_table` tabulates a decoder and a race together, and
//! `race` plays with that table and keeps the tally.

mod byte_table;
pub(crate) mod decode;
mod race;
pub(crate) mod symbols;

pub(crate) use race::StreamedRace;
