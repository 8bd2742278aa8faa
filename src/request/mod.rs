//! The one path of every front end: a [`Request`] is checked, run, and gives an [`Answer`].
//!
//! A request is only data. `commands` holds each command's options and the rules between them, and
//! checking a request makes it a `Question`. Preparing that does the exact work and claims its
//! files; running what is `Prepared` plays the games.

mod answer;
#[cfg(feature = "configs")]
mod batch;
mod commands;
#[cfg(feature = "configs")]
mod config;
mod data;
mod decks;
mod event;
mod file_uses;
mod options;
mod outputs;
mod prepared;
mod question;
mod readers;
mod value;

use std::path::PathBuf;

pub use answer::Answer;
#[cfg(all(test, feature = "cli"))]
pub(crate) use commands::COMMANDS;
#[cfg(feature = "cli")]
pub(crate) use commands::read_play;
pub use data::Request;
pub use decks::Decks;
use event::Host;
pub use event::{Event, Snapshot};
pub use value::Value;

use crate::{
    error::{Fault, Salvageable},
    system::stop::Stop,
};

impl Request {
    /// Checks the options, their values, and that no file would be lost. It does no work.
    pub fn check(&self) -> Result<(), Fault> {
        commands::check(self).map(drop)
    }

    /// The names of the options that its command has; none if that is no command.
    pub fn option_names(&self) -> Vec<&'static str> {
        let command = commands::COMMANDS.iter().filter(|command| command.name == self.command);
        command.flat_map(|command| command.keys()).map(|key| key.name).collect()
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
        let host = &mut Host { stop, events: &mut events, is_dry_run: false };
        let Salvageable { result, fault } = commands::check(self)?.prepare(host)?.run(host)?;
        let Some(fault) = fault else { return Ok(result) };
        host.tell(Event::Salvaged(&result));
        Err(fault)
    }

    /// Does all but play, as before sending a request to another machine, and returns the files
    /// that it would write. Whether that machine has the back end is not checked.
    pub fn dry_run(&self) -> Result<Vec<PathBuf>, Fault> {
        let question = commands::check(self)?;
        let written = question.file_uses.iter().filter(|file| file.is_written());
        let paths = written.map(|file| file.path.clone()).collect();
        question.prepare(&mut Host {
            stop: &Stop::new(),
            events: &mut |_| {},
            is_dry_run: true,
        })?;
        Ok(paths)
    }
}
