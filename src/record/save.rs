//! The file that a run saves to: locked for the run's length, and replaced whole at each save.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use web_time::Instant;

use super::{Record, Saved, SavedText};
use crate::{
    error::{Fallible, Fault, Message, message},
    options::SAVE,
    system::{
        atomic_file::{self, AtomicFile},
        location::Location,
        sidecar::Sidecar,
    },
};

const LEAST_INTERVAL: Duration = Duration::from_secs(1);
/// The interval is at least this many times as long as the last save took, so saving costs little.
const INTERVAL_IN_SAVES: u32 = 60;

/// A result file that this process alone may write.
#[derive(Debug)]
pub(crate) struct SaveFile {
    path: PathBuf,
    /// Replacing a file would drop a lock on it, so the lock is on another.
    lock: Sidecar,
    /// Whether every save so far would survive a power cut.
    is_durable: bool,
    /// When the next save should be made.
    due: Instant,
}

impl SaveFile {
    pub fn lock(path: &Path) -> Fallible<Self> {
        let refusal = |problem: Message| Fault::input(path.display(), problem).about(SAVE);
        if path.exists() && !path.is_file() {
            return Err(refusal(message![SAVE, " needs a plain file, and this is not one"]));
        }
        let lock = atomic_file::writable_destination(path)
            .and_then(|destination| Sidecar::claim(&destination, "lock"))
            .map_err(|cause| Fault::writing(path.display())(cause).about(SAVE))?
            .ok_or_else(|| {
                refusal(message![
                    "another run is using this file; wait for it, or ",
                    SAVE,
                    " to another"
                ])
            })?;
        Ok(Self { path: path.into(), lock, is_durable: true, due: Instant::now() })
    }

    /// What the file holds; `None` if it does not exist yet.
    pub fn contents(&self) -> Fallible<Option<Saved>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let saved = SavedText::read(&Location::Path(self.path.clone())).and_then(Saved::new);
        saved.map(Some).map_err(|fault| fault.about(SAVE))
    }

    /// What the file system has turned out not to do.
    pub fn notes(&self) -> Vec<String> {
        let mut lacks = Vec::new();
        if !self.lock.is_locked {
            lacks.push("has no locks, so nothing stops two runs from using this file at once");
        }
        if !self.is_durable {
            lacks.push("cannot flush files, so a power cut may lose the latest saves");
        }
        let name = self.path.display();
        lacks.into_iter().map(|lack| format!("{name}: its file system {lack}")).collect()
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file. Making the record counts towards the cost of saving.
    pub fn write(&mut self, record: impl FnOnce() -> Record) -> Fallible<()> {
        let started = Instant::now();
        let replace = || -> io::Result<bool> {
            let mut file = AtomicFile::create(&self.path)?;
            // The same type of writer as a report has, so that a record's JSON is compiled only once.
            let mut out = BufWriter::new(&mut file as &mut dyn Write);
            serde_json::to_writer(&mut out, &record())?;
            writeln!(out)?;
            out.into_inner().map_err(|failed| failed.into_error())?;
            file.commit()
        };
        let replaced = replace();
        self.due = started + LEAST_INTERVAL.max(started.elapsed() * INTERVAL_IN_SAVES);
        self.is_durable &=
            replaced.map_err(|cause| Fault::writing(self.path.display())(cause).about(SAVE))?;
        Ok(())
    }
}
