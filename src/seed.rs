use crate::{Result, error::require, limits};

/// The seed given, if it is in range, or else a fresh one.
pub(crate) fn settle(given: Option<u64>) -> Result<u64> {
    let seed = given.unwrap_or_else(|| rand::random_range(0..limits::SEEDS));
    require!(seed < limits::SEEDS, "--seed {seed} is past the limit; seeds are below 2^53");
    Ok(seed)
}
