//! Plays a part's units on all threads, and keeps the unbroken run of them that is finished.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{RecvTimeoutError, channel},
    },
    time::{Duration, Instant},
};

use rayon::ThreadPool;

use super::deck_writer::DeckWriter;
use crate::{
    Backend, Error, Result, Stop,
    record::{Origin, Part, Units},
    sim::{Engine, Job, Tally, Unit},
};

/// How often the watcher is called and the stop flag passed on.
const TICK: Duration = Duration::from_millis(50);

/// When to stop starting units, besides at the end of the plan.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The plan has no end, and is then whatever has been played.
    pub is_timed: bool,
    pub deadline: Option<Instant>,
}

struct Accounts {
    part: Part,
    units: Units,
    /// The shard's whole units, and the games of its partial one.
    share: (u64, u64),

    /// The positions in the shard of the first unit not yet handed out, and of this run's first.
    unclaimed: u64,
    first: u64,
    /// Batches that finished before an earlier one, by their first position.
    early: BTreeMap<u64, Vec<Tally>>,
    failure: Option<Error>,
}

impl Accounts {
    fn claim(&mut self, most: usize, deadline: Option<Instant>) -> Option<(u64, Vec<Unit>)> {
        let position = self.unclaimed;
        if position > self.first && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return None;
        }
        // Batches grow with the run, so that even a GPU has something to show early on.
        let most = most.min(position.max(8) as usize * 15);
        let batch: Vec<Unit> =
            (position..).take(most).map_while(|at| self.units.unit(at, self.share)).collect();
        self.unclaimed += batch.len() as u64;
        (!batch.is_empty()).then_some((position, batch))
    }

    fn enter(&mut self, position: u64, tallies: Vec<Tally>) {
        self.early.insert(position, tallies);
        while let Some(tallies) = self.early.remove(&self.units.done) {
            for tally in tallies {
                if self.units.done == self.share.0 {
                    self.part.partial = Some(tally);
                } else {
                    self.part.tally.add(&tally);
                    self.units.done += 1;
                    self.mark_doublings();
                }
            }
        }
    }

    fn mark_doublings(&mut self) {
        self.part.doublings.reach(self.units.games_reached(), &self.part.tally);
    }
}

/// The state of a run, shared by its threads.
pub(super) struct SharedRun {
    accounts: Mutex<Accounts>,
    is_timed: bool,
}

impl SharedRun {
    fn new(part: Part, units: Units, is_timed: bool) -> Self {
        let plan = if is_timed { Units { planned: 1 << 62, ..units } } else { units };
        let unclaimed = units.done + u64::from(part.partial.is_some());
        let mut accounts = Accounts {
            share: plan.share(),

            unclaimed,
            first: unclaimed,
            early: BTreeMap::new(),
            failure: None,
            units: plan,
            part,
        };
        accounts.mark_doublings();
        Self { accounts: Mutex::new(accounts), is_timed }
    }

    fn lock(&self) -> MutexGuard<'_, Accounts> {
        self.accounts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn games(&self) -> u64 {
        self.lock().part.games()
    }

    /// The unbroken run of units so far.
    pub fn snapshot(&self) -> Part {
        let accounts = self.lock();
        let planned = if self.is_timed { accounts.part.games() } else { accounts.units.planned };
        Part { origin: Origin::Units(Units { planned, ..accounts.units }), ..accounts.part.clone() }
    }
}

/// Plays on from `part`, calling `watch` on this thread every tick. An error from it or from the
/// engine ends the run, and is returned beside what was played.
pub(super) fn play(
    pool: &ThreadPool,
    engine: &Engine,
    job: &Job,
    part: Part,
    pace: Pace,
    mut decks: Option<&mut DeckWriter>,
    mut watch: impl FnMut(&SharedRun) -> Result<()>,
) -> (Part, Result<()>) {
    let Some(units) = part.units() else { return (part, Ok(())) };
    let run = SharedRun::new(part, units, pace.is_timed);
    // The workers have a flag of their own, so that a failure does not look like the caller's stop.
    let halt = Stop::new();
    let (wanted_stop, job) = (job.stop, &Job { stop: &halt, ..*job });
    let work = |mut decks: Option<&mut DeckWriter>| -> Result<()> {
        loop {
            let most = if decks.is_some() { 1 } else { engine.units_at_once() };
            let claimed = run.lock().claim(most, pace.deadline);
            let Some((position, batch)) = claimed.filter(|_| !halt.is_set()) else { return Ok(()) };
            let Some(tallies) = engine.play(job, &batch)? else { return Ok(()) };
            if let Some(decks) = &mut decks {
                let mut written = Ok(());
                let whole_unit = Job { stop: &Stop::new(), ..*job };
                engine.deal(&whole_unit, batch[0], &mut |deck| {
                    if written.is_ok() {
                        written = decks.write(deck);
                    }
                });
                written?;
            }
            run.lock().enter(position, tallies);
        }
    };

    let in_order = decks.is_some() || engine.backend() == Backend::Gpu;
    let (working, all_done) = channel::<()>();
    let mut watched = Ok(());
    if wanted_stop.is_set() {
        halt.set();
    }
    pool.in_place_scope(|scope| {
        for _ in 0..if in_order { 1 } else { pool.current_num_threads() } {
            let (working, decks, work, run, halt) =
                (working.clone(), decks.take(), &work, &run, &halt);
            scope.spawn(move |_| {
                if let Err(failure) = work(decks) {
                    run.lock().failure.get_or_insert(failure);
                    halt.set();
                }
                drop(working);
            });
        }
        drop(working);
        while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if wanted_stop.is_set() || watched.is_err() {
                halt.set();
            } else {
                watched = watch(&run);
            }
        }
    });
    let failure = run.lock().failure.take();
    (run.snapshot(), failure.map_or(watched, Err))
}
