use std::{
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::{Error, Result, error::require};

/// The header has one size whatever the number of decks, so it can be filled in at the end.
const HEADER_BYTES: usize = 128;

/// Writes decks as a `.npy` of `uint8`, a deck a row. The file appears only once it is whole.
#[derive(Debug)]
pub(crate) struct DeckWriter {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
    cards: usize,
    written: u64,
}

impl DeckWriter {
    pub fn create(path: &Path, cards: usize) -> Result<Self> {
        require!(
            path.extension().is_some_and(|extension| extension == "npy") && !path.is_dir(),
            "--save-decks writes a NumPy file; give it a name that ends in .npy"
        );
        let open = |name: &Path| std::fs::File::create_new(name);
        let create = || {
            let folder = std::path::absolute(path)?.with_file_name("");
            let mut file = BufWriter::new(tempfile::Builder::new().make_in(folder, open)?);
            file.write_all(&[0; HEADER_BYTES]).map(|()| file)
        };
        let file = create().map_err(Error::writing(path.display()))?;
        Ok(Self { path: path.into(), file, cards, written: 0 })
    }

    /// Appends whole decks, a byte for each card.
    pub fn write(&mut self, cards: &[u8]) -> Result<()> {
        self.written += cards.len() as u64;
        self.file.write_all(cards).map_err(Error::writing(self.path.display()))
    }

    pub fn finish(mut self) -> Result<()> {
        let shape = (self.written / self.cards as u64, self.cards);
        let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}");
        let padded = format!("{fields:width$}\n", width = HEADER_BYTES - 11);
        let header =
            [&b"\x93NUMPY\x01\x00"[..], &(padded.len() as u16).to_le_bytes(), padded.as_bytes()];
        let finish = || -> io::Result<()> {
            self.file.rewind()?;
            self.file.write_all(&header.concat())?;
            self.file.into_inner()?.persist(&self.path)?;
            Ok(())
        };
        finish().map_err(Error::writing(self.path.display()))
    }
}
