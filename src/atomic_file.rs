//! Writes a file so that it is only ever seen whole: as it was, or as it is now.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

const BUFFER_BYTES: usize = 1 << 16;
/// Leaves room for a suffix within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 200;

/// The file that writing to `path` changes. Through a link, that is the file linked to.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// A hidden file beside another, which one process at a time holds. It is removed when dropped,
/// and one that a killed process left behind is taken over.
#[derive(Debug)]
pub(crate) struct Sidecar {
    /// `None` once it has become the other file.
    path: Option<PathBuf>,
    handle: Handle,
}

impl Sidecar {
    /// Opens and locks `.NAME.suffix`; `None` if it is in use.
    pub fn claim(beside: &Path, suffix: &str) -> io::Result<Option<Self>> {
        let name = beside.file_name().unwrap_or_default().to_string_lossy();
        let path = beside.with_file_name(format!(
            ".{}.{suffix}",
            &name[..name.floor_char_boundary(LONGEST_STEM)]
        ));
        loop {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
            // The last holder removes or renames the file, perhaps just after we opened it.
            let handle = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == handle) {
                return Ok(Some(Self { path: Some(path), handle }));
            }
        }
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        _ = self.path.take().map(fs::remove_file);
    }
}

/// A draft that replaces a file when it is committed, and else leaves no trace.
#[derive(Debug)]
pub(crate) struct AtomicFile {
    destination: PathBuf,
    writer: BufWriter<File>,
    draft: Sidecar,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let destination = destination(path)?;
        let mut suffixes = (1..)
            .map(|number| if number == 1 { "draft".into() } else { format!("draft-{number}") });
        let claim = |suffix: String| Sidecar::claim(&destination, &suffix).transpose();
        let draft = suffixes.find_map(claim).expect("the suffixes never end")?;
        let file = draft.handle.as_file().try_clone()?;
        if file.metadata()?.len() > 0 {
            file.set_len(0)?;
        }
        Ok(Self { destination, writer: BufWriter::with_capacity(BUFFER_BYTES, file), draft })
    }

    /// Puts the draft in the file's place, durably.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        self.writer.get_ref().sync_all()?;
        self.draft.path.iter().try_for_each(|draft| fs::rename(draft, &self.destination))?;
        self.draft.path = None;
        // The new name is durable once its folder is, and only Unix can open a folder.
        if cfg!(unix) {
            File::open(self.destination.with_file_name(""))?.sync_all()
        } else {
            Ok(())
        }
    }
}

impl Write for AtomicFile {
    #[inline]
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
