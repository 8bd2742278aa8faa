//! Exact values: Conway's numbers on endless sources, and counting for games that end.

mod blackboard;
mod closed_forms;
mod comparison;
mod conway;
mod count;
mod curves;
mod cycle;
mod evenness;
mod graph;
mod lengths;
mod linear;
mod margins;
mod openings;
mod reason;

mod replies;
mod series;
mod shares;
mod sweep;
#[cfg(test)]
mod tests;
mod theory;

pub use blackboard::{Blackboard, LeadingNumber};
pub(crate) use closed_forms::ClosedForms;
pub(crate) use comparison::Comparison;
pub(crate) use conway::ConwaySolver;
pub(crate) use curves::Curves;
pub(crate) use cycle::shortest_cycle;
use dashu_ratio::RBig;
pub use evenness::EvenPoint;
pub(crate) use evenness::Evenness;
pub use graph::{GraphEdge, GraphState, GraphTarget, RaceGraph};
use lengths::endless_laws;
pub(crate) use margins::Margins;
pub use openings::{Opening, Openings};
pub use replies::{Replies, Reply};
pub use series::Series;
pub use sweep::{Sweep, SweepRow};
pub(crate) use theory::{Detail, Moments, Theory};

use crate::{
    error::Fallible,
    game::{Game, RaceSpec, Rules},
    numbers::fraction::Fraction,
    stats::Law,
    system::workers::Workers,
};

/// The exact chance of each outcome of a race: each player in order, then the draw.
pub(crate) type Chances = Vec<Fraction>;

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
        let a = vec![0; length];
        let b = vec![1; length];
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
                count::exact_chances(&RaceSpec { rules, patterns: vec![a, b] }, workers)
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
    let patterns = table.encoded_patterns();
    let count = table.encoded_patterns().len();
    let pairs: Vec<(usize, usize)> =
        (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).collect();
    workers.gather(pairs.len(), |found, race, workers| {
        found.push(task(&patterns[pairs[race].0], &patterns[pairs[race].1], workers)?);
        Ok(())
    })
}

/// The exact chances of one race, without its moments.
pub(crate) fn chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    match race.rules.horizon() {
        Some(_) => count::check_reach(race, 1).and_then(|()| count::exact_chances(race, workers)),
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

/// The mean length of each race of an endless table or sweep.
pub(crate) fn mean_lengths(game: &Game, workers: &Workers) -> Fallible<Vec<f64>> {
    if let Some(biases) = game.biases() {
        let length = shares::Shares::of(&game.everyone(), workers)?.mean_length();
        let at = |heads: &Fraction| {
            length.at(&heads.0).map_or(f64::INFINITY, |mean| mean.to_f64().value())
        };
        return workers.map(biases.len(), |step, _| Ok(at(biases[step])));
    }
    let solver = ConwaySolver::new(game.rules());
    for_each_pair(game, workers, |a, b, _| Ok(solver.duel(a, b).1().to_f64()))
}
