//! Recorded flips, a bit each.

use super::{BitStream, Layout, Supply};
use crate::{
    error::{Fallible, Fault, FaultKind, message},
    input::{Notes, Recording, cutoff::Cutoff, open_file::OpenFile, values},
    numbers::bits::Bits,
    options::{BY_COLUMN, COLUMN, DIE, INPUT_FORMAT, SHUFFLES, SKIP, WORD},
    sim::stream::symbols::Symbols,
};

struct Flips {
    recording: Recording,
    unused: Vec<u8>,
    has_more: bool,
    /// The file's name, until its first flips have been checked for being decks of colours.
    unchecked: Option<String>,
}

pub(super) fn open(
    input: OpenFile,
    layout: &Layout,
    cutoff: &Cutoff,
) -> Fallible<BitStream<'static>> {
    layout.allow_only(&[WORD, COLUMN, BY_COLUMN, SKIP], &input.name, "flips")?;
    let description = format!("{}, read as text, a bit for each flip", input.name);
    let flips = Flips {
        unchecked: Some(input.name.clone()),
        recording: Recording::of_input(input, &layout.selection(), cutoff)?,
        unused: Vec::new(),
        has_more: true,
    };
    Ok(BitStream {
        has_words: false,
        is_width_assumed: layout.word.is_none(),
        ..BitStream::new(flips, layout.word_or_default()?, description)
    })
}

impl Supply for Flips {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()> {
        while bits.len() < wanted && (self.has_more || !self.unused.is_empty()) {
            if self.unused.is_empty() {
                self.has_more =
                    self.recording.read(&mut self.unused).map_err(with_format_advice)?;
                self.recording.pass_notes_to(notes);
                if let Some(name) = self.unchecked.take() {
                    values::refuse_colours(&name, &self.unused)?;
                }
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
        " to hex, decimal or float, and decode any other text into bytes first; for throws of a die, give ", DIE, ", and for decks, ", SHUFFLES
    ])
}
