//! When a view reads: always, or if it is costly, for a while after each doubling.

use super::{
    standing::raise_peak,
    stretch::{Lens, Stretch},
    views::{Evidence, View},
};

pub(super) type MakeView = Box<dyn Fn() -> Box<dyn View> + Send>;

/// How much a costly view may read.
#[derive(Clone, Copy)]
pub(super) struct Ration {
    /// The bits that it has left before it starts again.
    pub left: usize,
    /// The bits that it gets at each later start.
    pub later: usize,
}

/// A view, with what it is shown, how much it may read, and what it has found.
pub(super) struct ScheduledView {
    pub name: &'static str,
    lens: Lens,
    /// Makes a fresh view for each start.
    make: MakeView,
    view: Box<dyn View>,
    /// `None` for a cheap view, which reads everything.
    ration: Option<Ration>,
    starts: u32,
    /// Whether the view has read anything since the last look.
    has_news: bool,
    pub bits_read: u64,
    /// The strongest evidence that it has had at any look.
    pub peak: Option<Evidence>,
}

impl ScheduledView {
    pub fn new(name: &'static str, lens: Lens, ration: Option<Ration>, make: MakeView) -> Self {
        Self {
            name,
            lens,
            view: make(),
            make,
            ration,
            starts: 1,
            has_news: false,
            bits_read: 0,
            peak: None,
        }
    }

    pub fn read(&mut self, stretch: &Stretch) {
        for bits in stretch.through(self.lens) {
            let taken = self.ration.map_or(bits.len(), |ration| ration.left.min(bits.len()));
            if taken == 0 {
                continue;
            }
            if taken < bits.len() {
                self.view.read(&bits.slice(0, taken));
            } else {
                self.view.read(bits);
            }
            if let Some(ration) = &mut self.ration {
                ration.left -= taken;
            }
            self.bits_read += taken as u64;
            self.has_news = true;
        }
    }

    /// Weighs what has been read. A view that has had its ration then starts again.
    pub fn look(&mut self) {
        if std::mem::take(&mut self.has_news)
            && let Some(mut now) = self.view.evidence()
        {
            // Start k gets 1/(k(k + 1)) of the view's false alarms, which adds up to 1.
            if self.ration.is_some() {
                now.log -= f64::from(self.starts * (self.starts + 1)).ln();
            }
            now.finding.insert_str(0, &self.lens.introduction());
            raise_peak(&mut self.peak, now);
        }
        if let Some(ration) = &mut self.ration
            && ration.left == 0
        {
            self.view = (self.make)();
            ration.left = ration.later;
            self.starts += 1;
        }
    }
}
