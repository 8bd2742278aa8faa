//! Which share of a run one process plays.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result, require},
    limits,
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
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `count` is 0 or past the limit on shards, or `index` is not below it.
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

    /// Whether the run's unit `number` is this shard's.
    pub(super) fn has_unit(self, number: u64) -> bool {
        number % self.count == self.index
    }

    /// How many of the first `units` units are this shard's.
    pub(super) fn units_among(self, units: u64) -> u64 {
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
        let numbers =
            text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::Invalid("write a shard as I/N, with I from 0, as in 0/4".into())),
        }
    }
}
