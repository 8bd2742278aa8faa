//! When a view reads: always, or if it is costly, for a while after each doubling.

use std::borrow::Cow;

use super::{
    reading::{Job, Reading},
    standing::raise_peak,
    stretch::{Lens, Stretch},
    views::Evidence,
};

pub(super) type MakeReading = Box<dyn Fn() -> Box<dyn Reading> + Send>;

/// How much a view may read.
#[derive(Clone, Copy)]
pub(super) struct Ration {
    /// The bits that go by before it first starts.
    from: u64,
    /// The bits that it has left before it starts again.
    left: u64,
    /// The bits that it gets at each later start.
    later: u64,
}

impl Ration {
    /// For a cheap view.
    pub const EVERYTHING: Self = Self { from: 0, left: u64::MAX, later: 0 };

    /// For a view that needs all its bits at each start.
    pub fn each_time(bits: usize) -> Self {
        Self { from: 0, left: bits as u64, later: bits as u64 }
    }

    /// For a view that only grows keener with more bits. Its later starts get an eighth, since a
    /// flaw that begins late in a stream is seldom faint.
    pub fn at_first(bits: usize) -> Self {
        Self { from: 0, left: bits as u64, later: bits as u64 / 8 }
    }

    /// For a view that never starts again.
    pub fn once(bits: usize) -> Self {
        Self { from: 0, left: bits as u64, later: 0 }
    }

    pub fn after(self, bits: usize) -> Self {
        Self { from: bits as u64, ..self }
    }
}

/// A view, with what it is shown, how much it may read, and what it has found.
pub(super) struct ScheduledView {
    pub name: &'static str,
    pub lens: Lens,
    /// Makes a fresh view for each start.
    make: MakeReading,
    reading: Box<dyn Reading>,
    ration: Ration,
    starts: u32,
    /// Whether the view has read anything since the last look.
    has_news: bool,
    /// The bits that the lens has shown, whether or not the view read them.
    bits_shown: u64,
    pub bits_read: u64,
    /// The strongest evidence that it has had at any look.
    pub peak: Option<Evidence>,
}

impl ScheduledView {
    pub fn new(name: &'static str, lens: Lens, ration: Ration, make: MakeReading) -> Self {
        Self {
            name,
            lens,
            reading: make(),
            make,
            ration,
            starts: 1,
            has_news: false,
            bits_shown: 0,
            bits_read: 0,
            peak: None,
        }
    }

    /// The jobs in which the view reads as much of `stretches` as its ration allows.
    pub fn jobs<'a>(&'a mut self, stretches: &'a [Stretch]) -> Vec<Job<'a>> {
        let mut pieces = Vec::new();
        for bits in stretches.iter().flat_map(|stretch| stretch.through(self.lens)) {
            let taken = self.ration.left.min(bits.len() as u64);
            let is_too_soon = self.bits_shown < self.ration.from;
            self.bits_shown += bits.len() as u64;
            if taken == 0 || is_too_soon {
                continue;
            }
            pieces.push(match taken as usize {
                all if all == bits.len() => Cow::Borrowed(bits),
                some => Cow::Owned(bits.slice(0, some)),
            });
            self.ration.left -= taken;
            self.bits_read += taken;
            self.has_news = true;
        }
        self.reading.jobs(pieces)
    }

    /// Weighs what has been read. A view that has had its ration then starts again.
    pub fn look(&mut self) {
        if !std::mem::take(&mut self.has_news) {
            return;
        }
        if let Some(mut now) = self.reading.evidence() {
            // Start k gets 1/(k(k + 1)) of the view's false alarms, which adds up to 1.
            if self.ration.later > 0 {
                now.log -= f64::from(self.starts * (self.starts + 1)).ln();
            }
            now.finding.insert_str(0, &self.lens.introduction());
            raise_peak(&mut self.peak, now);
        }
        if self.ration.left == 0 {
            self.reading = (self.make)();
            self.reading.start_at(self.bits_shown);
            self.ration.left = self.ration.later;
            self.starts += 1;
        }
    }
}
