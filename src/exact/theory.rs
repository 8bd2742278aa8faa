//! Everything that is known of a game before it is played.

use super::{
    Chances, Curves, Duels, Margins, count, endless, for_each_pair, lengths::endless_laws,
};
use crate::{
    error::{Fallible, FaultKind},
    game::{Game, RaceSpec},
    numbers::fraction::Fraction,
    stats::Law,
    system::workers::Workers,
};

/// A simulation waits seconds for a sweep's even points, not the minute that `odds` does, so the
/// search must fit its budget this many times over.
const SIMULATION_HEADROOM: usize = 15;

/// The mean and variance of a game's length or, if it has a fixed length, of its tricks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moments {
    pub mean: Fraction,
    pub variance: Fraction,
    /// If they were counted in floats: the most that the mean can be off by.
    pub error: Option<f64>,
}

/// A game's exact values, or the nearest to them that are within reach.
#[derive(Clone, Debug, Default)]
pub(crate) struct Theory {
    /// The chances in each race. Each race's add up to 1, even if they are not exact.
    pub chances: Vec<Chances>,
    /// If any were counted in floats: the most that one can be off by.
    pub error: Option<f64>,
    /// `None` for a table or a sweep, and where they are out of reach.
    pub moments: Option<Moments>,
    /// For one endless race: each player's mean wait alone, and the mean length of each outcome's
    /// games. Any that there is not is `None`.
    pub waiting_times: Vec<Option<Fraction>>,
    pub mean_lengths: Vec<Option<Fraction>>,
    /// For a table with own coins: the chances of each pattern against itself.
    pub mirror_chances: Vec<Chances>,
    /// The law behind `moments`, where it was worked out.
    pub law: Option<Law>,
    /// That law split by outcome, where it was asked for and is within reach.
    pub laws_by_outcome: Option<Vec<Law>>,
    /// For one race of two players who score.
    pub margins: Option<Margins>,
    /// A sweep's chances between its steps, where they are within reach.
    pub curves: Option<Curves>,
}

/// How much of the law of lengths or tricks is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Moments,
    Law,
    LawsByOutcome,
}

/// Turns "out of reach" into `None`, for a part that the rest of a theory can do without.
fn if_within_reach<T>(found: Fallible<T>) -> Fallible<Option<T>> {
    match found {
        Err(fault) if matches!(fault.kind(), FaultKind::OutOfReach) => Ok(None),
        found => found.map(Some),
    }
}

impl Theory {
    pub fn of(game: &Game, detail: Detail, workers: &Workers) -> Fallible<Self> {
        let mut theory = if let Some(flips) = game.swept_flips() {
            Self::at_each_length(game, flips[0], workers)?
        } else if game.rules().horizon().is_some() {
            Self::counted(game, detail, workers)?
        } else if let Some(biases) = game.biases() {
            let (chances, curves) = Curves::endless(game, &biases, workers)?;
            Self { chances, curves: Some(curves), ..Self::default() }
        } else if game.is_table() {
            Self::endless_table(game, workers)?
        } else {
            Self::endless_race(&game.everyone(), detail, workers)?
        };
        if game.is_table() && game.rules().own_coins() && theory.error.is_none() {
            theory.mirror_chances = workers.map(game.player_count(), |player, workers| {
                // Two of a pattern that a memory may never give are no race, and nobody wins it.
                match super::chances(&game.race(&[player, player]), workers) {
                    Err(fault) if !fault.is_stop() => {
                        Ok(vec![Fraction::ZERO, Fraction::ZERO, Fraction::ONE])
                    }
                    chances => chances,
                }
            })?;
        }
        Ok(theory)
    }

    fn endless_table(table: &Game, workers: &Workers) -> Fallible<Self> {
        let length = table.encoded_patterns()[0].len();
        let duels = Duels::new(table.rules(), length, 1, table.race_count())?;
        let chances = for_each_pair(table, workers, |a, b, workers| duels.chances(a, b, workers))?;
        Ok(Self { chances, ..Self::default() })
    }

    fn endless_race(race: &RaceSpec, detail: Detail, workers: &Workers) -> Fallible<Self> {
        let solution = endless::solve(race, workers)?;
        let mut theory =
            Self { waiting_times: endless::waiting_times(race, workers)?, ..Self::default() };
        if detail != Detail::Moments
            && let Some(laws) = endless_laws(race, &solution, workers)?
        {
            theory.law = Some(laws.whole);
            theory.laws_by_outcome = (detail == Detail::LawsByOutcome).then_some(laws.by_outcome);
        }
        theory.chances = vec![solution.chances];
        theory.moments = Some(solution.moments);
        theory.mean_lengths = solution.mean_lengths;
        Ok(theory)
    }

    /// For a sweep of flips, of which the first race has the `fewest`.
    fn at_each_length(sweep: &Game, fewest: usize, workers: &Workers) -> Fallible<Self> {
        let longest = sweep.races().last().expect("a sweep has races");
        let (chances, error) = count::chances_at_each_length(&longest, fewest, workers)?;
        Ok(Self { chances, error, ..Self::default() })
    }

    /// For any game that ends: one race, a table or a sweep of biases.
    fn counted(game: &Game, detail: Detail, workers: &Workers) -> Fallible<Self> {
        let races: Vec<RaceSpec> = game.races().collect();
        let count =
            |at: usize, workers: &Workers| count::nearest_chances(&races[at], races.len(), workers);
        // One race reports its own steps, and several are a step each.
        let each = if game.is_one_race() {
            vec![count(0, workers)?]
        } else {
            workers.map(races.len(), count)?
        };
        let error = each.iter().filter_map(|race| race.error).reduce(f64::max);
        let margins = each[0].margins.clone();
        let chances = each.into_iter().map(|race| race.chances).collect();
        let mut theory = Self { chances, error, margins, ..Self::default() };
        if let Some(biases) = game.biases().filter(|_| error.is_none()) {
            let headroom = if detail == Detail::Moments { 1 } else { SIMULATION_HEADROOM };
            theory.curves =
                if_within_reach(Curves::finite(game, &biases, &theory.chances, headroom, workers))?;
        } else if game.is_one_race() {
            (theory.moments, theory.law) =
                if_within_reach(count::trick_law(&races[0], workers))?.unzip();
            if detail == Detail::LawsByOutcome && theory.law.is_some() {
                theory.laws_by_outcome =
                    if_within_reach(count::trick_laws_by_outcome(&races[0], workers))?;
            }
        }
        Ok(theory)
    }
}
