//! Exact values: linear equations for endless races, and counting for games that end.
//!
//! [`Theory::of`] picks the method for a game:
//!
//! | Wanted | Method | In |
//! |---|---|---|
//! | A plain endless race's chances and moments | Conway's equations, in fractions | `conway` |
//! | The same as formulas in the bias p | Conway's equations, in polynomials | `conway_in_p` |
//! | Either of those for any other endless race | The equations of its Markov chain | `chain` |
//! | The law of an endless race's length | Stepping that chain, in floats | `lengths` |
//! | Anything in a game that ends | Counting every sequence | `count` |
//!
//! The other files put these to use, as in finding the best reply or the odds of a series.

mod blackboard;
mod chain;
mod closed_forms;
mod comparison;
mod conway;
mod conway_in_p;
mod count;
mod curves;
mod cycle;
mod duels;
mod endless;
mod evenness;
mod generating_functions;
mod graph;
mod lengths;
mod margins;
mod openings;
mod reason;
mod replies;
mod rule;
mod series;
mod shares;
mod sweep;
#[cfg(test)]
mod tests;
mod theory;

pub use blackboard::{Blackboard, LeadingNumber};
pub(crate) use closed_forms::ClosedForms;
pub(crate) use comparison::CheckedClaims;
use conway::ConwaySolver;
pub(crate) use curves::Curves;
pub(crate) use cycle::shortest_cycle;
use dashu_ratio::RBig;
use duels::{Duels, for_each_pair};
pub use evenness::EvenPoint;
pub(crate) use evenness::Evenness;
pub(crate) use generating_functions::generating_functions;
#[cfg(feature = "pictures")]
pub(crate) use graph::fits_in;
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
    game::{Game, RaceSpec},
    numbers::fraction::Fraction,
    stats::Law,
    system::workers::Workers,
};

/// The exact chance of each outcome of a race: each player in order, then the draw.
pub(crate) type Chances = Vec<Fraction>;

/// The exact chances of one race, without its moments.
pub(crate) fn chances(race: &RaceSpec, workers: &Workers) -> Fallible<Chances> {
    match race.rules.horizon() {
        Some(_) => {
            count::check_reach(race, 1)?;
            count::exact_chances(race, workers)
        }
        None => endless::chances(race, workers),
    }
}

/// The law of an endless race's length, if it is within reach.
pub(crate) fn length_law(race: &RaceSpec, workers: &Workers) -> Fallible<Option<Law>> {
    let solution = endless::solve(race, workers)?;
    Ok(endless_laws(race, &solution, workers)?.map(|laws| laws.whole))
}

/// The sum of some fractions, or 0 if there are none.
fn sum(terms: impl Iterator<Item = RBig>) -> RBig {
    terms.reduce(|sum, term| sum + term).unwrap_or_default()
}

/// The mean length of each race of an endless table or sweep.
pub(crate) fn mean_lengths(game: &Game, workers: &Workers) -> Fallible<Vec<f64>> {
    if let Some(biases) = game.biases() {
        let length = shares::Shares::of(&game.everyone(), 1, workers)?.mean_length();
        let at = |heads: &Fraction| {
            length.at(&heads.0).map_or(f64::INFINITY, |mean| mean.to_f64().value())
        };
        return workers.map(biases.len(), |step, _| Ok(at(biases[step])));
    }
    let rules = game.rules();
    let solver = rules.is_plain().then(|| ConwaySolver::new(rules));
    for_each_pair(game, workers, |a, b, workers| {
        let length = match &solver {
            Some(solver) => solver.duel(a, b).mean_length(),
            None => {
                chain::chances(&RaceSpec::of_rivals(rules, vec![a, b]), game.race_count(), workers)?
                    .1
            }
        };
        Ok(length.to_f64())
    })
}
