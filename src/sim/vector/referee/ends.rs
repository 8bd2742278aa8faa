//! The ends of games or tricks in one tile, and how a round's are found.

use crate::sim::vector::{Width, finder::any_by_round};

#[derive(Clone, Copy)]
pub(super) struct Ends<W: Width, const TILE: usize, const ROUNDS: usize> {
    /// The lanes that ended at each step.
    pub by_step: [W::Row; TILE],
    /// The lanes that ended in each round.
    pub by_round: [W::Row; ROUNDS],
}

impl<W: Width, const TILE: usize, const ROUNDS: usize> Ends<W, TILE, ROUNDS> {
    #[inline(always)]
    pub fn none(width: W) -> Self {
        Self { by_step: [width.none(); TILE], by_round: [width.none(); ROUNDS] }
    }

    /// The ends, given where any pattern `appears`, if every pattern is one round long.
    /// `ended_within` is as in [`RecentEnds`](super::RecentEnds), and is brought up to the tile's end.
    #[inline(always)]
    pub fn of_equal_lengths<const LENGTH: usize>(
        width: W,
        appears: &[W::Row; TILE],
        ended_within: &mut [W::Row; LENGTH],
    ) -> Self {
        let mut ends = Self::none(width);
        for round in 0..ROUNDS {
            let mut candidates = [width.none(); LENGTH];
            for step in 0..LENGTH {
                // A pattern that ends at this step has `LENGTH - 1 - step` symbols before the round.
                candidates[step] =
                    appears[round * LENGTH + step] & !ended_within[LENGTH - 1 - step];
            }
            *ended_within = ends.settle_round(width, round, candidates);
        }
        ends
    }

    /// Sets a round's ends. `candidates` are the appearances with no earlier round's end inside them.
    /// A lane's first candidate is an end, and lies inside any later one, since no pattern is shorter
    /// than the round.
    ///
    /// Entry `k` of the result has the lanes that ended within the round's last `k` steps.
    #[inline(always)]
    pub fn settle_round<const ROUND: usize>(
        &mut self,
        width: W,
        round: usize,
        candidates: [W::Row; ROUND],
    ) -> [W::Row; ROUND] {
        let ends = &mut self.by_step[round * ROUND..];
        let mut ended = width.none();
        for step in 0..ROUND {
            ends[step] = candidates[step] & !ended;
            ended |= candidates[step];
        }
        self.by_round[round] = ended;

        let mut ended_within = [width.none(); ROUND];
        for back in 1..ROUND {
            ended_within[back] = ended_within[back - 1] | ends[ROUND - back];
        }
        ended_within
    }

    /// Drops the ends past a block of `steps`, as when a deck runs out within the tile. The tile begins
    /// at step `start`.
    #[inline(always)]
    pub fn drop_beyond(&mut self, width: W, start: usize, steps: usize) {
        if start + TILE > steps {
            for step in 0..TILE {
                self.by_step[step] &= width.all_if(start + step < steps);
            }
            self.by_round = any_by_round::<W, TILE, ROUNDS>(width, &self.by_step);
        }
    }
}
