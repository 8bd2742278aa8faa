//! Picks out the winners in a race of three or more.
//!
//! The first player's appearances are still in registers, and the last player has won whatever
//! nobody else has. Only the players between them must be looked for again.

use super::{ends::Ends, log_writer::LogWriter, roster::Roster};
use crate::sim::vector::{Width, finder::Finder};

/// Logs which of the `decisive` ends the middle players won. Returns the rest, by round.
#[inline(always)]
pub(super) fn log_middle_players<W: Width, const TILE: usize, const ROUNDS: usize>(
    width: W,
    roster: &Roster,
    finder: &mut impl Finder<W, TILE>,
    tile: usize,
    decisive: &Ends<W, TILE, ROUNDS>,
    log: &mut LogWriter<W, TILE, ROUNDS>,
) -> [W::Row; ROUNDS] {
    let mut unclaimed = decisive.by_round;
    finder.find_winners(
        width,
        &roster.middle,
        tile * TILE,
        &decisive.by_step,
        #[inline(always)]
        |player, won: [W::Row; ROUNDS]| {
            log.write_middle(tile, player, won);
            for round in 0..ROUNDS {
                unclaimed[round] ^= won[round];
            }
        },
    );
    unclaimed
}
