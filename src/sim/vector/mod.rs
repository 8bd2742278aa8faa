//! The fast path: the rolling window turned sideways.
//!
//! A *row* is a vector with one 64-bit word for each unit, and one bit of that word for each lane,
//! so that a single AND advances hundreds of games. `throws`, `rejection` and `card_by_card` fill a
//! block of rows for each symbol. A matcher writes a `log` of who won when: the `referee`, for which
//! `sides` or `terms` find the patterns, or `prefixes` where lanes stand still. `quota` and `lengths`
//! count that for `endless` races, and `scoreboard` for `finite` games. `docs/architecture.md` has a glossary and a worked example.
//!
//! The code is written once, over [`Width`]. What runs inside `Width::run` must be inlined into it
//! to be compiled for its instruction set, hence all the `#[inline(always)]`.

mod bytes;
mod card_by_card;
mod carried;
mod counter;

mod endless;

mod finder;
mod finite;
mod flips;
mod histogram;
mod lengths;
mod log;
mod prefixes;
mod quota;
mod referee;
mod rejection;
mod rows;
mod scoreboard;
mod shape;
mod sides;
mod terms;
mod throws;
mod unit_generators;
mod width;

pub(super) use finite::{deal, score_sequences};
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
