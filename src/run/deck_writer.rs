use std::{
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{
    Fault,
    atomic_file::AtomicFile,
    error::{Fallible, require},
    keys::SAVE_DECKS,
    npy_header,
};

/// Writes decks as a `.npy` of `uint8`, a deck a row. The file appears only once it is whole.
#[derive(Debug)]
pub(super) struct DeckWriter {
    path: PathBuf,
    file: AtomicFile,
    cards_a_deck: u64,
    cards_written: u64,
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Fault {
    |cause| Fault::writing(path.display())(cause).about(SAVE_DECKS)
}

impl DeckWriter {
    pub fn create(path: &Path, cards_a_deck: usize) -> Fallible<Self> {
        require!(
            path.extension().is_some_and(|extension| extension == "npy") && !path.is_dir(),
            "{SAVE_DECKS} writes a NumPy file; give it a name that ends in .npy"
        );
        let mut file = AtomicFile::create(path).map_err(cannot_write(path))?;
        file.write_all(&npy_header::for_bytes(0, 0)).map_err(cannot_write(path))?;
        Ok(Self { path: path.into(), file, cards_a_deck: cards_a_deck as u64, cards_written: 0 })
    }

    /// Appends whole decks, a byte for each card.
    pub fn write(&mut self, cards: &[u8]) -> Fallible<()> {
        self.cards_written += cards.len() as u64;
        self.file.write_all(cards).map_err(cannot_write(&self.path))
    }

    pub fn finish(mut self) -> Fallible<()> {
        let header =
            npy_header::for_bytes(self.cards_written / self.cards_a_deck, self.cards_a_deck);
        let written = self.file.rewind().and_then(|()| self.file.write_all(&header));
        written.and_then(|()| self.file.commit()).map_err(cannot_write(&self.path))
    }
}
