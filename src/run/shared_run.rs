//! Hands out a part's units to threads, and keeps the unbroken run of them that is finished.
//!
//! Batches finish in any order, but a part can only say "the first n units". So a batch that
//! finishes early waits, and is added once all those before it have been:
//!
//! ```text
//! position    0 1 2 3 | 4 5     | 6 7      | 8 ...
//!             in part | playing | waiting  | unclaimed
//! ```

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use web_time::Instant;

use crate::{
    record::{Origin, Part, Share, Units},
    sim::{Batch, Tally, Unit, UnitRange},
};

/// A timed run plans this many games, which it never reaches.
const ENDLESS: u64 = 1 << 62;

pub(super) struct SharedRun {
    ledger: Mutex<Ledger>,
    is_timed: bool,
}

/// Which units are counted, finished or handed out.
struct Ledger {
    part: Part,
    units: Units,
    /// `units.share()`, which is worked out only once.
    share: Share,
    /// The position in the shard of the first unit not yet handed out.
    unclaimed: u64,
    /// The position at which this run began. The units before it were resumed.
    first_new: u64,
    /// The ranges of batches that finished before an earlier one, by their first position.
    waiting: BTreeMap<u64, (UnitRange, Tally)>,
}

impl SharedRun {
    /// A timed run has no planned end: its plan is whatever has been played.
    pub fn new(mut part: Part, units: Units, is_timed: bool) -> Self {
        let units = if is_timed { Units { planned: ENDLESS, ..units } } else { units };
        let unclaimed = units.done + u64::from(part.partial.is_some());
        part.doublings.reach(units.games_reached(), &part.tally);
        let ledger = Ledger {
            part,
            units,
            share: units.share(),
            unclaimed,
            first_new: unclaimed,
            waiting: BTreeMap::new(),
        };
        Self { ledger: Mutex::new(ledger), is_timed }
    }

    fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next units to play: at most `most`, and none of more than `largest` games. However
    /// short its time, a run gets one batch.
    pub fn claim(&self, most: usize, largest: u64, deadline: Option<Instant>) -> Option<Batch> {
        let mut ledger = self.lock();
        let position = ledger.unclaimed;
        if position > ledger.first_new
            && deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            return None;
        }
        let end = position + most as u64;
        let mut ranges = Vec::new();
        while ledger.unclaimed < end
            && let Some(mut range) = ledger.units.range(ledger.unclaimed, ledger.share)
            && range.first.games <= largest
        {
            range.units = range.units.min(end - ledger.unclaimed);
            ledger.unclaimed += range.units;
            ranges.push(range);
        }
        (!ranges.is_empty()).then_some(Batch { position, ranges })
    }

    /// Takes a tally for each range of a batch that was claimed.
    pub fn hand_in(&self, batch: &Batch, tallies: Vec<Tally>) {
        let Ledger { part, units, share, waiting, .. } = &mut *self.lock();
        let mut position = batch.position;
        for (&range, tally) in batch.ranges.iter().zip(tallies) {
            waiting.insert(position, (range, tally));
            position += range.units;
        }
        while let Some((range, tally)) = waiting.remove(&units.done) {
            if units.done == share.whole_units {
                part.partial = Some(tally);
            } else {
                part.tally.add(&tally);
                units.done += range.units;
                part.doublings.reach(units.games_reached(), &part.tally);
            }
        }
    }

    /// The units that were played before this run.
    pub fn resumed(&self) -> impl Iterator<Item = Unit> + use<> {
        let Ledger { units, share, first_new, .. } = *self.lock();
        (0..first_new).map_while(move |position| units.unit(position, share))
    }

    pub fn games(&self) -> u64 {
        self.lock().part.games()
    }

    /// The unbroken run of units so far.
    pub fn snapshot(&self) -> Part {
        let ledger = self.lock();
        let planned = if self.is_timed { ledger.part.games() } else { ledger.units.planned };
        Part { origin: Origin::Units(Units { planned, ..ledger.units }), ..ledger.part.clone() }
    }
}
