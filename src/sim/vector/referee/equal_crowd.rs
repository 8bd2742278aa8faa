//! Referees three or more players whose patterns have one length.
//!
//! It is `equal_pair` with two more steps: the other players' appearances join the second's before
//! the ends are found, and their wins are picked out afterwards.

use super::{Referee, crowd, ends::Ends, log_writer::LogWriter};
use crate::sim::vector::{
    Width,
    finder::{Finder, add_lanes, both_by_round, find_apart},
    log::Log,
};

/// Plays a block of `steps`. A tile has `TILE` steps, which make `ROUNDS` rounds of `LENGTH`.
#[inline(always)]
pub(super) fn play<W: Width, const LENGTH: usize, const TILE: usize, const ROUNDS: usize>(
    referee: &mut Referee<W>,
    finder: &mut impl Finder<W, TILE>,
    steps: usize,
    log: &mut Log<W>,
) {
    let width = referee.width;
    let roster = &referee.roster;
    let patterns = roster.first_two_patterns(finder);
    let mut log = LogWriter::<W, TILE, ROUNDS>::new(log, roster);
    // The copy stays in registers.
    let mut ended_within = [width.none(); LENGTH];
    ended_within.copy_from_slice(&referee.recent_ends.within[..LENGTH]);

    for tile in 0..log.tiles() {
        let start = tile * TILE;
        finder.begin_tile(start);
        let [first, mut any] = find_apart(finder, width, patterns, start);
        finder.find_each(
            &roster.others,
            start,
            #[inline(always)]
            |_, lanes| add_lanes::<W, TILE>(&mut any, &lanes),
        );
        add_lanes::<W, TILE>(&mut any, &first);

        let mut ends = Ends::of_equal_lengths(width, &any, &mut ended_within);
        ends.drop_beyond(width, start, steps);
        log.write_ends(tile, &ends);

        let first_won = both_by_round::<W, TILE, ROUNDS>(width, &first, &ends.by_step);
        let unclaimed = crowd::log_middle_players(width, roster, finder, tile, &ends, &mut log);
        log.write_first_and_last(tile, first_won, unclaimed);
        finder.end_tile();
    }
    referee.recent_ends.within[..LENGTH].copy_from_slice(&ended_within);
}
