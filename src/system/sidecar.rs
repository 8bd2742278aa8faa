//! Hidden files that last only while another is being written: locks and drafts.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::seed;

/// Leaves room for a suffix within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 200;
/// A file that changes hands this often while it is being claimed counts as in use.
const MOST_TRIES: usize = 100;

/// A hidden file beside another, which is removed when dropped: a lock, or a draft.
#[derive(Debug)]
pub(crate) struct Sidecar {
    /// `None` once it has been renamed.
    path: Option<PathBuf>,
    pub file: File,
    /// `false` on a file system without locks, such as many Lustre and NFS mounts.
    pub is_locked: bool,
}

/// Whether `file` is known to be at `path` no longer.
fn has_left(path: &Path, file: &File) -> bool {
    match (Handle::from_path(path), file.try_clone().and_then(Handle::from_file)) {
        (Ok(current), Ok(ours)) => current != ours,
        (Err(cause), _) => cause.kind() == ErrorKind::NotFound,
        (Ok(_), Err(_)) => false,
    }
}

fn hidden_beside(path: &Path, suffix: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{}.{suffix}", &name[..name.floor_char_boundary(LONGEST_STEM)]))
}

impl Sidecar {
    /// Opens and locks `.NAME.suffix`; `None` if it is in use. One that a killed process left
    /// behind is taken over.
    pub fn claim(beside: &Path, suffix: &str) -> io::Result<Option<Self>> {
        let path = hidden_beside(beside, suffix);
        for _ in 0..MOST_TRIES {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                // File systems have many ways of saying that they have no locks.
                Err(TryLockError::Error(_)) => {
                    return Ok(Some(Self { path: Some(path), file, is_locked: false }));
                }
            }
            // The last holder removes or renames the file, perhaps just after we opened it.
            if !has_left(&path, &file) {
                return Ok(Some(Self { path: Some(path), file, is_locked: true }));
            }
        }
        Ok(None)
    }

    /// A draft with a random name, so that no other process has it. `make` creates the file.
    pub fn unique(beside: &Path, make: impl FnOnce(&Path) -> io::Result<File>) -> io::Result<Self> {
        let path = hidden_beside(beside, &format!("draft-{:08x}", seed::fresh_word() as u32));
        Ok(Self { file: make(&path)?, path: Some(path), is_locked: false })
    }

    pub fn rename(mut self, to: &Path) -> io::Result<()> {
        if let Some(path) = &self.path {
            fs::rename(path, to)?;
        }
        self.path = None;
        Ok(())
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            // A drop has nobody to report a failure to.
            _ = fs::remove_file(path);
        }
    }
}
