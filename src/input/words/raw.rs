//! Binary words.

use std::io::{BufRead, Read};

use super::{BitStream, Layout, Supply};
use crate::{
    Fault,
    bits::Bits,
    bytes::word_of,
    error::Fallible,
    input::{Notes, open_file::OpenFile},
    keys::{BIG_ENDIAN, BITS, WORD},
};

struct Raw {
    name: String,
    reader: Box<dyn BufRead + Send>,
    /// The bits that are tested of each word, and the bytes that it takes up.
    width: usize,
    word_bytes: usize,
    big_endian: bool,
}

pub(super) fn open(input: OpenFile, layout: &Layout) -> Fallible<BitStream<'static>> {
    let (name, size, word, big_endian) =
        (input.name.clone(), input.size, layout.word_or_default()?, layout.big_endian);
    layout.allow_only(&[WORD, BITS, BIG_ENDIAN], &name, "raw words")?;
    let ((width, part), order) =
        (layout.low_bits(word)?, if big_endian { "big" } else { "little" });
    let description = format!("{name}, read as raw {order}-endian {word}-bit words{part}");
    let raw = Raw { name, reader: input.into_reader(), width, word_bytes: word / 8, big_endian };
    Ok(BitStream { size, stored_width: word, ..BitStream::new(raw, width, description) })
}

impl Supply for Raw {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()> {
        let mut bytes = Vec::new();
        let mut words = self.reader.by_ref().take((wanted / self.width * self.word_bytes) as u64);
        words.read_to_end(&mut bytes).map_err(Fault::reading(&self.name))?;
        for word in bytes.chunks_exact(self.word_bytes) {
            bits.push(word_of(word, self.big_endian), self.width);
        }
        if let left @ 1.. = bytes.len() % self.word_bytes {
            notes.push(format!("the last {left} bytes are less than a word, and were not tested"));
        }
        Ok(())
    }
}
