//! Measures long games one by one, since few end at each step. Every lane must throw at every step.

use fearless_simd::prelude::*;

use super::{
    super::{Width, histogram::Histogram, width::MOST_UNITS},
    BlockOfEnds,
};

pub(super) struct Visits {
    /// The steps before this block.
    now: u64,
    /// The steps before each lane's present game.
    began: Box<[[u64; 64]; MOST_UNITS]>,
    /// Room for listing the words that have ends, each as `step * W::UNITS + unit`.
    places: Vec<u64>,
}

impl Visits {
    pub fn new<W: Width>(steps: usize) -> Self {
        Self {
            now: 0,
            began: Box::new([[0; 64]; MOST_UNITS]),
            places: vec![0; (steps + 1) * W::UNITS],
        }
    }

    /// `HAS_MANY` says whether there are more than two outcomes, whose numbers take several planes.
    pub fn count_block<W: Width, const HAS_MANY: bool>(
        &mut self,
        width: W,
        steps: BlockOfEnds<W>,
        histogram: &mut Histogram<W>,
    ) {
        let listed = &mut self.places[..];
        let began = &mut *self.began;
        let start = self.now + 1;
        width.run(
            #[inline(always)]
            move || {
                // Listing them first takes no branch that could be mispredicted.
                let mut places = width.row(|unit| unit as u64);
                let mut count = 0;
                for &ends in steps.ends {
                    let has_ends = ends.simd_ne(width.none());
                    places.compress(has_ends).store_slice(&mut listed[count..][..W::UNITS]);
                    count += has_ends.to_bitmask().count_ones() as usize;
                    places += width.splat(W::UNITS as u64);
                }
                let (lowest_plane, higher_planes) = steps
                    .outcomes
                    .split_first()
                    .map_or((&[][..], &[][..]), |(lowest, higher)| (lowest, higher));
                let rounds = &steps.rounds[..steps.ends.len()];
                let mut cells = histogram.cells();
                for &place in &listed[..count] {
                    let step = place as usize / W::UNITS;
                    let unit = place as usize % W::UNITS;
                    let mut lanes = steps.ends[step][unit];
                    let round = rounds[step];
                    let now = start + step as u64;
                    let odd_outcomes = lowest_plane.get(round).map_or(0, |plane| plane[unit]);
                    loop {
                        let lane = lanes.trailing_zeros() as usize % 64;
                        let mut outcome = odd_outcomes >> lane & 1;
                        for (plane, place) in higher_planes.iter().zip(1..).filter(|_| HAS_MANY) {
                            outcome |= (plane[round][unit] >> lane & 1) << place;
                        }
                        cells.add(unit, outcome as usize, now - began[unit][lane], 1);
                        began[unit][lane] = now;
                        lanes &= lanes - 1;
                        if lanes == 0 {
                            break;
                        }
                    }
                }
            },
        );
        self.now += steps.ends.len() as u64;
    }
}
