//! How units are handed to a back end, and their tallies taken back.

use super::{Tally, Unit};
use crate::error::Fallible;

/// Units of one size, whose numbers are `stride` apart. Only the sum of their counts is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnitRange {
    pub first: Unit,
    pub stride: u64,
    pub units: u64,
}

impl UnitRange {
    pub fn iter(self) -> impl Iterator<Item = Unit> {
        let Unit { number, games } = self.first;
        (0..self.units).map(move |place| Unit { number: number + place * self.stride, games })
    }

    #[cfg(feature = "gpu")]
    pub fn games(self) -> u64 {
        self.units * self.first.games
    }
}

/// Units that are played together. If the job is stopped first, none of them counts.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    /// The position in the shard of the first.
    pub position: u64,
    pub ranges: Vec<UnitRange>,
}

/// Where a back end gets its work. It may hold several batches, and hand them in in any order.
pub(crate) trait BatchSupply {
    /// The next units to play, but no more than `most_units`; `None` once there are no more.
    fn claim(&mut self, most_units: usize) -> Option<Batch>;

    /// Takes a tally for each of the batch's ranges.
    fn hand_in(&mut self, batch: Batch, tallies: Vec<Tally>) -> Fallible<()>;
}
