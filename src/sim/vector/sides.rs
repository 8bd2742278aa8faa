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
use crate::{game::RaceSpec, limits::PATTERN_SYMBOLS};

/// A longer window than this is read from the track, each row once for each pattern.
const MOST_IN_REGISTERS: usize = 8;
const LONGEST_WINDOW: usize = 16;

/// A pattern from its last symbol back, as what turns a row of heads into a row of that symbol.
pub(super) struct Flips {
    flips: [u64; PATTERN_SYMBOLS],
    /// The three symbols from each place back, as a number.
    triples: [u8; LONGEST_WINDOW],
    length: usize,
}

/// The patterns of a race.
pub(super) struct Sides<W: Width> {
    patterns: Vec<Flips>,
    /// For a crowd of players: at each step of a window, the lanes that have just had each three symbols.
    triples: Option<Box<[[W::Row; 8]; LONGEST_WINDOW + LONGEST_TILE]>>,
    longest: usize,
}

impl<W: Width> Sides<W> {
    pub fn new(width: W, race: &RaceSpec) -> Self {
        // A triple costs a load, which is less than three symbols only where those take two operations each.
        let is_crowd =
            race.shortest() >= 3 && race.total_length() >= if W::UNITS == 8 { 200 } else { 40 };
        let triples =
            is_crowd.then(|| Box::new([[width.none(); 8]; LONGEST_WINDOW + LONGEST_TILE]));
        Self {
            patterns: race.patterns.iter().map(|pattern| Flips::of(pattern)).collect(),
            triples,
            longest: race.longest(),
        }
    }
}

impl Flips {
    fn of(pattern: &[u8]) -> Self {
        let flip = |back| {
            pattern.iter().rev().nth(back).map_or(0, |&symbol| u64::from(symbol).wrapping_sub(1))
        };
        let triple =
            |back: usize| (0..3).map(|place| u8::from(flip(back + place) == 0) << place).sum();
        Self {
            flips: std::array::from_fn(flip),
            triples: std::array::from_fn(triple),
            length: pattern.len(),
        }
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
    triples: Option<&'a mut [[W::Row; 8]; LONGEST_WINDOW + LONGEST_TILE]>,
    longest: usize,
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
        sides: &'a mut Sides<W>,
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
        let (patterns, triples, longest) =
            (&sides.patterns, sides.triples.as_deref_mut(), sides.longest);
        Self { width, patterns, triples, longest, heads, start, generates, generators, latest }
    }

    /// Leaves the last rows of a block of `steps` in the track, as history for the next.
    #[inline(always)]
    pub fn finish(&mut self, steps: usize) {
        if IS_EVEN && self.generates {
            self.heads[self.start + steps + 1 - WINDOW..][..WINDOW - 1]
                .copy_from_slice(&self.latest[..WINDOW - 1]);
        }
    }

    /// Matches the symbols of a long pattern that are beyond the window.
    #[inline(always)]
    fn narrow_by_the_rest<const TILE: usize>(
        &self,
        pattern: &Flips,
        first: usize,
        mut lanes: [W::Row; TILE],
    ) -> [W::Row; TILE] {
        let width = self.width;
        if !IS_EVEN && pattern.length > WINDOW && width.any(width.union(&lanes)) {
            for (back, &flip) in (WINDOW..).zip(&pattern.flips[WINDOW..pattern.length]) {
                for (lanes, &row) in
                    lanes.iter_mut().zip(&self.heads[self.start + first - back..][..TILE])
                {
                    *lanes &= row ^ width.splat(flip);
                }
            }
        }
        lanes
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
        // Narrower vectors come with half as many registers, which hold only half a long tile.
        let (middle, end) =
            (if W::UNITS < 8 && TILE == 8 && WINDOW > 4 { TILE / 2 } else { TILE }, TILE);
        macro_rules! narrow {
            ($steps:expr) => {
                for_each_back!(back, pattern.length, ROUND, WINDOW, {
                    let flip = width.splat(pattern.flips[back]);
                    for step in $steps {
                        lanes[step] &= window[WINDOW - 1 - back + step] ^ flip;
                    }
                })
            };
        }
        narrow!(0..middle);
        if middle < end {
            narrow!(middle..end);
        }
        self.narrow_by_the_rest(pattern, first, lanes)
    }

    #[inline(always)]
    fn each_appears<T: Copy>(
        &mut self,
        players: &[(usize, T)],
        first: usize,
        mut take: impl FnMut(T, [W::Row; TILE]),
    ) {
        let Some(triples) = self.triples.take().filter(|_| ROUND >= 3) else {
            for &(player, label) in players {
                take(label, self.appears(&self.patterns[player], first));
            }
            return;
        };
        let window = self.window::<TILE>(first);
        for at in 2..WINDOW - 1 + TILE {
            if at + self.longest >= WINDOW + 2 {
                let (a, b, c) = (window[at], window[at - 1], window[at - 2]);
                let pairs = [!a & !b, a & !b, !a & b, a & b];
                triples[at] = [
                    pairs[0] & !c,
                    pairs[1] & !c,
                    pairs[2] & !c,
                    pairs[3] & !c,
                    pairs[0] & c,
                    pairs[1] & c,
                    pairs[2] & c,
                    pairs[3] & c,
                ];
            }
        }
        for &(player, label) in players {
            let (pattern, mut lanes) = (&self.patterns[player], [self.width.all(); TILE]);
            let length = if IS_EVEN { WINDOW } else { pattern.length.clamp(3, WINDOW.max(3)) };
            // The last triple may overlap the one before.
            for back in
                (0..length.div_ceil(3)).map(|triple| (3 * triple).min(length.saturating_sub(3)))
            {
                let (rows, triple) =
                    (&triples[WINDOW - 1 - back..][..TILE], usize::from(pattern.triples[back] % 8));
                for step in 0..TILE {
                    lanes[step] &= rows[step][triple];
                }
            }
            take(label, self.narrow_by_the_rest(pattern, first, lanes));
        }
        self.triples = Some(triples);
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
