//! The generator test's entry point: it sets up a feed and a panel, runs them, and reports.

use web_time::Instant;

use super::{
    Look, RngReport, RngRun,
    bit_feed::BitFeed,
    lineup,
    panel::BitPanel,
    runner::{self, Panel},
    streams::Streams,
    values::{ValueFeed, ValuePanel},
};
use crate::{
    error::{Fallible, Fault, Result, message, require},
    input::{BitStream, ValueStream},
    numbers::digits::counted,
    options::{AT_LEAST, BYTES, COUNT, Key},
    stats::Verdict,
    system::{stop::Stop, threads::Threads},
};

const DEFAULT_BYTES: u64 = 256 << 20;
const FEWEST_BITS: u64 = 100;

/// A test of a random number generator by pattern races.
///
/// ```
/// use penney::{BitStream, RngTest, Verdict};
///
/// let mut state = 1u64;
/// let lcg = BitStream::from_fn(64, || {
///     state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
///     state
/// })?;
/// assert_eq!(RngTest::new().run(lcg)?.verdict, Verdict::Fail);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RngTest {
    bytes: Option<u64>,
    /// The bytes, or the decks or numbers, that an input must have.
    at_least: Option<u64>,
    threads: Option<usize>,
    stop: Stop,
}

/// Is told how much has been read, the most that will be, and the looks so far.
type OnProgress<'a> = dyn FnMut(u64, Option<u64>, &[Look]) + 'a;

/// Whether the input ended before so many bytes, decks or numbers, with no `fail`.
fn falls_short(report: &RngReport, wanted: u64) -> bool {
    // Only whole words are read, of up to eight bytes from each stream.
    let is_short = report
        .count
        .map_or(report.bytes + 8 * report.streams as u64 <= wanted, |count| count < wanted);
    is_short && report.verdict != Verdict::Fail && !report.run.interrupted
}

fn ending(report: &RngReport) -> String {
    let thing = report.count.map_or("byte", |_| report.counted_thing());
    format!("the input ended after {}", counted(report.count.unwrap_or(report.bytes), thing))
}

impl RngTest {
    /// Reads 256 MiB, or all of a file, on all cores. It stops at the first `fail`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads at most this many bytes; `u64::MAX` is no limit.
    pub fn bytes(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { bytes: bytes.into(), ..self }
    }

    pub(crate) fn at_least(self, at_least: Option<u64>) -> Self {
        Self { at_least, ..self }
    }

    /// The error for an input that ended too soon, unless it has failed or been stopped.
    pub(crate) fn shortfall(&self, report: &RngReport) -> Option<Fault> {
        let wanted = self.at_least.filter(|&wanted| falls_short(report, wanted))?;
        let problem = message![ending(report), ", short of the {wanted} of ", AT_LEAST];
        Some(Fault::invalid(problem).about(AT_LEAST))
    }

    /// Adds a note if the input ended before the `limit` that was asked for.
    fn with_any_note(&self, mut report: RngReport, limit: Option<u64>, option: Key) -> RngReport {
        if self.at_least.is_none()
            && limit.is_some_and(|limit| limit < u64::MAX && falls_short(&report, limit))
        {
            let [option, at_least] = [option, AT_LEAST].map(|key| key.plain());
            report.notes.push(format!(
                "{}, short of {option}; to make that an error, give {at_least}",
                ending(&report)
            ));
        }
        report
    }

    /// Uses this many threads. The result is the same on any number.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Ends early, with a verdict on what was read, when `stop` is set.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Tests a stream. A generator that fails is a verdict in the report, and not an error.
    ///
    /// # Errors
    ///
    /// Fails if the stream cannot be read, if fewer than 100 bits of it are read, or if the number
    /// of threads is not from 1 to 4096 or cannot be started.
    pub fn run(&self, stream: BitStream) -> Result<RngReport> {
        self.run_with_progress(stream, |_, _, _| {})
    }

    /// Tests streams together, such as those of neighbouring seeds: for correlation, for overlap,
    /// and as one stream that has a word of each in turn. It ends with the shortest.
    ///
    /// ```
    /// use penney::{BitStream, RngTest, Verdict};
    ///
    /// let pcg = || BitStream::from_generator("pcg64".parse()?, Some(1));
    /// assert_eq!(RngTest::new().run_together([pcg()?, pcg()?])?.verdict, Verdict::Fail);
    /// # Ok::<(), penney::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does, and unless there are 1 to 1024 streams whose words are all
    /// of one size.
    pub fn run_together<'a>(
        &self,
        streams: impl IntoIterator<Item = BitStream<'a>>,
    ) -> Result<RngReport> {
        Ok(self.test(streams.into_iter().collect(), &mut |_, _, _| {})?)
    }

    /// Tests a stream, calling `progress` with the bytes read, the most that will be, and the
    /// looks so far.
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does.
    pub fn run_with_progress(
        &self,
        stream: BitStream,
        mut progress: impl FnMut(u64, Option<u64>, &[Look]),
    ) -> Result<RngReport> {
        Ok(self.test(vec![stream], &mut progress)?)
    }

    pub(crate) fn test(
        &self,
        streams: Vec<BitStream>,
        progress: &mut OnProgress,
    ) -> Fallible<RngReport> {
        let threads = Threads::new(self.threads)?;
        let started = Instant::now();
        let streams = Streams::new(streams)?;
        let count = streams.count();
        let size = streams.size();
        let default =
            if size.is_some() { u64::MAX } else { DEFAULT_BYTES.max(self.at_least.unwrap_or(0)) };
        let limit = self.bytes.unwrap_or(default);
        let available = size.unwrap_or(u64::MAX).saturating_mul(count as u64);
        let most = Some(limit.min(available)).filter(|&most| most < u64::MAX);
        let mut panel = BitPanel::new(&streams.word_sizes(), count);
        let mut feed = BitFeed::new(streams, limit / count as u64);
        let looks =
            runner::run(&mut feed, &mut panel, &threads, &self.stop, &mut |read, looks| {
                progress(read.bytes, most, looks);
            })?;

        let source = feed.streams.description();
        let (rng, seed) = feed.streams.generator().unzip();
        let bits = panel.bits_read;
        require!(
            bits >= FEWEST_BITS,
            "{source}: {bits} {} too little data; the test needs at least {FEWEST_BITS}",
            if bits == 1 { "bit is" } else { "bits are" }
        );
        let mut notes = feed.streams.take_notes();
        let report = RngReport {
            rng: rng.map(String::from),
            seed: seed.flatten(),
            bits,
            advice: panel.advice(),
            notes: notes.take(),
            read_as: notes.take_read_as(),
            streams: count,
            ..self.report(source, &panel, looks, &threads, started)
        };
        Ok(self.with_any_note(report, self.bytes, BYTES))
    }

    /// Tests up to `count` numbers or decks. By default that is all of a file.
    pub(crate) fn test_values(
        &self,
        stream: ValueStream,
        count: Option<u64>,
        progress: &mut OnProgress,
    ) -> Fallible<RngReport> {
        let threads = Threads::new(self.threads)?;
        let started = Instant::now();
        let source = stream.description.clone();
        let mut panel = ValuePanel::new(&stream.domain);
        let mut feed = ValueFeed::new(stream, count, self.at_least.unwrap_or(0));
        let most = feed.limit;
        let looks =
            runner::run(&mut feed, &mut panel, &threads, &self.stop, &mut |read, looks| {
                progress(read.count.unwrap_or(0), most, looks);
            })?;

        let mut notes = feed.finish()?;
        let mut report = self.report(source, &panel, looks, &threads, started);
        panel.complete(&mut report);
        let report = RngReport { notes: notes.take(), read_as: notes.take_read_as(), ..report };
        Ok(self.with_any_note(report, count, COUNT))
    }

    /// What every kind of test reports.
    fn report<Data: Sync>(
        &self,
        source: String,
        panel: &dyn Panel<Data = Data>,
        looks: Vec<Look>,
        threads: &Threads,
        started: Instant,
    ) -> RngReport {
        let Look { bytes, p_value, log10_p_value, verdict, count } = panel.look();
        RngReport {
            source,
            rng: None,
            seed: None,
            bytes,
            bits: 0,
            p_value,
            log10_p_value,
            verdict,
            advice: None,
            looks,
            tests: panel.results(),
            notes: Vec::new(),
            run: RngRun {
                threads: threads.count(),
                seconds: started.elapsed().as_secs_f64(),
                interrupted: self.stop.is_set(),
            },
            battery: lineup::VERSION,
            streams: 1,
            count,
            shuffles: None,
            range: None,
            read_as: Vec::new(),
        }
    }
}
