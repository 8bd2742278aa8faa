//! The loop that takes a test from stretch to stretch, whether of bits, numbers or decks.
//!
//! The views are shown a *batch* of stretches at a time, while the caller's thread reads the next.
//! A batch ends at a look, but otherwise its size follows the threads and the clock. So no result
//! may depend on where a batch ends.

use super::{
    Look, TestResult,
    standing::{self, Standing},
};
use crate::{
    error::Fallible,
    stats::Verdict,
    system::{
        stop::Stop,
        threads::{Threads, Ticker},
    },
};

/// How much has been tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Amount {
    pub bytes: u64,
    /// The numbers or decks; `None` for bits.
    pub count: Option<u64>,
}

/// What a [`Feed`] has read. Stretches end at the looks, whatever the threads.
pub(super) struct Fed<Data> {
    pub data: Data,
    pub is_empty: bool,
    pub moment: Moment,
}

/// Where a stretch ends. At all but `Between`, the views weigh all that they have read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Between,
    Doubling,
    Last,
}

impl Moment {
    /// Of a stretch that brings the `length` read to this.
    pub fn at(length: u64, is_last: bool) -> Self {
        match (is_last, length.is_power_of_two()) {
            (true, _) => Self::Last,
            (false, true) => Self::Doubling,
            (false, false) => Self::Between,
        }
    }
}

/// A test's input, a stretch at a time.
pub(super) trait Feed {
    type Data;

    /// A `stop` cuts the input off anywhere, which is no fault of the input's.
    fn read(&mut self, stop: &Stop) -> Fallible<Fed<Self::Data>>;

    /// The most stretches in a batch that is shared among so many threads.
    fn batch_size(&self, threads: usize) -> usize;
}

/// All the views of a test.
pub(super) trait Panel: Send {
    type Data: Sync;

    /// The `moment` is that of the batch's last stretch.
    fn read(&mut self, batch: &[Self::Data], moment: Moment);

    fn amount(&self) -> Amount;

    fn standings(&self) -> Vec<Standing<'_>>;

    /// The strongest finding of each name, worst first.
    fn results(&self) -> Vec<TestResult> {
        standing::results(&self.standings())
    }

    /// The state of the test.
    fn look(&self) -> Look {
        let Amount { bytes, count } = self.amount();
        let (p_value, log10_p_value) =
            self.results().first().map_or((1.0, 0.0), |worst| (worst.p_value, worst.log10_p_value));
        Look { bytes, p_value, log10_p_value, verdict: Verdict::of(p_value), count }
    }
}

/// Reads stretches until there are `most`, or a look is due, or the progress should be shown.
///
/// One of the `spent` stretches is freed for each that is read, so the allocator hands the same
/// memory out again. Freed all at once, it would go back to the system, and be faulted in afresh.
fn read_batch<Data>(
    feed: &mut dyn Feed<Data = Data>,
    most: usize,
    mut spent: Vec<Data>,
    stop: &Stop,
) -> Fallible<Fed<Vec<Data>>> {
    let ticker = Ticker::new();
    let mut batch = Vec::new();
    loop {
        spent.pop();
        let Fed { data, is_empty, moment } = feed.read(stop)?;
        batch.push(data);
        if moment != Moment::Between || batch.len() == most || ticker.is_due() || stop.is_set() {
            return Ok(Fed { is_empty: is_empty && batch.len() == 1, data: batch, moment });
        }
    }
}

/// Shows the feed to the panel until it ends, fails or is stopped, and returns the looks.
pub(super) fn run<Data: Sync>(
    feed: &mut dyn Feed<Data = Data>,
    panel: &mut dyn Panel<Data = Data>,
    threads: &Threads,
    stop: &Stop,
    progress: &mut dyn FnMut(Amount, &[Look]),
) -> Fallible<Vec<Look>> {
    let batch_size = feed.batch_size(threads.count());
    let mut looks: Vec<Look> = Vec::new();
    // The next batch, if it was read while the views had the last.
    let mut read_ahead = None;
    let mut spent = Vec::new();
    loop {
        let mut next_batch = || read_batch(feed, batch_size, std::mem::take(&mut spent), stop);
        let fed = read_ahead.take().unwrap_or_else(&mut next_batch)?;
        let moment = if stop.is_set() { Moment::Last } else { fed.moment };
        let is_look = moment != Moment::Between;

        let show_to_views = || panel.read(&fed.data, moment);
        // A look may end the test, and nothing is read past the end.
        if is_look || threads.count() == 1 {
            threads.run(show_to_views)?;
        } else {
            threads.run_beside(show_to_views, || read_ahead = Some(next_batch()))?;
        }
        spent.extend(fed.data);

        if is_look {
            let look = panel.look();
            // An input that ends exactly at a doubling has had a look there already.
            let length = |look: &Look| look.count.unwrap_or(look.bytes);
            looks.pop_if(|last| fed.is_empty && length(last) == length(&look));
            looks.push(look);
        }
        progress(panel.amount(), &looks);
        if moment == Moment::Last || looks.last().is_some_and(|look| look.verdict == Verdict::Fail)
        {
            return Ok(looks);
        }
    }
}
