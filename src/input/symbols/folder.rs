use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{
    error::{Fallible, Fault},
    input::form::decoded,
    limits,
    numbers::sorting::sort_by_key,
};

/// The files of a folder that are read.
const EXTENSIONS: [&str; 5] = ["npy", "npz", "txt", "csv", "tsv"];
const KINDS: &str = "npy, npz, txt, csv, tsv, a JSON list, or a .bin of a byte a symbol";

/// Results and settings are JSON too, and `.bin` can be anything, so those are known by how they begin.
fn holds_games(path: &Path) -> bool {
    let has =
        |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let head = || {
        let mut head = Vec::new();
        _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut head));
        head
    };
    path.is_file()
        && (EXTENSIONS.into_iter().any(has)
            || (has("json")
                && decoded(&head())
                    .trim_start_matches(['\u{feff}', ' ', '\r', '\n'])
                    .starts_with('['))
            || (has("bin")
                && head()
                    .iter()
                    .all(|&byte| byte <= limits::FACES as u8 || byte.is_ascii_alphanumeric())))
}

/// The folder's files of flips or decks, in order, and a note on each of its others.
pub(crate) fn files_in(folder: &Path) -> Fallible<(Vec<PathBuf>, Vec<String>)> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(Fault::reading(folder.display()))?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    // So that run2 comes before run10.
    sort_by_key(&mut paths, |path| (path.as_os_str().len(), path.clone()));
    let (data, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| holds_games(path));
    if data.is_empty() {
        return Err(Fault::input(
            folder.display(),
            format!("the folder has no file of a kind that is read: {KINDS}"),
        ));
    }
    Ok((
        data,
        others
            .iter()
            .map(|path| format!("skipped {}, which is none of {KINDS}", path.display()))
            .collect(),
    ))
}
