//! The one path of every front end: a [`Request`] is checked, run, and gives an [`Answer`].
//!
//! A request is only data. `commands` holds the rules between each command's options, and
//! checking a request makes it a `CheckedRequest`. Preparing that does the exact work and claims its
//! files; running what is `Prepared` plays the games.

mod answer;
#[cfg(feature = "configs")]
mod batch;
mod checked;
mod commands;
#[cfg(feature = "configs")]
mod config;
mod data;
mod decks;
mod event;
mod file_uses;
pub mod keywords;
mod option_values;
mod outputs;
mod prepared;

mod readers;
mod value;

use std::path::PathBuf;

pub use answer::Answer;
use checked::CheckedRequest;
#[cfg(feature = "cli")]
pub(crate) use commands::read_play;
pub use data::Request;
pub use decks::Decks;
use event::Host;
pub use event::{Event, Snapshot};
pub use value::Value;

use crate::{
    error::{Fault, Salvageable},
    game::Game,
    system::stop::Stop,
};

impl Request {
    /// Checks the options, their values, and that no file would be lost. It does no work.
    ///
    /// ```
    /// let request = penney::Request::new("sim").set("patterns", ["HH", "TH"]).set("gaems", 10);
    /// assert!(request.check().unwrap_err().to_string().ends_with("did you mean `games`?"));
    /// ```
    ///
    /// # Errors
    ///
    /// For an unknown command or option, a value that cannot be read, options that do not go
    /// together, or a file that would be written over one that is in use.
    pub fn check(&self) -> Result<(), Fault> {
        self.checked().map(drop)
    }

    /// The game of a `sim`, `odds` or `table`, with nothing worked out or played.
    ///
    /// ```
    /// let request = penney::Request::new("odds").set("patterns", ["hth", "h-h-t"]);
    /// assert_eq!(request.game()?.patterns(), ["HTH", "HHT"]);
    /// assert!(request.set("heads", 2).game().is_err());
    /// # Ok::<(), penney::Fault>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For any other command, for a coin of any bias, and if the game's options are not valid.
    pub fn game(&self) -> Result<Game, Fault> {
        commands::game_of(self)
    }

    fn checked(&self) -> Result<CheckedRequest, Fault> {
        let checked = CheckedRequest::new(self)?;
        file_uses::check_apart(&checked.file_uses)?;
        Ok(checked)
    }

    /// The names of the options that its command has, its argument first; none if that is no command.
    pub fn option_names(&self) -> Vec<&'static str> {
        let Ok((command, _)) = commands::find(self) else { return Vec::new() };
        command.keys().map(|key| key.name).collect()
    }

    /// Checks the request and answers it. The files of its `output` option are written by
    /// [`Answer::write_files`], so that a file that cannot be written does not lose the answer.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check) does, and for a game that is not valid or is past a limit, a file
    /// that cannot be read or saved, or a back end that is missing. A verdict of `fail` is an
    /// answer, not an error.
    pub fn run(&self) -> Result<Answer, Fault> {
        self.run_with_progress(&Stop::new(), |_| {})
    }

    /// The same, telling `events` how it goes, on this thread, several times a second.
    ///
    /// Once `stop` is set, a simulation or a generator test answers with what it has so far. Exact
    /// work has nothing to show, and fails with [`Error::Stopped`](crate::Error::Stopped).
    ///
    /// ```
    /// use penney::{Event, Request, Stop};
    ///
    /// let request = Request::new("sim").set("patterns", ["HHH", "THH"]).set("games", 1e15);
    /// let stop = Stop::new();
    /// let answer = request.run_with_progress(&stop, |event| {
    ///     if matches!(event, Event::Games(progress) if progress.games > 0) {
    ///         stop.set();
    ///     }
    /// })?;
    /// assert!(!answer.is_complete());
    /// # Ok::<(), penney::Fault>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run) does. If anything had been found by then, [`Event::Salvaged`] has it.
    pub fn run_with_progress(
        &self,
        stop: &Stop,
        mut events: impl FnMut(Event),
    ) -> Result<Answer, Fault> {
        let host = &mut Host { stop, events: &mut events, is_dry_run: false };
        let Salvageable { result, fault } = self.checked()?.prepare(host)?.run(host)?;
        let Some(fault) = fault else { return Ok(result) };
        host.tell(Event::Salvaged(&result));
        Err(fault)
    }

    /// Does all but play, as before sending a request to another machine, and returns the files
    /// that it would write. Whether that machine has the back end is not checked.
    ///
    /// # Errors
    ///
    /// Wherever [`run`](Self::run) would fail before its first game.
    pub fn dry_run(&self) -> Result<Vec<PathBuf>, Fault> {
        let checked = self.checked()?;
        let written = checked.file_uses.iter().filter(|file| file.is_written());
        let paths = written.map(|file| file.path.clone()).collect();
        checked.prepare(&mut Host { stop: &Stop::new(), events: &mut |_| {}, is_dry_run: true })?;
        Ok(paths)
    }
}
