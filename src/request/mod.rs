//! The one path of every front end: a [`Request`] is checked, run, and gives an [`Answer`].
//!
//! A request is only data. `commands` holds each command's options and the rules between them, and
//! checking a request makes it a `Question`. Preparing that does the exact work and claims its
//! files; running what is `Prepared` plays the games.

mod answer;
mod commands;
#[cfg(feature = "configs")]
mod config;
mod data;
mod event;
mod options;
mod outputs;
mod prepared;
mod question;
mod readers;
mod value;

pub use answer::Answer;
#[cfg(all(test, feature = "cli"))]
pub(crate) use commands::COMMANDS;
#[cfg(feature = "cli")]
pub(crate) use commands::read_play;
pub use data::Request;
pub use event::Event;
pub use value::Value;

use crate::{Fault, Stop};

impl Request {
    /// Checks the options and their values, and does no work.
    pub fn check(&self) -> Result<(), Fault> {
        commands::check(self).map(drop)
    }

    /// Checks the request and answers it. The files of its `output` option are written by
    /// [`Answer::write_files`], so that a file that cannot be written does not lose the answer.
    pub fn run(&self) -> Result<Answer, Fault> {
        self.run_with_progress(&Stop::new(), |_| {})
    }

    /// The same, telling `events` how it goes, on this thread, several times a second.
    ///
    /// Once `stop` is set, a simulation or a generator test answers with what it has so far. Exact
    /// work has nothing to show, and fails with [`Error::Stopped`](crate::Error::Stopped).
    pub fn run_with_progress(
        &self,
        stop: &Stop,
        mut events: impl FnMut(Event),
    ) -> Result<Answer, Fault> {
        commands::check(self)?.prepare(stop, &mut events)?.run(stop, &mut events)
    }
}
