//! Counts an endless race's games, so that each unit plays exactly its quota.

use fearless_simd::prelude::*;

use super::{Width, log::Log};
use crate::{
    numbers::masks::{lowest_bits, set_bits},
    sim::{RaceTally, Unit},
};

/// Each number is a row with a word for each unit.
pub(super) struct Quotas<W: Width> {
    width: W,
    /// The lanes whose present game counts.
    live: W::Row,
    unstarted: W::Row,
    /// Each player's wins, and then all games.
    counts: Vec<W::Row>,
    symbols: W::Row,
}

impl<W: Width> Quotas<W> {
    /// Places beyond the last unit play it again.
    pub fn new(width: W, players: usize, units: &[Unit]) -> Self {
        let games = |place: usize| units[place.min(units.len() - 1)].games;
        let live = width.row(|unit| lowest_bits(games(unit)));
        let unstarted = width.row(|unit| games(unit).saturating_sub(64));
        Self {
            width,
            live,
            unstarted,
            counts: vec![width.none(); players + 1],
            symbols: width.none(),
        }
    }

    pub fn are_met(&self) -> bool {
        self.live.as_slice().iter().all(|&lanes| lanes == 0)
    }

    /// Whether any unit could run out in a block. Its log then needs the ends.
    pub fn are_near(&self, log: &Log<W>) -> bool {
        self.unstarted.as_slice().iter().any(|&games| games < 64 * log.rounds as u64)
    }

    /// Counts a block, and strikes from its log the games that are beyond the quotas.
    /// `thrown` is `None` where every lane throws at every step.
    pub fn take(&mut self, log: &mut Log<W>, thrown: Option<&[W::Row]>) {
        let width = self.width;
        let is_near = self.are_near(log);
        width.run(
            #[inline(always)]
            || {
                if is_near && !self.take_if_empty(log, thrown) {
                    for round in 0..log.rounds {
                        self.take_round(log, round, thrown);
                    }
                }
                let ended = width.count(&log.ended[..log.rounds]);
                if !is_near {
                    self.symbols += self.throws(thrown, 0, log.ends.len());
                    self.unstarted -= ended;
                }
                for (count, won) in self
                    .counts
                    .iter_mut()
                    .zip(&log.won[..log.players() - usize::from(!log.can_tie)])
                {
                    *count += width.count(&won[..log.rounds]);
                }
                self.counts[log.players()] += ended;
            },
        );
    }

    /// Counts the throws of a block in which no lane ended at all, as happens in long games.
    #[inline(always)]
    fn take_if_empty(&mut self, log: &Log<W>, thrown: Option<&[W::Row]>) -> bool {
        let is_empty = !self.width.any(self.width.union(&log.ended));
        if is_empty {
            self.symbols += self.throws(thrown, 0, log.ends.len());
        }
        is_empty
    }

    /// The throws of the live lanes in some steps.
    #[inline(always)]
    fn throws(&self, thrown: Option<&[W::Row]>, first: usize, steps: usize) -> W::Row {
        let Some(thrown) = thrown else {
            return self.live.count_ones() * self.width.splat(steps as u64);
        };
        let mut sum = self.width.none();
        for &lanes in &thrown[first..first + steps] {
            sum += (lanes & self.live).count_ones();
        }
        sum
    }

    #[inline(always)]
    fn take_round(&mut self, log: &mut Log<W>, round: usize, thrown: Option<&[W::Row]>) {
        let first = round * log.round;
        let live = self.live;
        if !self.width.any(log.ended[round]) {
            self.symbols += self.throws(thrown, first, log.round);
            return;
        }
        for list in log.won.iter_mut().chain([&mut log.ended]) {
            list[round] &= live;
        }
        let ends = &mut log.ends[first..first + log.round];
        for end in ends.iter_mut() {
            *end &= live;
        }
        let games = log.ended[round].count_ones();
        if games.simd_gt(self.unstarted).all_false() {
            self.symbols += self.throws(thrown, first, log.round);
            self.unstarted -= games;
            return;
        }
        for (step, &end) in (first..).zip(ends.iter()) {
            self.symbols += self.throws(thrown, step, 1);
            // The lowest lanes start again while there are games to start, and the rest retire.
            let games = end.count_ones();
            let has_more = self.unstarted.simd_ne(self.width.none());
            let mut retiring = has_more.select(self.width.none(), end);
            for unit in set_bits((has_more & games.simd_gt(self.unstarted)).to_bitmask()) {
                retiring[unit] = set_bits(end[unit])
                    .skip(self.unstarted[unit] as usize)
                    .fold(0, |lanes, lane| lanes | 1 << lane);
            }
            self.live = self.live ^ retiring;
            self.unstarted = self.unstarted.saturating_sub(games);
        }
    }

    /// Without a histogram.
    pub fn tally(&self, unit: usize, can_tie: bool) -> RaceTally {
        let mut counts = Vec::from_iter(self.counts.iter().map(|count| count[unit]));
        let players = self.counts.len() - 1;
        let games = std::mem::take(&mut counts[players]);
        counts[players - usize::from(!can_tie)] = games - counts.iter().sum::<u64>();
        RaceTally { counts, total: self.symbols[unit], histogram: Vec::new() }
    }
}
