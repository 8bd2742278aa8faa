//! How many units the GPU is given at once. A stop loses the batch under way, so batches are kept
//! short.

use std::time::Duration;

use super::program::WORKGROUP;

/// A batch aims to take this long, or twice as long as its largest unit must, if that is longer.
const BATCH_SECONDS: f64 = 5.0;
/// A batch has at most this many times the units of the one before.
const MOST_GROWTH: f64 = 16.0;
/// The host keeps a tally for each race of each unit. This many take about 200 MB.
const MOST_TALLIES: usize = 1 << 21;

#[derive(Debug)]
pub(super) struct Batches {
    /// The size of the next batch.
    pub units: usize,
    most_units: usize,
    /// The least that one game of a unit has been seen to take. Units run side by side, so a batch
    /// of few is no quicker than its largest.
    seconds_per_game: f64,
}

impl Batches {
    pub fn new(most_units: usize, races: usize) -> Self {
        let most_units = most_units.min(MOST_TALLIES / races).max(1);
        Self { units: most_units.min(2 * WORKGROUP), most_units, seconds_per_game: f64::INFINITY }
    }

    /// Sizes the next batch from the last, whose largest unit had `games`.
    pub fn learn(&mut self, units: usize, games: u64, took: Duration) {
        let seconds = took.as_secs_f64();
        self.seconds_per_game = self.seconds_per_game.min(seconds / games as f64);
        let allowed = BATCH_SECONDS.max(2.0 * self.seconds_per_game * games as f64);
        let next = units as f64 * (allowed / seconds).min(MOST_GROWTH);
        self.units = (next as usize).max(WORKGROUP).min(self.most_units);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last batch, and its seconds, on a card that plays `parallel` units at a time.
    fn settle(races: usize, unit_seconds: f64, parallel: usize) -> (usize, f64) {
        let mut batches = Batches::new(1 << 18, races);
        let mut seconds = 0.0;
        for _ in 0..20 {
            seconds = unit_seconds * batches.units.div_ceil(parallel) as f64;
            batches.learn(batches.units, 1000, Duration::from_secs_f64(seconds));
        }
        (batches.units, seconds)
    }

    #[test]
    fn batches_grow_until_memory_or_time_holds_them() {
        assert_eq!(settle(1, 0.01, 50_000).0, 1 << 18);
        assert!(settle(2016, 0.01, 50_000).0 * 2016 <= MOST_TALLIES);
        let (units, seconds) = settle(1, 0.5, 1000);
        assert!(units > 5000 && seconds <= 6.0, "{units} in {seconds} s");
    }

    #[test]
    fn slow_units_still_fill_the_card() {
        let (units, seconds) = settle(1, 60.0, 10_000);
        assert!(units >= 10_000 && seconds <= 120.0, "{units} in {seconds} s");
    }
}
