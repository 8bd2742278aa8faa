//! The threads that one piece of work may use. They are its own: rayon's global pool does not
//! survive a fork, and is never touched. With one thread, all work stays on the caller's.

use std::{
    cell::Cell,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering},
        mpsc::{RecvTimeoutError, channel},
    },
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use web_time::Instant;

use crate::{
    error::{Fallible, Fault, message, require},
    limits,
    options::THREADS,
    system::stop::Stop,
};

/// How often long work reports its progress and looks for a stop.
pub(crate) const TICK: Duration = Duration::from_millis(50);

/// More threads than CPUs only slow the work, and thousands bring it to a crawl. So no more are
/// started than the CPUs or this, whichever is more.
const THREADS_ALWAYS_ALLOWED: usize = 64;

#[derive(Debug)]
pub(crate) struct Threads {
    asked: usize,
    count: usize,
    /// Started when work is first shared.
    pool: OnceLock<ThreadPool>,
}

impl Threads {
    /// That many threads, or one for each CPU that the process may use.
    pub fn new(asked: Option<usize>) -> Fallible<Self> {
        let cpus = || std::thread::available_parallelism().map_or(1, usize::from);
        let asked = asked.unwrap_or_else(cpus);
        let limit = limits::THREADS;
        require!(
            (1..=limit).contains(&asked),
            about = THREADS,
            [THREADS, " {asked} is not from 1 to {limit}"]
        );
        let count = if asked > THREADS_ALWAYS_ALLOWED {
            asked.min(cpus().max(THREADS_ALWAYS_ALLOWED))
        } else {
            asked
        };
        Ok(Self { asked, count, pool: OnceLock::new() })
    }

    pub fn note(&self) -> Option<String> {
        let Self { asked, count, .. } = self;
        (count < asked).then(|| {
            format!("using {count} threads, since {asked} would be far more than the CPUs")
        })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn pool(&self) -> Fallible<&ThreadPool> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool);
        }
        let count = self.count;
        let builder =
            ThreadPoolBuilder::new().num_threads(count).start_handler(|_| IS_OUR_THREAD.set(true));
        let pool = builder.build().map_err(|cause| {
            Fault::invalid(message![THREADS, " {count} cannot be started ({cause}); try fewer"])
                .about(THREADS)
        })?;
        Ok(self.pool.get_or_init(|| pool))
    }

    /// Runs `work`, whose calls of [`for_each`] and [`map`] then use these threads.
    pub fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Fallible<R> {
        Ok(if self.count == 1 { work() } else { self.pool()?.install(work) })
    }

    /// Runs `work` on the other threads while this one does `meanwhile`.
    pub fn run_beside(&self, work: impl FnOnce() + Send, meanwhile: impl FnOnce()) -> Fallible<()> {
        self.run_boxed_beside(Box::new(work), Box::new(meanwhile))
    }

    /// Not generic, for the same reason as [`share`].
    fn run_boxed_beside(
        &self,
        work: Box<dyn FnOnce() + Send + '_>,
        meanwhile: Box<dyn FnOnce() + '_>,
    ) -> Fallible<()> {
        self.pool()?.in_place_scope(|scope| {
            scope.spawn(|_| work());
            meanwhile();
        });
        Ok(())
    }

    /// Runs `work` on the other threads while this one calls `tick` several times a second. Should
    /// `tick` panic, `halt` is set, so that the panic does not wait for all the work.
    pub fn run_ticking(
        &self,
        halt: &Stop,
        work: Box<dyn FnOnce() + Send + '_>,
        tick: &mut dyn FnMut(),
    ) -> Fallible<()> {
        // Nothing is sent: the channel closes when `work` returns or panics.
        let (working, finished) = channel::<()>();
        let work = move || {
            let _until_finished = working;
            work();
        };
        self.run_beside(work, || {
            let _halt = halt.on_panic();
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        })
    }
}

thread_local! {
    /// Whether a [`Threads`] started this thread. Being in a rayon pool is not enough: the pool may
    /// be a host program's, and work that was asked to use one thread must not spread over it.
    static IS_OUR_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Does `task` for each number below `count`: side by side within [`Threads::run`], else one by one.
/// Either way the tasks start in order, so a caller can put its long ones first.
/// All sharing goes through here, so that rayon's large generic code is compiled only once.
fn share(count: usize, task: &(dyn Fn(usize) + Sync)) {
    if IS_OUR_THREAD.get() {
        let next = AtomicUsize::new(0);
        let take_tasks = |_| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            numbers.take_while(|&number| number < count).for_each(task);
        };
        let helpers = count.min(rayon::current_num_threads());
        (0..helpers).into_par_iter().with_max_len(1).for_each(take_tasks);
    } else {
        (0..count).for_each(task);
    }
}

/// Does `task` to each item with its number, shared among threads as by [`share`].
pub(crate) fn for_each<T: Send>(items: &mut [T], task: impl Fn((usize, &mut T)) + Sync) {
    // Each lock is taken once, by the one task that has its item.
    let items: Vec<Mutex<&mut T>> = items.iter_mut().map(Mutex::new).collect();
    share(items.len(), &|number| {
        task((number, &mut items[number].lock().unwrap_or_else(PoisonError::into_inner)));
    });
}

/// The result of `task` for each number below `count`, shared among threads as by [`share`].
pub(crate) fn map<T: Send>(count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
    for_each(&mut results, |(number, result)| *result = Some(task(number)));
    results.into_iter().flatten().collect()
}

/// The number of this thread within [`Threads::run`], from 0.
pub(crate) fn own_number() -> usize {
    rayon::current_thread_index().unwrap_or(0)
}

/// Tells work that runs on the caller's own thread when a [`TICK`] has passed.
pub(crate) struct Ticker(Cell<Instant>);

impl Ticker {
    pub fn new() -> Self {
        Self(Cell::new(Instant::now()))
    }

    pub fn is_due(&self) -> bool {
        let now = Instant::now();
        let is_due = now - self.0.get() >= TICK;
        if is_due {
            self.0.set(now);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, thread};

    use super::*;

    /// The threads on which the tasks ran, when a host calls from inside its own pool.
    fn threads_used_in_a_hosts_pool(count: usize) -> HashSet<Option<String>> {
        let host = ThreadPoolBuilder::new().num_threads(4).thread_name(|at| format!("host {at}"));
        // Each task lingers, so that an idle thread of the host would have time to take the next.
        let name = || {
            thread::sleep(Duration::from_millis(1));
            thread::current().name().map(String::from)
        };
        let work = || {
            let mut names = vec![None; 32];
            for_each(&mut names, |(_, slot)| *slot = name());
            names.extend(map(32, |_| name()));
            HashSet::from_iter(names)
        };
        host.build().unwrap().install(|| Threads::new(Some(count)).unwrap().run(work).unwrap())
    }

    #[test]
    fn work_never_spreads_over_a_hosts_pool() {
        assert_eq!(threads_used_in_a_hosts_pool(1).len(), 1);
        assert_eq!(threads_used_in_a_hosts_pool(2), HashSet::from([None]));
    }
}
