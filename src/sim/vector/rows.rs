//! A block of steps, as rows of lanes.
//!
//! Each symbol has a *track*, with a row for each step. All the tracks lie in one array:
//!
//! ```text
//! tails   | history | the block's steps | padding |
//! heads   | history | the block's steps | padding |
//!         <------------- stride ------------------>
//! ```
//!
//! The history is the end of the block before, since a pattern may begin there. The padding is empty
//! rows, so that a last tile can be read whole. With own coins, each coin's tracks follow the last one's.

use std::ops::Range;

use super::Width;
use crate::game::RaceSpec;

/// A tile is steps that are worked on together, one register each. Only the referee has other sizes.
pub(super) const PLAIN_TILE: usize = 8;
pub(super) const LONGEST_TILE: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Track {
    /// The lanes whose first coin gave this symbol at each step. Heads and red are 1.
    Symbol(u8),
    /// Where a pattern appears, if it is in many races or its appearances are counted.
    Pattern(usize),
}

pub(super) struct Rows<W: Width> {
    /// A track for each symbol that some pattern has, for each coin, and then any patterns' own tracks.
    pub tracks: Vec<W::Row>,
    /// The symbols that have tracks.
    symbols: Vec<u8>,
    coins: usize,
    history: usize,
    stride: usize,
    /// The lanes that did not stand still at each step.
    pub thrown: Vec<W::Row>,
    pub steps: usize,
    /// Whether the source has just two symbols.
    pub has_sides: bool,
    /// `false` where only the track of heads is read.
    pub wants_tails: bool,
}

impl<W: Width> Rows<W> {
    /// `patterns` is how many get tracks of their own.
    pub fn new(width: W, race: &RaceSpec, patterns: usize, history: usize, steps: usize) -> Self {
        let symbols = race.distinguished_symbols();
        // An odd stride spreads the tracks over the cache's sets.
        let stride = (history + steps + LONGEST_TILE) | 1;
        let tracks = vec![width.none(); (race.coins() * symbols.len() + patterns) * stride];
        Self {
            tracks,
            symbols,
            coins: race.coins(),
            history,
            stride,
            thrown: vec![width.all(); steps.next_multiple_of(PLAIN_TILE)],
            steps,
            has_sides: race.rules.symbol_count() == 2,
            wants_tails: true,
        }
    }

    /// Where a track has the block's first step.
    #[inline(always)]
    pub fn start_of(&self, track: Track) -> usize {
        let number = match track {
            Track::Symbol(symbol) => self.symbols.partition_point(|&other| other < symbol),
            Track::Pattern(pattern) => self.coins * self.symbols.len() + pattern,
        };
        number * self.stride + self.history
    }

    /// The same for a symbol's track on any coin.
    #[inline(always)]
    pub fn start_on_coin(&self, coin: usize, symbol: u8) -> usize {
        coin * self.symbols.len() * self.stride + self.start_of(Track::Symbol(symbol))
    }

    /// A track's block, padded to whole tiles.
    #[inline(always)]
    pub fn track(&self, track: Track) -> &[W::Row] {
        &self.tracks[self.start_of(track)..][..self.thrown.len()]
    }

    /// The first `steps` of a track's block, which may run on into the padding.
    #[inline(always)]
    pub fn first_steps(&self, track: Track, steps: usize) -> &[W::Row] {
        &self.tracks[self.start_of(track)..][..steps]
    }

    /// The blocks of tails, or black, and of heads, or red.
    #[inline(always)]
    pub fn sides_mut(&mut self) -> (&mut [W::Row], &mut [W::Row]) {
        self.sides_on_coin_mut(0)
    }

    #[inline(always)]
    pub fn sides_on_coin_mut(&mut self, coin: usize) -> (&mut [W::Row], &mut [W::Row]) {
        self.tracks[2 * coin * self.stride + self.history..].split_at_mut(self.stride)
    }

    /// Fills the block of a two-sided source with the lanes that get heads, or red, at each step.
    #[inline(always)]
    pub fn fill_sides(&mut self, coin: usize, mut ones: impl FnMut() -> W::Row) {
        let steps = self.steps;
        let (tails, heads) = self.sides_on_coin_mut(coin);
        for (tail, head) in tails[..steps].iter_mut().zip(&mut heads[..steps]) {
            let row = ones();
            *tail = !row;
            *head = row;
        }
    }

    /// Makes the rows ready for each block of a game of `horizon` steps in turn, and hands them on
    /// with that block's steps. It ends early if `play` gives `None`.
    #[inline(always)]
    pub fn through_game(
        &mut self,
        width: W,
        horizon: usize,
        mut play: impl FnMut(&mut Self, Range<usize>) -> Option<()>,
    ) -> Option<()> {
        let block = self.steps;
        // The last game's end must not be this one's history.
        if block < horizon {
            self.tracks.fill(width.none());
        }
        for first in (0..horizon).step_by(block) {
            if first > 0 {
                self.carry_over();
            }
            // A short last block must have empty rows after it.
            if horizon - first < block {
                self.steps = horizon - first;
                for track in self.tracks.chunks_exact_mut(self.stride) {
                    track[self.history..].fill(width.none());
                }
            }
            play(self, first..first + self.steps)?;
        }
        self.steps = block;
        Some(())
    }

    /// Makes the end of this block the history of the next.
    #[inline(always)]
    pub fn carry_over(&mut self) {
        for track in self.tracks.chunks_exact_mut(self.stride) {
            track.copy_within(self.steps..self.steps + self.history, 0);
        }
    }
}
