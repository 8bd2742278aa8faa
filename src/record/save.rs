use std::{
    io::{self, Write},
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

/// The time between saves, unless that would spend more than one part in this many on saving.
const INTERVAL: Duration = Duration::from_secs(1);
const RARITY: u32 = 60;

/// A result file that this process alone may write.
#[derive(Debug)]
pub(crate) struct SaveFile {
    path: PathBuf,
    /// Replacing a file would drop a lock on it, so the lock is on another.
    lock: Sidecar,
    is_durable: bool,
    due: Instant,
}

impl SaveFile {
    pub fn lock(path: &Path) -> Fallible<Self> {
        let refusal = |problem: Message| Fault::input(path.display(), problem).about(SAVE);
        if path.exists() && !path.is_file() {
            return Err(refusal(message![SAVE, " needs a plain file, and this is not one"]));
        }
        let lock = atomic_file::destination(path)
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
        let read = || Saved::new(SavedText::read(&Location::Path(self.path.clone()))?);
        self.path.exists().then(read).transpose().map_err(|fault| fault.about(SAVE))
    }

    /// What the file system has turned out not to do.
    pub fn notes(&self) -> impl Iterator<Item = String> + use<> {
        let lacks = [
            (!self.lock.is_locked)
                .then_some("has no locks, so nothing stops two runs from using this file at once"),
            (!self.is_durable)
                .then_some("cannot flush files, so a power cut may lose the latest saves"),
        ];
        let name = self.path.display().to_string();
        lacks.into_iter().flatten().map(move |lack| format!("{name}: its file system {lack}"))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file. Making the record counts towards the cost of saving.
    pub fn write(&mut self, record: impl FnOnce() -> Record) -> Fallible<()> {
        let started = Instant::now();
        let replace = || -> io::Result<bool> {
            let mut file = AtomicFile::create(&self.path)?;
            serde_json::to_writer(&mut file, &record())?;
            writeln!(file)?;
            file.commit()
        };
        let replaced = replace();
        self.due = started + INTERVAL.max(started.elapsed() * RARITY);
        self.is_durable &=
            replaced.map_err(|cause| Fault::writing(self.path.display())(cause).about(SAVE))?;
        Ok(())
    }
}
