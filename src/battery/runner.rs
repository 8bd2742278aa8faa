//! The generator test's entry point, and the loop that takes it from stretch to stretch.

use web_time::Instant;

use super::{Look, RngReport, RngRun, lineup, panel::Panel, streams::Streams, word_size::WordSize};
use crate::{
    error::{Fallible, Result, require},
    input::BitStream,
    numbers::bits::Bits,
    stats::Verdict,
    system::{stop::Stop, threads::Threads},
};

const FIRST_LOOK_BYTES: u64 = 1 << 10;
const DEFAULT_BYTES: u64 = 256 << 20;
const FEWEST_BITS: u64 = 100;
/// The views' tables do not all fit in the cache, so each view reads this much before the next has
/// its turn.
const STRETCH_BYTES: u64 = 1 << 20;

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
    threads: Option<usize>,
    stop: Stop,
}

/// Is told the bytes read, the most that will be, and the looks so far.
type OnProgress<'a> = dyn FnMut(u64, Option<u64>, &[Look]) + 'a;

/// A test under way.
struct RunningTest<'a> {
    streams: Streams<'a>,
    word_size: WordSize,
    /// The most bytes to read of each stream.
    limit: u64,
    /// The bits that have been read of each stream.
    bits_read: u64,
    /// The next stretch's bits, if they were read while the views had the last.
    read_ahead: Option<Fallible<Vec<Bits>>>,
    panel: Panel,
    looks: Vec<Look>,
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
        Ok(self.test(streams.into_iter().collect(), |_, _, _| {})?)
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
        progress: impl FnMut(u64, Option<u64>, &[Look]),
    ) -> Result<RngReport> {
        Ok(self.test(vec![stream], progress)?)
    }

    pub(crate) fn test(
        &self,
        streams: Vec<BitStream>,
        mut progress: impl FnMut(u64, Option<u64>, &[Look]),
    ) -> Fallible<RngReport> {
        self.run_to_the_end(streams, &mut progress)
    }

    /// The body of [`Self::test`], which is compiled once for all kinds of `progress`.
    fn run_to_the_end(
        &self,
        streams: Vec<BitStream>,
        progress: &mut OnProgress,
    ) -> Fallible<RngReport> {
        let threads = Threads::new(self.threads)?;
        let started = Instant::now();
        let streams = Streams::new(streams)?;
        let count = streams.count() as u64;
        let size = streams.size();
        let limit = self.bytes.unwrap_or(if size.is_some() { u64::MAX } else { DEFAULT_BYTES });
        let available = size.unwrap_or(u64::MAX).saturating_mul(count);
        let most = Some(limit.min(available)).filter(|&most| most < u64::MAX);
        let mut test = RunningTest::new(streams, limit / count);
        let mut goes_on = true;
        while goes_on {
            goes_on = test.advance(&threads, &self.stop)?;
            progress(test.bytes(), most, &test.looks);
        }
        test.report(RngRun {
            threads: threads.count(),
            seconds: started.elapsed().as_secs_f64(),
            interrupted: self.stop.is_set(),
        })
    }
}

impl<'a> RunningTest<'a> {
    fn new(streams: Streams<'a>, limit: u64) -> Self {
        let word_sizes = streams.word_sizes();
        let panel = Panel::new(&word_sizes, streams.count());
        Self {
            streams,
            word_size: word_sizes[0],
            limit,
            bits_read: 0,
            read_ahead: None,
            panel,
            looks: Vec::new(),
        }
    }

    /// The bytes read of all streams together.
    fn bytes(&self) -> u64 {
        self.word_size.bytes(self.bits_read * self.streams.count() as u64)
    }

    /// Each stream's words in the next stretch. Stretches end at the looks, whatever the threads.
    fn words_wanted(&self) -> usize {
        let read = self.word_size.bytes(self.bits_read);
        let most = STRETCH_BYTES >> self.streams.count().ilog2();
        let bytes = read.clamp(FIRST_LOOK_BYTES, most).min(self.limit - read);
        bytes as usize / (self.word_size.stored_width / 8)
    }

    /// Tests the next stretch; `false` if it was the last.
    fn advance(&mut self, threads: &Threads, stop: &Stop) -> Fallible<bool> {
        let wanted = self.words_wanted();
        let word_size = self.word_size;
        let bits = match self.read_ahead.take().unwrap_or_else(|| self.streams.read(wanted)) {
            // A stop cuts the input off anywhere, which is no fault of the input's.
            Err(_) if stop.is_set() => vec![Bits::default(); self.streams.count()],
            read => read?,
        };
        let is_empty = bits[0].len() == 0;
        let is_short = bits[0].len() < wanted * word_size.width;
        self.bits_read += bits[0].len() as u64;
        let bytes = self.bytes();
        let next = self.words_wanted();
        let is_last = is_short || next == 0 || stop.is_set();
        let is_look = is_last || word_size.bytes(self.bits_read).is_power_of_two();

        let show_to_views = || self.panel.read(bits, is_look && self.bits_read > 0);
        // A look may end the test, and nothing is read past the end.
        if is_look || threads.count() == 1 {
            threads.run(show_to_views)?;
        } else {
            threads
                .run_beside(show_to_views, || self.read_ahead = Some(self.streams.read(next)))?;
        }
        // An input that ends exactly at a doubling has had its last look already.
        let repeats_a_look = is_empty && self.looks.last().is_some_and(|look| look.bytes == bytes);
        if is_look && !repeats_a_look {
            self.looks.push(self.panel.look(bytes));
        }
        Ok(!is_last && self.looks.last().is_none_or(|look| look.verdict != Verdict::Fail))
    }

    fn report(mut self, run: RngRun) -> Fallible<RngReport> {
        let Look { bytes, p_value, log10_p_value, verdict } = self.panel.look(self.bytes());
        let streams = self.streams.count();
        let source = self.streams.description();
        let (rng, seed) = self.streams.generator().unzip();
        let bits = self.bits_read * streams as u64;
        require!(
            bits >= FEWEST_BITS,
            "{source}: {bits} bits are too little data; the test needs at least {FEWEST_BITS}"
        );
        Ok(RngReport {
            source,
            rng: rng.map(String::from),
            seed: seed.flatten(),
            bytes,
            bits,
            p_value,
            log10_p_value,
            verdict,
            advice: self.panel.advice(),
            looks: self.looks,
            tests: self.panel.results(),
            notes: self.streams.take_notes(),
            run,
            battery: lineup::VERSION,
            streams,
        })
    }
}
