//! The distribution of an endless game's length.
//!
//! The race's Markov chain is stepped one symbol at a time in floats. What
//! flows out to an outcome at step n is the chance of that outcome in a game of length n. The games
//! still going are rescaled to add up to 1. Once their spread over the states stops changing, the
//! same share of them ends at every step, so the rest of the law is a geometric tail.
//!
//! A source with a memory need not settle like that: it may go round in a cycle, or take millions of
//! throws to forget its first. So a law is kept only if it has the race's exact chances and mean.

use dashu_ratio::RBig;

use super::{chain::Chain, endless::Solution};
use crate::{
    error::Fallible,
    game::RaceSpec,
    numbers::fraction::Fraction,
    stats::{GeometricTail, Law},
    system::workers::Workers,
};

/// In a plain race, the games still going forget how they began within a few pattern lengths, and
/// from then on end at a steady rate. Where they do not, they are all but gone long before this many
/// symbols.
const MOST_PLAIN_STEPS: usize = 1 << 14;
/// Any other race is stepped for this long, or until this many moves have been followed.
const MOST_STEPS: usize = 1 << 17;
const MOST_FLOWS: usize = 1 << 31;
/// How nearly a law must have the exact values: as a part of the mean, and of 1 for a chance.
const TOLERANCE: f64 = 1e-9;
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

fn flows(chain: &Chain) -> Vec<Flow> {
    let mut flows = Vec::new();
    for (from, (moves, total)) in chain.moves.iter().zip(&chain.totals).enumerate() {
        for each in moves {
            let chance = RBig::from_parts_signed(each.weight.clone(), total.clone());
            flows.push(Flow { from, to: chain.target(each.step), chance: chance.to_f64().value() });
        }
    }
    flows
}

/// `None` if stepping does not find them.
pub(super) fn endless_laws(
    race: &RaceSpec,
    exact: &Solution,
    workers: &Workers,
) -> Fallible<Option<LengthLaws>> {
    let chain = Chain::of(race)?;
    let mean = exact.moments.mean.to_f64();
    if race.is_plain() {
        return Ok(Some(step(&chain, MOST_PLAIN_STEPS, mean, workers)?.0));
    }
    let most_steps = MOST_STEPS.min(MOST_FLOWS / chain.move_count());
    let (laws, has_settled) = step(&chain, most_steps, mean, workers)?;
    let has_its_chance = |(law, chance): (&Law, &Fraction)| {
        (law.between(0.0, f64::INFINITY) - chance.to_f64()).abs() <= TOLERANCE
    };
    let is_right = has_settled
        && (laws.whole.mean() / mean - 1.0).abs() <= TOLERANCE
        && laws.by_outcome.iter().zip(&exact.chances).all(has_its_chance);
    Ok(is_right.then_some(laws))
}

/// The laws, and whether the chain was steady or all but over within `most_steps`.
fn step(
    chain: &Chain,
    most_steps: usize,
    mean: f64,
    workers: &Workers,
) -> Fallible<(LengthLaws, bool)> {
    let flows = flows(chain);
    let states = chain.state_count();
    let outcomes = chain.players + 1;

    // For each outcome, the chance of ending in it at each length so far.
    let mut listed = vec![vec![0.0]; outcomes];
    // The chance that a game is still going, and the share of such games in each state.
    let mut alive = 1.0;
    let mut going = vec![0.0; states];
    going[0] = 1.0;
    // The share of those games that the latest step ended in each outcome.
    let mut ending = Vec::new();
    let mut has_settled = false;
    while !has_settled && listed[0].len() <= most_steps {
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
        for share in &mut next {
            *share /= survivors;
        }
        let is_steady =
            next.iter().zip(&going).all(|(now, then)| (now - then).abs() <= now * STEADY_CHANGE);
        going = next;
        has_settled = alive < NEGLIGIBLE || is_steady;
    }

    let rate: f64 = ending.iter().sum();
    // Where the last step ended no game that a float can show, the mean length sets the rate.
    let hazard = if rate > 0.0 { rate.min(1.0) } else { 1.0 / mean };
    let tail = |mass: f64| (mass > 0.0).then_some(GeometricTail { mass, hazard });
    let whole = (0..listed[0].len()).map(|length| listed.iter().map(|head| head[length]).sum());
    let whole = Law { head: whole.collect(), tail: tail(alive) };
    let part = |(head, share): (Vec<f64>, f64)| Law { head, tail: tail(alive * share / hazard) };
    let by_outcome = listed.into_iter().zip(ending).map(part).collect();
    Ok((LengthLaws { whole, by_outcome }, has_settled))
}
