//! Ends an input early: on a stop, or when the time is up.

use std::{
    io::{self, Read},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use web_time::Instant;

use crate::system::stop::Stop;

/// Shared with the files that are already open, so that a run can still set its own.
#[derive(Clone, Debug, Default)]
pub(super) struct Cutoff(Arc<Mutex<Causes>>);

#[derive(Debug, Default)]
struct Causes {
    stops: Vec<Stop>,
    deadline: Option<Instant>,
}

impl Cutoff {
    fn causes(&self) -> MutexGuard<'_, Causes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add_stop(&self, stop: &Stop) {
        self.causes().stops.push(stop.clone());
    }

    pub fn set_deadline(&self, deadline: Option<Instant>) {
        self.causes().deadline = deadline;
    }

    pub fn has_come(&self) -> bool {
        let Causes { stops, deadline } = &*self.causes();
        stops.iter().any(Stop::is_set)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// `reader`, which ends at the cutoff. It may fail with `WouldBlock` while it has nothing.
    pub fn apply<R: Read + Send>(&self, reader: R) -> impl Read + Send + use<R> {
        struct Until<R>(R, Cutoff);
        impl<R: Read> Read for Until<R> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                while !self.1.has_come() {
                    match self.0.read(buffer) {
                        Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                        read => return read,
                    }
                }
                Ok(0)
            }
        }
        Until(reader, self.clone())
    }
}
