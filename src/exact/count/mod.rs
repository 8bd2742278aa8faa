//! Exact values for games that end, by counting every order of the deck or sequence of throws.
//!
//! Sequences that agree in red cards used, automaton state and pile have the same future, so they
//! are counted together. What they have scored so far is a whole-number *key*. A cell keeps its
//! count for every key side by side, so that scoring a trick only moves them along. The counts are
//! `whole` numbers or, where those are out of reach, `floats`.

mod floats;
mod keys;
#[cfg(test)]
mod tests;
mod walk;
mod whole;

use dashu_int::UBig;
use dashu_ratio::RBig;
use keys::{Ending, Keys};

use super::{Chances, Margins, Moments, sum};
use crate::{
    error::Fallible, game::RaceSpec, numbers::fraction::Fraction, stats::Law,
    system::workers::Workers,
};

/// Each way that a game can end, with its share of `total`.
struct Counted {
    ways: Vec<(Ending, UBig)>,
    total: UBig,
    /// If they were counted in floats: the most that any chance can be off by.
    error: Option<f64>,
}

impl Counted {
    /// In the best numbers that are within reach for one of so many races.
    fn of(keys: &Keys, races: usize, workers: &Workers) -> Fallible<Self> {
        match keys.check_reach(races) {
            Ok(()) => whole::count(keys, workers),
            Err(fault) => floats::count(keys, races, workers)?.ok_or(fault),
        }
    }

    fn chances(&self, players: usize) -> Chances {
        let mut ways = vec![UBig::ZERO; players + 1];
        self.ways.iter().for_each(|(ending, count)| ways[ending.outcome] += count);
        ways.into_iter().map(|ways| Fraction::new(ways, self.total.clone())).collect()
    }

    /// The chance of each number of tricks, with that outcome or with any.
    fn law(&self, keys: &Keys, outcome: Option<usize>) -> Law {
        let mut ways = vec![UBig::ZERO; keys.trick_values as usize];
        for (ending, count) in &self.ways {
            if outcome.is_none_or(|outcome| outcome == ending.outcome) {
                ways[ending.tricks] += count;
            }
        }
        Law { head: ways.iter().map(|ways| self.chance_of(ways)).collect(), tail: None }
    }

    /// Where the keys are the margins of two players, and so come in order.
    fn margins(&self) -> Option<Margins> {
        let lowest = self.ways.first()?.0.margin;
        let highest = self.ways.last()?.0.margin;
        let mut chances = vec![0.0; (highest - lowest) as usize + 1];
        for (ending, ways) in &self.ways {
            chances[(ending.margin - lowest) as usize] = self.chance_of(ways);
        }
        Some(Margins { lowest, chances })
    }

    fn chance_of(&self, ways: &UBig) -> f64 {
        dashu_ratio::Relaxed::from_parts(ways.clone().into(), self.total.clone()).to_f64().value()
    }
}

/// One race's chances, in the best numbers that are within reach.
pub(super) struct Nearest {
    pub chances: Chances,
    pub error: Option<f64>,
    /// For a lone race of two who score.
    pub margins: Option<Margins>,
}

/// Refuses if the exact chances of `races` races like this one are out of reach.
pub(super) fn check_reach(race: &RaceSpec, races: usize) -> Fallible<()> {
    Keys::new(race, true, false).check_reach(races)
}

/// The exact chances of a race whose reach has been checked.
pub(super) fn exact_chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    Ok(whole::count(&Keys::new(race, true, false), workers)?.chances(race.players()))
}

/// For one of `races` races.
pub(super) fn nearest_chances(
    race: &RaceSpec,
    races: usize,
    workers: &Workers,
) -> Fallible<Nearest> {
    let counted = Counted::of(&Keys::new(race, true, false), races, workers)?;
    let has_margins = races == 1 && race.players() == 2 && race.rules.score().plays_on();
    let margins = has_margins.then(|| counted.margins()).flatten();
    Ok(Nearest { chances: counted.chances(race.players()), error: counted.error, margins })
}

/// The moments and the law of the number of tricks.
pub(super) fn trick_law(race: &RaceSpec, workers: &Workers) -> Fallible<(Moments, Law)> {
    let keys = Keys::new(race, false, true);
    let counted = Counted::of(&keys, 1, workers)?;
    let moment = |power: u32| {
        let term = |(ending, ways): &(Ending, UBig)| ways * (ending.tricks as u64).pow(power);
        sum(counted.ways.iter().map(term).map(RBig::from)) / &counted.total
    };
    let mean = moment(1);
    let square = moment(2);
    let variance = Fraction(square - mean.sqr());
    let error = counted.error.map(|error| error * keys.trick_values as f64);
    Ok((Moments { mean: Fraction(mean), variance, error }, counted.law(&keys, None)))
}

/// For each outcome, the chance of ending in it with each number of tricks.
pub(super) fn trick_laws_by_outcome(race: &RaceSpec, workers: &Workers) -> Fallible<Vec<Law>> {
    let keys = Keys::new(race, true, true);
    let counted = Counted::of(&keys, 1, workers)?;
    Ok((0..=race.players()).map(|outcome| counted.law(&keys, Some(outcome))).collect())
}
