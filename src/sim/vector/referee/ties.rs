//! Ties. Among plain players, they happen only where one pattern is the ending of another.
//!
//! In TH v HTH, TH appears whenever HTH does, so HTH can never win. It ends no game that TH would
//! not, and only turns some of TH's wins into draws:
//!
//! ```text
//! flips         T H  H T H  T H
//! ends          . x  . . x  . x      where TH counts
//! HTH counts    . .  . . x  . .      not at the last flip, as a game ended inside it
//! decisive      . x  . . .  . x
//! ```

use super::ends::Ends;
use crate::sim::vector::{Width, finder::any_by_round};

/// The ends that have a winner. `tied` is where an end would be a tie.
#[inline(always)]
pub(super) fn decisive<W: Width, const TILE: usize, const ROUNDS: usize>(
    width: W,
    ends: &Ends<W, TILE, ROUNDS>,
    tied: &[W::Row; TILE],
) -> Ends<W, TILE, ROUNDS> {
    let mut by_step = ends.by_step;
    for step in 0..TILE {
        by_step[step] &= !tied[step];
    }
    Ends { by_step, by_round: any_by_round::<W, TILE, ROUNDS>(width, &by_step) }
}
