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
//! is known where games ended in them. A *span* is the few steps that are followed together.

use super::{Throws, lanes_within};
use crate::sim::vector::{
    Width,
    rows::{PLAIN_TILE, Rows},
    ternary::select,
};

/// The row of weights of a game's first throw. The row after face f is 1 + f.
const FIRST: usize = 0;

/// Which row of weights each lane is in: `before` the present span's first step, and `after` its last.
pub(super) enum Memory<W: Width> {
    Coin {
        before: LastFlip<W>,
        after: LastFlip<W>,
        /// For each step of the block and each row of weights, the lanes whose number gives heads.
        heads_under: Vec<[W::Row; 3]>,
    },
    /// It has a set of lanes for each row.
    Die { before: Vec<W::Row>, after: Vec<W::Row> },
}

#[derive(Clone, Copy)]
pub(super) struct LastFlip<W: Width> {
    /// The lanes that start a game, and so have no last flip.
    is_none: W::Row,
    is_heads: W::Row,
}

impl<W: Width> Memory<W> {
    pub fn new(width: W, faces: usize) -> Self {
        let mut memory = if faces == 2 {
            let last = LastFlip { is_none: width.none(), is_heads: width.none() };
            Self::Coin { before: last, after: last, heads_under: Vec::new() }
        } else {
            let lanes = vec![width.none(); 1 + faces];
            Self::Die { before: lanes.clone(), after: lanes }
        };
        memory.forget(width);
        memory
    }

    fn forget(&mut self, width: W) {
        match self {
            Self::Coin { after, .. } => after.is_none = width.all(),
            Self::Die { after, .. } => {
                after.fill(width.none());
                after[FIRST] = width.all();
            }
        }
    }
}

impl<W: Width> Throws<W> {
    /// Starts a new game in every lane.
    pub fn restart(&mut self) {
        if let Some(memory) = &mut self.memory {
            memory.forget(self.width);
        }
    }

    /// Moves a source with a memory on to a block of `steps`. A coin's numbers are drawn here, all at
    /// once, which is quicker. A die may have too many cuts to keep, and draws a span at a time.
    pub fn start_block(&mut self, steps: usize) {
        let width = self.width;
        let Some(Memory::Coin { heads_under, .. }) = &mut self.memory else { return };
        let mut drawn = std::mem::take(heads_under);
        drawn.resize(steps.next_multiple_of(PLAIN_TILE), [width.none(); 3]);
        width.run(
            #[inline(always)]
            || {
                for (number, tile) in drawn.as_chunks_mut::<PLAIN_TILE>().0.iter_mut().enumerate() {
                    self.compare_next_words(PLAIN_TILE.min(steps - number * PLAIN_TILE));
                    for (row, shares) in self.thrower.shares[..3].iter().enumerate() {
                        // Where heads cannot fall, its lanes stay empty.
                        if let Some(share) = shares.last().filter(|share| share.symbol == 1) {
                            let lanes = lanes_within(width, share, &self.cuts);
                            for step in 0..PLAIN_TILE {
                                tile[step][row] = lanes[step];
                            }
                        }
                    }
                }
            },
        );
        if let Some(Memory::Coin { heads_under, .. }) = &mut self.memory {
            *heads_under = drawn;
        }
    }

    /// Moves on to the block's next span, whose `steps` are at most a tile.
    #[inline(always)]
    pub fn start_span(&mut self, steps: usize) {
        match &mut self.memory {
            Some(Memory::Coin { before, after, .. }) => *before = *after,
            Some(Memory::Die { before, after }) => {
                std::mem::swap(before, after);
                self.draw_for_a_die(steps);
            }
            None => {}
        }
    }

    fn draw_for_a_die(&mut self, steps: usize) {
        self.width.run(
            #[inline(always)]
            || self.compare_next_words(steps),
        );
    }

    /// Writes the throws of the present span, of `steps` from step `first` on, to the rows. `ends` has
    /// the lanes whose game ends at each of them. It is passed by value so that it can stay in registers.
    #[inline(always)]
    pub fn follow_memory<const MOST: usize>(
        &mut self,
        rows: &mut Rows<W>,
        first: usize,
        ends: [W::Row; MOST],
        steps: usize,
    ) {
        let Some(Memory::Coin { before, after, heads_under }) = &mut self.memory else {
            // The braces make a copy, so that only a die's `ends` need an address.
            return self.follow_a_die(rows, first, &{ ends }[..steps]);
        };
        let (tails, heads) = rows.sides_on_coin_mut(self.coin);
        let (tails, heads) = (&mut tails[first..][..steps], &mut heads[first..][..steps]);
        let mut last = *before;
        for (step, &[at_first, after_tails, after_heads]) in
            heads_under[first..][..steps].iter().enumerate()
        {
            let remembered = select(self.width, last.is_heads, after_heads, after_tails);
            let is_heads = select(self.width, last.is_none, at_first, remembered);
            heads[step] = is_heads;
            tails[step] = !is_heads;
            last = LastFlip { is_none: ends[step], is_heads };
        }
        *after = last;
    }

    fn follow_a_die(&mut self, rows: &mut Rows<W>, first: usize, ends: &[W::Row]) {
        let width = self.width;
        let Some(Memory::Die { before, after: in_row }) = &mut self.memory else { return };
        let faces = in_row.len() - 1;
        // Every face has a track, so they are evenly spaced.
        let start = rows.start_on_coin(self.coin, 0) + first;
        let stride = rows.start_on_coin(0, 1) - rows.start_on_coin(0, 0);
        let place = |face: usize, step: usize| start + face * stride + step;
        width.run(
            #[inline(always)]
            || {
                in_row.copy_from_slice(before);
                // The `take` changes nothing, but spares the bounds checks.
                for (step, &ended) in ends.iter().enumerate().take(PLAIN_TILE) {
                    for face in 0..faces {
                        rows.tracks[place(face, step)] = width.none();
                    }
                    for (shares, &lanes) in self.thrower.shares.iter().zip(in_row.iter()) {
                        // The shares rise, so each face takes those below its upper cut that are left.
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
