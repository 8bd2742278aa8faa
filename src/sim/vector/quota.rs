//! Counts an endless race's games, so that each unit plays exactly its quota.
//!
//! A lane that finishes starts another game while any are left to start, and otherwise *retires*. Every
//! game that starts is played to its end: stopping at the first so many to finish would favour short
//! ones. With four lanes and a quota of six, each letter a game:
//!
//! ```text
//! lane 0   a a e e e e
//! lane 1   b b b . . .      e and f, the last two, have been started, so it retires
//! lane 2   c c f f . .      lanes that end together start again from the lowest
//! lane 3   d d d d d .
//! ```
//!
//! While no quota can run out within a block, the block is counted whole. Near the end it is taken round
//! by round, and only the round in which a quota does run out step by step.

use fearless_simd::prelude::*;

use super::{Width, log::Log};
use crate::{
    numbers::masks::{lowest_bits, set_bits},
    sim::{RaceTally, Unit},
};

/// Each number here is a row, with a word for each unit.
pub(super) struct Quotas<W: Width> {
    width: W,
    /// The lanes whose present game counts.
    live: W::Row,
    /// The games that are still to be started.
    unstarted: W::Row,
    /// Each player's wins, and then all games.
    counts: Vec<W::Row>,
    /// The throws of all counted games.
    symbols: W::Row,
}

impl<W: Width> Quotas<W> {
    /// Words of the vector beyond the last unit play that unit again, and are ignored.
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
    pub fn count_block(&mut self, log: &mut Log<W>, thrown: Option<&[W::Row]>) {
        let width = self.width;
        let is_near = self.are_near(log);
        width.run(
            #[inline(always)]
            || {
                if is_near && !self.count_if_no_ends(log, thrown) {
                    for round in 0..log.rounds {
                        self.retire_in_round(log, round, thrown);
                    }
                }
                let ended = width.count(&log.ended[..log.rounds]);
                if !is_near {
                    self.symbols += self.throws(thrown, 0, log.ends.len());
                    self.unstarted -= ended;
                }
                // Without ties, the last player's wins are worked out at the end.
                let counted = &log.won[..log.players() - usize::from(!log.can_tie)];
                for (count, won) in self.counts.iter_mut().zip(counted) {
                    *count += width.count(&won[..log.rounds]);
                }
                self.counts[log.players()] += ended;
            },
        );
    }

    /// If no lane ended in the block, as happens in long games, counts its throws and says so.
    #[inline(always)]
    fn count_if_no_ends(&mut self, log: &Log<W>, thrown: Option<&[W::Row]>) -> bool {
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

    /// Strikes the retired lanes from one round of the log, counts its throws, and retires any more.
    #[inline(always)]
    fn retire_in_round(&mut self, log: &mut Log<W>, round: usize, thrown: Option<&[W::Row]>) {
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
            self.live ^= retiring;
            self.unstarted = self.unstarted.saturating_sub(games);
        }
    }

    /// One unit's tally, without a histogram.
    pub fn tally(&self, unit: usize, can_tie: bool) -> RaceTally {
        let mut counts = Vec::from_iter(self.counts.iter().map(|count| count[unit]));
        let players = self.counts.len() - 1;
        let games = std::mem::take(&mut counts[players]);
        // The games that are left over are draws or, without ties, the last player's.
        counts[players - usize::from(!can_tie)] = games - counts.iter().sum::<u64>();
        RaceTally { counts, total: self.symbols[unit], histogram: Vec::new() }
    }
}
