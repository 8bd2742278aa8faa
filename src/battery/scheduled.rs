//! When a view reads: always, or if it is costly, for a while after each doubling.

use super::{
    stretch::{Lens, Stretch},
    views::{Evidence, View},
};

pub(super) type MakeView = Box<dyn Fn() -> Box<dyn View> + Send>;

/// The bits that a costly view has left to read, and those that it gets at each later start.
#[derive(Clone, Copy)]
pub(super) struct Ration {
    pub left: usize,
    pub later: usize,
}

pub(super) struct ScheduledView {
    pub name: &'static str,
    lens: Lens,
    make: MakeView,
    view: Box<dyn View>,
    ration: Option<Ration>,
    starts: u32,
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
            if taken > 0 {
                self.view.read(
                    (taken < bits.len()).then(|| bits.slice(0, taken)).as_ref().unwrap_or(bits),
                );
                self.ration.iter_mut().for_each(|ration| ration.left -= taken);
                self.bits_read = self.bits_read + taken as u64;
                self.has_news = true;
            }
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
            // A peak that is no evidence at all is not worth keeping over a later, fuller finding.
            self.peak =
                self.peak.take().filter(|earlier| earlier.log > now.log.max(0.0)).or(Some(now));
        }
        if let Some(Ration { left: left @ 0, later }) = &mut self.ration {
            self.view = (self.make)();
            *left = *later;
            self.starts = self.starts + 1;
        }
    }
}
