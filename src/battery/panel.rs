//! All the views of bits together.

use super::{
    lineup,
    runner::{Amount, Moment, Panel},
    scheduled::ScheduledView,
    standing::Standing,
    stretch::Stretch,
    word_size::WordSize,
};
use crate::{numbers::bits::Bits, system::threads};

pub(super) struct BitPanel {
    views: Vec<ScheduledView>,
    stretch: Stretch,
    word_size: WordSize,
    /// Of all streams together.
    pub bits_read: u64,
}

impl BitPanel {
    pub fn new(word_sizes: &[WordSize], streams: usize) -> Self {
        Self {
            views: lineup::views(word_sizes, streams),
            stretch: Stretch::new(word_sizes),
            word_size: word_sizes[0],
            bits_read: 0,
        }
    }

    /// What the user might do, from the first view that has anything to suggest.
    pub fn advice(&self) -> Option<String> {
        self.views.iter().find_map(|view| view.peak.as_ref()?.advice.clone())
    }
}

impl Panel for BitPanel {
    /// The next part of each stream.
    type Data = Vec<Bits>;

    fn read(&mut self, streams: Vec<Bits>, moment: Moment) {
        self.bits_read += (streams[0].len() * streams.len()) as u64;
        let is_look = moment != Moment::Between && self.bits_read > 0;
        self.stretch.advance(streams, is_look);
        let stretch = &self.stretch;
        threads::for_each(&mut self.views, |(_, view)| {
            view.read(stretch);
            if is_look {
                view.look();
            }
        });
    }

    fn amount(&self) -> Amount {
        Amount { bytes: self.word_size.bytes(self.bits_read), count: None }
    }

    fn standings(&self) -> Vec<Standing<'_>> {
        let standings = self.views.iter().map(|view| Standing {
            name: view.name.into(),
            peak: view.peak.as_ref(),
            bytes: Some(self.word_size.bytes(view.bits_read)),
        });
        standings.collect()
    }
}
