//! Where games or tricks have just ended, which spoils the patterns that would reach back past there.

use crate::{limits::PATTERN_SYMBOLS, sim::vector::Width};

pub(super) struct RecentEnds<W: Width> {
    /// Entry `k` has the lanes that ended within the last `k` steps. The start counts as an end in
    /// every lane. Only the entries below the longest pattern's length are kept up.
    pub within: [W::Row; PATTERN_SYMBOLS],
    longest: usize,
}

impl<W: Width> RecentEnds<W> {
    pub fn new(width: W, longest: usize) -> Self {
        let mut within = [width.all(); PATTERN_SYMBOLS];
        within[0] = width.none();
        Self { within, longest }
    }

    /// Starts a new game in every lane.
    #[inline(always)]
    pub fn restart(&mut self, width: W) {
        self.within[1..self.longest].fill(width.all());
    }

    /// Of the lanes where a pattern of `length` `appears` at each step of the next round, those with
    /// no earlier round's end inside it. The pattern is no shorter than the round.
    #[inline(always)]
    pub fn unspoilt<const ROUND: usize>(
        &self,
        width: W,
        length: usize,
        appears: &[W::Row],
    ) -> [W::Row; ROUND] {
        // A pattern that ends at `step` has `length - 1 - step` symbols before the round.
        let spoilt = &self.within[length - ROUND..][..ROUND];
        let mut lanes = [width.none(); ROUND];
        for step in 0..ROUND {
            lanes[step] = appears[step] & !spoilt[ROUND - 1 - step];
        }
        lanes
    }

    /// Moves on by a round, given the lanes that `ended` in it. `within_round` is a list like
    /// [`Self::within`], for that round alone.
    #[inline(always)]
    pub fn add_round<const ROUND: usize>(&mut self, ended: W::Row, within_round: [W::Row; ROUND]) {
        // The `min` changes nothing, but spares the bounds checks.
        for back in (ROUND..self.longest.min(PATTERN_SYMBOLS)).rev() {
            self.within[back] = ended | self.within[back - ROUND];
        }
        self.within[..ROUND].copy_from_slice(&within_round);
    }
}
