//! The matcher for sources that throw in every lane at every step.
//!
//! An appearance counts unless a game or trick ended inside it, for that emptied the window.

use super::{
    Width,
    shape::{ANY, Shape, Sink},
};

/// Entry `k` has the lanes that ended a game or trick within the last `k` steps.
pub(super) type Recent<W> = [<W as Width>::Row; ANY];

/// The start is as if every lane had just ended one.
#[inline(always)]
pub(super) fn fresh<W: Width>(width: W) -> Recent<W> {
    let mut recent = [width.all(); ANY];
    recent[0] = width.none();
    recent
}

/// Plays `rounds` rounds, given the lanes where a player's pattern appears at a step. Returns what
/// `recent` then is, as far as the shape uses it.
#[inline(always)]
pub(super) fn referee<W: Width, const PLAYERS: usize, const LENGTH: usize>(
    width: W,
    shape: Shape<PLAYERS, LENGTH>,
    recent: &Recent<W>,
    rounds: usize,
    appears: impl Fn(usize, usize) -> W::Row,
    sink: &mut impl Sink<W>,
) -> [W::Row; LENGTH] {
    let steps = shape.round();
    let mut recent: [W::Row; LENGTH] = *recent.first_chunk().expect("no pattern is longer");
    let (mut ends, mut finished) = ([width.none(); LENGTH], [width.none(); PLAYERS]);
    recent[0] = width.none();
    for round in 0..rounds {
        let mut ended = width.none();
        finished[..shape.players()].fill(width.none());
        for step in 0..steps {
            let mut end = width.none();
            for player in 0..shape.players() {
                let emptied = ended | recent[shape.length(player) - 1 - step];
                let counts = appears(player, round * steps + step) & !emptied;
                finished[player] |= counts;
                end |= counts;
            }
            ends[step] = end;
            ended |= end;
        }
        for back in (steps + 1..shape.longest()).rev() {
            recent[back] = ended | recent[back - steps];
        }
        let mut lately = width.none();
        for back in 1..(steps + 1).min(shape.longest()) {
            lately |= ends[steps - back];
            recent[back] = lately;
        }
        shape.report(sink, round, (&ends, ended), &mut finished);
    }
    recent
}
