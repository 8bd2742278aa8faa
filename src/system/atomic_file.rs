//! Writes a file so that it is only ever seen whole: as it was, or as it is now.

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::system::sidecar::{Sidecar, is_unsupported};

const BUFFER_BYTES: usize = 1 << 16;
/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that writing to `path` changes. Through a link, that is the file linked to, even if it
/// does not exist yet.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A draft that replaces a file when it is committed, and else leaves no trace.
#[derive(Debug)]
pub(crate) struct AtomicFile {
    destination: PathBuf,
    writer: BufWriter<File>,
    /// `None` while the draft has no name.
    draft: Option<Sidecar>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let destination = destination(path)?;
        let draft = match Sidecar::claim(&destination, "draft")? {
            Some(draft) if draft.is_locked => draft,
            // Another process has the usual name, or may have.
            _ => Sidecar::unique(&destination, |name| File::create_new(name))?,
        };
        Self::new(destination, draft.file.try_clone()?, Some(draft))
    }

    /// For a draft that is large and long in the making. Where the system can, it has no name until
    /// it is whole, so even a killed process leaves nothing.
    pub fn create_unnamed(path: &Path) -> io::Result<Self> {
        let destination = destination(path)?;
        match unnamed::create_in(&destination.with_file_name("")) {
            Some(file) => Self::new(destination, file, None),
            None => Self::create(path),
        }
    }

    fn new(destination: PathBuf, file: File, draft: Option<Sidecar>) -> io::Result<Self> {
        if file.metadata()?.is_file() {
            file.set_len(0)?;
            // The draft takes the old file's permissions, if there is one and the mount has modes.
            _ = destination.metadata().and_then(|old| file.set_permissions(old.permissions()));
        }
        Ok(Self { destination, writer: BufWriter::with_capacity(BUFFER_BYTES, file), draft })
    }

    /// Puts the draft in the file's place. Returns whether that would survive a power cut, which
    /// not every mount can promise.
    pub fn commit(mut self) -> io::Result<bool> {
        self.writer.flush()?;
        let file = self.writer.get_ref();
        let is_synced = synced(file.sync_all())?;
        let draft = match self.draft.take() {
            Some(draft) => draft,
            // A link cannot replace a file, so an unnamed draft first gets a name of its own.
            None => Sidecar::unique(&self.destination, |name| {
                unnamed::link(file, name)?;
                file.try_clone()
            })?,
        };
        draft.rename(&self.destination)?;
        // The new name is durable once its folder is, and only Unix can open a folder.
        let is_name_synced = if cfg!(unix) {
            let folder = File::open(self.destination.with_file_name(""));
            synced(folder.and_then(|folder| folder.sync_all()))?
        } else {
            true
        };
        Ok(is_synced && is_name_synced)
    }
}

/// Whether a sync worked. One that the mount lacks or forbids is `false`, and not an error.
fn synced(result: io::Result<()>) -> io::Result<bool> {
    match result {
        Ok(()) => Ok(true),
        Err(cause) if is_unsupported(&cause) || cause.kind() == ErrorKind::PermissionDenied => {
            Ok(false)
        }
        Err(cause) => Err(cause),
    }
}

/// Files that have no name until they are linked, which is done through `/proc`.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub fn create_in(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        path_of(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create_in(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.writer.seek(position)
    }
}
