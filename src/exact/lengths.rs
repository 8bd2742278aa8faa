//! The distribution of an endless game's length.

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
const NEGLIGIBLE: f64 = 1e-30;

/// The law of the length, and for each outcome the part of that law which ends in it.
pub(crate) fn endless_laws(
    race: &RaceSpec,
    moments: &Moments,
    workers: &Workers,
) -> Fallible<(Law, Vec<Law>)> {
    let automaton = Automaton::new(race);
    let solver = ConwaySolver::new(race.rules);
    let states = automaton.states().len();
    let outcomes = race.players() + 1;
    // The outcomes are numbered on from the states.
    let mut flows = Vec::new();
    for from in 0..states {
        workers.check()?;
        for (step, symbols) in automaton.moves_from(from) {
            let to = step.outcome(race.players()).map_or(step.next, |outcome| states + outcome);
            flows.push((from, to, solver.chance(&symbols).to_f64()));
        }
    }

    let mut heads = vec![vec![0.0]; outcomes];
    let mut going = vec![0.0; states];
    let mut alive = 1.0;
    going[0] = 1.0;
    let mut ending = Vec::new();
    for _ in 0..MOST_STEPS {
        workers.check()?;
        let mut next = vec![0.0; states + outcomes];
        for &(from, to, chance) in &flows {
            next[to] += going[from] * chance;
        }
        ending = next.split_off(states);
        for (head, share) in heads.iter_mut().zip(&ending) {
            head.push(alive * share);
        }
        let survivors: f64 = next.iter().sum();
        alive *= survivors;
        if alive < NEGLIGIBLE {
            break;
        }
        next.iter_mut().for_each(|share| *share /= survivors);
        let steady = next.iter().zip(&going).all(|(now, then)| (now - then).abs() <= now * 1e-14);
        going = next;
        if steady {
            break;
        }
    }

    let rate: f64 = ending.iter().sum();
    let hazard = if rate > 0.0 { rate.min(1.0) } else { 1.0 / moments.mean.to_f64() };
    let tail = |mass: f64| (mass > 0.0).then_some(GeometricTail { mass, hazard });
    let whole = (0..heads[0].len()).map(|length| heads.iter().map(|head| head[length]).sum());
    let whole = Law { head: whole.collect(), tail: tail(alive) };
    let part = |(head, share): (Vec<f64>, f64)| Law { head, tail: tail(alive * share / hazard) };
    Ok((whole, heads.into_iter().zip(ending).map(part).collect()))
}
