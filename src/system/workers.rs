//! What exact work is done with: threads to share it, a stop to obey, and someone to report to.

use std::{
    cell::{Cell, RefCell},
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
};

use crate::{
    error::{Error, Fallible, Result},
    system::{
        stop::Stop,
        threads::{self, Threads, Ticker},
    },
};

/// A long search is cut into this many tasks, which are its steps of progress.
const MOST_TASKS: usize = 1024;

/// Passed down through exact work, which calls [`check`](Self::check) as it goes.
pub(crate) struct Workers<'a> {
    /// Set once the stop has been seen. That takes a tick, so quick work always finishes.
    halt: Stop,
    /// `None` on the other threads, which only look at `halt`.
    caller: Option<Caller<'a>>,
}

/// What stays on the caller's thread.
struct Caller<'a> {
    threads: Threads,
    stop: Stop,
    ticker: Ticker,
    report: RefCell<Box<dyn FnMut(u64, u64) + 'a>>,
    steps_done: Cell<u64>,
    steps_in_all: Cell<u64>,
    /// Whether the present work is one of those steps, and so does not report steps of its own.
    is_nested: Cell<bool>,
}

impl<'a> Workers<'a> {
    /// `report` gets the steps done and their total, several times a second, on this thread.
    pub fn new(
        threads: Option<usize>,
        stop: &Stop,
        report: impl FnMut(u64, u64) + 'a,
    ) -> Fallible<Self> {
        let caller = Caller {
            threads: Threads::new(threads)?,
            stop: stop.clone(),
            ticker: Ticker::new(),
            report: RefCell::new(Box::new(report)),
            steps_done: Cell::new(0),
            steps_in_all: Cell::new(1),
            is_nested: Cell::new(false),
        };
        Ok(Self { halt: Stop::new(), caller: Some(caller) })
    }

    /// Only this thread, with no stop and no reports.
    pub fn alone() -> Self {
        Self { halt: Stop::new(), caller: None }
    }

    /// Does `work` on all cores, with no stop and no reports.
    pub fn unwatched<T>(work: impl FnOnce(&Workers) -> Fallible<T>) -> Result<T> {
        Ok(work(&Workers::new(None, &Stop::new(), |_, _| {})?)?)
    }

    fn tick(&self, caller: &Caller) {
        caller.report.borrow_mut()(caller.steps_done.get(), caller.steps_in_all.get());
        if caller.stop.is_set() {
            self.halt.set();
        }
    }

    /// Fails if the work is to stop. Long work calls this many times a second.
    pub fn check(&self) -> Fallible<()> {
        if let Some(caller) = self.caller.as_ref().filter(|caller| caller.ticker.is_due()) {
            self.tick(caller);
        }
        if self.halt.is_set() { Err(Error::Stopped.into()) } else { Ok(()) }
    }

    /// Notes that `done` of the present stage's steps are done, and [checks](Self::check).
    pub fn advance(&self, done: usize, of: usize) -> Fallible<()> {
        if let Some(caller) = self.caller.as_ref().filter(|caller| !caller.is_nested.get()) {
            caller.steps_done.set(done as u64);
            caller.steps_in_all.set(of as u64);
        }
        self.check()
    }

    /// Does `work` as part of the present step.
    pub fn nested<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(caller) = &self.caller else { return work() };
        let was_nested = caller.is_nested.replace(true);
        let result = work();
        caller.is_nested.set(was_nested);
        result
    }

    /// The result of `task` for each number below `count`. Each is a step, on any thread.
    pub fn map<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize, &Workers) -> Fallible<T> + Sync,
    ) -> Fallible<Vec<T>> {
        let Some(caller) =
            self.caller.as_ref().filter(|caller| caller.threads.count().min(count) > 1)
        else {
            let step = |number| {
                self.advance(number, count)?;
                self.nested(|| task(number, self))
            };
            return (0..count).map(step).collect();
        };
        let halt = &self.halt;
        let done = AtomicU64::new(0);
        let has_failed = AtomicBool::new(false);
        let mut results = Vec::new();
        // Once one task has failed, the rest are passed over.
        let step = |number| {
            if has_failed.load(Ordering::Relaxed) {
                return None;
            }
            let helper = Workers { halt: halt.clone(), caller: None };
            let result = helper.check().and_then(|()| task(number, &helper));
            done.fetch_add(1, Ordering::Relaxed);
            has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
            Some(result)
        };
        // A stop that a tick sees sets `halt`, and the tasks report it.
        let mut tick = || _ = self.advance(done.load(Ordering::Relaxed) as usize, count);
        caller.threads.run_ticking(
            halt,
            Box::new(|| results = threads::map(count, step)),
            &mut tick,
        )?;
        // Many short calls in a row may each end before their first tick.
        self.check()?;
        results.into_iter().flatten().collect()
    }

    /// All that `add` pushes for each number below `count`, in order. It suits very many small
    /// pieces of work, since a task takes a range of numbers.
    pub fn gather<T: Send>(
        &self,
        count: usize,
        add: impl Fn(&mut Vec<T>, usize, &Workers) -> Fallible<()> + Sync,
    ) -> Fallible<Vec<T>> {
        let numbers_per_task = count.div_ceil(MOST_TASKS).max(1);
        let found_by_task = self.map(count.div_ceil(numbers_per_task), |task, workers| {
            let mut found = Vec::new();
            for number in task * numbers_per_task..count.min((task + 1) * numbers_per_task) {
                workers.check()?;
                add(&mut found, number, workers)?;
            }
            Ok(found)
        })?;
        Ok(found_by_task.into_iter().flatten().collect())
    }
}
