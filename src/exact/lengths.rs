//! The distribution of an endless game's length.
//!
//! The race's automaton is a Markov chain, which is stepped one symbol at a time in floats. What
//! flows out to an outcome at step n is the chance of that outcome in a game of length n. The games
//! still going are rescaled to add up to 1. Once their spread over the states stops changing, the
//! same share of them ends at every step, so the rest of the law is a geometric tail.

use super::{ConwaySolver, Moments};
use crate::{
    error::Fallible,
    game::{Automaton, RaceSpec},
    stats::{GeometricTail, Law},
    system::workers::Workers,
};

/// The games still going forget how they began within a few pattern lengths, and from then on end
/// at a steady rate. Where they do not, they are all but gone long before this many symbols.
const MOST_STEPS: usize = 1 << 14;
/// Stepping stops when a game has less chance than this of still going.
const NEGLIGIBLE: f64 = 1e-30;
/// The chain is steady once no state's share changes by more than this part of itself.
const STEADY_CHANGE: f64 = 1e-14;

/// The law of an endless race's length.
pub(super) struct LengthLaws {
    pub whole: Law,
    /// For each outcome, the part of that law which ends in it.
    pub by_outcome: Vec<Law>,
}

/// A move of the chain.
struct Flow {
    from: usize,
    /// A state or an outcome. The outcomes are numbered on from the states.
    to: usize,
    chance: f64,
}

fn flows(race: &RaceSpec, automaton: &Automaton, workers: &Workers) -> Fallible<Vec<Flow>> {
    let solver = ConwaySolver::new(race.rules);
    let states = automaton.states().len();
    let mut flows = Vec::new();
    for from in 0..states {
        workers.check()?;
        for (step, symbols) in automaton.moves_from(from) {
            let to = step.outcome(race.players()).map_or(step.next, |outcome| states + outcome);
            flows.push(Flow { from, to, chance: solver.chance(&symbols).to_f64() });
        }
    }
    Ok(flows)
}

pub(super) fn endless_laws(
    race: &RaceSpec,
    moments: &Moments,
    workers: &Workers,
) -> Fallible<LengthLaws> {
    let automaton = Automaton::new(race);
    let flows = flows(race, &automaton, workers)?;
    let states = automaton.states().len();
    let outcomes = race.players() + 1;

    // For each outcome, the chance of ending in it at each length so far.
    let mut listed = vec![vec![0.0]; outcomes];
    // The chance that a game is still going, and the share of such games in each state.
    let mut alive = 1.0;
    let mut going = vec![0.0; states];
    going[0] = 1.0;
    // The share of those games that the latest step ended in each outcome.
    let mut ending = Vec::new();
    for _ in 0..MOST_STEPS {
        workers.check()?;
        let mut next = vec![0.0; states + outcomes];
        for &Flow { from, to, chance } in &flows {
            next[to] += going[from] * chance;
        }
        ending = next.split_off(states);
        for (head, share) in listed.iter_mut().zip(&ending) {
            head.push(alive * share);
        }
        let survivors: f64 = next.iter().sum();
        alive *= survivors;
        if alive < NEGLIGIBLE {
            break;
        }
        for share in &mut next {
            *share /= survivors;
        }
        let steady =
            next.iter().zip(&going).all(|(now, then)| (now - then).abs() <= now * STEADY_CHANGE);
        going = next;
        if steady {
            break;
        }
    }

    let rate: f64 = ending.iter().sum();
    // Where the last step ended no game that a float can show, the mean length sets the rate.
    let hazard = if rate > 0.0 { rate.min(1.0) } else { 1.0 / moments.mean.to_f64() };
    let tail = |mass: f64| (mass > 0.0).then_some(GeometricTail { mass, hazard });
    let whole = (0..listed[0].len()).map(|length| listed.iter().map(|head| head[length]).sum());
    let whole = Law { head: whole.collect(), tail: tail(alive) };
    let part = |(head, share): (Vec<f64>, f64)| Law { head, tail: tail(alive * share / hazard) };
    Ok(LengthLaws { whole, by_outcome: listed.into_iter().zip(ending).map(part).collect() })
}
