//! Finds the tricks of two patterns of one length, a round at a time.
//!
//! A *round* is as long as the patterns, so a lane takes at most one trick in it. An appearance is a
//! *candidate* unless it overlaps a trick of the round before, and a lane's first candidate takes the
//! trick. Here is one round of HHH v THH in four lanes. A `;` marks where a trick ended before it:
//!
//! ```text
//!          earlier | round      candidates   the trick
//! lane 1    H H H; | H H H      . . 1        HHH, at step 3
//! lane 2    T T H  | H H T      2 1 .        THH, at step 1
//! lane 3    H H;H  | H H T      . 1 .        HHH, at step 2
//! lane 4    H T T  | H T H      . . .        none
//! ```
//!
//! Each length is compiled by itself, so that a round's rows are in registers.

use super::lead::{Lead, Taker};
use crate::{
    limits,
    sim::vector::{
        Width,
        ternary::{either_unless, select},
    },
};

/// The longest patterns of a table that can be played.
pub(super) const LONGEST: usize = limits::SIMULATED_TABLE_PATTERNS.ilog2() as usize;

/// The steps of a game that are scored together.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// After the `skipped` ones, where no trick can end, they make whole rounds.
    pub steps: usize,
    pub skipped: usize,
    pub is_first: bool,
    pub is_last: bool,
}

/// Where each of two patterns appears in a block.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a, W: Width> {
    pub first: &'a [W::Row],
    pub second: &'a [W::Row],
    pub block: Block,
}

type EndedWithin<W> = [<W as Width>::Row; LONGEST];

/// Plays a pair's block, and writes to its `Output`.
type Kernel<W, Output> = fn(W, &Pair<W>, &mut EndedWithin<W>, &mut Output);

pub(super) struct TrickKernels<W: Width> {
    /// Adds each trick to the lead.
    pub count: Kernel<W, Lead<W>>,
    /// Writes the lanes that take a trick at each step.
    pub write_ends: Kernel<W, [W::Row]>,
}

impl<W: Width> TrickKernels<W> {
    pub fn of_length(length: usize) -> Self {
        let all: [Self; LONGEST] = [
            Self::of::<1>(),
            Self::of::<2>(),
            Self::of::<3>(),
            Self::of::<4>(),
            Self::of::<5>(),
            Self::of::<6>(),
            Self::of::<7>(),
            Self::of::<8>(),
        ];
        all.into_iter().nth(length - 1).expect("a longer table is refused")
    }

    fn of<const LENGTH: usize>() -> Self {
        Self { count: count::<W, LENGTH>, write_ends: write_ends::<W, LENGTH> }
    }
}

/// The rounds of one pair, which must be played in order.
struct Rounds<'a, W: Width, const LENGTH: usize> {
    first: &'a [[W::Row; LENGTH]],
    second: &'a [[W::Row; LENGTH]],
    ended_within: [W::Row; LENGTH],
}

impl<'a, W: Width, const LENGTH: usize> Rounds<'a, W, LENGTH> {
    #[inline(always)]
    fn new(width: W, pair: &Pair<'a, W>, before: &EndedWithin<W>) -> Self {
        let first = pair.first[pair.block.skipped..].as_chunks().0;
        let second = &pair.second[pair.block.skipped..].as_chunks().0[..first.len()];
        // No pattern appears before it fits, so a game's start need not count as an end.
        let mut ended_within = [width.none(); LENGTH];
        if !pair.block.is_first {
            ended_within.copy_from_slice(&before[..LENGTH]);
        }
        Self { first, second, ended_within }
    }

    /// Returns who takes the round's trick, and the lanes that take it at each step.
    #[inline(always)]
    fn play(&mut self, width: W, round: usize) -> (Taker<W>, [W::Row; LENGTH]) {
        let first = &self.first[round];
        let second = &self.second[round];
        let mut candidates = [width.none(); LENGTH];
        let mut earlier = [width.none(); LENGTH];
        let mut ends = [width.none(); LENGTH];
        for step in 0..LENGTH {
            // A pattern that ends at this step has `LENGTH - 1 - step` symbols before the round.
            candidates[step] = match LENGTH - 1 - step {
                0 => first[step] | second[step],
                before => {
                    either_unless(width, first[step], second[step], self.ended_within[before])
                }
            };
            earlier[step] = width.union(&candidates[..step]);
            ends[step] = candidates[step] & !earlier[step];
        }

        // From the last step back, so that an earlier candidate overrules a later one. At the last
        // step, every appearance is a candidate.
        let mut first_takes = first[LENGTH - 1];
        let mut any = candidates[LENGTH - 1];
        for step in (0..LENGTH - 1).rev() {
            // `any` has the candidates after this step. One of them takes the trick, unless there
            // was one by this step.
            self.ended_within[LENGTH - 1 - step] = any & !earlier[step + 1];
            first_takes = select(width, candidates[step], first[step], first_takes);
            any |= candidates[step];
        }
        (Taker { first: first_takes, nobody: !any }, ends)
    }
}

fn count<W: Width, const LENGTH: usize>(
    width: W,
    pair: &Pair<W>,
    ended_within: &mut EndedWithin<W>,
    lead: &mut Lead<W>,
) {
    width.run(
        #[inline(always)]
        || {
            let mut rounds = Rounds::<W, LENGTH>::new(width, pair, ended_within);
            lead.count(
                width,
                rounds.first.len(),
                #[inline(always)]
                |round| rounds.play(width, round).0,
            );
            ended_within[..LENGTH].copy_from_slice(&rounds.ended_within);
        },
    );
}

fn write_ends<W: Width, const LENGTH: usize>(
    width: W,
    pair: &Pair<W>,
    ended_within: &mut EndedWithin<W>,
    ends: &mut [W::Row],
) {
    width.run(
        #[inline(always)]
        || {
            let mut rounds = Rounds::<W, LENGTH>::new(width, pair, ended_within);
            for (round, ends) in ends[pair.block.skipped..].as_chunks_mut().0.iter_mut().enumerate()
            {
                *ends = rounds.play(width, round).1;
            }
            ended_within[..LENGTH].copy_from_slice(&rounds.ended_within);
        },
    );
}
