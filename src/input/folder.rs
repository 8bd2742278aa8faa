use std::path::{Path, PathBuf};

use crate::{Fault, error::Fallible};

/// The files of a folder that are read.
const EXTENSIONS: [&str; 5] = ["npy", "npz", "txt", "csv", "tsv"];

/// The folder's files of flips or decks, in order, and a note on each of its others.
pub(crate) fn files_in(folder: &Path) -> Fallible<(Vec<PathBuf>, Vec<String>)> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(Fault::reading(folder.display()))?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    // So that run2 comes before run10.
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    let (data, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| {
        let extension = path.extension().unwrap_or_default();
        path.is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    let kinds = EXTENSIONS.join(", ");
    if data.is_empty() {
        return Err(Fault::input(
            folder.display(),
            format!("the folder has no file of a kind that is read: {kinds}"),
        ));
    }
    Ok((
        data,
        others
            .iter()
            .map(|path| format!("skipped {}, which is none of {kinds}", path.display()))
            .collect(),
    ))
}
