//! Makes sure that no file that a request writes is one that it reads, or writes for another purpose.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::option_values::OptionValues;
use crate::{
    error::{Fallible, Fault, Message, message},
    input::files_in,
    options::{Access, FILE, FILES, INPUT, Key, OUTPUT, SAVE},
    report::Format,
    system::atomic_file,
};

/// A path in an option that reads or writes it.
#[derive(Clone, Debug)]
pub(super) struct FileUse {
    pub path: PathBuf,
    pub key: Key,
    /// In a config, the experiment that names the path.
    pub experiment: Option<String>,
}

/// The same for all paths to one file, and for a file that is yet to be made.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Self {
        #[cfg(unix)]
        if let Ok(file) = path.metadata() {
            use std::os::unix::fs::MetadataExt;
            return Self::Inode(file.dev(), file.ino());
        }
        let path = atomic_file::destination(path).unwrap_or_else(|_| path.into());
        let resolved =
            |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
        Self::Path(path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone()))
    }
}

impl FileUse {
    pub fn all_in(options: OptionValues) -> Fallible<Vec<Self>> {
        let mut uses = Vec::new();
        for key in options.command.keys().filter(|key| key.takes.access().is_some()) {
            let paths =
                options.locations(key)?.into_iter().filter_map(|location| location.path().cloned());
            uses.extend(paths.map(|path| Self { path, key, experiment: None }));
        }
        Ok(uses)
    }

    pub fn is_written(&self) -> bool {
        self.key.takes.access() == Some(Access::Written)
    }

    fn is_stdin(&self) -> bool {
        [INPUT, FILE].contains(&self.key) && self.path.as_os_str() == "-"
    }

    /// Whether it can be read only once.
    #[cfg(feature = "configs")]
    pub fn is_pipe(&self) -> bool {
        !self.is_written() && (self.is_stdin() || !(self.path.is_file() || self.path.is_dir()))
    }

    /// A folder stands for those of its files that are read.
    fn identities(&self) -> Vec<Identity> {
        if self.is_stdin() {
            vec![Identity::of(Path::new("/dev/stdin"))]
        } else if self.key == INPUT && self.path.is_dir() {
            let (files, _) = files_in(&self.path).unwrap_or_default();
            files.iter().map(|file| Identity::of(file)).collect()
        } else {
            vec![Identity::of(&self.path)]
        }
    }

    /// Whether writing this loses nothing of `other`, which is the same file: both are the same
    /// result, or this is the sum that `other` is part of.
    fn may_replace(&self, other: &Self) -> bool {
        let is_json = Format::of_file(&self.path).is_ok_and(|format| format == Format::Json);
        self.key == OUTPUT
            && self.experiment == other.experiment
            && match other.key {
                FILES | SAVE => is_json,
                OUTPUT => self.path.extension() == other.path.extension(),
                _ => false,
            }
    }

    fn role(&self) -> Message {
        let role = match self.key {
            INPUT | FILE | FILES => "an input".into(),
            key if self.is_written() => message!["the ", key, " file"],
            key => message!["the ", key.name],
        };
        match &self.experiment {
            Some(name) => message![role, " of experiment '{name}'"],
            None => role,
        }
    }
}

/// Refuses to write over a file that is read, or that something else is written to.
pub(super) fn check_apart(uses: &[FileUse]) -> Fallible<()> {
    let (written, read): (Vec<&FileUse>, Vec<&FileUse>) =
        uses.iter().partition(|file| file.is_written());
    if written.is_empty() {
        return Ok(());
    }
    let mut known: HashMap<Identity, Vec<&FileUse>> = HashMap::new();
    for file in read {
        for identity in file.identities() {
            known.entry(identity).or_default().push(file);
        }
    }
    for file in written {
        let others = known.entry(Identity::of(&file.path)).or_default();
        if let Some(other) = others.iter().find(|other| !file.may_replace(other)) {
            let path = file.path.display();
            let message = message![
                "{path} is ",
                other.role(),
                ", and would be overwritten as ",
                file.role(),
                "; write to another file"
            ];
            return Err(Fault::invalid(message).about(file.key));
        }
        others.push(file);
    }
    Ok(())
}
