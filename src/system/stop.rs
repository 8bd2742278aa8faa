//! The flag that ends work early.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A flag, shared among its clones, that asks a run to end early and report what it has.
///
/// ```
/// use penney::{Experiment, Game, Stop};
///
/// let stop = Stop::new();
/// let experiment = Experiment::new(Game::new(["HH", "TH"])?).games(1_000_000).stop_on(&stop);
/// stop.set(); // Usually from another thread, or from the progress callback.
/// let record = experiment.run()?;
/// assert!(record.run_info().unwrap().interrupted);
/// assert!(!record.is_complete());
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for the stop.
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether a stop has been asked for.
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// A guard that sets this flag if a panic unwinds past it.
    pub(crate) fn on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a Stop);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.set();
                }
            }
        }
        Guard(self)
    }
}

/// Shares a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
