//! The matcher for sources where lanes may stand still: shift-and, which keeps a row for each
//! prefix of each pattern, holding the lanes whose latest throws are that prefix.

use super::{
    Width,
    rows::Rows,
    shape::{Shape, Sink},
};
use crate::sim::random::STAND_STILL_LENGTH;

/// Each pattern's prefixes from the empty one up, one pattern after another.
pub(super) type Prefixes<W> = [<W as Width>::Row; STAND_STILL_LENGTH];

#[inline(always)]
pub(super) fn advance<W: Width, const PLAYERS: usize, const LENGTH: usize>(
    width: W,
    shape: Shape<PLAYERS, LENGTH>,
    patterns: &[&[u8]],
    rows: &Rows<W>,
    kept: &mut Prefixes<W>,
    sink: &mut impl Sink<W>,
) {
    let thrown = &rows.thrown[..rows.steps];
    // `goes_on[k]` is the track of the symbol that would lengthen prefix `k`.
    let (mut prefixes, mut goes_on) =
        ([width.none(); STAND_STILL_LENGTH], [thrown; STAND_STILL_LENGTH]);
    let mut total = 0;
    for (player, pattern) in patterns[..shape.players()].iter().enumerate() {
        for &symbol in &pattern[..shape.length(player)] {
            (prefixes[total], goes_on[total]) = (kept[total], rows.track(symbol, 0));
            total += 1;
        }
    }
    let (mut ends, mut finished) = ([width.none(); LENGTH], [width.none(); PLAYERS]);
    for round in 0..rows.steps / shape.round() {
        let mut ended = width.none();
        finished[..shape.players()].fill(width.none());
        for (offset, end) in ends[..shape.round()].iter_mut().enumerate() {
            let step = round * shape.round() + offset;
            let (still, mut first) = (!thrown[step], 0);
            *end = width.none();
            for (player, finished) in finished[..shape.players()].iter_mut().enumerate() {
                let last = first + shape.length(player) - 1;
                let reached = if last == first { width.all() } else { prefixes[last] };
                let complete = reached & goes_on[last][step];
                *finished |= complete;
                *end |= complete;
                first = last + 1;
            }
            // Each prefix passes to the lanes that had the one before it and threw its last symbol,
            // unless their game has just ended. A lane that stood still keeps what it had.
            first = 0;
            for player in 0..shape.players() {
                let mut shorter = width.all();
                for at in first + 1..first + shape.length(player) {
                    let grown = shorter & goes_on[at - 1][step] & !*end;
                    shorter = prefixes[at];
                    prefixes[at] = grown | (shorter & still);
                }
                first += shape.length(player);
            }
            ended |= *end;
        }
        shape.report(width, sink, round, (&ends, ended), &mut finished);
    }
    kept[..total].copy_from_slice(&prefixes[..total]);
}
