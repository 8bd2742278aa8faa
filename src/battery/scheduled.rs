//! When a view reads: always, or if it is costly, for a while after each doubling.

use super::{
    stretch::{Lens, Stretch},
    views::{Evidence, View},
};

pub(super) type MakeView = Box<dyn Fn() -> Box<dyn View> + Send>;

pub(super) struct ScheduledView {
    pub name: &'static str,
    lens: Lens,
    make: MakeView,
    view: Box<dyn View>,
    /// For a costly view: the bits that it reads from each start, and those that it has left.
    ration: Option<(usize, usize)>,
    starts: u32,
    has_news: bool,
    /// The bytes of input that it has read.
    pub bytes: u64,
    /// The strongest evidence that it has had at any look.
    pub peak: Option<Evidence>,
}

impl ScheduledView {
    pub fn new(name: &'static str, lens: Lens, ration: Option<usize>, make: MakeView) -> Self {
        let (view, ration) = (make(), ration.map(|bits| (bits, bits)));
        Self { name, lens, make, view, ration, starts: 1, has_news: false, bytes: 0, peak: None }
    }

    pub fn read(&mut self, stretch: &Stretch) {
        if let Some((_, 0)) = self.ration {
            return;
        }
        let (shown, mut bytes) = stretch.through(self.lens);
        for bits in shown {
            match &mut self.ration {
                Some((_, left)) if *left < bits.len() => {
                    bytes = bytes * *left as u64 / bits.len() as u64;
                    self.view.read(&bits.slice(0, std::mem::take(left)));
                }
                ration => {
                    ration.iter_mut().for_each(|(_, left)| *left -= bits.len());
                    self.view.read(bits);
                }
            }
        }
        (self.bytes, self.has_news) = (self.bytes + bytes, true);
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
        if let Some((bits, 0)) = self.ration {
            (self.view, self.ration, self.starts) =
                ((self.make)(), Some((bits, bits)), self.starts + 1);
        }
    }
}
