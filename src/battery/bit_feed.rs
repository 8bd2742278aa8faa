//! Cuts streams of bits into stretches.

use super::{
    runner::{Fed, Feed, Moment},
    streams::Streams,
    word_size::WordSize,
};
use crate::{error::Fallible, numbers::bits::Bits, system::stop::Stop};

pub(super) const FIRST_LOOK_BYTES: u64 = 1 << 10;
/// The views' tables do not all fit in the cache, so a view reads at least this much at a time.
pub(super) const STRETCH_BYTES: u64 = 1 << 20;

pub(super) struct BitFeed<'a> {
    pub streams: Streams<'a>,
    word_size: WordSize,
    /// The most bytes to read of each stream.
    limit: u64,
    /// The bits that have been read of each stream.
    bits_read: u64,
}

impl<'a> BitFeed<'a> {
    pub fn new(streams: Streams<'a>, limit: u64) -> Self {
        Self { word_size: streams.word_sizes()[0], streams, limit, bits_read: 0 }
    }

    /// Each stream's words in the next stretch.
    fn words_wanted(&self) -> usize {
        let read = self.word_size.bytes(self.bits_read);
        let most = STRETCH_BYTES >> self.streams.count().ilog2();
        let bytes = read.clamp(FIRST_LOOK_BYTES, most).min(self.limit - read);
        bytes as usize / (self.word_size.stored_width / 8)
    }
}

impl Feed for BitFeed<'_> {
    type Data = Vec<Bits>;

    fn read(&mut self, stop: &Stop) -> Fallible<Fed<Vec<Bits>>> {
        let wanted = self.words_wanted();
        let data = match self.streams.read(wanted) {
            Err(_) if stop.is_set() => vec![Bits::default(); self.streams.count()],
            read => read?,
        };
        let bits = data[0].len();
        self.bits_read += bits as u64;
        let is_last = bits < wanted * self.word_size.width || self.words_wanted() == 0;
        let moment = Moment::at(self.word_size.bytes(self.bits_read), is_last);
        Ok(Fed { data, is_empty: bits == 0, moment })
    }

    fn batch_size(&self, threads: usize) -> usize {
        let stretches = (4 * threads).clamp(8, 48);
        // Several streams have stretches of up to twice the size, and those are kept twice over.
        if self.streams.count() > 1 { stretches / 4 } else { stretches }
    }
}
