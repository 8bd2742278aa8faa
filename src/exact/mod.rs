//! Exact values: Conway's numbers on endless sources, and counting for games that end.

mod blackboard;
mod conway;
mod count;
mod graph;
mod lengths;
mod linear;
mod packed_counts;
mod series;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;

pub use blackboard::{Blackboard, LeadingNumber};
pub(crate) use conway::ConwaySolver;
use dashu_ratio::RBig;
pub use graph::{GraphEdge, GraphState, GraphTarget, RaceGraph};
use lengths::endless_laws;
use rayon::prelude::*;
pub use series::Series;
pub(crate) use strategy::shortest_cycle;
pub use strategy::{Opening, Openings, Replies, Reply};
pub use sweep::{EvenPoint, Sweep, SweepRow};

use crate::{Fraction, Game, Result, Rules, game::RaceSpec, stats::Law};

/// The exact chance of each outcome of a race: each player in order, then the draw.
pub(crate) type Chances = Vec<Fraction>;

/// The mean and variance of a game's length or, if it has a fixed length, of its tricks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moments {
    pub mean: Fraction,
    pub variance: Fraction,
}

/// Everything known exactly about a game.
#[derive(Clone, Debug)]
pub(crate) struct Theory {
    /// For each race.
    pub chances: Vec<Chances>,
    /// Tables go without.
    pub moments: Option<Moments>,
    /// The law behind `moments`, where it was worked out.
    pub law: Option<Law>,
    /// That law split by outcome, where it was asked for.
    pub laws_by_outcome: Option<Vec<Law>>,
}

/// How much of the law of lengths or tricks is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Moments,
    Law,
    LawsByOutcome,
}

impl Theory {
    pub fn of(game: &Game, detail: Detail) -> Result<Self> {
        if game.is_table() {
            let chances = table_chances(game)?;
            return Ok(Self { chances, moments: None, law: None, laws_by_outcome: None });
        }
        let race = game.everyone();
        let by_outcome = detail == Detail::LawsByOutcome;
        let (chances, moments, law, laws_by_outcome);
        if race.rules.horizon().is_some() {
            laws_by_outcome =
                by_outcome.then(|| count::trick_laws_by_outcome(&race)).transpose()?;
            chances = count::chances(&race)?;
            let tricks = count::trick_law(&race)?;
            (moments, law) = (tricks.0, Some(tricks.1));
        } else {
            let solver = ConwaySolver::new(race.rules);
            solver.check_size(&race)?;
            (chances, moments) = solver.solve(&race);
            let laws = (detail != Detail::Moments).then(|| endless_laws(&race, &moments));
            let (whole, split) = laws.unzip();
            (law, laws_by_outcome) = (whole, split.filter(|_| by_outcome));
        }
        Ok(Self { chances: vec![chances], moments: Some(moments), law, laws_by_outcome })
    }
}

/// Works out the chances of many races of two patterns of one length.
pub(crate) enum Duels<'a> {
    Endless(ConwaySolver),
    Counted(&'a Rules),
}

impl<'a> Duels<'a> {
    /// Refuses if `races` races of patterns of `length` are out of reach.
    pub fn new(rules: &'a Rules, length: usize, races: usize) -> Result<Self> {
        if rules.horizon().is_none() {
            return Ok(Self::Endless(ConwaySolver::new(rules)));
        }
        let (a, b) = (vec![0; length], vec![1; length]);
        count::check_reach(&RaceSpec { rules, patterns: vec![&a, &b] }, races)?;
        Ok(Self::Counted(rules))
    }

    pub fn chances(&self, a: &[u8], b: &[u8]) -> Chances {
        match self {
            Self::Endless(solver) => {
                let first = solver.duel(a, b).0;
                vec![first.clone(), first.complement(), Fraction::ZERO]
            }
            Self::Counted(rules) => {
                count::chances_regardless(&RaceSpec { rules, patterns: vec![a, b] })
            }
        }
    }
}

fn table_chances(game: &Game) -> Result<Vec<Chances>> {
    let patterns = game.encoded_patterns();
    let duels = &Duels::new(game.rules(), patterns[0].len(), game.race_count())?;
    let row = |a: usize| patterns[a + 1..].par_iter().map(move |b| duels.chances(&patterns[a], b));
    Ok((0..patterns.len()).into_par_iter().flat_map(row).collect())
}

/// The chances of one race, without its moments.
pub(crate) fn chances(race: &RaceSpec) -> Result<Chances> {
    match race.rules.horizon() {
        Some(_) => count::chances(race),
        None => Ok(ConwaySolver::new(race.rules).chances(race)),
    }
}

fn sum(terms: impl Iterator<Item = RBig>) -> RBig {
    terms.reduce(|sum, term| sum + term).unwrap_or_default()
}

/// The greatest mean length among the races of an endless table, and the sum of them all.
pub(crate) fn table_lengths(table: &Game) -> (f64, f64) {
    let solver = ConwaySolver::new(table.rules());
    let means =
        table.races().map(|race| solver.duel(race.patterns[0], race.patterns[1]).1().to_f64());
    means.fold((0.0, 0.0), |(longest, total), mean| (mean.max(longest), total + mean))
}
