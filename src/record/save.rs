use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use same_file::Handle;

use super::{Record, load::Saved};
use crate::{Error, Result};

/// The time between saves, unless that would spend more than one part in this many on saving.
const INTERVAL: Duration = Duration::from_secs(1);
const RARITY: u32 = 60;

/// A result file that this process alone may write, and that is only ever replaced whole.
///
/// Replacing a file would drop a lock on it, so the lock is on a hidden file beside it.
#[derive(Debug)]
pub(crate) struct SaveFile {
    name: String,
    path: PathBuf,
    _lock: Handle,
    due: Instant,
}

fn hidden_beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_file_name(OsString::from_iter([
        ".".as_ref(),
        path.file_name().unwrap_or_default(),
        suffix.as_ref(),
    ]))
}

impl SaveFile {
    pub fn lock(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        if path.exists() && !path.is_file() {
            return Err(Error::input(name, "--save needs a plain file, and this is not one"));
        }
        // Through a link, it is the file linked to that is locked and replaced.
        let path = path
            .canonicalize()
            .or_else(|_| std::path::absolute(path))
            .map_err(Error::writing(&name))?;
        let lock_path = hidden_beside(&path, ".lock");
        loop {
            let lock = File::create(&lock_path).map_err(Error::writing(&name))?;
            match lock.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::input(
                        name,
                        "another run is using this file; wait for it, or --save to another",
                    ));
                }
                Err(TryLockError::Error(cause)) => return Err(Error::writing(&name)(cause)),
            }
            // The last holder removes the lock file, perhaps just after we opened it.
            let lock = Handle::from_file(lock).map_err(Error::writing(&name))?;
            if Handle::from_path(&lock_path).is_ok_and(|current| current == lock) {
                return Ok(Self { name, path, _lock: lock, due: Instant::now() });
            }
        }
    }

    /// What the file holds; `None` if it does not exist yet.
    pub fn contents(&self) -> Result<Option<Saved>> {
        self.path.exists().then(|| Saved::read(Path::new(&self.name))).transpose()
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file. Making the record counts towards the cost of saving.
    pub fn write(&mut self, record: impl FnOnce() -> Record) -> Result<()> {
        let (started, draft) = (Instant::now(), hidden_beside(&self.path, ".draft"));
        let replace = || -> io::Result<()> {
            let mut file = BufWriter::new(File::create(&draft)?);
            serde_json::to_writer(&mut file, &record())?;
            writeln!(file)?;
            file.into_inner()?.sync_all()?;
            fs::rename(&draft, &self.path)?;
            // The new name is durable once its folder is, and only Unix can open a folder.
            if cfg!(unix) { File::open(self.path.with_file_name(""))?.sync_all() } else { Ok(()) }
        };
        replace()
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .map_err(Error::writing(&self.name))?;
        self.due = started + INTERVAL.max(started.elapsed() * RARITY);
        Ok(())
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        // A lock file that stays behind is harmless: the lock itself ends with the process.
        _ = fs::remove_file(hidden_beside(&self.path, ".lock"));
    }
}
