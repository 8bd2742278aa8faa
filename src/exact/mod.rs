//! Exact values: Conway's numbers on endless sources, and counting for games that end.

mod blackboard;
mod conway;
mod count;
mod cycle;
mod graph;
mod lengths;
mod linear;
mod openings;
mod packed_counts;
mod replies;
mod series;
mod sweep;
#[cfg(test)]
mod tests;

pub use blackboard::{Blackboard, LeadingNumber};
pub(crate) use conway::ConwaySolver;
pub(crate) use cycle::shortest_cycle;
use dashu_ratio::RBig;
pub use graph::{GraphEdge, GraphState, GraphTarget, RaceGraph};
use lengths::endless_laws;
pub use openings::{Opening, Openings};
pub use replies::{Replies, Reply};
pub use series::Series;
pub use sweep::{EvenPoint, Sweep, SweepRow};

use crate::{Fraction, Game, Rules, error::Fallible, game::RaceSpec, stats::Law, workers::Workers};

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
    /// That law split by outcome, where it was asked for and is within reach.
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
    pub fn of(game: &Game, detail: Detail, workers: &Workers) -> Fallible<Self> {
        if game.is_table() {
            let chances = table_chances(game, workers)?;
            return Ok(Self { chances, moments: None, law: None, laws_by_outcome: None });
        }
        let race = game.everyone();
        let by_outcome = detail == Detail::LawsByOutcome;
        let (chances, moments, law, laws_by_outcome);
        if race.rules.horizon().is_some() {
            chances = count::chances(&race, workers)?;
            laws_by_outcome =
                if by_outcome { count::trick_laws_by_outcome(&race, workers)? } else { None };
            let tricks = count::trick_law(&race, workers)?;
            (moments, law) = (tricks.0, Some(tricks.1));
        } else {
            let solver = ConwaySolver::new(race.rules);
            solver.check_size(&race)?;
            (chances, moments) = solver.solve(&race, workers)?;
            let laws = (detail != Detail::Moments).then(|| endless_laws(&race, &moments, workers));
            let (whole, split) = laws.transpose()?.unzip();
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
    /// Refuses if `races` races of patterns of `length` are out of reach. `self_overlaps` are those
    /// of a pattern that is in all of them.
    pub fn new(
        rules: &'a Rules,
        length: usize,
        self_overlaps: usize,
        races: usize,
    ) -> Fallible<Self> {
        if rules.horizon().is_none() {
            let solver = ConwaySolver::new(rules);
            solver
                .check_duels(length, self_overlaps, races)
                .map_err(|fault| fault.about(rules.size_key()))?;
            return Ok(Self::Endless(solver));
        }
        let (a, b) = (vec![0; length], vec![1; length]);
        count::check_reach(&RaceSpec { rules, patterns: vec![&a, &b] }, races)?;
        Ok(Self::Counted(rules))
    }

    pub fn chances(&self, a: &[u8], b: &[u8], workers: &Workers) -> Fallible<Chances> {
        match self {
            Self::Endless(solver) => {
                let first = solver.duel(a, b).0;
                Ok(vec![first.clone(), first.complement(), Fraction::ZERO])
            }
            Self::Counted(rules) => {
                count::chances_regardless(&RaceSpec { rules, patterns: vec![a, b] }, workers)
            }
        }
    }
}

/// The result of `task` for the two patterns of each of a table's races.
fn for_each_pair<T: Send>(
    table: &Game,
    workers: &Workers,
    task: impl Fn(&[u8], &[u8], &Workers) -> Fallible<T> + Sync,
) -> Fallible<Vec<T>> {
    let (patterns, count) = (table.encoded_patterns(), table.encoded_patterns().len());
    let pairs: Vec<(usize, usize)> =
        (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).collect();
    workers.gather(pairs.len(), |found, race, workers| {
        found.push(task(&patterns[pairs[race].0], &patterns[pairs[race].1], workers)?);
        Ok(())
    })
}

fn table_chances(table: &Game, workers: &Workers) -> Fallible<Vec<Chances>> {
    let duels =
        Duels::new(table.rules(), table.encoded_patterns()[0].len(), 1, table.race_count())?;
    for_each_pair(table, workers, |a, b, workers| duels.chances(a, b, workers))
}

/// The chances of one race, without its moments.
pub(crate) fn chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    match race.rules.horizon() {
        Some(_) => count::chances(race, workers),
        None => ConwaySolver::new(race.rules).chances(race, workers),
    }
}

/// The law of an endless race's length.
pub(crate) fn length_law(race: &RaceSpec, workers: &Workers) -> Fallible<Law> {
    let (_, moments) = ConwaySolver::new(race.rules).solve(race, workers)?;
    Ok(endless_laws(race, &moments, workers)?.0)
}

fn sum(terms: impl Iterator<Item = RBig>) -> RBig {
    terms.reduce(|sum, term| sum + term).unwrap_or_default()
}

/// The greatest mean length among the races of an endless table, and the sum of them all.
pub(crate) fn table_lengths(table: &Game, workers: &Workers) -> Fallible<(f64, f64)> {
    let solver = ConwaySolver::new(table.rules());
    let means = for_each_pair(table, workers, |a, b, _| Ok(solver.duel(a, b).1().to_f64()))?;
    Ok(means
        .into_iter()
        .fold((0.0, 0.0), |(longest, total), mean| (mean.max(longest), total + mean)))
}
