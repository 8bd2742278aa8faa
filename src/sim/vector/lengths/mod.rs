//! The histogram of an endless race's lengths, by outcome. Short games are measured all at once by
//! `spans`, and long ones one by one by `visits`.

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

enum Measurer<W: Width> {
    Spans(Box<Spans<W>>),
    Visits(Visits),
}

pub(super) struct GameLengths<W: Width> {
    width: W,
    histogram: Histogram<W>,
    method: Measurer<W>,
    /// For each plane of the outcome's number, its lanes in each round.
    outcomes: Vec<Vec<W::Row>>,
    /// The round that each step is in.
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
            Measurer::Spans(Box::new(Spans::new(
                width,
                &histogram,
                race.shortest(),
                log.ends.len(),
            )))
        } else {
            Measurer::Visits(Visits::new::<W>(log.ends.len()))
        };
        let outcomes = vec![log.ended.clone(); histogram.outcome_planes];
        let rounds = (0..log.ends.len()).map(|step| step / log.round).collect();
        Self { width, histogram, method, outcomes, rounds }
    }

    pub fn count_block(&mut self, log: &Log<W>, thrown: &[W::Row]) {
        let width = self.width;
        width.run(
            #[inline(always)]
            || {
                for (place, plane) in self.outcomes.iter_mut().enumerate() {
                    // Every end starts as a draw, whose number follows the players'. Each winner then flips the
                    // bits in which its own number differs.
                    let is_set_for_draw = log.can_tie && log.players() >> place & 1 == 1;
                    for (lanes, &ended) in plane.iter_mut().zip(&log.ended) {
                        *lanes = ended & width.all_if(is_set_for_draw);
                    }
                    for (player, won) in log.won.iter().enumerate() {
                        if (player >> place & 1 == 1) != is_set_for_draw {
                            for (lanes, &won) in plane.iter_mut().zip(won) {
                                *lanes ^= won;
                            }
                        }
                    }
                }
            },
        );
        let steps =
            BlockOfEnds { ends: &log.ends, thrown, outcomes: &self.outcomes, rounds: &self.rounds };
        match &mut self.method {
            Measurer::Spans(spans) => spans.count_block(steps, &mut self.histogram),
            Measurer::Visits(visits) if self.outcomes.len() > 1 => {
                visits.count_block::<W, true>(width, steps, &mut self.histogram)
            }
            Measurer::Visits(visits) => {
                visits.count_block::<W, false>(width, steps, &mut self.histogram)
            }
        }
    }

    pub fn finish(mut self, tallies: &mut [RaceTally]) {
        if let Measurer::Spans(spans) = &mut self.method {
            spans.finish(&mut self.histogram);
        }
        for (unit, tally) in tallies.iter_mut().enumerate() {
            self.histogram.finish(unit, tally);
        }
    }
}

/// What the lengths are measured from. `outcomes` and `rounds` are as in [`GameLengths`].
#[derive(Clone, Copy)]
struct BlockOfEnds<'a, W: Width> {
    ends: &'a [W::Row],
    thrown: &'a [W::Row],
    outcomes: &'a [Vec<W::Row>],
    rounds: &'a [usize],
}
