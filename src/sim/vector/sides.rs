//! Finds patterns of a coin or deck, with the latest rows of heads in registers.
//!
//! A load costs several operations. Here a symbol of a pattern is one: an XOR with all ones for tails,
//! which AVX-512 does together with the AND.

use super::{
    Width,
    finder::{Finder, appear_apart, by_round},
    flips::{Flips, LONGEST_WINDOW, Reply, Sides, TRIPLES_A_WINDOW, Triples, decode},
    rows::LONGEST_TILE,
    unit_generators::UnitGenerators,
};

/// A longer window than this is read from the track, each row once for each pattern.
const MOST_IN_REGISTERS: usize = 8;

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
    triples: Option<(&'a mut Triples<W>, u32)>,
    longest: usize,
    reply: Option<&'a Reply>,
    /// The lanes that had the reply's run at the step before the tile.
    run_before: W::Row,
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
    /// Whether generated rows go to the track. The shapes with the shortest windows have no pattern beyond them.
    const HAS_TRACK: bool = !IS_EVEN && WINDOW > 4;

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
        let generates = generators.is_some();
        let generators = generators.unwrap_or(UnitGenerators::idle(width));
        let triples = sides
            .triples
            .as_mut()
            .filter(|_| ROUND >= 3)
            .map(|(triples, backs)| (&mut **triples, *backs));
        // Where a symbol is one operation, a short run saves less than it costs in registers.
        let reply = sides.reply.as_ref().filter(|_| WINDOW > if W::UNITS == 8 { 5 } else { 2 });
        let mut run_before = width.all();
        for (&flip, &row) in reply
            .map_or(&[][..], |reply| &reply.run.flips[..reply.run.length])
            .iter()
            .zip(heads[..start].iter().rev())
        {
            run_before &= row ^ width.splat(flip);
        }
        Self {
            width,
            patterns: &sides.patterns,
            longest: sides.longest,
            triples,
            reply,
            run_before,
            heads,
            start,
            generates,
            generators,
            latest,
        }
    }

    /// Leaves the last rows of a block of `steps` in the track, as history for the next.
    #[inline(always)]
    pub fn finish(&mut self, steps: usize) {
        if !Self::HAS_TRACK && self.generates {
            self.heads[self.start + steps + 1 - WINDOW..][..WINDOW - 1]
                .copy_from_slice(&self.latest[..WINDOW - 1]);
        }
    }

    /// Where a pattern of `length` appears. That is at least a round, or one less for a reply's run, but never none.
    #[inline(always)]
    fn lanes_with<const TILE: usize>(
        &self,
        pattern: &Flips,
        length: usize,
        first: usize,
    ) -> [W::Row; TILE] {
        let width = self.width;
        let window = self.window::<TILE>(first);
        let mut lanes = [self.width.all(); TILE];
        macro_rules! narrow {
            ($steps:expr) => {
                for_each_back!(back, length, (ROUND - 1).max(1), WINDOW, {
                    let flip = width.splat(pattern.flips[back]);
                    for step in $steps {
                        lanes[step] &= window[WINDOW - 1 - back + step] ^ flip;
                    }
                })
            };
        }
        // Narrower vectors come with half as many registers, which hold only half a long tile.
        let middle = if W::UNITS < 8 && TILE == 8 && WINDOW > 4 { TILE / 2 } else { TILE };
        narrow!(0..middle);
        if middle < TILE {
            narrow!(middle..TILE);
        }
        self.narrow_by_the_rest(pattern, first, lanes)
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
        if Self::HAS_TRACK && pattern.length > WINDOW && width.any(width.union(&lanes)) {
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
            if Self::HAS_TRACK {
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
        self.lanes_with(pattern, if IS_EVEN { WINDOW } else { pattern.length }, first)
    }

    #[inline(always)]
    fn both_appear(
        &mut self,
        width: W,
        patterns: (&'a Flips, Option<&'a Flips>),
        first: usize,
    ) -> [[W::Row; TILE]; 2] {
        let Some(Reply { run, answered, is_second }) = self.reply else {
            return appear_apart(self, width, patterns, first);
        };
        let length = if IS_EVEN { WINDOW - 1 } else { run.length };
        let mut reply = self.lanes_with::<TILE>(run, length, first);
        let window = self.window::<TILE>(first);
        let oldest =
            if IS_EVEN { window } else { &self.heads[self.start + first - length..][..TILE] };
        let mut other = reply;
        let mut run_before = self.run_before;
        for step in 0..TILE {
            other[step] = std::mem::replace(&mut run_before, reply[step])
                & (window[WINDOW - 1 + step] ^ width.splat(*answered));
            reply[step] &= oldest[step] ^ width.splat(run.flips[length]);
        }
        self.run_before = run_before;
        if *is_second { [other, reply] } else { [reply, other] }
    }

    #[inline(always)]
    fn each_appears<T: Copy>(
        &mut self,
        players: &[(usize, T)],
        first: usize,
        mut take: impl FnMut(T, [W::Row; TILE]),
    ) {
        let Some((triples, backs)) = self.triples.take() else {
            for &(player, label) in players {
                take(label, self.appears(&self.patterns[player], first));
            }
            return;
        };
        let window = self.window::<TILE>(first);
        for at in 2..WINDOW - 1 + TILE {
            if IS_EVEN || backs >> (WINDOW - 1).saturating_sub(at) != 0 {
                decode::<W>(
                    [window[at], window[at - 1], window[at - 2]],
                    &mut triples[8 * (LONGEST_WINDOW - WINDOW + at)..],
                );
            }
        }
        for &(player, label) in players {
            let pattern = &self.patterns[player];
            take(
                label,
                self.narrow_by_the_rest(
                    pattern,
                    first,
                    pattern.in_triples::<W, TILE>([self.width.all(); TILE], triples, 8),
                ),
            );
        }
        self.triples = Some((triples, backs));
    }

    /// Each lane keeps the window that it ended on, so a pattern is matched once a round and not at every step.
    #[inline(always)]
    fn winners<const ROUNDS: usize>(
        &mut self,
        width: W,
        players: &[usize],
        first: usize,
        decisive: &[W::Row; TILE],
        mut take: impl FnMut(usize, [W::Row; ROUNDS]),
    ) {
        let window = self.window::<TILE>(first);
        let mut kept = [[width.none(); ROUNDS]; WINDOW];
        let decided = by_round::<W, TILE, ROUNDS>(width, decisive, decisive);
        let backs = if IS_EVEN { WINDOW } else { self.longest.min(WINDOW) };
        for (back, kept) in kept[..backs].iter_mut().enumerate() {
            for (step, &row) in window[WINDOW - 1 - back..][..TILE].iter().enumerate() {
                kept[step / ROUND] |= decisive[step] & row;
            }
        }
        if let Some((triples, used)) = &mut self.triples {
            for (back, three) in
                kept[..backs].windows(3).enumerate().filter(|(back, _)| *used >> back & 1 == 1)
            {
                for (round, triples) in
                    triples.chunks_mut(TRIPLES_A_WINDOW).enumerate().take(ROUNDS)
                {
                    decode::<W>(
                        [three[0][round], three[1][round], three[2][round]],
                        &mut triples[8 * (LONGEST_WINDOW - 1 - back)..],
                    );
                }
            }
        }
        for &player in players {
            let pattern = &self.patterns[player];
            let mut won = decided;
            if let Some((triples, _)) = &self.triples {
                won = pattern.in_triples::<W, ROUNDS>(won, triples, TRIPLES_A_WINDOW);
            } else {
                for (kept, &flip) in
                    kept.iter().zip(&pattern.flips[..if IS_EVEN { WINDOW } else { pattern.length }])
                {
                    for round in 0..ROUNDS {
                        won[round] &= kept[round] ^ width.splat(flip);
                    }
                }
            }
            if Self::HAS_TRACK && pattern.length > WINDOW {
                let mut ends = *decisive;
                for (step, end) in ends.iter_mut().enumerate() {
                    *end &= won[step / ROUND];
                }
                won = by_round::<W, TILE, ROUNDS>(
                    width,
                    &self.narrow_by_the_rest(pattern, first, ends),
                    decisive,
                );
            }
            take(player, won);
        }
    }
}
