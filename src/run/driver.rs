//! Plays a part's units: on all threads, or in order on the caller's.

use std::{cell::RefCell, sync::OnceLock, time::Instant};

use super::{deck_writer::DeckWriter, shared_run::SharedRun};
use crate::{
    Backend, Fault, Game, Stop,
    error::Fallible,
    record::Part,
    sim::{Bins, Engine, Job},
    threads::{Threads, Ticker},
};

pub(super) struct UnitRun<'a> {
    pub game: &'a Game,
    pub engine: &'a Engine,
    pub bins: Option<Bins>,
    /// The plan has no end, and units are started until the deadline.
    pub is_timed: bool,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

impl UnitRun<'_> {
    /// Plays on from `part`, calling `watch` on this thread every tick. An error from it or from
    /// the engine ends the run, and `part` keeps what was played until then.
    pub fn play(
        &self,
        threads: &Threads,
        part: &mut Part,
        decks: Option<&mut DeckWriter>,
        watch: impl FnMut(&SharedRun) -> Fallible<()>,
    ) -> Fallible<()> {
        let Some(units) = part.units() else { return Ok(()) };
        let shared = SharedRun::new(part.clone(), units, self.is_timed);
        // The workers have a flag of their own, so that a failure does not look like the caller's stop.
        let (halt, failure) = (Stop::new(), OnceLock::<Fault>::new());
        let note = |result: Fallible<()>| {
            if let Err(fault) = result {
                _ = failure.set(fault);
                halt.set();
            }
        };
        let (is_stopped, watch) = (|| halt.is_set() || self.stop.is_set(), RefCell::new(watch));
        let tick = || {
            if !is_stopped() {
                note(watch.borrow_mut()(&shared));
            }
        };
        if threads.count() == 1 || decks.is_some() || self.engine.backend() == Backend::Gpu {
            let ticker = Ticker::new();
            let tick_and_look = || {
                if ticker.is_due() {
                    tick();
                }
                is_stopped()
            };
            note(self.work(&shared, units.seed, decks, &tick_and_look));
        } else {
            let on_each_thread = |_: rayon::BroadcastContext| {
                let _halt = halt.on_panic();
                note(self.work(&shared, units.seed, None, &is_stopped));
            };
            threads.run_ticking(&halt, || _ = rayon::broadcast(on_each_thread), tick)?;
        }
        *part = shared.snapshot();
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Plays batch after batch, until there are no more.
    fn work(
        &self,
        shared: &SharedRun,
        seed: u64,
        mut decks: Option<&mut DeckWriter>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Fallible<()> {
        let job = Job { game: self.game, seed, bins: self.bins, is_stopped };
        let most = if decks.is_some() { 1 } else { self.engine.units_at_once() };
        while !is_stopped()
            && let Some((position, batch)) = shared.claim(most, self.deadline)
        {
            let Some(tallies) = self.engine.play(&job, &batch)? else { break };
            if let Some(decks) = &mut decks {
                let mut written = Ok(());
                // The file must hold every deck that is counted, so a unit's are written to the end.
                self.engine.deal(&Job { is_stopped: &|| false, ..job }, batch[0], &mut |dealt| {
                    if written.is_ok() {
                        written = decks.write(dealt);
                    }
                });
                written?;
            }
            shared.enter(position, tallies);
        }
        Ok(())
    }
}
