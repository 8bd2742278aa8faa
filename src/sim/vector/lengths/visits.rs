//! Measures long games one by one, since few end at each step. Every lane must throw at every step.

use fearless_simd::prelude::*;

use super::{
    super::{Width, histogram::Histogram},
    Steps,
};

pub(super) struct Visits {
    /// The steps before this block, and those before each lane's game.
    now: u64,
    began: Vec<u64>,
    /// The words of the block that have ends still to be visited, and their places in it.
    words: Vec<u64>,
    places: Vec<u64>,
}

impl Visits {
    pub fn new<W: Width>(steps: usize) -> Self {
        let room = vec![0; (steps + 1) * W::UNITS];
        Self { now: 0, began: vec![0; 64 * W::UNITS], words: room.clone(), places: room }
    }

    pub fn take<W: Width>(&mut self, width: W, steps: Steps<W>, histogram: &mut Histogram<W>) {
        width.run(
            #[inline(always)]
            || {
                // Listing them first takes no branch that could be mispredicted.
                let (mut places, mut count) = (width.row(|unit| unit as u64), 0);
                for &ends in steps.ends {
                    let has_ends = ends.simd_ne(width.none());
                    ends.compress(has_ends).store_slice(&mut self.words[count..][..W::UNITS]);
                    places.compress(has_ends).store_slice(&mut self.places[count..][..W::UNITS]);
                    count += has_ends.to_bitmask().count_ones() as usize;
                    places += width.splat(W::UNITS as u64);
                }
                for (&lanes, &place) in self.words[..count].iter().zip(&self.places) {
                    let (step, unit, mut lanes) =
                        (place as usize / W::UNITS, place as usize % W::UNITS, lanes);
                    let (now, round) = (self.now + step as u64 + 1, steps.rounds[step]);
                    while lanes != 0 {
                        let lane = lanes.trailing_zeros() as usize;
                        let outcome = steps.outcomes.iter().rev().fold(0, |outcome, plane| {
                            2 * outcome + (plane[round][unit] >> lane & 1)
                        });
                        histogram.add_game(
                            unit,
                            outcome as usize,
                            now - std::mem::replace(&mut self.began[64 * unit + lane], now),
                        );
                        lanes &= lanes - 1;
                    }
                }
            },
        );
        self.now += steps.ends.len() as u64;
    }
}
