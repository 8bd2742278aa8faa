//! Writes a file so that it is only ever seen whole: as it was, or as it is now.

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::system::sidecar::Sidecar;

const BUFFER_BYTES: usize = 1 << 16;
/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;
/// The system's codes for a write that did not reach the disk. On Windows they are `ERROR_CRC`,
/// `ERROR_WRITE_FAULT` and `ERROR_IO_DEVICE`, and elsewhere `EIO`.
const LOST_DATA: &[i32] = if cfg!(windows) { &[23, 29, 1117] } else { &[5] };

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

/// The [`destination`] of a file that is about to be replaced. Renaming over a write-protected file
/// would work, so it is refused here.
pub(crate) fn writable_destination(path: &Path) -> io::Result<PathBuf> {
    let destination = destination(path)?;
    let Ok(metadata) = destination.metadata() else { return Ok(destination) };
    let opened = File::options().append(true).open(&destination);
    if metadata.permissions().readonly()
        || opened.is_err_and(|cause| cause.kind() == ErrorKind::PermissionDenied)
    {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is write-protected"));
    }
    Ok(destination)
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
        let destination = writable_destination(path)?;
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
        let destination = writable_destination(path)?;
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

/// Whether a sync worked. Mounts have many ways of saying that they cannot, so a failure is an error
/// only if it reports lost data or no space.
fn synced(result: io::Result<()>) -> io::Result<bool> {
    let Err(cause) = result else { return Ok(true) };
    let lacks_space = matches!(
        cause.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
    );
    let has_lost_data = cause.raw_os_error().is_some_and(|code| LOST_DATA.contains(&code));
    if lacks_space || has_lost_data { Err(cause) } else { Ok(false) }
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
