//! All the views of bits together.

use super::{
    lineup,
    reading::Job,
    runner::{Amount, Moment, Panel},
    scheduled::ScheduledView,
    standing::Standing,
    stretch::{Lens, Stretch},
    word_size::WordSize,
};
use crate::{
    numbers::{bits::Bits, sorting::sort_by_key},
    system::threads,
};

pub(super) struct BitPanel {
    views: Vec<ScheduledView>,
    /// What the views are shown, each once.
    lenses: Vec<Lens>,
    word_size: WordSize,
    /// Of all streams together.
    pub bits_read: u64,
}

impl BitPanel {
    pub fn new(word_sizes: &[WordSize], streams: usize) -> Self {
        let views = lineup::views(word_sizes, streams);
        let mut lenses = Vec::new();
        for view in &views {
            if !lenses.contains(&view.lens) {
                lenses.push(view.lens);
            }
        }
        Self { views, lenses, word_size: word_sizes[0], bits_read: 0 }
    }

    /// What the user might do, from the first view that has anything to suggest.
    pub fn advice(&self) -> Option<String> {
        self.views.iter().find_map(|view| view.peak.as_ref()?.advice.clone())
    }
}

/// Each view's first job, then each one's second, and so on. A view that reads in order has one
/// long job, which so starts early. The short jobs follow stretch by stretch, which keeps a stretch
/// in the cache, and they fill the time until the long ones end.
fn in_rounds<'a>(of_each_view: impl Iterator<Item = Vec<Job<'a>>>) -> Vec<Job<'a>> {
    let mut numbered: Vec<(usize, Job)> =
        of_each_view.flat_map(|jobs| jobs.into_iter().enumerate()).collect();
    sort_by_key(&mut numbered, |&(round, _)| round);
    numbered.into_iter().map(|(_, job)| job).collect()
}

impl Panel for BitPanel {
    /// The next part of each stream.
    type Data = Vec<Bits>;

    fn read(&mut self, batch: &[Vec<Bits>], moment: Moment) {
        self.bits_read += batch.iter().flatten().map(|part| part.len() as u64).sum::<u64>();
        let stretch = |at: usize| Stretch::new(&batch[at], self.word_size.width, &self.lenses);
        let stretches = threads::map(batch.len(), stretch);

        let mut jobs = in_rounds(self.views.iter_mut().map(|view| view.jobs(&stretches)));
        threads::for_each(&mut jobs, |(_, job)| job());
        drop(jobs);

        if moment != Moment::Between && self.bits_read > 0 {
            threads::for_each(&mut self.views, |(_, view)| view.look());
        }
    }

    fn amount(&self) -> Amount {
        Amount { bytes: self.word_size.bytes(self.bits_read), count: None }
    }

    fn standings(&self) -> Vec<Standing<'_>> {
        let standings = self.views.iter().map(|view| Standing {
            name: view.name.into(),
            weight: lineup::weight(view.name),
            peak: view.peak.as_ref(),
            bytes: Some(self.word_size.bytes(view.bits_read)),
        });
        standings.collect()
    }
}
