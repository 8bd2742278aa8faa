use std::time::Instant;

use super::{Look, RngReport, RngRun, Stretch, Word, panel::Panel};
use crate::{
    BitStream, Result, Stop, Verdict,
    bits::Bits,
    error::{Fallible, require},
    threads::Threads,
};

const FIRST_LOOK: u64 = 1 << 10;
const DEFAULT_BYTES: u64 = 256 << 20;
const STRETCH_BYTES: u64 = 256 << 10;
const FEWEST_BITS: u64 = 100;
/// The costly views read every stretch up to here, and one part in this many of each after.
const WHOLLY_READ_BYTES: u64 = 2 << 20;
const THINNING: usize = 32;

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

/// A test under way.
struct RunningTest<'a> {
    stream: BitStream<'a>,
    word: Word,
    /// The most bytes to read.
    limit: u64,
    bits_read: u64,
    /// The next stretch's bits, if they were read while the views had the last.
    read_ahead: Option<Fallible<Bits>>,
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

    /// Tests a stream.
    pub fn run(&self, stream: BitStream) -> Result<RngReport> {
        self.run_with_progress(stream, |_, _, _| {})
    }

    /// Tests a stream, calling `progress` with the bytes read, the most that will be, and the
    /// looks so far.
    pub fn run_with_progress(
        &self,
        stream: BitStream,
        progress: impl FnMut(u64, Option<u64>, &[Look]),
    ) -> Result<RngReport> {
        Ok(self.test(stream, progress)?)
    }

    pub(crate) fn test(
        &self,
        stream: BitStream,
        mut progress: impl FnMut(u64, Option<u64>, &[Look]),
    ) -> Fallible<RngReport> {
        let (threads, started) = (Threads::new(self.threads)?, Instant::now());
        let limit =
            self.bytes.unwrap_or(if stream.size.is_some() { u64::MAX } else { DEFAULT_BYTES });
        let most = Some(limit.min(stream.size.unwrap_or(u64::MAX))).filter(|&most| most < u64::MAX);
        let (mut test, mut goes_on) = (RunningTest::new(stream, limit), true);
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
    fn new(stream: BitStream<'a>, limit: u64) -> Self {
        let word = Word {
            width: stream.width,
            stored_width: stream.stored_width,
            is_real: stream.has_words,
        };
        Self {
            stream,
            word,
            limit,
            bits_read: 0,
            read_ahead: None,
            panel: Panel::new(word),
            looks: Vec::new(),
        }
    }

    fn bytes(&self) -> u64 {
        (u128::from(self.bits_read) * self.word.stored_width as u128 / self.word.width as u128 / 8)
            as u64
    }

    /// The words of the next stretch. Stretches end at the looks, whatever the threads.
    fn words_wanted(&self) -> usize {
        let bytes = self.bytes().clamp(FIRST_LOOK, STRETCH_BYTES).min(self.limit - self.bytes());
        bytes as usize / (self.word.stored_width / 8)
    }

    /// Tests the next stretch; `false` if it was the last.
    fn advance(&mut self, threads: &Threads, stop: &Stop) -> Fallible<bool> {
        let (wanted, width) = (self.words_wanted(), self.word.width);
        let bits = match self.read_ahead.take().unwrap_or_else(|| self.stream.read(wanted)) {
            // A stop cuts the input off anywhere, which is no fault of the input's.
            Err(_) if stop.is_set() => Bits::default(),
            read => read?,
        };
        let thinning = if self.bytes() < WHOLLY_READ_BYTES { 1 } else { THINNING };
        let (is_empty, is_short) = (bits.len() == 0, bits.len() < wanted * width);
        self.bits_read += bits.len() as u64;
        let (bytes, next) = (self.bytes(), self.words_wanted());
        let is_last = is_short || next == 0 || stop.is_set();
        let is_look = is_last || bytes.is_power_of_two();

        let view =
            || self.panel.read(&Stretch::new(bits, width, thinning), is_look && self.bits_read > 0);
        // A look may end the test, and nothing is read past the end.
        if is_look || threads.count() == 1 {
            threads.run(view)?;
        } else {
            threads.run_beside(view, || self.read_ahead = Some(self.stream.read(next)))?;
        }
        if is_look && !(is_empty && self.looks.last().is_some_and(|look| look.bytes == bytes)) {
            self.looks.push(self.panel.look(bytes));
        }
        Ok(!is_last && self.looks.last().is_none_or(|look| look.verdict != Verdict::Fail))
    }

    fn report(mut self, run: RngRun) -> Fallible<RngReport> {
        let (bits, Look { bytes, p_value, log10_p_value, verdict }) =
            (self.bits_read, self.panel.look(self.bytes()));
        let notes = self.stream.take_notes();
        let BitStream { description: source, rng, seed, .. } = self.stream;
        require!(
            bits >= FEWEST_BITS,
            "{source}: {bits} bits are too little data; the test needs at least {FEWEST_BITS}"
        );
        Ok(RngReport {
            source,
            rng: rng.map(String::from),
            seed,
            bytes,
            bits,
            p_value,
            log10_p_value,
            verdict,
            advice: self.panel.advice(),
            looks: self.looks,
            tests: self.panel.results(),
            notes,
            run,
        })
    }
}
