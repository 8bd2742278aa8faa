//! One endless race's exact values: by Conway's method if it is plain, and else from its chain.

use super::{Chances, ConwaySolver, Moments, chain};
use crate::{
    error::Fallible,
    game::{RaceSpec, SourceKind},
    numbers::fraction::Fraction,
    system::workers::Workers,
};

pub(super) struct Solution {
    pub chances: Chances,
    pub moments: Moments,
    /// For each outcome, the mean length of the games that end in it; `None` if none do.
    pub mean_lengths: Vec<Option<Fraction>>,
}

pub(super) fn chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    if race.is_plain() {
        ConwaySolver::new(race.rules).chances(race, workers)
    } else {
        Ok(chain::chances(race, 1, workers)?.0)
    }
}

pub(super) fn solve(race: &RaceSpec, workers: &Workers) -> Fallible<Solution> {
    if !race.is_plain() {
        return chain::solve(race, workers);
    }
    let solver = ConwaySolver::new(race.rules);
    solver.check_size(race)?;
    solver.solve(race, workers)
}

/// Each player's mean wait with no opponent; `None` where it might never end, or is out of reach.
pub(super) fn waiting_times(race: &RaceSpec, workers: &Workers) -> Fallible<Vec<Option<Fraction>>> {
    let has_memory = match race.rules.source_kind() {
        SourceKind::Markov(_) => true,
        SourceKind::Independent(_) | SourceKind::Deck { .. } => false,
    };
    let waiting_time = |player: usize| {
        let alone = race.alone(player);
        if alone.has_plain_patterns() && !has_memory {
            return Ok(Some(ConwaySolver::new(race.rules).waiting_time(alone.patterns[0])));
        }
        match chain::chances(&alone, race.players(), workers) {
            Err(fault) if fault.is_stop() => Err(fault),
            solved => Ok(solved.ok().map(|(_, wait)| wait)),
        }
    };
    (0..race.players()).map(waiting_time).collect()
}
