//! The fast path: hundreds of games at once, one in each bit of a vector.
//!
//! A *row* is a vector with a 64-bit word for each unit. Each bit is a *lane*, which plays one game
//! after another. So a row is a set of lanes, such as those that got heads at one step, and one AND
//! advances them all. `docs/architecture.md` has a glossary.
//!
//! A *block* of a few hundred steps goes through three stages:
//!
//! ```text
//!               fill the rows            match the patterns            count
//!
//! endless.rs    throws         ─ Rows ─  finder + referee    ─ Log ─   quota, lengths
//!                                        or prefixes
//!
//! finite.rs     throws,        ─ Rows ─  finder + referee    ─ Log ─   scoreboard
//!               rejection or             or table, which matches and counts in one pass
//!               card_by_card
//! ```
//!
//! Where players are not plain, or a memory restarts with each game, `referee/general.rs` does the
//! matching in place of the finder and the referee.
//!
//! Start with `endless.rs`, and then `referee/equal_pair.rs`, which plays HHH v THH.
//!
//! The code is written once, over [`Width`], and compiled for each instruction set. Whatever runs
//! inside `Width::run` must be inlined into it to get those instructions, hence all the
//! `#[inline(always)]`, and plain loops where an iterator's closure might not be inlined.

mod bytes;
mod card_by_card;
mod carried;
mod counter;
mod endless;
mod finder;
mod finite;
mod histogram;
mod lengths;
mod log;
mod prefixes;
mod quota;
mod referee;
mod rejection;
mod rows;
mod scoreboard;
mod table;
mod ternary;
mod throws;
mod unit_generators;
mod width;

pub(super) use finite::{deal, points, points_of_sequences, score_sequences};
#[cfg(test)]
pub(super) use width::EightWide;
pub(super) use width::{Native, Width};

use super::{Job, Tally, Unit};

/// Plays up to `W::UNITS` units side by side. `None` if the job is stopped first.
pub(super) fn play<W: Width>(width: W, job: &Job, units: &[Unit]) -> Option<Vec<Tally>> {
    if job.game.rules().horizon().is_some() {
        return finite::play(width, job, units);
    }
    let mut tallies = vec![Tally { races: Vec::with_capacity(job.game.race_count()) }; units.len()];
    for race in job.game.races() {
        for (tally, counts) in tallies.iter_mut().zip(endless::play(width, job, &race, units)?) {
            tally.races.push(counts);
        }
    }
    Some(tallies)
}
