//! The back ends, which turn numbered units into tallies. Nothing here knows the exact odds.
//!
//! `random` fixes which symbols a seed gives. `reference` plays them one at a time and defines the
//! result; `vector` and `gpu` give the very same counts, faster.

mod backend;
mod batch;
pub(crate) mod generators;
#[cfg(feature = "gpu")]
mod gpu;
mod random;
mod reference;
mod schedule;
pub(crate) mod stream;
mod tally;
#[cfg(test)]
mod tests;
mod vector;

pub use backend::Backend;
pub(crate) use backend::{Engine, Outlook};
pub(crate) use batch::{Batch, BatchSupply, UnitRange};
pub(crate) use random::{Cut, RANDOM_VERSION, work_per_symbol};
#[cfg(feature = "pictures")]
pub(crate) use reference::outcomes_in_order;
pub(crate) use reference::steps_of_one_game;
pub(crate) use schedule::Schedule;
pub(crate) use tally::{Bins, RaceTally, Tally};

use crate::game::Game;

/// One generator feeding 64 lanes until it has played its games. Its counts depend on the game,
/// the seed and these two numbers, and on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub number: u64,
    pub games: u64,
}

/// What all the units of a run have in common.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub game: &'a Game,
    pub seed: u64,
    /// The bins of a histogram of lengths or tricks, if one is kept.
    pub bins: Option<Bins>,
    /// Asked many times a second. Once it says yes, unfinished units are abandoned.
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Job<'_> {
    pub fn empty_tally(&self) -> Tally {
        Tally::empty(self.game, self.bins)
    }
}
