//! Plays a part's units: on all threads, or in order on the caller's.

use std::{cell::RefCell, sync::OnceLock};

use web_time::Instant;

use super::{game_files::GameFiles, shared_run::SharedRun};
use crate::{
    error::{Fallible, Fault},
    game::Game,
    record::Part,
    sim::{Backend, Batch, BatchSupply, Bins, Engine, Job, Tally},
    system::{
        stop::Stop,
        threads::{Threads, Ticker},
    },
};

pub(super) struct UnitRun<'a> {
    pub game: &'a Game,
    pub engine: &'a Engine,
    pub bins: Option<Bins>,
    /// The plan has no end, and units are started until the deadline.
    pub is_timed: bool,
    pub deadline: Option<Instant>,
    pub largest_unit: u64,
    pub stop: &'a Stop,
}

impl UnitRun<'_> {
    /// Plays on from `part`, calling `watch` on this thread every tick. An error ends the run, and
    /// `part` keeps what was played until then.
    pub fn play(
        &self,
        threads: &Threads,
        part: &mut Part,
        files: Option<&mut GameFiles>,
        watch: impl FnMut(&SharedRun),
    ) -> Fallible<()> {
        let Some(units) = part.units() else { return Ok(()) };
        let shared = SharedRun::new(part.clone(), units, self.is_timed);
        // The workers have a flag of their own, so that a failure does not look like the
        // caller's stop.
        let halt = Stop::new();
        let failure = OnceLock::<Fault>::new();
        let halt_on_fault = |result: Fallible<()>| {
            if let Err(fault) = result {
                // Only the first fault is kept.
                failure.get_or_init(|| fault);
                halt.set();
            }
        };
        let is_stopped = || halt.is_set() || self.stop.is_set();
        let watch = RefCell::new(watch);
        let mut tick = || {
            if !is_stopped() {
                watch.borrow_mut()(&shared);
            }
        };
        // Decks and points are written in order, and a GPU is fed by one thread.
        if threads.count() == 1 || files.is_some() || self.engine.backend() == Backend::Gpu {
            let ticker = Ticker::new();
            let tick_then_is_stopped = || {
                if ticker.is_due() {
                    tick();
                }
                is_stopped()
            };
            halt_on_fault(self.work(&shared, units.seed, files, &tick_then_is_stopped));
        } else {
            let on_each_thread = |_: rayon::BroadcastContext| {
                let _halt = halt.on_panic();
                halt_on_fault(self.work(&shared, units.seed, None, &is_stopped));
            };
            let work = || {
                rayon::broadcast(on_each_thread);
            };
            threads.run_ticking(&halt, Box::new(work), &mut tick)?;
        }
        *part = shared.snapshot();
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Plays batch after batch, until there are no more.
    fn work(
        &self,
        shared: &SharedRun,
        seed: u64,
        mut files: Option<&mut GameFiles>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Fallible<()> {
        let job = Job { game: self.game, seed, bins: self.bins, is_stopped };
        // Playing resumed games again is as quick as copying their rows, and needs no trust in the
        // old file.
        if let Some(files) = &mut files {
            for unit in shared.resumed().take_while(|_| !is_stopped()) {
                files.write_unit(self.engine, job, unit)?;
            }
        }
        self.engine.play(&job, &mut Supply { run: self, shared, job, files })
    }
}

/// What one thread's back end claims its units from.
struct Supply<'a> {
    run: &'a UnitRun<'a>,
    shared: &'a SharedRun,
    job: Job<'a>,
    files: Option<&'a mut GameFiles>,
}

impl BatchSupply for Supply<'_> {
    fn claim(&mut self, most_units: usize) -> Option<Batch> {
        let most_units = if self.files.is_some() { 1 } else { most_units };
        self.shared.claim(most_units, self.run.largest_unit, self.run.deadline)
    }

    fn hand_in(&mut self, batch: Batch, tallies: Vec<Tally>) -> Fallible<()> {
        // The games count even if their rows cannot be written.
        self.shared.hand_in(&batch, tallies);
        match &mut self.files {
            Some(files) => files.write_unit(self.run.engine, self.job, batch.ranges[0].first),
            None => Ok(()),
        }
    }
}
