//! The throws of a die, in any form that a game's `--input` takes.

use super::Supply;
use crate::{
    error::Fallible,
    input::{
        Layout, Notes,
        open_file::OpenFile,
        rows::{self, Purpose, Reached, RowReader},
    },
    options::{BY_COLUMN, COLUMN, SKIP},
};

pub(super) struct Throws {
    rows: Box<dyn RowReader>,
    symbols: Vec<u8>,
}

impl Throws {
    pub fn open(input: OpenFile, faces: &[String], layout: &Layout) -> Fallible<Self> {
        layout.allow_only(&[COLUMN, BY_COLUMN, SKIP], &input.name, "named faces")?;
        let rows = rows::open(input, Purpose::Throws(faces), &layout.selection())?;
        Ok(Self { rows, symbols: Vec::new() })
    }
}

impl Supply for Throws {
    fn append(&mut self, values: &mut Vec<u64>, notes: &mut Notes) -> Fallible<bool> {
        self.symbols.clear();
        let reached = self.rows.read(&mut self.symbols, notes)?;
        values.extend(self.symbols.iter().map(|&symbol| u64::from(symbol)));
        Ok(reached != Reached::EndOfFile)
    }
}
