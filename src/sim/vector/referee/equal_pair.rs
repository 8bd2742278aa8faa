//! Referees two players whose patterns have one length: the usual race. One player alone is the
//! same, with a second pattern that never appears.
//!
//! A round is as long as the patterns. Here is one round of HHH v THH in four lanes. A `;` marks
//! where a game ended before it:
//!
//! ```text
//!            earlier | this round
//! lane 1      H H H; | H H H
//! lane 2      T T H  | H H T
//! lane 3      H H;H  | H H T
//! lane 4      H T T  | H T H
//! ```
//!
//! Each row below has one bit for each lane, with lane 1 on the left:
//!
//! ```text
//!                          step 1  step 2  step 3
//! HHH appears               1010    1110    1000
//! THH appears               0100    0000    0000
//! too soon after an end     1010    1000    0000
//! either, and not too soon  0100    0110    1000
//! ends: each lane's first   0100    0010    1000    ended in the round  1110
//! ends where HHH appears    0000    0010    1000    HHH won             1010
//!                                                   THH won the rest    0100
//! ```

use super::{Referee, ends::Ends, log_writer::LogWriter};
use crate::sim::vector::{
    Width,
    finder::{Finder, add_lanes, both_by_round},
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
    let patterns = referee.roster.first_two_patterns(finder);
    let mut log = LogWriter::<W, TILE, ROUNDS>::new(log, &referee.roster);
    // The copy stays in registers.
    let mut ended_within = [width.none(); LENGTH];
    ended_within.copy_from_slice(&referee.recent_ends.within[..LENGTH]);

    for tile in 0..log.tiles() {
        let start = tile * TILE;
        finder.begin_tile(start);
        let [first, second] = finder.find_pair(width, patterns, start);
        let mut either = second;
        add_lanes::<W, TILE>(&mut either, &first);

        let mut ends = Ends::of_equal_lengths(width, &either, &mut ended_within);
        ends.drop_beyond(width, start, steps);
        log.write_ends(tile, &ends);

        let first_won = both_by_round::<W, TILE, ROUNDS>(width, &first, &ends.by_step);
        log.write_first_and_last(tile, first_won, ends.by_round);
        finder.end_tile();
    }
    referee.recent_ends.within[..LENGTH].copy_from_slice(&ended_within);
}
