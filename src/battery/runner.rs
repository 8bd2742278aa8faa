use std::time::Instant;

use rayon::prelude::*;

use super::{
    Evidence, Look, RngReport, RngRun, Stretch, TestResult, View, Word, report::p_values, views,
};
use crate::{BitStream, Result, Stop, Verdict, error::require, threads};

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

/// A view, with the strongest evidence that it has had at any look.
struct Watch {
    view: Box<dyn View>,
    peak: Option<Evidence>,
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
        mut stream: BitStream,
        mut progress: impl FnMut(u64, Option<u64>, &[Look]),
    ) -> Result<RngReport> {
        let (pool, started) = (threads::pool(self.threads)?, Instant::now());
        let word = Word {
            width: stream.width,
            stored_width: stream.stored_width,
            is_real: stream.has_words(),
        };
        let word_bytes = word.stored_width as u64 / 8;
        let limit =
            self.bytes.unwrap_or(if stream.size.is_some() { u64::MAX } else { DEFAULT_BYTES });
        let most = Some(limit.min(stream.size.unwrap_or(u64::MAX))).filter(|&most| most < u64::MAX);
        let mut watches: Vec<Watch> =
            views(word).into_iter().map(|view| Watch { view, peak: None }).collect();
        let share = (watches.len() as f64).ln();

        // Stretches end at the looks, and where they end does not depend on the threads.
        let words_after = |bytes: u64| {
            (bytes.clamp(FIRST_LOOK, STRETCH_BYTES).min(limit - bytes) / word_bytes) as usize
        };
        let (mut looks, mut bits_read, mut bytes, mut read_ahead) =
            (Vec::<Look>::new(), 0, 0, None);
        let mut is_over = false;
        while !is_over {
            let wanted = words_after(bytes);
            let bits = match read_ahead.take().unwrap_or_else(|| stream.read(wanted)) {
                Err(_) if self.stop.is_set() => Default::default(),
                read => read?,
            };
            let thinning = if bytes < WHOLLY_READ_BYTES { 1 } else { THINNING };
            let is_empty = bits.len() == 0;
            is_over = bits.len() < wanted * word.width || self.stop.is_set();
            bits_read += bits.len() as u64;
            bytes =
                (u128::from(bits_read) * word.stored_width as u128 / word.width as u128 / 8) as u64;
            is_over |= words_after(bytes) == 0;
            let is_look = is_over || bytes.is_power_of_two();

            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let stretch = Stretch::new(bits, word.width, thinning);
                    watches
                        .par_iter_mut()
                        .for_each(|watch| watch.read(&stretch, is_look && bits_read > 0));
                });
                if !is_look && pool.current_num_threads() > 1 {
                    read_ahead = Some(stream.read(words_after(bytes)));
                }
            });
            if is_look && !(is_empty && looks.last().is_some_and(|look| look.bytes == bytes)) {
                let strongest = watches
                    .iter()
                    .flat_map(|watch| &watch.peak)
                    .map(|peak| peak.log)
                    .fold(0.0, f64::max);
                let (p_value, log10_p_value) = p_values(strongest - share);
                looks.push(Look { bytes, p_value, log10_p_value, verdict: Verdict::of(p_value) });
                is_over |= Verdict::of(p_value) == Verdict::Fail;
            }
            progress(bytes, most, &looks);
        }
        require!(
            bits_read >= FEWEST_BITS,
            "{}: {bits_read} bits are too little data; the test needs at least {FEWEST_BITS}",
            stream.description
        );

        let mut found: Vec<(&str, Evidence)> = watches
            .into_iter()
            .filter_map(|watch| Some((watch.view.name(), watch.peak?)))
            .collect();
        found.sort_by(|a, b| b.1.log.total_cmp(&a.1.log));
        let (p_value, log10_p_value) =
            p_values(found.first().map_or(0.0, |(_, worst)| worst.log - share));
        let result = |(name, evidence): &(&str, Evidence)| {
            let (p_value, log10_p_value) = p_values(evidence.log - share);
            TestResult {
                name: name.to_string(),
                p_value,
                log10_p_value,
                finding: evidence.finding.clone(),
            }
        };
        Ok(RngReport {
            source: stream.description,
            rng: stream.rng.map(String::from),
            seed: stream.seed,
            bytes,
            bits: bits_read,
            p_value,
            log10_p_value,
            verdict: Verdict::of(p_value),
            advice: found.iter().find_map(|(_, evidence)| evidence.advice.clone()),
            looks,
            tests: found.iter().map(result).collect(),
            notes: stream.notes,
            run: RngRun {
                threads: pool.current_num_threads(),
                seconds: started.elapsed().as_secs_f64(),
                interrupted: self.stop.is_set(),
            },
        })
    }
}

impl Watch {
    fn read(&mut self, stretch: &Stretch, is_look: bool) {
        self.view.read(stretch);
        if is_look {
            // A peak that is no evidence at all is not worth keeping over a later, fuller finding.
            let earlier = self.peak.take();
            self.peak = match (earlier, self.view.evidence()) {
                (Some(earlier), Some(now)) if earlier.log > now.log.max(0.0) => Some(earlier),
                (earlier, now) => now.or(earlier),
            };
        }
    }
}
