//! Finds patterns of a coin or deck, with the latest rows of heads in registers.
//!
//! A load costs several operations. Here a symbol of a pattern is one: an XOR with all ones for tails,
//! which AVX-512 does together with the AND.

use super::{
    Width,
    referee::{Finder, by_round},
    rows::LONGEST_TILE,
    unit_generators::UnitGenerators,
};
use crate::limits::PATTERN_SYMBOLS;

/// A longer window than this is read from the track, each row once for each pattern.
const MOST_IN_REGISTERS: usize = 8;

/// A pattern from its last symbol back, as what turns a row of heads into a row of that symbol.
pub(super) struct Flips {
    flips: [u64; PATTERN_SYMBOLS],
    length: usize,
}

impl Flips {
    pub fn of(pattern: &[u8]) -> Self {
        let flip = |back| {
            pattern.iter().rev().nth(back).map_or(0, |&symbol| u64::from(symbol).wrapping_sub(1))
        };
        Self { flips: std::array::from_fn(flip), length: pattern.len() }
    }
}

/// Runs `$body` for each number of steps back, up to `$length`, which is from `$least` to `$window`.
/// The compiler would leave a loop rolled, and its rows in memory.
macro_rules! for_each_back {
    ($back:ident, $length:expr, $least:expr, $window:expr, $body:block) => {
        for_each_back!(@ $back, $length, $least, $window, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@ $back:ident, $length:expr, $least:expr, $window:expr, $body:block, $($number:literal)+) => {
        'symbols: {$(
            let $back: usize = $number;
            if const { $number < $window } {
                if $back >= $least && $back >= $length {
                    break 'symbols;
                }
                $body
            }
        )+}
    };
}

/// Patterns have at least `ROUND` symbols. Their last `WINDOW` are matched without a loop, and unless
/// `IS_EVEN` there may be more.
pub(super) struct BySides<
    'a,
    W: Width,
    const ROUND: usize,
    const WINDOW: usize,
    const IS_EVEN: bool,
> {
    width: W,
    patterns: &'a [Flips],
    /// The track of heads, and where it has the block's first step.
    heads: &'a mut [W::Row],
    start: usize,
    /// If the rows are still to be generated. Each step of a generator waits on the one before, and
    /// the matching is done in those gaps.
    generates: bool,
    pub generators: UnitGenerators<W>,
    /// The `WINDOW - 1` rows before the tile, and then its own.
    latest: [W::Row; MOST_IN_REGISTERS + LONGEST_TILE],
}

impl<'a, W: Width, const ROUND: usize, const WINDOW: usize, const IS_EVEN: bool>
    BySides<'a, W, ROUND, WINDOW, IS_EVEN>
{
    #[inline(always)]
    pub fn new(
        width: W,
        patterns: &'a [Flips],
        heads: &'a mut [W::Row],
        start: usize,
        generators: Option<UnitGenerators<W>>,
    ) -> Self {
        let mut latest = [width.none(); MOST_IN_REGISTERS + LONGEST_TILE];
        if WINDOW <= MOST_IN_REGISTERS {
            latest[..WINDOW - 1].copy_from_slice(&heads[start + 1 - WINDOW..][..WINDOW - 1]);
        }
        let (generates, generators) =
            (generators.is_some(), generators.unwrap_or(UnitGenerators::idle(width)));
        Self { width, patterns, heads, start, generates, generators, latest }
    }

    /// Leaves the last rows of a block of `steps` in the track, as history for the next.
    #[inline(always)]
    pub fn finish(&mut self, steps: usize) {
        if IS_EVEN && self.generates {
            self.heads[self.start + steps + 1 - WINDOW..][..WINDOW - 1]
                .copy_from_slice(&self.latest[..WINDOW - 1]);
        }
    }

    /// The rows of the tile that starts at `first`, after the `WINDOW - 1` before it.
    #[inline(always)]
    fn window<const TILE: usize>(&self, first: usize) -> &[W::Row] {
        if WINDOW <= MOST_IN_REGISTERS {
            &self.latest
        } else {
            &self.heads[self.start + first + 1 - WINDOW..][..WINDOW - 1 + TILE]
        }
    }
}

impl<'a, W: Width, const ROUND: usize, const WINDOW: usize, const IS_EVEN: bool, const TILE: usize>
    Finder<W, TILE> for BySides<'a, W, ROUND, WINDOW, IS_EVEN>
{
    type Pattern = &'a Flips;

    #[inline(always)]
    fn pattern(&self, player: usize) -> &'a Flips {
        &self.patterns[player]
    }

    #[inline(always)]
    fn begin_tile(&mut self, first: usize) {
        let mut rows = [self.width.none(); TILE];
        if self.generates {
            for row in &mut rows {
                *row = self.generators.next();
            }
            if !IS_EVEN {
                self.heads[self.start + first..][..TILE].copy_from_slice(&rows);
            }
        } else if WINDOW <= MOST_IN_REGISTERS {
            rows.copy_from_slice(&self.heads[self.start + first..][..TILE]);
        }
        if WINDOW <= MOST_IN_REGISTERS {
            self.latest[WINDOW - 1..][..TILE].copy_from_slice(&rows);
        }
    }

    #[inline(always)]
    fn end_tile(&mut self) {
        if WINDOW <= MOST_IN_REGISTERS {
            for row in 0..WINDOW - 1 {
                self.latest[row] = self.latest[row + TILE];
            }
        }
    }

    #[inline(always)]
    fn appears(&self, pattern: &Flips, first: usize) -> [W::Row; TILE] {
        let (width, window, mut lanes) =
            (self.width, self.window::<TILE>(first), [self.width.all(); TILE]);
        for_each_back!(back, pattern.length, ROUND, WINDOW, {
            let flip = width.splat(pattern.flips[back]);
            for step in 0..TILE {
                lanes[step] &= window[WINDOW - 1 - back + step] ^ flip;
            }
        });
        if !IS_EVEN && pattern.length > WINDOW && width.any(width.union(&lanes)) {
            for (back, &flip) in pattern.flips[..pattern.length].iter().enumerate().skip(WINDOW) {
                for (lanes, &row) in
                    lanes.iter_mut().zip(&self.heads[self.start + first - back..][..TILE])
                {
                    *lanes &= row ^ width.splat(flip);
                }
            }
        }
        lanes
    }

    /// Each lane keeps the window that it ended on, so a pattern is matched once a round and not at every step.
    #[inline(always)]
    fn winners<const ROUNDS: usize>(
        &self,
        width: W,
        players: &[usize],
        first: usize,
        decisive: &[W::Row; TILE],
        mut take: impl FnMut(usize, [W::Row; ROUNDS]),
    ) {
        let window = self.window::<TILE>(first);
        let (mut kept, decided) = (
            [[width.none(); ROUNDS]; WINDOW],
            by_round::<W, TILE, ROUNDS>(width, decisive, decisive),
        );
        for_each_back!(back, WINDOW, WINDOW, WINDOW, {
            for step in 0..TILE {
                kept[back][step / ROUND] |= decisive[step] & window[WINDOW - 1 - back + step];
            }
        });
        for &player in players {
            let (pattern, mut won) = (&self.patterns[player], decided);
            for_each_back!(back, pattern.length, ROUND, WINDOW, {
                for round in 0..ROUNDS {
                    won[round] &= kept[back][round] ^ width.splat(pattern.flips[back]);
                }
            });
            if !IS_EVEN && pattern.length > WINDOW && width.any(width.union(&won)) {
                won = by_round::<W, TILE, ROUNDS>(width, &self.appears(pattern, first), decisive);
            }
            take(player, won);
        }
    }
}
