//! Finds the array of a `.npz` archive that is to be read.

use std::io::{self, Read, Seek};

use tempfile::SpooledTempFile;
use zip::ZipArchive;

use super::{SPOOLED_BYTES, arrays::read_header};
use crate::{
    error::{Fallible, Fault, Message, message, quoted},
    input::{open_file::OpenFile, symbols::Vocabulary},
    options::COLUMN,
};

/// An array is judged by this many elements.
const SAMPLE: u64 = 64;

struct Entry {
    index: usize,
    name: String,
    /// `None` for what is no array of several values.
    has_symbols: Option<bool>,
}

fn has_symbols(mut array: impl Read, vocabulary: &Vocabulary) -> Option<bool> {
    let (header, element) = read_header(&mut array).ok()?;
    let mut sample = Vec::new();
    let mut symbols = Vec::new();
    array.take(SAMPLE * element.bytes as u64).read_to_end(&mut sample).ok()?;
    let is_read = vocabulary.clone().read_elements(element, &sample, &mut symbols).is_ok();
    (header.shape.iter().product::<u64>() > 1 || symbols.len() > 1).then_some(is_read)
}

/// The arrays that were asked for, one after another; or else the only one that could hold games.
pub(in crate::input) fn unpack(
    input: OpenFile,
    vocabulary: &Vocabulary,
    wanted: &[String],
) -> Fallible<OpenFile> {
    let name = &input.name;
    let size = input.size;
    let file = input.seekable.ok_or_else(|| {
        Fault::input(name, "an archive cannot come through a pipe; give the file's name")
    })?;
    let damaged = |cause: io::Error| {
        Fault::input(name, format!("the archive is damaged or cut off ({cause})"))
    };
    let mut archive = ZipArchive::new(file).map_err(|cause| damaged(cause.into()))?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(cause.into()))?;
        let name = String::from_utf8_lossy(entry.name_raw()).trim_end_matches(".npy").to_string();
        entries.push(Entry { index, name, has_symbols: has_symbols(entry, vocabulary) });
    }
    let chosen = choose(&entries, wanted).map_err(|problem| Fault::input(name, problem))?;
    let mut unpacked = SpooledTempFile::new(SPOOLED_BYTES);
    for entry in &chosen {
        io::copy(
            &mut archive.by_index(entry.index).map_err(|cause| damaged(cause.into()))?,
            &mut unpacked,
        )
        .map_err(Fault::reading(name))?;
    }
    unpacked.rewind().map_err(Fault::reading(name))?;
    let mut file = OpenFile::of_pipe(&format!("{name}, array {}", names(chosen)), unpacked);
    file.size = size;
    Ok(file)
}

fn names<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    entries.into_iter().map(|entry| quoted(&entry.name)).collect::<Vec<_>>().join(", ")
}

fn choose<'a>(entries: &'a [Entry], wanted: &[String]) -> Result<Vec<&'a Entry>, Message> {
    let named = |(at, name): (usize, &String)| {
        let entry = entries
            .iter()
            .find(|entry| entry.name == *name)
            .filter(|_| !wanted[..at].contains(name));
        entry.ok_or_else(|| {
            message![COLUMN, " ", quoted(name), " is not one more of the arrays ", names(entries)]
        })
    };
    if !wanted.is_empty() {
        return wanted.iter().enumerate().map(named).collect();
    }
    let best = entries.iter().filter_map(|entry| entry.has_symbols).max();
    match entries
        .iter()
        .filter(|entry| best.is_some() && entry.has_symbols == best)
        .collect::<Vec<_>>()
    {
        none if none.is_empty() => {
            Err("the archive holds no NumPy array of games; save a spreadsheet as CSV".into())
        }
        one if one.len() == 1 => Ok(one),
        several => Err(message![
            "the arrays ",
            names(several),
            " could each hold the data; pick one with ",
            COLUMN
        ]),
    }
}
