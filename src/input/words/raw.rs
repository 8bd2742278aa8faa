//! Binary words.

use std::io::{self, BufRead, Read};

use super::{BitStream, Supply};
use crate::{
    error::{Fallible, Fault},
    input::{Layout, Notes, open_file::OpenFile},
    numbers::{bits::Bits, bytes::word_of},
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
    let name = input.name.clone();
    let size = input.size;
    let word = layout.word_or_default()?;
    let big_endian = layout.big_endian;

    let (width, part) = layout.low_bits(word)?;
    let order = if big_endian { "big" } else { "little" };
    let is_width_assumed = layout.word.is_none() && layout.bits.is_none();
    let sizes = if is_width_assumed { "32-bit and 64".into() } else { word.to_string() };
    let description = format!("{name}, read as raw {order}-endian {sizes}-bit words{part}");
    let raw = Raw { name, reader: input.into_reader(), width, word_bytes: word / 8, big_endian };
    Ok(BitStream {
        size,
        stored_width: word,
        is_width_assumed,
        ..BitStream::new(raw, width, description)
    })
}

impl Supply for Raw {
    fn fill(&mut self, bits: &mut Bits, wanted: usize, notes: &mut Notes) -> Fallible<()> {
        let most = wanted / self.width * self.word_bytes;
        let mut words = vec![0u64; most.div_ceil(8)];
        let mut room: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        let bytes = io::copy(&mut self.reader.by_ref().take(most as u64), &mut room)
            .map_err(Fault::reading(&self.name))? as usize;
        let stored = Bits::from_words(words, 8 * (bytes - bytes % self.word_bytes));
        if self.width == 8 * self.word_bytes && !self.big_endian {
            *bits = stored;
        } else {
            stored
                .values::<u8>()
                .chunks(self.word_bytes)
                .for_each(|word| bits.push(word_of(word, self.big_endian), self.width));
        }
        if let left @ 1.. = bytes % self.word_bytes {
            notes.part_of_a_word(left);
        }
        Ok(())
    }
}
