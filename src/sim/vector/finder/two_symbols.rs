//! Finds patterns of a coin or deck, with the latest rows of heads in registers.
//!
//! Rows in registers are much quicker to use than rows in memory. A symbol of a pattern is then an XOR
//! with its mask and an AND, which AVX-512 does as one. The *window* is how many of a pattern's last
//! symbols are matched so. With a window of 3 and a tile of 6, the finder holds eight rows of heads:
//!
//! ```text
//! latest     0 1 | 2 3 4 5 6 7       two from before the tile, and then its own
//! step 0     x x   x
//! step 1       x   x x               the rows that each step's window covers
//! step 5                 x x x       6 and 7 become the next tile's 0 and 1
//! ```
//!
//! Symbols before the window are read from the track of heads, and only in a tile where the window
//! matched in some lane.

use super::{
    Finder, Patterns, Search, any_by_round, both_by_round, find_apart,
    triples::{LONGEST_WINDOW, ROWS_PER_SLOT, ROWS_PER_WINDOW, TripleTable, slot_of},
    two_symbol_patterns::{BestReply, TwoSymbolPattern},
};
use crate::sim::vector::{
    Width,
    rows::{LONGEST_TILE, Rows, Track},
    unit_generators::UnitGenerators,
};

/// A longer window than this does not fit the registers, and is read from the track.
const MOST_IN_REGISTERS: usize = 8;

/// `for $back in 0..$length`, written out in full, for a `$length` from `$least` to `$most`. The compiler
/// would leave that loop rolled, and its rows in memory.
macro_rules! unrolled {
    (for $back:ident in 0..$length:ident, least: $least:expr, most: $most:expr, $body:block) => {
        unrolled!(@ $back, $length, $least, $most, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@ $back:ident, $length:ident, $least:expr, $most:expr, $body:block, $($number:literal)+) => {
        'symbols: {$(
            if const { $number < $most } {
                let $back: usize = $number;
                if $back >= $least && $back >= $length {
                    break 'symbols;
                }
                $body
            }
        )+}
    };
}

/// Patterns have at least `ROUND` symbols. With `EQUAL_LENGTHS`, each has exactly `WINDOW`.
pub(in crate::sim::vector) struct TwoSymbolFinder<
    'a,
    W: Width,
    const ROUND: usize,
    const WINDOW: usize,
    const EQUAL_LENGTHS: bool,
> {
    width: W,
    patterns: &'a [TwoSymbolPattern],
    longest: usize,
    triples: Option<&'a mut TripleTable<W>>,
    best_reply: Option<&'a BestReply>,
    /// The lanes that had the best reply's shared part at the step before the tile.
    shared_before: W::Row,
    /// The track of heads, and where it has the block's first step.
    heads: &'a mut [W::Row],
    block_start: usize,
    /// Set if the rows are still to be generated. Each step of a generator waits on the one before,
    /// and the matching is done in those gaps.
    fair_flips: Option<&'a mut UnitGenerators<W>>,
    /// A copy of those generators, which stays in registers.
    generators: UnitGenerators<W>,
    /// The `WINDOW - 1` rows before the tile, and then its own.
    latest: [W::Row; MOST_IN_REGISTERS + LONGEST_TILE],
}

impl<'a, W: Width, const ROUND: usize, const WINDOW: usize, const EQUAL_LENGTHS: bool>
    TwoSymbolFinder<'a, W, ROUND, WINDOW, EQUAL_LENGTHS>
{
    const IS_IN_REGISTERS: bool = WINDOW <= MOST_IN_REGISTERS;
    /// Whether a pattern may be longer than the window, so that generated rows must go to the track.
    /// A window of up to 4 is chosen only for patterns that fit it.
    const MAY_OUTGROW_WINDOW: bool = !EQUAL_LENGTHS && WINDOW > 4;
    /// Sharing a shorter part saves less than it costs in registers, the more so with AVX-512.
    const LEAST_WINDOW_TO_SHARE: usize = if W::UNITS == 8 { 6 } else { 3 };
    /// A best reply has its pattern's length, so without `EQUAL_LENGTHS` it is one too long for the
    /// registers, and is played in the longest rounds.
    const SHARES_BEST_REPLY: bool =
        (EQUAL_LENGTHS || ROUND >= MOST_IN_REGISTERS) && WINDOW >= Self::LEAST_WINDOW_TO_SHARE;

    #[inline(always)]
    pub fn new(width: W, rows: &'a mut Rows<W>, search: Search<'a, W>) -> Self {
        let Patterns::TwoSymbols(patterns) = search.patterns else {
            unreachable!("the patterns and the referee are made for one kind of finder")
        };
        // Generated rows are kept either in the registers or in the track.
        const { assert!(Self::IS_IN_REGISTERS || Self::MAY_OUTGROW_WINDOW) };
        const { assert!(WINDOW <= LONGEST_WINDOW) };
        assert!(Self::MAY_OUTGROW_WINDOW || patterns.longest <= WINDOW);
        let block_start = rows.start_of(Track::Symbol(1));
        let before_block = &rows.tracks[..block_start];
        let mut latest = [width.none(); MOST_IN_REGISTERS + LONGEST_TILE];
        if Self::IS_IN_REGISTERS {
            latest[..WINDOW - 1].copy_from_slice(&before_block[block_start + 1 - WINDOW..]);
        }
        let best_reply = if Self::SHARES_BEST_REPLY { patterns.best_reply.as_ref() } else { None };
        let mut shared_before = width.all();
        if let Some(BestReply { shared, .. }) = best_reply {
            for back in 0..shared.length {
                shared_before &=
                    before_block[block_start - 1 - back] ^ width.splat(shared.masks[back]);
            }
        }
        Self {
            width,
            patterns: &patterns.each,
            longest: patterns.longest,
            triples: if const { ROUND >= 3 } { patterns.triples.as_deref_mut() } else { None },
            best_reply,
            shared_before,
            heads: &mut rows.tracks,
            block_start,
            generators: search
                .fair_flips
                .as_deref()
                .copied()
                .unwrap_or(UnitGenerators::idle(width)),
            fair_flips: search.fair_flips,
            latest,
        }
    }

    /// The `WINDOW - 1` rows of heads before the tile, and then its own.
    #[inline(always)]
    fn rows_of_tile<const TILE: usize>(&self, start: usize) -> &[W::Row] {
        if Self::IS_IN_REGISTERS {
            &self.latest
        } else {
            &self.heads[self.block_start + start + 1 - WINDOW..][..WINDOW - 1 + TILE]
        }
    }

    /// Where a pattern appears. `length` is its own, and a constant where it can be.
    #[inline(always)]
    fn find_of_length<const TILE: usize>(
        &self,
        pattern: &TwoSymbolPattern,
        length: usize,
        start: usize,
    ) -> [W::Row; TILE] {
        let mut lanes = [self.width.all(); TILE];
        let heads = self.rows_of_tile::<TILE>(start);
        // Narrower vectors come with half as many registers, which hold only half a long tile.
        if const { W::UNITS < 8 && TILE == 8 && WINDOW > 4 } {
            self.narrow_by_window::<4>(&mut lanes, heads, pattern, length);
            self.narrow_by_window::<4>(&mut lanes[4..], &heads[4..], pattern, length);
        } else {
            self.narrow_by_window::<TILE>(&mut lanes, heads, pattern, length);
        }
        self.narrow_by_earlier_symbols(lanes, pattern, start)
    }

    /// In the first `STEPS` of `lanes`, keeps only those that have the pattern's symbols in the window.
    #[inline(always)]
    fn narrow_by_window<const STEPS: usize>(
        &self,
        lanes: &mut [W::Row],
        heads: &[W::Row],
        pattern: &TwoSymbolPattern,
        length: usize,
    ) {
        // A best reply's shared part may be one symbol shorter than a round.
        unrolled!(for back in 0..length, least: (ROUND - 1).max(1), most: WINDOW, {
            let mask = self.width.splat(pattern.masks[back]);
            for step in 0..STEPS {
                lanes[step] &= heads[WINDOW - 1 - back + step] ^ mask;
            }
        });
    }

    /// Keeps only the `lanes` that also have a long pattern's symbols from before the window.
    #[inline(always)]
    fn narrow_by_earlier_symbols<const TILE: usize>(
        &self,
        mut lanes: [W::Row; TILE],
        pattern: &TwoSymbolPattern,
        start: usize,
    ) -> [W::Row; TILE] {
        let width = self.width;
        if Self::MAY_OUTGROW_WINDOW && pattern.length > WINDOW && width.any(width.union(&lanes)) {
            for back in WINDOW..pattern.length {
                let mask = width.splat(pattern.masks[back]);
                let rows = &self.heads[self.block_start + start - back..][..TILE];
                for step in 0..TILE {
                    lanes[step] &= rows[step] ^ mask;
                }
            }
        }
        lanes
    }

    /// Finds the part that a pattern and its best reply share, and then adds one symbol for each.
    #[inline(always)]
    fn find_with_best_reply<const TILE: usize>(
        &mut self,
        pair: &BestReply,
        start: usize,
    ) -> [[W::Row; TILE]; 2] {
        let width = self.width;
        let length = if EQUAL_LENGTHS { WINDOW - 1 } else { pair.shared.length };
        let shared = self.find_of_length::<TILE>(&pair.shared, length, start);
        let heads = self.rows_of_tile::<TILE>(start);
        // For each step, the row just before the shared part.
        let preceding = if EQUAL_LENGTHS {
            heads
        } else {
            &self.heads[self.block_start + start - length..][..TILE]
        };
        let mut reply = shared;
        let mut answered = shared;
        let mut shared_before = self.shared_before;
        for step in 0..TILE {
            let newest = heads[WINDOW - 1 + step];
            answered[step] = shared_before & (newest ^ width.splat(pair.answered_last));
            reply[step] = shared[step] & (preceding[step] ^ width.splat(pair.reply_first));
            shared_before = shared[step];
        }
        self.shared_before = shared_before;
        if pair.is_reply_second { [answered, reply] } else { [reply, answered] }
    }

    /// Decodes the triples that some pattern needs at some step of the tile.
    #[inline(always)]
    fn decode_tile<const TILE: usize>(&self, triples: &mut TripleTable<W>, start: usize) {
        let heads = self.rows_of_tile::<TILE>(start);
        for newest in 2..WINDOW - 1 + TILE {
            let steps_before_tile = (WINDOW - 1).saturating_sub(newest);
            if EQUAL_LENGTHS || triples.used_backs >> steps_before_tile != 0 {
                let rows = [heads[newest], heads[newest - 1], heads[newest - 2]];
                triples.decode(LONGEST_WINDOW - WINDOW + newest, rows);
            }
        }
    }

    /// Entry `[back][round]` has the lanes that had heads `back` steps before their end in that round.
    #[inline(always)]
    fn windows_at_ends<const TILE: usize, const ROUNDS: usize>(
        &self,
        ends: &[W::Row; TILE],
        start: usize,
    ) -> [[W::Row; ROUNDS]; WINDOW] {
        let heads = self.rows_of_tile::<TILE>(start);
        let mut at_ends = [[self.width.none(); ROUNDS]; WINDOW];
        for (back, by_round) in at_ends[..self.symbols_in_window()].iter_mut().enumerate() {
            let rows = &heads[WINDOW - 1 - back..][..TILE];
            for step in 0..TILE {
                by_round[step / ROUND] |= ends[step] & rows[step];
            }
        }
        at_ends
    }

    /// How much of the window the longest pattern fills.
    #[inline(always)]
    fn symbols_in_window(&self) -> usize {
        if EQUAL_LENGTHS { WINDOW } else { self.longest.min(WINDOW) }
    }
}

impl<
    'a,
    W: Width,
    const ROUND: usize,
    const WINDOW: usize,
    const EQUAL_LENGTHS: bool,
    const TILE: usize,
> Finder<W, TILE> for TwoSymbolFinder<'a, W, ROUND, WINDOW, EQUAL_LENGTHS>
{
    type Pattern = &'a TwoSymbolPattern;

    #[inline(always)]
    fn pattern(&self, player: usize) -> Self::Pattern {
        &self.patterns[player]
    }

    #[inline(always)]
    fn begin_tile(&mut self, start: usize) {
        let mut rows = [self.width.none(); TILE];
        if self.fair_flips.is_some() {
            for row in &mut rows {
                *row = self.generators.next();
            }
            if Self::MAY_OUTGROW_WINDOW {
                self.heads[self.block_start + start..][..TILE].copy_from_slice(&rows);
            }
        } else if Self::IS_IN_REGISTERS {
            rows.copy_from_slice(&self.heads[self.block_start + start..][..TILE]);
        }
        if Self::IS_IN_REGISTERS {
            self.latest[WINDOW - 1..][..TILE].copy_from_slice(&rows);
        }
    }

    #[inline(always)]
    fn end_tile(&mut self) {
        if Self::IS_IN_REGISTERS {
            for row in 0..WINDOW - 1 {
                self.latest[row] = self.latest[row + TILE];
            }
        }
    }

    /// Hands back the generators, and leaves the block's last rows in the track for the next block.
    #[inline(always)]
    fn end_block(&mut self, steps: usize) {
        if let Some(generators) = &mut self.fair_flips {
            **generators = self.generators;
            if !Self::MAY_OUTGROW_WINDOW {
                self.heads[self.block_start + steps + 1 - WINDOW..][..WINDOW - 1]
                    .copy_from_slice(&self.latest[..WINDOW - 1]);
            }
        }
    }

    #[inline(always)]
    fn find(&self, pattern: Self::Pattern, start: usize) -> [W::Row; TILE] {
        self.find_of_length(pattern, if EQUAL_LENGTHS { WINDOW } else { pattern.length }, start)
    }

    #[inline(always)]
    fn find_pair(
        &mut self,
        width: W,
        patterns: (Self::Pattern, Option<Self::Pattern>),
        start: usize,
    ) -> [[W::Row; TILE]; 2] {
        if Self::SHARES_BEST_REPLY
            && let Some(pair) = self.best_reply
        {
            return self.find_with_best_reply(pair, start);
        }
        find_apart(self, width, patterns, start)
    }

    #[inline(always)]
    fn find_each<Label: Copy>(
        &mut self,
        players: &[(usize, Label)],
        start: usize,
        mut take: impl FnMut(Label, [W::Row; TILE]),
    ) {
        let Some(triples) = self.triples.take() else {
            for &(player, label) in players {
                take(label, self.find(&self.patterns[player], start));
            }
            return;
        };
        self.decode_tile::<TILE>(triples, start);
        for &(player, label) in players {
            let pattern = &self.patterns[player];
            let lanes = triples.narrow([self.width.all(); TILE], &pattern.triples, ROWS_PER_SLOT);
            take(label, self.narrow_by_earlier_symbols(lanes, pattern, start));
        }
        self.triples = Some(triples);
    }

    /// Each lane keeps the window that it ended on, so a pattern is matched once a round and not at
    /// every step.
    #[inline(always)]
    fn find_winners<const ROUNDS: usize>(
        &mut self,
        width: W,
        players: &[usize],
        start: usize,
        decisive: &[W::Row; TILE],
        mut take: impl FnMut(usize, [W::Row; ROUNDS]),
    ) {
        // The table of triples has room for two rounds' windows.
        const { assert!(ROUND < 3 || ROUNDS <= 2) };
        let decided = any_by_round::<W, TILE, ROUNDS>(width, decisive);
        let at_ends = self.windows_at_ends::<TILE, ROUNDS>(decisive, start);
        let filled = &at_ends[..self.symbols_in_window()];
        if let Some(triples) = &mut self.triples {
            // The table now holds one window for each round.
            for (back, [newest, middle, oldest]) in filled.array_windows().enumerate() {
                if triples.used_backs >> back & 1 == 1 {
                    for round in 0..ROUNDS {
                        let rows = [newest[round], middle[round], oldest[round]];
                        triples.decode(round * LONGEST_WINDOW + slot_of(back), rows);
                    }
                }
            }
        }
        for &player in players {
            let pattern = &self.patterns[player];
            let mut won = decided;
            if let Some(triples) = &self.triples {
                won = triples.narrow(won, &pattern.triples, ROWS_PER_WINDOW);
            } else {
                let length = if EQUAL_LENGTHS { WINDOW } else { pattern.length };
                for (heads, &mask) in at_ends.iter().zip(&pattern.masks[..length]) {
                    for round in 0..ROUNDS {
                        won[round] &= heads[round] ^ width.splat(mask);
                    }
                }
            }
            // The kept window does not have a long pattern's earlier symbols, so those go step by step.
            if Self::MAY_OUTGROW_WINDOW && pattern.length > WINDOW {
                let mut ends = *decisive;
                for step in 0..TILE {
                    ends[step] &= won[step / ROUND];
                }
                let ends = self.narrow_by_earlier_symbols(ends, pattern, start);
                won = both_by_round::<W, TILE, ROUNDS>(width, &ends, decisive);
            }
            take(player, won);
        }
    }
}
