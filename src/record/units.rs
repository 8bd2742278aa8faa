//! Which of the engine's units a part has played, and which it has still to play.
//!
//! A unit's *number* counts through the whole run, and its *position* through one shard. A run of
//! 300 games has four whole units of 64 and a partial one of 44, which two shards divide like this:
//!
//! ```text
//! number              0    1    2    3    4
//! games              64   64   64   64   44
//! position in 0/2     0         1         2     its share: 2 whole units, and 44 games
//! position in 1/2          0         1          its share: 2 whole units
//! ```

use serde::{Deserialize, Serialize};

use super::{Doublings, Shard};
use crate::sim::{RANDOM_VERSION, Schedule, Tally, Unit, UnitRange};

/// The first `done` units of one shard of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Units {
    pub seed: u64,
    #[serde(rename = "stream")]
    pub random_version: u32,
    /// The games of a unit once units have grown to their full size.
    pub unit_size: u64,
    pub shard: Shard,
    /// The games of the whole run, over all its shards.
    pub planned: u64,
    /// The whole units that have been played, which is also the position of the next.
    #[serde(rename = "units")]
    pub done: u64,
}

/// An amount of one shard's games. Shares are ordered by size, so `whole_units` must come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Share {
    pub whole_units: u64,
    /// The games of the unit after the whole ones, if only its first games are wanted; or else 0.
    pub partial_games: u64,
}

impl Units {
    pub fn new(seed: u64, schedule: Schedule, shard: Shard, planned: u64) -> Self {
        Self {
            seed,
            random_version: RANDOM_VERSION,
            unit_size: schedule.full_size,
            shard,
            planned,
            done: 0,
        }
    }

    pub fn schedule(self) -> Schedule {
        Schedule { full_size: self.unit_size }
    }

    /// The number of the shard's `position`th unit.
    pub fn number(self, position: u64) -> u64 {
        self.shard.index + position * self.shard.count
    }

    /// The shard's share of the planned games.
    pub fn share(self) -> Share {
        let (whole_units, rest) = self.schedule().cut(self.planned);
        Share {
            whole_units: self.shard.units_among(whole_units),
            partial_games: if self.shard.has_unit(whole_units) { rest } else { 0 },
        }
    }

    /// The shard's units from its `position`th, if its `share` has one, for as long as only their
    /// sum matters: they are of one size, and no entry of the [`Doublings`] falls among them.
    pub fn range(self, position: u64, share: Share) -> Option<UnitRange> {
        let first = self.unit(position, share)?;
        let schedule = self.schedule();
        let games_before = schedule.games_before(first.number).into();
        let doubling = (0..).find(|&entry| Doublings::<Tally>::games_at(entry) > games_before)?;
        let larger = schedule.next_larger(first.number).map(|unit| self.shard.units_among(unit));
        let end =
            share.whole_units.min(self.before_doubling(doubling)).min(larger.unwrap_or(u64::MAX));
        // The partial unit, which lies past that end, is a range of its own.
        Some(UnitRange {
            first,
            stride: self.shard.count,
            units: end.saturating_sub(position).max(1),
        })
    }

    /// The shard's `position`th unit, if its `share` has one.
    pub fn unit(self, position: u64, share: Share) -> Option<Unit> {
        let number = self.number(position);
        let is_whole = position < share.whole_units;
        let games = if is_whole { self.schedule().size(number) } else { share.partial_games };
        (position <= share.whole_units && games > 0).then_some(Unit { number, games })
    }

    /// The games in the shard's first `units` units.
    pub fn games_in(self, units: u64) -> u128 {
        self.schedule().games_in(self.shard.index, self.shard.count, units)
    }

    /// The shard's games in the plan.
    pub fn games(self) -> u64 {
        let share = self.share();
        self.games_in(share.whole_units) as u64 + share.partial_games
    }

    /// How many of the shard's units come before entry `doubling` of the run's [`Doublings`].
    pub fn before_doubling(self, doubling: usize) -> u64 {
        let games = Doublings::<Tally>::games_at(doubling).min(1 << 63) as u64;
        self.shard.units_among(self.schedule().units_holding(games))
    }

    /// The games of the whole run's units up to the shard's next one, short of any partial unit.
    pub fn games_reached(self) -> u64 {
        let schedule = self.schedule();
        let (whole_units, _) = schedule.cut(self.planned);
        schedule.games_before(self.number(self.done).min(whole_units))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn ranges_hold_each_unit_once_and_end_at_every_doubling(
            games in 1..3_000_000u64, size in 6..14u32, shards in 1..20u64, index in 0..20u64,
        ) {
            let shard = Shard::new(index % shards, shards).unwrap();
            let units = Units::new(1, Schedule { full_size: 1 << size }, shard, games);
            let share = units.share();
            let mut in_ranges = Vec::new();
            let mut ends = vec![0];
            while let Some(range) = units.range(in_ranges.len() as u64, share) {
                in_ranges.extend(range.iter());
                ends.push(in_ranges.len() as u64);
            }
            prop_assert_eq!(in_ranges, Vec::from_iter((0..).map_while(|at| units.unit(at, share))));
            for doubling in 0..20 {
                prop_assert!(ends.contains(&units.before_doubling(doubling).min(share.whole_units)));
            }
            prop_assert!(ends.len() < 30);
        }
    }
}
