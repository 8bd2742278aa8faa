//! The distribution of an endless game's length, and the bins in which it is shown and measured.

use serde::{Deserialize, Serialize};

use super::{Casino, Moments};
use crate::{
    Result,
    error::require,
    game::{Automaton, Contest, sole_player},
    stats::{GeometricTail, Law},
};

/// The games still going forget how they began within a few pattern lengths, and from then on end
/// at a steady rate. Where they do not, they are all but gone long before this many symbols.
const MOST_STEPS: usize = 1 << 14;
const NEGLIGIBLE: f64 = 1e-30;

/// The law of the length, and for each outcome the part of that law which ends in it.
pub(crate) fn endless_laws(race: &Contest, moments: &Moments) -> (Law, Vec<Law>) {
    let (automaton, casino) = (Automaton::new(race), Casino::new(race.rules));
    let states = automaton.states().len();
    let outcomes = race.players() + 1;
    // The outcomes are numbered on from the states.
    let mut flows = Vec::new();
    for from in 0..states {
        for (step, symbols) in automaton.moves_from(from) {
            let outcome = sole_player(step.finishers).unwrap_or(race.players());
            let to = if step.finishers == 0 { step.next } else { states + outcome };
            flows.push((from, to, casino.chance(&symbols).to_f64()));
        }
    }

    let mut heads = vec![vec![0.0]; outcomes];
    let (mut going, mut alive) = (vec![0.0; states], 1.0);
    going[0] = 1.0;
    let mut ending = Vec::new();
    for _ in 0..MOST_STEPS {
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
    (whole, heads.into_iter().zip(ending).map(part).collect())
}

/// Ranges of equal width for a game's length or tricks. The last has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bins {
    pub first: u64,
    pub width: u64,
    pub count: usize,
}

impl Bins {
    /// The bins depend on the game alone, so that all runs of it add up.
    pub fn of(race: &Contest, moments: Option<&Moments>) -> Result<Self> {
        let (first, span, most_bins) = match (race.rules.horizon(), moments) {
            (None, Some(Moments { mean, variance })) => {
                let reach = mean.to_f64() + 8.0 * variance.to_f64().sqrt();
                require!(reach < 1e18, "--lengths is limited to games of under 1e17 symbols");
                (1, reach.ceil() as u64, 128)
            }
            (horizon, _) => (0, race.most_tricks(horizon.unwrap_or(0)) as u64, 256),
        };
        let round_widths =
            (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = round_widths.into_iter().find(|width| span.div_ceil(*width) <= most_bins);
        let width = width.expect("the span is under 1e18");
        Ok(Self { first, width, count: span.div_ceil(width) as usize + 1 })
    }

    pub fn holding(self, value: u64) -> usize {
        ((value - self.first) / self.width).min(self.count as u64 - 1) as usize
    }

    /// The first and last value of each bin.
    pub fn ranges(self) -> impl Iterator<Item = (u64, Option<u64>)> {
        (0..self.count).map(move |bin| {
            let from = self.first + bin as u64 * self.width;
            (from, (bin + 1 < self.count).then_some(from + self.width - 1))
        })
    }
}
