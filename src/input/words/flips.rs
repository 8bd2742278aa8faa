//! Recorded flips, a bit each.

use super::Supply;
use crate::{
    error::{Fallible, Fault, FaultKind, message},
    input::{
        Notes,
        symbols::{Reached, RowReader},
    },
    numbers::bits::Bits,
    options::{DIE, INPUT_FORMAT, SHUFFLES},
};

pub(super) struct Flips {
    rows: Box<dyn RowReader>,
    unused: Vec<u8>,
}

impl Flips {
    pub fn new(rows: Box<dyn RowReader>) -> Self {
        Self { rows, unused: Vec::new() }
    }
}

impl Supply for Flips {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()> {
        while bits.len() < wanted {
            if self.unused.is_empty()
                && self.rows.read(&mut self.unused, notes).map_err(with_format_advice)?
                    == Reached::EndOfFile
            {
                break;
            }
            let taken = self.unused.len().min(wanted - bits.len());
            self.unused.drain(..taken).for_each(|flip| bits.push(flip.into(), 1));
        }
        Ok(())
    }
}

/// Text that is not flips may have been meant as something else.
fn with_format_advice(fault: Fault) -> Fault {
    if fault.option().is_some() || !matches!(fault.kind(), FaultKind::Input { .. }) {
        return fault;
    }
    fault.followed_by(message![
        ". The file was read as flips; if it holds numbers, set ",
        INPUT_FORMAT,
        " to hex, decimal or float, and decode any other text into bytes first; for throws of a die, give ",
        DIE,
        ", and for decks, ",
        SHUFFLES
    ])
}
