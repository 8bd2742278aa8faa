//! The tallies of a result, with the games that they cover. This is what is saved and merged.

use serde::{Deserialize, Serialize};

use super::{Doublings, Reading, Units};
use crate::{
    game::Game,
    input::{ReadAs, Selection},
    sim::{Bins, Tally},
};

/// Where a part's games came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Origin {
    /// The engine's own generators.
    Units(Units),
    /// The start of a named generator's stream.
    Rng {
        rng: String,
        seed: Option<u64>,
        #[serde(rename = "stream")]
        random_version: u32,
        /// The one bit that was read of each word.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bit: Option<usize>,
    },
    /// A recording, by its paths as they were given.
    Input {
        input: Vec<String>,
        #[serde(flatten)]
        selection: Selection,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bit: Option<usize>,
    },
    /// Counts that were typed in.
    Observed,
}

/// The tallies of one run or shard, with which games they cover.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    #[serde(flatten)]
    pub origin: Origin,
    /// The counts of all its games, except those in `partial`.
    pub tally: Tally,
    /// The unit after the whole ones, of which the plan has only the first games. It is kept apart
    /// so that a larger run can play it again in full.
    pub partial: Option<Tally>,
    /// The tally as the whole run passed 64, 128, ... games. A shard notes an entry as soon as it
    /// has played all of its own units that come before that point.
    pub doublings: Doublings<Tally>,
    /// For symbols that were read in order. The first release did not write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
    /// How its files were read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub read_as: Vec<ReadAs>,
}

impl Part {
    pub fn new(origin: Origin, tally: Tally) -> Self {
        Self {
            origin,
            tally,
            partial: None,
            doublings: Doublings::new(),
            reading: None,
            read_as: Vec::new(),
        }
    }

    /// The counts of all the games in `parts`.
    pub fn sum(parts: &[Self], game: &Game, bins: Option<Bins>) -> Tally {
        let mut sum = Tally::empty(game, bins);
        for tally in parts.iter().flat_map(Self::counted_tallies) {
            sum.add(tally);
        }
        sum
    }

    pub fn units(&self) -> Option<Units> {
        if let Origin::Units(units) = self.origin { Some(units) } else { None }
    }

    pub fn seed(&self) -> Option<u64> {
        match self.origin {
            Origin::Units(units) => Some(units.seed),
            Origin::Rng { seed, .. } => seed,
            Origin::Input { .. } | Origin::Observed => None,
        }
    }

    pub fn partial_games(&self) -> u64 {
        self.partial.as_ref().map_or(0, Tally::games)
    }

    pub fn games(&self) -> u64 {
        self.tally.games() + self.partial_games()
    }

    /// The tallies that add up to the part.
    pub fn counted_tallies(&self) -> impl Iterator<Item = &Tally> {
        std::iter::once(&self.tally).chain(&self.partial)
    }

    /// The counts of all its games.
    pub fn whole_tally(&self) -> Tally {
        let mut whole = self.tally.clone();
        if let Some(partial) = &self.partial {
            whole.add(partial);
        }
        whole
    }

    /// The symbols that were read in order and counted.
    pub fn symbols_read(&self) -> u128 {
        self.reading
            .iter()
            .flat_map(|reading| &reading.symbols)
            .map(|&count| u128::from(count))
            .sum()
    }

    /// The counted tallies, and those of the doublings too.
    pub fn all_tallies_mut(&mut self) -> impl Iterator<Item = &mut Tally> {
        std::iter::once(&mut self.tally).chain(&mut self.partial).chain(&mut self.doublings.0)
    }
}
