//! The first player's points less the second's, in every lane at once.
//!
//! The lead is in two's complement, a plane for each bit, as a [`Counter`](super::super::counter)
//! is. It moves by +1, 0 or -1 at a time. That is counted as 2, 1 or 0, starting from minus the
//! number of moves, so that there is only ever adding to do:
//!
//! ```text
//! the point goes to   first   nobody   second   first
//! counted as          2       1        0        2        -4 + 5 = a lead of 1
//! ```

use crate::{
    limits,
    sim::vector::{Width, counter::increment, ternary::full_add},
};

/// A *run* of so many moves is counted in so many planes, which stay in registers. It is the most
/// fours that those can hold with a sign.
const RUN: usize = 60;
const RUN_PLANES: usize = 7;

/// For each number of moves, the planes of minus that number. Looking them up is the quickest.
static STARTS: [[u64; RUN_PLANES]; RUN + 1] = {
    let mut starts = [[0; RUN_PLANES]; RUN + 1];
    let mut cell = 0;
    while cell < RUN_PLANES * (RUN + 1) {
        let (moves, bit) = (cell / RUN_PLANES, cell % RUN_PLANES);
        starts[moves][bit] = ((moves as u64).wrapping_neg() >> bit & 1).wrapping_neg();
        cell += 1;
    }
    starts
};

/// Enough for the longest game, with the sign.
const MOST_PLANES: usize = limits::FLIPS.ilog2() as usize + 2;

/// Who gets a point. No lane is in both rows. The second player does in the lanes that are in neither row.
#[derive(Clone, Copy)]
pub(super) struct Taker<W: Width> {
    pub first: W::Row,
    pub nobody: W::Row,
}

#[derive(Clone)]
pub(super) struct Lead<W: Width> {
    planes: [W::Row; MOST_PLANES],
    /// The planes that hold it, of which the highest is the sign. There are none after `clear`.
    used: usize,
    /// The planes that are enough for any lead in this game.
    enough: usize,
}

/// Adds a move to the `lowest` plane, and returns the lanes that carry into the next.
#[inline(always)]
fn carry_of<W: Width>(lowest: &mut W::Row, taker: Taker<W>) -> W::Row {
    let carry = taker.first | (*lowest & taker.nobody);
    *lowest ^= taker.nobody;
    carry
}

/// The lead over one run. Carries go through full adders in twos, so that of eight moves only one
/// carry ripples on.
#[inline(always)]
fn count_run<W: Width>(
    width: W,
    moves: std::ops::Range<usize>,
    taker_of: &mut impl FnMut(usize) -> Taker<W>,
) -> [W::Row; RUN_PLANES] {
    let mut planes = [width.none(); RUN_PLANES];
    for (plane, &word) in planes.iter_mut().zip(&STARTS[moves.len()]) {
        *plane = width.splat(word);
    }
    let mut waiting = None;
    let mut at = moves.start;
    while at + 4 <= moves.end {
        let mut fours = [width.none(); 2];
        for four in &mut fours {
            let one = carry_of(&mut planes[0], taker_of(at));
            let other = carry_of(&mut planes[0], taker_of(at + 1));
            (planes[1], *four) = full_add(width, planes[1], one, other);
            at += 2;
        }
        let eights;
        (planes[2], eights) = full_add(width, planes[2], fours[0], fours[1]);
        if let Some(earlier) = waiting.take() {
            let sixteens;
            (planes[3], sixteens) = full_add(width, planes[3], earlier, eights);
            increment::<W>(&mut planes[4..], sixteens);
        } else {
            waiting = Some(eights);
        }
    }
    if let Some(eights) = waiting {
        increment::<W>(&mut planes[3..], eights);
    }
    for at in at..moves.end {
        let twos = carry_of(&mut planes[0], taker_of(at));
        increment::<W>(&mut planes[1..], twos);
    }
    planes
}

impl<W: Width> Lead<W> {
    /// For a game of `horizon` steps.
    pub fn zero(width: W, horizon: usize) -> Self {
        let enough = RUN_PLANES.max(horizon.ilog2() as usize + 2);
        Self { planes: [width.none(); MOST_PLANES], used: 0, enough }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.used = 0;
    }

    #[inline(always)]
    pub fn set_to_one(&mut self, width: W) {
        self.planes[..2].copy_from_slice(&[width.all(), width.none()]);
        self.used = 2;
    }

    /// Adds so many `moves`, which are asked for in order.
    #[inline(always)]
    pub fn count(&mut self, width: W, moves: usize, mut taker_of: impl FnMut(usize) -> Taker<W>) {
        let mut start = 0;
        while start < moves {
            let run = count_run(width, start..moves.min(start + RUN), &mut taker_of);
            start += RUN;
            if self.used == 0 {
                self.planes[..RUN_PLANES].copy_from_slice(&run);
                self.used = RUN_PLANES;
            } else {
                self.add(width, &run, width.all(), width.none());
            }
        }
    }

    /// Gives the `pile` to its `taker`. It stays only in the lanes where that is nobody.
    #[inline(always)]
    pub fn take(&mut self, width: W, pile: &mut Self, taker: Taker<W>) {
        if pile.used > 0 {
            let pile = &mut pile.planes[..pile.used];
            self.add(width, pile, !taker.nobody, !(taker.first | taker.nobody));
            for plane in pile {
                *plane &= taker.nobody;
            }
        }
    }

    /// Adds the signed number `more` in `lanes`, or takes it away in those that are also `negated`.
    #[inline(always)]
    fn add(&mut self, width: W, more: &[W::Row], lanes: W::Row, negated: W::Row) {
        let sign = self.planes[..self.used].last().copied().unwrap_or(width.none());
        self.planes[self.used..self.enough].fill(sign);
        self.used = self.enough;
        // To negate is to turn every bit over and add 1.
        let mut carry = negated;
        for (place, plane) in self.planes[..self.used].iter_mut().enumerate() {
            let bit = more[place.min(more.len() - 1)] & lanes;
            (*plane, carry) = full_add(width, carry, *plane, bit ^ negated);
        }
    }

    /// The lanes in which the first player is ahead, and those in which the second is.
    #[inline(always)]
    pub fn winners(&self, width: W) -> [W::Row; 2] {
        let planes = &self.planes[..self.used];
        let behind = planes.last().copied().unwrap_or(width.none());
        // With the usual number of planes known, the loop over them unrolls.
        let uneven = match <&[W::Row; RUN_PLANES]>::try_from(planes) {
            Ok(planes) => width.union(planes),
            Err(_) => width.union(planes),
        };
        [uneven & !behind, behind]
    }
}
