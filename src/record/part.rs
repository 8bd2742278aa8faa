//! The tallies of a result, with the games that they cover. This is what is saved and merged.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Doublings, Reading};
use crate::{
    error::{Error, Result, require},
    input::Selection,
    limits,
    sim::{RANDOM_VERSION, Schedule, Tally, Unit},
};

/// One of several shares of a run: the units whose number is `index` modulo `count`.
///
/// ```
/// let first_of_four: penney::Shard = "0/4".parse()?;
/// assert_eq!(first_of_four, penney::Shard::new(0, 4)?);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) count: u64,
    pub(crate) index: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index`, from 0, of `count`.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        let limit = limits::SHARDS;
        require!((1..=limit).contains(&count), "a run has 1 to {limit} shards, not {count}");
        require!(index < count, "the shards of {count} are numbered 0 to {}", count - 1);
        Ok(Self { index, count })
    }

    /// Its number, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many of the first `units` units are this shard's.
    fn units_among(self, units: u64) -> u64 {
        units.saturating_sub(self.index).div_ceil(self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::Invalid("write a shard as I/N, with I from 0, as in 0/4".into())),
        }
    }
}

/// The first `done` units of one shard of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Units {
    pub seed: u64,
    pub stream: u32,
    pub unit_size: u64,
    pub shard: Shard,
    /// The games of the whole run, over all its shards.
    pub planned: u64,
    #[serde(rename = "units")]
    pub done: u64,
}

impl Units {
    pub fn new(seed: u64, schedule: Schedule, shard: Shard, planned: u64) -> Self {
        Self {
            seed,
            stream: RANDOM_VERSION,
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

    /// The shard's whole units in the plan, and the games of the partial last one if it has it.
    pub fn share(self) -> (u64, u64) {
        let (whole, rest) = self.schedule().cut(self.planned);
        (
            self.shard.units_among(whole),
            if whole % self.shard.count == self.shard.index { rest } else { 0 },
        )
    }

    /// The shard's `position`th unit, if the plan has one.
    pub fn unit(self, position: u64, (whole, rest): (u64, u64)) -> Option<Unit> {
        let number = self.number(position);
        let games = if position < whole { self.schedule().size(number) } else { rest };
        (position <= whole && games > 0).then_some(Unit { number, games })
    }

    /// The games in the shard's first `units` units.
    pub fn games_in(self, units: u64) -> u128 {
        self.schedule().games_in(self.shard.index, self.shard.count, units)
    }

    /// The shard's games in the plan.
    pub fn games(self) -> u64 {
        let (whole, rest) = self.share();
        self.games_in(whole) as u64 + rest
    }

    /// How many of the shard's units come before doubling `times` of the whole run.
    pub fn before_doubling(self, times: usize) -> u64 {
        let games = Doublings::<Tally>::games_at(times).min(1 << 63) as u64;
        self.shard.units_among(self.schedule().units_holding(games))
    }

    /// The games of the whole run's units up to the shard's next one, short of any partial unit.
    pub fn games_reached(self) -> u64 {
        let schedule = self.schedule();
        schedule.games_before(self.number(self.done).min(schedule.cut(self.planned).0))
    }
}

/// Where a part's games came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Origin {
    Units(Units),
    /// The start of a named generator's stream.
    Rng {
        rng: String,
        seed: Option<u64>,
        stream: u32,
        /// The one bit that was read of each word.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bit: Option<usize>,
    },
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    #[serde(flatten)]
    pub origin: Origin,
    pub tally: Tally,
    /// The unit after the whole ones, of which the plan has only the first games. It is kept apart
    /// so that a larger run can play it again in full.
    pub partial: Option<Tally>,
    /// A shard notes each when it has no more units before the whole run reaches it.
    pub doublings: Doublings<Tally>,
    /// For symbols that were read in order. The first release did not write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
}

impl Part {
    pub fn new(origin: Origin, tally: Tally) -> Self {
        Self { origin, tally, partial: None, doublings: Doublings::new(), reading: None }
    }

    pub fn units(&self) -> Option<Units> {
        if let Origin::Units(units) = self.origin { Some(units) } else { None }
    }

    pub fn seed(&self) -> Option<u64> {
        match self.origin {
            Origin::Units(units) => Some(units.seed),
            Origin::Rng { seed, .. } => seed,
            _ => None,
        }
    }

    pub fn partial_games(&self) -> u64 {
        self.partial.as_ref().map_or(0, Tally::games)
    }

    pub fn games(&self) -> u64 {
        self.tally.games() + self.partial_games()
    }

    /// The tallies that add up to the part.
    pub fn pieces(&self) -> impl Iterator<Item = &Tally> {
        std::iter::once(&self.tally).chain(&self.partial)
    }

    /// The counts of all its games.
    pub fn whole_tally(&self) -> Tally {
        let mut whole = self.tally.clone();
        self.partial.iter().for_each(|partial| whole.add(partial));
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

    pub fn tallies_mut(&mut self) -> impl Iterator<Item = &mut Tally> {
        std::iter::once(&mut self.tally).chain(&mut self.partial).chain(&mut self.doublings.0)
    }
}
