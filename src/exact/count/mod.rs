//! Exact values for games that end, by counting every order of the deck or sequence of throws.
//!
//! Sequences that agree in cards of each colour used, state and pile have the same
//! future, so they are counted together, in one *cell*. What they have scored so far is a whole
//! number, their *code*. A cell keeps its count for every code side by side, so that scoring a
//! trick only moves the counts along. The counts are `whole` numbers or, where those are out of
//! reach, `floats`.
//!
//! Take HH v HT, scored by matches, where the code is HH's lead. From the state "after H", a head
//! adds the cell to the next step's "after H", moved up by 1, and a tail adds it to the empty
//! window's, moved down by 1. After three flips the cells add up to:
//!
//! ```text
//! lead       -1   0   1   2
//! sequences   3   3   1   1    so HH wins 2/8, HT wins 3/8, and 3/8 are drawn
//! ```

mod floats;
mod score_codes;
#[cfg(test)]
mod tests;
mod walk;
mod whole;

use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};
use score_codes::{FinalScore, Followed, ScoreCodes};

use super::{Chances, Margins, Moments, sum};
use crate::{
    error::Fallible, game::RaceSpec, numbers::fraction::Fraction, stats::Law,
    system::workers::Workers,
};

/// Each way that a game can end, with its share of `total`.
#[derive(Default)]
struct Counted {
    ways: Vec<(FinalScore, UBig)>,
    total: UBig,
    /// If they were counted in floats: the most that any chance can be off by.
    error: Option<f64>,
}

impl Counted {
    fn new(
        codes: &ScoreCodes,
        ways: impl Iterator<Item = (i64, UBig)>,
        error: Option<f64>,
    ) -> Self {
        let ways = Vec::from_iter(ways.map(|(code, ways)| (codes.decode(code), ways)));
        Self { total: ways.iter().map(|(_, ways)| ways).sum(), ways, error }
    }

    /// Gives `take` the counts after each number of symbols, from the `fewest` to the whole game's.
    /// They are in whole numbers if those are within reach for one of `races` races, or else in floats.
    fn each(
        codes: &ScoreCodes,
        races: usize,
        fewest: usize,
        workers: &Workers,
        take: &mut dyn FnMut(Self),
    ) -> Fallible<()> {
        match codes.check_reach(races, codes.horizon + 1 - fewest) {
            Ok(()) => whole::count(codes, fewest, workers, take),
            Err(fault) => {
                floats::count(codes, races, fewest, workers, take)?.then_some(()).ok_or(fault)
            }
        }
    }

    /// The counts of the whole game alone, in the best numbers that are within reach.
    fn of(codes: &ScoreCodes, races: usize, workers: &Workers) -> Fallible<Self> {
        let mut last = Self::default();
        Self::each(codes, races, codes.horizon, workers, &mut |counted| last = counted)?;
        Ok(last)
    }

    /// The same in whole numbers, whose reach has been checked.
    fn exactly(codes: &ScoreCodes, workers: &Workers) -> Fallible<Self> {
        let mut last = Self::default();
        whole::count(codes, codes.horizon, workers, &mut |counted| last = counted)?;
        Ok(last)
    }

    fn chances(&self, players: usize) -> Chances {
        let mut ways = vec![UBig::ZERO; players + 1];
        for (score, count) in &self.ways {
            ways[score.outcome] += count;
        }
        ways.into_iter().map(|ways| Fraction::new(ways, self.total.clone())).collect()
    }

    /// The chance of each number of tricks, with that outcome or with any.
    fn law(&self, codes: &ScoreCodes, outcome: Option<usize>) -> Law {
        let mut ways = vec![UBig::ZERO; codes.trick_values as usize];
        for (score, count) in &self.ways {
            if outcome.is_none_or(|outcome| outcome == score.outcome) {
                ways[score.tricks] += count;
            }
        }
        Law { head: ways.iter().map(|ways| self.chance_of(ways)).collect(), tail: None }
    }

    /// The chance of each margin. The codes must be two players' margins, which then come in order.
    fn margins(&self) -> Option<Margins> {
        let (first, _) = self.ways.first()?;
        let (last, _) = self.ways.last()?;
        let lowest = first.margin;
        let highest = last.margin;
        let mut chances = vec![0.0; (highest - lowest) as usize + 1];
        for (score, ways) in &self.ways {
            chances[(score.margin - lowest) as usize] = self.chance_of(ways);
        }
        Some(Margins { lowest, chances })
    }

    fn chance_of(&self, ways: &UBig) -> f64 {
        Relaxed::from_parts(ways.clone().into(), self.total.clone()).to_f64().value()
    }
}

/// One race's chances, in the best numbers that are within reach.
pub(super) struct NearestChances {
    pub chances: Chances,
    /// If they were counted in floats: the most that any chance can be off by.
    pub error: Option<f64>,
    /// For a lone race of two who score.
    pub margins: Option<Margins>,
}

/// Refuses if the exact chances of `races` races like this one are out of reach.
pub(super) fn check_reach(race: &RaceSpec, races: usize) -> Fallible<()> {
    ScoreCodes::new(race, Followed::Winner).check_reach(races, 1)
}

/// The exact chances of a race whose reach has been checked.
pub(super) fn exact_chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    Ok(Counted::exactly(&ScoreCodes::new(race, Followed::Winner), workers)?.chances(race.players()))
}

/// The chances of one of `races` races, which share a budget.
pub(super) fn nearest_chances(
    race: &RaceSpec,
    races: usize,
    workers: &Workers,
) -> Fallible<NearestChances> {
    let counted = Counted::of(&ScoreCodes::new(race, Followed::Winner), races, workers)?;
    let has_margins = races == 1 && race.players() == 2 && race.rules.score().plays_on();
    let margins = if has_margins { counted.margins() } else { None };
    Ok(NearestChances { chances: counted.chances(race.players()), error: counted.error, margins })
}

/// The chances of a race of throws if it ended after `fewest` of them, after one more, and so on to
/// its own end. One count passes them all. With them comes the most that any can be off by.
pub(super) fn chances_at_each_length(
    race: &RaceSpec,
    fewest: usize,
    workers: &Workers,
) -> Fallible<(Vec<Chances>, Option<f64>)> {
    let mut chances = Vec::new();
    let mut error = None;
    Counted::each(&ScoreCodes::new(race, Followed::Winner), 1, fewest, workers, &mut |counted| {
        chances.push(counted.chances(race.players()));
        // It only grows.
        error = counted.error;
    })?;
    Ok((chances, error))
}

/// The moments and the law of the number of tricks.
pub(super) fn trick_law(race: &RaceSpec, workers: &Workers) -> Fallible<(Moments, Law)> {
    let codes = ScoreCodes::new(race, Followed::Tricks);
    let counted = Counted::of(&codes, 1, workers)?;
    let moment = |power: u32| {
        let term = |(score, ways): &(FinalScore, UBig)| ways * (score.tricks as u64).pow(power);
        sum(counted.ways.iter().map(term).map(RBig::from)) / &counted.total
    };
    let mean = moment(1);
    let square = moment(2);
    let variance = Fraction(square - mean.sqr());
    let error = counted.error.map(|error| error * codes.trick_values as f64);
    Ok((Moments { mean: Fraction(mean), variance, error }, counted.law(&codes, None)))
}

/// For each outcome, the chance of ending in it with each number of tricks.
pub(super) fn trick_laws_by_outcome(race: &RaceSpec, workers: &Workers) -> Fallible<Vec<Law>> {
    let codes = ScoreCodes::new(race, Followed::WinnerAndTricks);
    let counted = Counted::of(&codes, 1, workers)?;
    Ok((0..=race.players()).map(|outcome| counted.law(&codes, Some(outcome))).collect())
}
