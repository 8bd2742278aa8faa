//! The bits that races are played on: a generator's words, each from its low bit, or one bit of each.

use std::collections::VecDeque;

use super::{BitStream, Layout, Notes, cutoff::Cutoff};
use crate::{
    error::{Fallible, require},
    numbers::bits::Bits,
    options::BIT,
    sim::{generators::Generator, stream::decode::BitSource},
    system::location::Location,
};

/// Reads grow from the first size to the last, so that a short run waits for little.
const FIRST_BYTES: usize = 8 << 10;
const MOST_BYTES: usize = 1 << 20;

pub(crate) struct RandomBits {
    unopened: VecDeque<Location>,
    layout: Layout,
    cutoff: Cutoff,
    current: Option<BitStream<'static>>,
    bit: Option<usize>,
    bytes: usize,
    /// What the user should know of how the input was read.
    pub notes: Notes,
}

impl RandomBits {
    pub fn of_generator(generator: Generator, seed: Option<u64>, bit: Option<usize>) -> Self {
        Self {
            current: Some(BitStream::of_generator(generator, seed)),
            ..Self::of_files(VecDeque::new(), Layout::default(), Cutoff::default(), bit)
        }
    }

    pub(super) fn of_files(
        unopened: VecDeque<Location>,
        layout: Layout,
        cutoff: Cutoff,
        bit: Option<usize>,
    ) -> Self {
        Self {
            unopened,
            layout,
            cutoff,
            current: None,
            bit,
            bytes: FIRST_BYTES,
            notes: Notes::default(),
        }
    }

    fn read_on(&mut self) -> Fallible<Option<Bits>> {
        loop {
            if let Some(stream) = &mut self.current {
                let width = stream.width;
                let last = stream.width - 1;
                require!(
                    self.bit.is_none_or(|bit| bit < width),
                    about = BIT,
                    [BIT, " is not from 0 to {last}, for ", stream.description.as_str()]
                );
                let bits = stream.read(8 * self.bytes / stream.stored_width)?;
                self.notes.absorb(stream.take_notes());
                if bits.len() > 0 {
                    self.bytes = MOST_BYTES.min(2 * self.bytes);
                    return Ok(Some(
                        self.bit.map(|bit| bits.fields::<1>(width, bit)).unwrap_or(bits),
                    ));
                }
            }
            let Some(location) = self.unopened.pop_front() else { return Ok(None) };
            self.current = Some(BitStream::until(&self.cutoff, &location, &self.layout)?);
        }
    }
}

impl BitSource for RandomBits {
    fn read(&mut self) -> Fallible<Option<Bits>> {
        // The cutoff can fall anywhere in a number, which is no fault of the input's.
        self.read_on().or_else(|fault| if self.cutoff.has_come() { Ok(None) } else { Err(fault) })
    }
}
