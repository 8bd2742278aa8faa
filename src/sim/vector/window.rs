//! The matcher for sources that throw in every lane at every step.
//!
//! An appearance counts unless a game or trick ended inside it, for that emptied the window.

use super::{
    Width,
    shape::{ANY, Shape, Sink},
};

/// Entry `k` has the lanes that ended a game or trick within the last `k` steps. At the start, that
/// is all of them.
pub(super) type Recent<W> = [<W as Width>::Row; ANY];

/// Plays `rounds` rounds. `appears` gives the lanes where a player's pattern appears at a step.
#[inline(always)]
pub(super) fn referee<W: Width, const PLAYERS: usize, const LENGTH: usize>(
    width: W,
    shape: Shape<PLAYERS, LENGTH>,
    recent: &mut [W::Row; LENGTH],
    rounds: usize,
    appears: impl Fn(usize, usize) -> W::Row,
    sink: &mut impl Sink<W>,
) {
    let steps = shape.round();
    let (mut ends, mut finished) = ([width.none(); LENGTH], [width.none(); PLAYERS]);
    recent[0] = width.none();
    for round in 0..rounds {
        let mut ended = width.none();
        finished[..shape.players()].fill(width.none());
        for (step, end) in ends[..steps].iter_mut().enumerate() {
            *end = width.none();
            for (player, finished) in finished[..shape.players()].iter_mut().enumerate() {
                // An appearance is void if a game ended under its earlier symbols: earlier in this
                // round, or in those of its steps that lie before the round.
                let emptied = ended | recent[shape.length(player) - 1 - step];
                let counts = appears(player, round * steps + step) & !emptied;
                *finished |= counts;
                *end |= counts;
            }
            ended |= *end;
        }
        // `recent` moves on by a round: far entries from the nearer ones, near ones from its steps.
        for back in (steps + 1..shape.longest()).rev() {
            recent[back] = ended | recent[back - steps];
        }
        let mut lately = width.none();
        for back in 1..(steps + 1).min(LENGTH) {
            lately |= ends[steps - back];
            recent[back] = lately;
        }
        shape.report(width, sink, round, (&ends, ended), &mut finished);
    }
}
