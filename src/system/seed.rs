//! Fresh seeds, and the check on those that are given.

use rand::{Rng, rand_core::UnwrapErr, rngs::SysRng};

use crate::{
    error::{Fallible, require},
    limits,
    options::SEED,
};

/// A random word straight from the system. A generator kept in memory would repeat itself in each
/// child of a fork.
pub(crate) fn fresh_word() -> u64 {
    UnwrapErr(SysRng).next_u64()
}

/// The seed given, if it is in range, or else a fresh one.
pub(crate) fn settle(given: Option<u64>) -> Fallible<u64> {
    let seed = given.unwrap_or_else(|| fresh_word() % limits::SEEDS);
    require!(
        seed < limits::SEEDS,
        about = SEED,
        [SEED, " {seed} is past the limit; seeds are below 2^53"]
    );
    Ok(seed)
}
