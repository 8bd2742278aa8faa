//! Where a record's games came from, in the terms that are needed to play them again.

use super::{Origin, Part, Record, Shard};
use crate::input::{InputFormat, Notes, ReadAs, Selection};

/// Where some of a record's games came from: enough to play them again.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Piece {
    /// The size to ask for.
    pub games: u64,
    /// The seed, if there was one.
    pub seed: Option<u64>,
    /// The shard, if it was not a whole run.
    pub shard: Option<Shard>,
    /// The generator's name, if it was read as a stream.
    pub rng: Option<String>,
    /// The paths of a recording.
    pub input: Vec<String>,
    /// The column that was read from it.
    pub column: Option<String>,
    /// Any further columns.
    pub more_columns: Vec<String>,
    /// Whether its columns were read downwards.
    pub by_column: bool,
    /// The marks that were dropped from it.
    pub skip: Vec<String>,
    /// Its form, if it held a generator's words.
    pub input_format: Option<InputFormat>,
    /// The bits in one of those words, if that was given.
    pub word: Option<usize>,
    /// The bits that were taken of each word, if that was given.
    pub bits: Option<usize>,
    /// The numbers of the red cards, if that was given.
    pub red: Option<String>,
    /// The one bit that was read of each word.
    pub bit: Option<usize>,
}

impl Piece {
    /// `None` for counts that were typed in, which cannot be played again.
    fn of(part: &Part) -> Option<Self> {
        let piece = Self { games: part.games(), seed: part.seed(), ..Self::default() };
        match &part.origin {
            Origin::Units(units) if units.shard == Shard::WHOLE => Some(piece),
            Origin::Units(units) => {
                // A shard is asked for by the size of the whole run. For an unfinished shard, that
                // is the run that ends just before its next unit.
                let games = if part.games() == units.games() {
                    units.planned
                } else {
                    units.schedule().games_before(units.number(units.done))
                };
                Some(Self { games, shard: Some(units.shard), ..piece })
            }
            Origin::Rng { rng, bit, .. } => {
                Some(Self { rng: Some(rng.clone()), bit: *bit, ..piece })
            }
            Origin::Input { input, selection, bit } => {
                let Selection {
                    column,
                    more_columns,
                    by_column,
                    skip,
                    input_format,
                    word,
                    bits,
                    red,
                } = selection.clone();
                Some(Self {
                    input: input.clone(),
                    column,
                    more_columns,
                    by_column,
                    skip,
                    input_format,
                    word,
                    bits,
                    red,
                    bit: *bit,
                    ..piece
                })
            }
            Origin::Observed => None,
        }
    }
}

impl Record {
    /// How the files of a recording were read. Of many that were read alike, it has the first few.
    pub fn read_as(&self) -> Vec<ReadAs> {
        let mut notes = Notes::default();
        let parts = self.measured.iter().flat_map(|measured| &measured.parts);
        parts.flat_map(|part| &part.read_as).for_each(|file| notes.read_as(file.clone()));
        notes.take_read_as()
    }

    /// The runs that the games came from.
    pub fn pieces(&self) -> Vec<Piece> {
        self.measured.iter().flat_map(|measured| &measured.parts).filter_map(Piece::of).collect()
    }
}
