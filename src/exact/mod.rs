//! Exact values: Conway's numbers on endless sources, and counting for games that end.
//!
//! [`Theory::of`] picks the method for a game:
//!
//! | Wanted | Method | In |
//! |---|---|---|
//! | An endless race's chances and moments | Conway's equations, in fractions | `conway` |
//! | The same as formulas in the bias p | Conway's equations, in polynomials | `shares` |
//! | The law of an endless race's length | Stepping the automaton, in floats | `lengths` |
//! | Anything in a game that ends | Counting every sequence | `count` |
//!
//! The other files put these to use, as in finding the best reply or the odds of a series.

mod blackboard;
mod closed_forms;
mod comparison;
mod conway;
mod count;
mod curves;
mod cycle;
mod duels;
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
pub(crate) use comparison::CheckedClaims;
pub(crate) use conway::ConwaySolver;
pub(crate) use curves::Curves;
pub(crate) use cycle::shortest_cycle;
use dashu_ratio::RBig;
use duels::{Duels, for_each_pair};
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
        None => ConwaySolver::new(race.rules).chances(race, workers),
    }
}

/// The law of an endless race's length.
pub(crate) fn length_law(race: &RaceSpec, workers: &Workers) -> Fallible<Law> {
    let (_, moments) = ConwaySolver::new(race.rules).solve(race, workers)?;
    Ok(endless_laws(race, &moments, workers)?.whole)
}

/// The sum of some fractions, or 0 if there are none.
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
    for_each_pair(game, workers, |a, b, _| Ok(solver.duel(a, b).mean_length().to_f64()))
}
