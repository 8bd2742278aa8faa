//! Hands out a part's units to threads, and keeps the unbroken run of them that is finished.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use web_time::Instant;

use crate::{
    record::{Origin, Part, Units},
    sim::{Tally, Unit},
};

/// A timed run plans this many games, which it never reaches.
const ENDLESS: u64 = 1 << 62;

pub(super) struct SharedRun {
    state: Mutex<State>,
    is_timed: bool,
}

struct State {
    part: Part,
    units: Units,
    /// The shard's whole units, and the games of its partial one.
    share: (u64, u64),
    /// The positions in the shard of the first unit not yet handed out, and of this run's first.
    unclaimed: u64,
    first: u64,
    /// Batches that finished before an earlier one, by their first position.
    early: BTreeMap<u64, Vec<Tally>>,
}

impl SharedRun {
    /// A timed run has no planned end: its plan is whatever has been played.
    pub fn new(mut part: Part, units: Units, is_timed: bool) -> Self {
        let units = if is_timed { Units { planned: ENDLESS, ..units } } else { units };
        let unclaimed = units.done + u64::from(part.partial.is_some());
        part.doublings.reach(units.games_reached(), &part.tally);
        let state = State {
            part,
            units,
            share: units.share(),
            unclaimed,
            first: unclaimed,
            early: BTreeMap::new(),
        };
        Self { state: Mutex::new(state), is_timed }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next units to play, and the position of the first. None has more than `largest` games,
    /// and however short its time, a run gets one batch.
    pub fn claim(
        &self,
        most: usize,
        largest: u64,
        deadline: Option<Instant>,
    ) -> Option<(u64, Vec<Unit>)> {
        let mut state = self.lock();
        let position = state.unclaimed;
        if position > state.first && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return None;
        }
        let unit = |at| state.units.unit(at, state.share).filter(|unit| unit.games <= largest);
        let batch: Vec<Unit> = (position..).take(most).map_while(unit).collect();
        state.unclaimed += batch.len() as u64;
        (!batch.is_empty()).then_some((position, batch))
    }

    /// Takes the tallies of the batch that was claimed at `position`.
    pub fn enter(&self, position: u64, tallies: Vec<Tally>) {
        let State { part, units, share, early, .. } = &mut *self.lock();
        early.insert(position, tallies);
        while let Some(tallies) = early.remove(&units.done) {
            for tally in tallies {
                if units.done == share.0 {
                    part.partial = Some(tally);
                } else {
                    part.tally.add(&tally);
                    units.done += 1;
                    part.doublings.reach(units.games_reached(), &part.tally);
                }
            }
        }
    }

    /// The units that were played before this run.
    pub fn resumed(&self) -> impl Iterator<Item = Unit> + use<> {
        let State { units, share, first, .. } = *self.lock();
        (0..first).map_while(move |position| units.unit(position, share))
    }

    pub fn games(&self) -> u64 {
        self.lock().part.games()
    }

    /// The unbroken run of units so far.
    pub fn snapshot(&self) -> Part {
        let state = self.lock();
        let planned = if self.is_timed { state.part.games() } else { state.units.planned };
        Part { origin: Origin::Units(Units { planned, ..state.units }), ..state.part.clone() }
    }
}
