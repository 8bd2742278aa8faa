//! How much work the GPU is given at once. A stop loses the batches under way, and is noticed only
//! between dispatches, so both are kept short. How fast the card is has to be learnt on the way.

use std::time::Duration;

use super::shader::{Layout, MOST_SOFTWARE_ITERATIONS};

/// A batch aims to take this long, or this many times as long as its largest unit must.
const BATCH_SECONDS: f64 = 0.25;
const BATCH_IN_UNITS: f64 = 3.0;
/// A batch has at most this many times the units of the one before.
const MOST_BATCH_GROWTH: f64 = 16.0;
/// A run's first units are small, so this many soon give something to show.
const FIRST_UNITS: usize = 128;
/// Any real card plays about this many invocations in the time of a few.
const LEAST_INVOCATIONS: usize = 1 << 14;
const LEAST_SOFTWARE_INVOCATIONS: usize = 1 << 8;
/// Enough to fill the largest cards several times over.
const MOST_INVOCATIONS: usize = 1 << 20;

/// Dispatches grow or shrink towards this, far below the two seconds at which Windows resets a GPU.
const DISPATCH_TIME: Duration = Duration::from_millis(40);
/// A dispatch does at most this many times the work of the one before.
const MOST_DISPATCH_GROWTH: f64 = 4.0;
/// The first dispatch does about this many operations.
const FIRST_OPERATIONS: usize = 1 << 28;
/// A dispatch of a single turn does at most this many: under a second on any card.
const MOST_ONE_TURN_OPERATIONS: usize = 20_000_000_000;
/// One invocation does at most this many in a dispatch, however few there are. That bounds their
/// time, and keeps their 32-bit counts from overflowing.
const MOST_INVOCATION_OPERATIONS: usize = 1 << 25;

/// How many units go in a batch.
#[derive(Debug)]
pub(super) struct BatchPace {
    /// For the next one.
    pub units: usize,
    /// Whether a second batch should be queued behind the one that runs. That is worth it only if
    /// they are short, since a stop loses both.
    pub overlaps: bool,
    least_units: usize,
    most_units: usize,
    /// The least that one game of a unit has been seen to take. Units run side by side, so a batch
    /// of few is no quicker than its largest.
    seconds_per_game: f64,
}

impl BatchPace {
    /// The card has `room` for so many invocations.
    pub fn new(layout: Layout, room: usize, is_software: bool) -> Self {
        let most = MOST_INVOCATIONS.min(MOST_ONE_TURN_OPERATIONS / layout.operations_per_turn);
        let least = if is_software { LEAST_SOFTWARE_INVOCATIONS } else { LEAST_INVOCATIONS };
        let most_units = (most.min(room) / layout.slices).max(1);
        let least_units = (least / layout.slices).clamp(1, most_units);
        Self {
            units: FIRST_UNITS.min(least_units),
            overlaps: false,
            least_units,
            most_units,
            seconds_per_game: f64::INFINITY,
        }
    }

    /// Sizes the next batch from one that has finished, whose largest unit had `games`.
    pub fn learn(&mut self, units: usize, games: u64, took: Duration) {
        let seconds = took.as_secs_f64();
        self.seconds_per_game = self.seconds_per_game.min(seconds / games as f64);
        let allowed = BATCH_SECONDS.max(BATCH_IN_UNITS * self.seconds_per_game * games as f64);
        let next = units as f64 * (allowed / seconds).min(MOST_BATCH_GROWTH);
        self.units = (next as usize).clamp(self.least_units, self.most_units);
        self.overlaps = seconds < 2.0 * BATCH_SECONDS;
    }
}

/// How many turns go in a dispatch.
#[derive(Clone, Copy, Debug)]
pub(super) struct DispatchPace {
    /// The turns of all invocations together.
    work: usize,
    most_turns: usize,
}

impl DispatchPace {
    pub fn new(layout: Layout, is_software: bool) -> Self {
        let mut most_turns = MOST_INVOCATION_OPERATIONS / layout.operations_per_turn;
        if is_software {
            most_turns = most_turns.min(MOST_SOFTWARE_ITERATIONS / layout.iterations_per_turn);
        }
        Self { work: FIRST_OPERATIONS / layout.operations_per_turn, most_turns }
    }

    pub fn turns(self, invocations: usize) -> usize {
        (self.work / invocations).min(self.most_turns).max(1)
    }

    /// Takes note of how long a dispatch of [`Self::turns`] took.
    pub fn learn(&mut self, invocations: usize, took: Duration) {
        let growth = DISPATCH_TIME.div_duration_f64(took).min(MOST_DISPATCH_GROWTH);
        self.work = ((self.turns(invocations) * invocations) as f64 * growth) as usize;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAYOUT: Layout =
        Layout { slices: 1, scratch_bytes: 0, operations_per_turn: 1000, iterations_per_turn: 30 };

    /// The pace, and its last batch's seconds, on a card that plays `parallel` units at a time.
    fn settle(slices: usize, room: usize, unit_seconds: f64, parallel: usize) -> (BatchPace, f64) {
        let mut pace = BatchPace::new(Layout { slices, ..LAYOUT }, room, false);
        let mut seconds = 0.0;
        for _ in 0..20 {
            seconds = unit_seconds * pace.units.div_ceil(parallel) as f64;
            pace.learn(pace.units, 1000, Duration::from_secs_f64(seconds));
        }
        (pace, seconds)
    }

    #[test]
    fn batches_grow_until_memory_or_time_holds_them() {
        assert_eq!(settle(1, usize::MAX, 0.001, 50_000).0.units, MOST_INVOCATIONS);
        assert_eq!(settle(2016, 100_000, 0.001, 50_000).0.units, 49);
        let (pace, seconds) = settle(1, usize::MAX, 0.01, 5000);
        assert!(pace.units > 100_000 && seconds < 0.3 && pace.overlaps, "{pace:?} in {seconds} s");
    }

    #[test]
    fn slow_units_still_fill_the_card_but_one_batch_at_a_time() {
        let (pace, seconds) = settle(1, usize::MAX, 60.0, 50_000);
        assert!(pace.units >= 100_000 && seconds <= 180.0, "{pace:?} in {seconds} s");
        assert!(!pace.overlaps);
    }

    #[test]
    fn dispatches_settle_on_their_time_but_keep_within_the_drivers_iterations() {
        let settled = |is_software| {
            let mut pace = DispatchPace::new(LAYOUT, is_software);
            for _ in 0..20 {
                pace.learn(100_000, Duration::from_micros(4 * pace.turns(100_000) as u64));
            }
            pace.turns(100_000)
        };
        assert_eq!((settled(false), settled(true)), (10_000, 1600));
    }
}
