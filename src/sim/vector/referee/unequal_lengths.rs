//! Referees any plain players: their patterns may differ in length, or be longer than a round.
//!
//! A longer pattern reaches further back, so more of the past can spoil it. With rounds of 2, and a
//! pattern of 2 and one of 4 that both end at a round's first step:
//!
//! ```text
//!              earlier steps | this round
//! length 2             . . x | x .          spoilt by an end within the last 1 step
//! length 4             x x x | x .          spoilt by an end within the last 3
//! ```
//!
//! So the referee keeps its `recent_ends` for as many steps as the longest pattern has, and each
//! [`Class`] of patterns is held against its own stretch of that. From there on, a round is settled
//! as for equal lengths.

use super::{RecentEnds, Referee, crowd, ends::Ends, log_writer::LogWriter, roster::Class, ties};
use crate::sim::vector::{
    Width,
    finder::{Finder, add_lanes, both_by_round},
    log::Log,
};

/// Rounds this long also play the longest patterns, which most tiles lack in every lane. So they look
/// whether a tile has anything to referee.
const LONG_ROUND: usize = 8;

/// Plays a block of `steps`. A tile has `TILE` steps, which make `ROUNDS` rounds of `ROUND`.
#[inline(always)]
pub(super) fn play<W: Width, const ROUND: usize, const TILE: usize, const ROUNDS: usize>(
    referee: &mut Referee<W>,
    finder: &mut impl Finder<W, TILE>,
    steps: usize,
    log: &mut Log<W>,
) {
    let width = referee.width;
    let patterns = referee.roster.first_two_patterns(finder);
    let is_crowd = !referee.roster.others.is_empty();
    let can_tie = log.can_tie;
    let mut log = LogWriter::<W, TILE, ROUNDS>::new(log, &referee.roster);

    for tile in 0..log.tiles() {
        let start = tile * TILE;
        finder.begin_tile(start);
        let [first, mut second] = finder.find_pair(width, patterns, start);
        if is_crowd {
            referee.find_others_by_class(finder, start, &mut second);
        }

        let mut ends = Ends::none(width);
        let mut tied = [width.none(); TILE];
        if ROUND < LONG_ROUND || !referee.stays_quiet(&first, &second) {
            for round in 0..ROUNDS {
                let unspoilt = referee.unspoilt_in::<ROUND>(round * ROUND, &first, &second);
                tied[round * ROUND..][..ROUND].copy_from_slice(&unspoilt.tied);
                let ended_within = ends.settle_round(width, round, unspoilt.candidates);
                referee.recent_ends.add_round(ends.by_round[round], ended_within);
            }
        }
        ends.drop_beyond(width, start, steps);
        log.write_ends(tile, &ends);

        let decisive = if can_tie { ties::decisive(width, &ends, &tied) } else { ends };
        let first_won = both_by_round::<W, TILE, ROUNDS>(width, &first, &decisive.by_step);
        let unclaimed = if is_crowd {
            crowd::log_middle_players(width, &referee.roster, finder, tile, &decisive, &mut log)
        } else {
            decisive.by_round
        };
        log.write_first_and_last(tile, first_won, unclaimed);
        finder.end_tile();
    }
}

/// A round's appearances that have no earlier round's end inside them.
struct Unspoilt<W: Width, const ROUND: usize> {
    /// Of the patterns that can win.
    candidates: [W::Row; ROUND],
    /// Of those that can only tie.
    tied: [W::Row; ROUND],
}

impl<W: Width, const ROUND: usize> Unspoilt<W, ROUND> {
    /// Adds one class. `appears` begins at the round's first step.
    #[inline(always)]
    fn add(&mut self, width: W, class: Class, appears: &[W::Row], recent_ends: &RecentEnds<W>) {
        let of_class = recent_ends.unspoilt::<ROUND>(width, class.length, appears);
        if class.can_only_tie {
            add_lanes::<W, ROUND>(&mut self.tied, &of_class);
        } else {
            add_lanes::<W, ROUND>(&mut self.candidates, &of_class);
        }
    }
}

impl<W: Width> Referee<W> {
    /// Finds the patterns after the first two. Those of the second's class join `second`.
    #[inline(always)]
    fn find_others_by_class<const TILE: usize>(
        &mut self,
        finder: &mut impl Finder<W, TILE>,
        start: usize,
        second: &mut [W::Row; TILE],
    ) {
        for appears in &mut self.class_appearances {
            appears[..TILE].fill(self.width.none());
        }
        finder.find_each(
            &self.roster.others,
            start,
            #[inline(always)]
            |class, lanes| match class {
                None => add_lanes::<W, TILE>(second, &lanes),
                Some(class) => add_lanes::<W, TILE>(&mut self.class_appearances[class], &lanes),
            },
        );
    }

    /// Adds a tile to the count of quiet steps. `true` once nothing has appeared for so long that
    /// `recent_ends` is empty: the tile then has nothing to referee, and nothing to forget.
    #[inline(always)]
    fn stays_quiet<const TILE: usize>(
        &mut self,
        first: &[W::Row; TILE],
        second: &[W::Row; TILE],
    ) -> bool {
        let width = self.width;
        let mut any = width.union(first) | width.union(second);
        for appears in &self.class_appearances {
            any |= width.union(&appears[..TILE]);
        }
        self.quiet_steps = if width.any(any) { 0 } else { self.quiet_steps + TILE };
        self.quiet_steps >= self.roster.longest + TILE
    }

    /// The unspoilt appearances in the round that begins at step `offset` of the tile.
    #[inline(always)]
    fn unspoilt_in<const ROUND: usize>(
        &self,
        offset: usize,
        first: &[W::Row],
        second: &[W::Row],
    ) -> Unspoilt<W, ROUND> {
        let roster = &self.roster;
        let none = [self.width.none(); ROUND];
        let mut unspoilt = Unspoilt { candidates: none, tied: none };
        // The first player can always win, and saying so spares a branch.
        let first_class = Class { can_only_tie: false, ..roster.first.class };
        unspoilt.add(self.width, first_class, &first[offset..], &self.recent_ends);
        if let Some(player) = roster.second {
            unspoilt.add(self.width, player.class, &second[offset..], &self.recent_ends);
        }
        for (&class, appears) in roster.other_classes.iter().zip(&self.class_appearances) {
            unspoilt.add(self.width, class, &appears[offset..], &self.recent_ends);
        }
        unspoilt
    }
}
