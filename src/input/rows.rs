//! Files of flips, cards or throws, whatever their kind, as rows of symbols.

use super::{
    Notes, Selection, by_column::ColumnRows, bytes::ByteRows, json::JsonRows, json_walk::JsonWalk,
    kind::Kind, npy, open_file::OpenFile, sheet::Sheet, text::TextRows, vocabulary::Vocabulary,
};
use crate::{
    error::Fallible,
    game::{Rules, SourceKind},
};

/// Where the symbols that a [`RowReader`] has just appended stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reached {
    MidRow,
    EndOfRow,
    /// Nothing was appended.
    EndOfFile,
}

pub(super) trait RowReader: Send {
    /// Appends the next row, or the next piece of a long one.
    fn read(&mut self, symbols: &mut Vec<u8>, notes: &mut Notes) -> Fallible<Reached>;

    /// Appends, all at once, any rows at hand that are plainly whole games, and returns how many.
    /// Whatever is in doubt is left to [`read`](Self::read).
    fn read_plain_games(&mut self, _rules: &Rules, _symbols: &mut Vec<u8>) -> u64 {
        0
    }

    /// The file, and the place in it of the row last read.
    fn place(&self) -> String;
}

/// What the rows are for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Game(&'a Rules),
    /// Decks, whose make-up the first row will tell.
    UnknownDeck,
    /// Flips for the generator test.
    Bits,
    /// A die's throws for the generator test.
    Throws(&'a [String]),
}

pub(super) fn open(
    mut input: OpenFile,
    purpose: Purpose,
    selection: &Selection,
) -> Fallible<Box<dyn RowReader>> {
    let (faces, is_deck) = match purpose {
        Purpose::Game(rules) => match rules.source_kind() {
            SourceKind::Independent(_) => (rules.source().faces(), false),
            SourceKind::Deck { .. } => (None, true),
        },
        Purpose::UnknownDeck => (None, true),
        Purpose::Bits => (None, false),
        Purpose::Throws(faces) => (Some(faces.to_vec()), false),
    };
    let vocabulary = Vocabulary::new(faces, &selection.skip)?;
    let kind = Kind::of(&mut input)?;
    kind.check(&input.name, selection)?;
    let has_comments = !vocabulary.has_letter('#');
    Ok(match kind {
        Kind::Npy => Box::new(npy::ArrayRows::new(input, vocabulary)?),
        Kind::Zip => {
            Box::new(npy::ArrayRows::new(npy::unpack(input, &vocabulary, selection)?, vocabulary)?)
        }
        Kind::Json => {
            let sheet = Sheet::new(input, &Selection::default(), has_comments)?;
            Box::new(JsonRows::new(JsonWalk::new(sheet, selection.columns()), vocabulary))
        }
        Kind::Binary => Box::new(ByteRows::new(input, vocabulary, purpose)?),
        Kind::Text => {
            let sheet = Sheet::new(input, selection, has_comments)?;
            if selection.by_column {
                Box::new(ColumnRows::new(sheet, vocabulary))
            } else {
                Box::new(TextRows::new(sheet, vocabulary, !is_deck))
            }
        }
    })
}
