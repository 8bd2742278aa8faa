//! Writes the decks that a run plays, and notices if they replace different ones.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{
    error::{Fallible, Fault, require},
    options::SAVE_DECKS,
    system::{
        atomic_file::AtomicFile,
        npy_header::{self, NpyHeader},
    },
};

/// Writes decks as a `.npy` of `uint8`, a deck a row. The file appears only once it is whole.
#[derive(Debug)]
pub(super) struct DeckWriter {
    path: PathBuf,
    file: AtomicFile,
    cards_per_deck: u64,
    cards_written: u64,
    replaced: Replaced,
}

/// What would be lost by replacing the file that is there already.
#[derive(Debug)]
enum Replaced {
    /// There is no file, or all its decks have been written again.
    Nothing,
    /// Its cards so far are those written, and this reader has the rest.
    AlikeSoFar(BufReader<File>),
    OtherDecks,
}

impl Replaced {
    fn at(path: &Path, cards_per_deck: u64) -> Self {
        let mut old = match File::open(path) {
            Ok(file) => BufReader::new(file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Self::Nothing,
            Err(_) => return Self::OtherDecks,
        };
        let has_our_rows = NpyHeader::read(&mut old)
            .is_ok_and(|header| header.shape.last() == Some(&cards_per_deck));
        if has_our_rows { Self::AlikeSoFar(old) } else { Self::OtherDecks }
    }

    /// Compares the next `cards` that are written with those of the old file.
    fn compare(&mut self, cards: &[u8]) {
        let Self::AlikeSoFar(old) = self else { return };
        let mut theirs = Vec::with_capacity(cards.len());
        if old.take(cards.len() as u64).read_to_end(&mut theirs).is_err()
            || !cards.starts_with(&theirs)
        {
            *self = Self::OtherDecks;
        } else if old.fill_buf().is_ok_and(<[u8]>::is_empty) {
            *self = Self::Nothing;
        }
    }
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Fault {
    |cause| Fault::writing(path.display())(cause).about(SAVE_DECKS)
}

impl DeckWriter {
    pub fn create(path: &Path, cards_per_deck: u64) -> Fallible<Self> {
        require!(
            path.extension().is_some_and(|extension| extension == "npy") && !path.is_dir(),
            about = SAVE_DECKS,
            [SAVE_DECKS, " writes a NumPy file; give it a name that ends in .npy"]
        );
        let mut file = AtomicFile::create_unnamed(path).map_err(cannot_write(path))?;
        // This holds the header's place until the shape is known.
        file.write_all(&npy_header::for_rows(npy_header::UINT8, 0, 0))
            .map_err(cannot_write(path))?;
        Ok(Self {
            path: path.into(),
            file,
            cards_per_deck,
            cards_written: 0,
            replaced: Replaced::at(path, cards_per_deck),
        })
    }

    /// Appends whole decks, a byte for each card.
    pub fn write(&mut self, cards: &[u8]) -> Fallible<()> {
        self.replaced.compare(cards);
        self.file.write_all(cards).map_err(cannot_write(&self.path))?;
        self.cards_written += cards.len() as u64;
        Ok(())
    }

    /// Returns what the user should be told. The file is left as it was unless the draft holds all
    /// the `games` that were played.
    pub fn finish(mut self, games: u64) -> Fallible<Option<String>> {
        let decks = self.cards_written / self.cards_per_deck;
        let name = self.path.display();
        if decks != games || decks == 0 {
            return Ok(Some(format!("{name} was not written, as the run ended too soon")));
        }
        // An old file that has no more cards loses nothing.
        self.replaced.compare(&[]);
        let note = (!matches!(self.replaced, Replaced::Nothing))
            .then(|| format!("replaced {name}, which held other decks"));
        // The old file is closed before it is replaced.
        drop(self.replaced);
        let header = npy_header::for_rows(npy_header::UINT8, decks, self.cards_per_deck);
        let written = self.file.rewind().and_then(|()| self.file.write_all(&header));
        written.and_then(|()| self.file.commit()).map_err(cannot_write(&self.path))?;
        Ok(note)
    }
}
