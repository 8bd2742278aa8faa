//! Throws a coin or die with a memory.
//!
//! A step's number gives a face under each row of weights, and each lane takes the face of the row
//! that it is in. That face is its row at the next step, unless its game has ended. Four lanes of a
//! coin:
//!
//! ```text
//!                 lanes in this row   heads under it
//! a first flip          1000               0110
//! after tails           0100               0100
//! after heads           0011               1110
//! heads                                    0110     the two ANDed, and the three rows ORed
//! ```
//!
//! Drawing the numbers is apart from following them. So the same steps can be followed again, once it
//! is known where games ended in them.

use super::{Throws, Tile, lanes_within};
use crate::sim::vector::{
    Width,
    rows::{PLAIN_TILE, Rows},
    ternary::select,
};

/// The rows of weights of a coin.
const FIRST: usize = 0;
const AFTER_TAILS: usize = 1;
const AFTER_HEADS: usize = 2;

/// For each row of weights, the lanes that are in it.
pub(super) struct Memory<W: Width> {
    /// At the first of the steps that were last drawn.
    before: Vec<W::Row>,
    /// After the last of them.
    after: Vec<W::Row>,
    /// For a coin: under each row, the lanes whose number gives heads at each of those steps.
    heads: [Tile<W>; 3],
}

impl<W: Width> Memory<W> {
    pub fn new(width: W, rows: usize) -> Self {
        let lanes = vec![width.none(); rows];
        let mut memory =
            Self { before: lanes.clone(), after: lanes, heads: [[width.none(); PLAIN_TILE]; 3] };
        memory.forget(width);
        memory
    }

    fn forget(&mut self, width: W) {
        self.after.fill(width.none());
        self.after[FIRST] = width.all();
    }

    #[inline(always)]
    fn is_of_a_coin(&self) -> bool {
        self.before.len() == self.heads.len()
    }
}

impl<W: Width> Throws<W> {
    /// Starts a new game in every lane.
    pub fn restart(&mut self) {
        if let Some(memory) = &mut self.memory {
            memory.forget(self.width);
        }
    }

    /// Moves a source with a memory on to its next `steps`, of which there are at most a tile.
    pub fn draw_numbers(&mut self, steps: usize) {
        let width = self.width;
        width.run(
            #[inline(always)]
            || {
                self.compare_next_words(steps);
                let Some(memory) = &mut self.memory else { return };
                std::mem::swap(&mut memory.before, &mut memory.after);
                if memory.is_of_a_coin() {
                    for (heads, shares) in memory.heads.iter_mut().zip(&self.thrower.shares) {
                        *heads = match shares.last() {
                            Some(share) if share.symbol == 1 => {
                                lanes_within(width, share, &self.cuts)
                            }
                            _ => [width.none(); PLAIN_TILE],
                        };
                    }
                }
            },
        );
    }

    /// Writes the throws that were last drawn to the rows, from step `first` on. `ends` has the
    /// lanes whose game ends at each of those steps.
    #[inline(always)]
    pub fn follow_memory(&mut self, rows: &mut Rows<W>, first: usize, ends: &[W::Row]) {
        let width = self.width;
        if self.memory.as_ref().is_some_and(Memory::is_of_a_coin) {
            width.run(
                #[inline(always)]
                || self.follow_a_coin(rows, first, ends),
            );
        } else {
            self.follow_a_die(rows, first, ends);
        }
    }

    /// A coin's three rows stay in registers.
    #[inline(always)]
    fn follow_a_coin(&mut self, rows: &mut Rows<W>, first: usize, ends: &[W::Row]) {
        let width = self.width;
        let Some(Memory { before, after, heads: heads_under }) = &mut self.memory else { return };
        let (tails, heads) = rows.sides_on_coin_mut(self.coin);
        let tails = &mut tails[first..][..ends.len()];
        let heads = &mut heads[first..][..ends.len()];
        let mut fresh = before[FIRST];
        let mut last = before[AFTER_HEADS];
        for step in 0..ends.len().min(PLAIN_TILE) {
            let remembered =
                select(width, last, heads_under[AFTER_HEADS][step], heads_under[AFTER_TAILS][step]);
            last = select(width, fresh, heads_under[FIRST][step], remembered);
            heads[step] = last;
            tails[step] = !last;
            fresh = ends[step];
        }
        after.copy_from_slice(&[fresh, !last & !fresh, last & !fresh]);
    }

    fn follow_a_die(&mut self, rows: &mut Rows<W>, first: usize, ends: &[W::Row]) {
        let width = self.width;
        let Some(Memory { before, after: in_row, .. }) = &mut self.memory else { return };
        let faces = in_row.len() - 1;
        // Every face has a track, so they are evenly spaced.
        let start = rows.start_on_coin(self.coin, 0) + first;
        let stride = rows.start_on_coin(0, 1) - rows.start_on_coin(0, 0);
        let place = |face: usize, step: usize| start + face * stride + step;
        width.run(
            #[inline(always)]
            || {
                in_row.copy_from_slice(before);
                for (step, &ended) in ends.iter().enumerate().take(PLAIN_TILE) {
                    for face in 0..faces {
                        rows.tracks[place(face, step)] = width.none();
                    }
                    for (shares, &lanes) in self.thrower.shares.iter().zip(in_row.iter()) {
                        // The shares rise, so each face takes those below its end that are left.
                        let mut left = lanes;
                        for share in shares {
                            let below =
                                share.until.map_or(width.all(), |cut| self.cuts[cut].below[step]);
                            rows.tracks[place(share.symbol.into(), step)] |= left & below;
                            left &= !below;
                        }
                    }
                    in_row[FIRST] = ended;
                    for face in 0..faces {
                        in_row[1 + face] = rows.tracks[place(face, step)] & !ended;
                    }
                }
            },
        );
    }
}
