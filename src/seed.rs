use crate::{
    error::{Fallible, require},
    keys::SEED,
    limits,
};

/// The seed given, if it is in range, or else a fresh one.
pub(crate) fn settle(given: Option<u64>) -> Fallible<u64> {
    let seed = given.unwrap_or_else(|| rand::random_range(0..limits::SEEDS));
    require!(seed < limits::SEEDS, "{SEED} {seed} is past the limit; seeds are below 2^53");
    Ok(seed)
}
