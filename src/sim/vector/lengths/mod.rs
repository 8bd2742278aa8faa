//! The histogram of an endless race's lengths, by outcome.

mod spans;
mod visits;

pub(super) use spans::STEPS_AT_ONCE;

use self::{spans::Spans, visits::Visits};
use super::{Width, histogram::Histogram, log::Log};
use crate::{
    game::RaceSpec,
    sim::{Bins, RaceTally},
};

/// Counting by spans costs in proportion to the outcomes and the histogram's reach, and visiting each
/// game in inverse proportion to the reach. They are even where the outcomes times its square are this.
/// Narrower vectors, which count ones slowly, get there sooner.
const EVEN_COST: f64 = 3e6;

enum Method<W: Width> {
    Spans(Box<Spans<W>>),
    Visits(Visits),
}

pub(super) struct GameLengths<W: Width> {
    width: W,
    histogram: Histogram<W>,
    method: Method<W>,
    /// For each plane of the outcome's number, its lanes in each round; and each step's round.
    outcomes: Vec<Vec<W::Row>>,
    rounds: Vec<usize>,
}

impl<W: Width> GameLengths<W> {
    pub fn new(width: W, race: &RaceSpec, log: &Log<W>, stands_still: bool, bins: Bins) -> Self {
        // An item's value leaves out the throw that ended the game.
        let histogram = Histogram::new(width, log, log.can_tie, bins, 1);
        let cost = (histogram.reach as f64).powi(2)
            * f64::from(1 << histogram.outcome_planes)
            * (8 / W::UNITS).pow(3) as f64;
        let method = if stands_still || cost < EVEN_COST {
            Method::Spans(Box::new(Spans::new(width, &histogram, race.shortest(), log.ends.len())))
        } else {
            Method::Visits(Visits::new::<W>(log.ends.len()))
        };
        let outcomes = vec![log.ended.clone(); histogram.outcome_planes];
        let rounds = (0..log.ends.len()).map(|step| step / log.round).collect();
        Self { width, histogram, method, outcomes, rounds }
    }

    pub fn take(&mut self, log: &Log<W>, thrown: &[W::Row]) {
        let width = self.width;
        width.run(
            #[inline(always)]
            || {
                for (place, plane) in self.outcomes.iter_mut().enumerate() {
                    // A draw's number follows the players'. Each winner flips the bits in which its own differs.
                    let usual = log.can_tie && log.players() >> place & 1 == 1;
                    for (lanes, &ended) in plane.iter_mut().zip(&log.ended) {
                        *lanes = ended & width.all_if(usual);
                    }
                    for (_, won) in log
                        .won
                        .iter()
                        .enumerate()
                        .filter(|(player, _)| (player >> place & 1 == 1) != usual)
                    {
                        for (lanes, &won) in plane.iter_mut().zip(won) {
                            *lanes ^= won;
                        }
                    }
                }
            },
        );
        let steps =
            Steps { ends: &log.ends, thrown, outcomes: &self.outcomes, rounds: &self.rounds };
        match &mut self.method {
            Method::Spans(spans) => spans.take(steps, &mut self.histogram),
            Method::Visits(visits) if self.outcomes.len() > 1 => {
                visits.take::<W, true>(width, steps, &mut self.histogram)
            }
            Method::Visits(visits) => visits.take::<W, false>(width, steps, &mut self.histogram),
        }
    }

    pub fn finish(mut self, tallies: &mut [RaceTally]) {
        if let Method::Spans(spans) = &mut self.method {
            spans.finish(&mut self.histogram);
        }
        tallies.iter_mut().enumerate().for_each(|(unit, tally)| self.histogram.finish(unit, tally));
    }
}

/// A block, step by step.
#[derive(Clone, Copy)]
struct Steps<'a, W: Width> {
    ends: &'a [W::Row],
    thrown: &'a [W::Row],
    outcomes: &'a [Vec<W::Row>],
    rounds: &'a [usize],
}
