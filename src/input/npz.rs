//! Finds the one array of a `.npz` archive that holds the games.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek},
};

use zip::ZipArchive;

use super::{Notes, RowReader, npy::NpyRows, open_file::OpenFile};
use crate::{Fault, error::Fallible, npy_header::Header};

/// Enough of an array for its header and its first row.
const SAMPLE_BYTES: u64 = 1 << 20;

/// How much an array looks like games: first by whether it starts with symbols, then by having rows.
fn likeness(sample: Vec<u8>, faces: Option<&str>) -> Option<(bool, bool)> {
    let shape = Header::read(&mut &sample[..]).ok()?.shape;
    // An array in Fortran order cannot be sampled like this, and has the benefit of the doubt.
    let rows = NpyRows::new(OpenFile::of_pipe("", Cursor::new(sample)), faces);
    let has_symbols = rows.map_or(shape.len() > 1, |mut rows| {
        rows.read(&mut Vec::new(), &mut Notes::default()).is_ok()
    });
    (*shape.last()? > 1).then_some((has_symbols, shape.len() > 1))
}

pub(super) fn open(input: OpenFile, faces: Option<&str>) -> Fallible<NpyRows> {
    let name = &input.name;
    let file = input.seekable.ok_or_else(|| {
        Fault::input(name, "an archive cannot come through a pipe; give the file's name")
    })?;
    let damaged = |cause: io::Error| {
        Fault::input(name, format!("the archive is damaged or cut off ({cause})"))
    };
    let mut archive = ZipArchive::new(file).map_err(|cause| damaged(cause.into()))?;
    let mut arrays = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|cause| damaged(cause.into()))?;
        let mut sample = Vec::new();
        entry.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(damaged)?;
        let array = String::from_utf8_lossy(entry.name_raw()).trim_end_matches(".npy").to_string();
        arrays.extend(likeness(sample, faces).map(|likeness| (likeness, index, array)));
    }
    let best = arrays.iter().map(|array| array.0).max();
    arrays.retain(|array| Some(array.0) == best);
    let (index, array) = match &arrays[..] {
        [(_, index, array)] => (*index, array),
        [] => {
            return Err(Fault::input(
                name,
                "the archive holds no NumPy array of games; save a spreadsheet as CSV",
            ));
        }
        several => {
            let names: Vec<&str> = several.iter().map(|array| array.2.as_str()).collect();
            return Err(Fault::input(
                name,
                format!("the arrays {} could each hold the games; keep only one", names.join(", ")),
            ));
        }
    };

    // Unpacked to a file, the array can be read in either order in constant memory.
    let mut unpacked: File = tempfile::tempfile().map_err(Fault::writing("a temporary file"))?;
    let mut entry = archive.by_index(index).map_err(|cause| damaged(cause.into()))?;
    let unpacked = io::copy(&mut entry, &mut unpacked)
        .and_then(|_| unpacked.rewind())
        .and_then(|()| OpenFile::of_file(&format!("{name}, array {array}"), unpacked));
    NpyRows::new(unpacked.map_err(Fault::reading(name))?, faces)
}
