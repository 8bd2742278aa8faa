//! Finds where patterns appear in a tile of steps, overlaps included, for the referee to judge.
//!
//! A pattern appears in the lanes that have each of its symbols at the right step. For THH, in four
//! lanes:
//!
//! ```text
//! tails two steps ago   1101
//! heads one step ago    0111
//! heads now             1110
//! THH appears           0100     the three rows, ANDed
//! ```
//!
//! The finders differ in where those rows come from: see [`FinderKind`].

mod any_symbols;
mod triples;
mod two_symbol_patterns;
mod two_symbols;

pub(super) use any_symbols::{AnySymbolFinder, AnySymbolPattern};
use two_symbol_patterns::TwoSymbolPatterns;
pub(super) use two_symbols::TwoSymbolFinder;

use super::{Width, rows::Rows, unit_generators::UnitGenerators};
use crate::game::RaceSpec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FinderKind {
    /// For a coin or deck: the latest rows of heads are in registers, and tails are their complement.
    TwoSymbols,
    /// For a die: each symbol's row is loaded from its track.
    AnySymbols,
}

impl FinderKind {
    pub fn for_symbols_of(race: &RaceSpec) -> Self {
        if race.rules.symbol_count() == 2 { Self::TwoSymbols } else { Self::AnySymbols }
    }
}

/// A game's patterns, in the form that its finder matches.
pub(super) enum Patterns<W: Width> {
    TwoSymbols(Box<TwoSymbolPatterns<W>>),
    AnySymbols(Vec<AnySymbolPattern>),
}

impl<W: Width> Patterns<W> {
    pub fn new(width: W, kind: FinderKind, everyone: &RaceSpec, rows: &Rows<W>) -> Self {
        match kind {
            FinderKind::TwoSymbols => {
                Self::TwoSymbols(Box::new(TwoSymbolPatterns::new(width, everyone)))
            }
            FinderKind::AnySymbols => Self::AnySymbols(AnySymbolPattern::all_of(everyone, rows)),
        }
    }
}

/// What a finder is to look for in one block.
pub(super) struct Search<'a, W: Width> {
    pub patterns: &'a mut Patterns<W>,
    /// For a fair coin whose rows have not been filled. The finder generates them as it goes.
    pub fair_flips: Option<&'a mut UnitGenerators<W>>,
}

/// Tiles are visited in order. `start` is always the present tile's first step in the block.
pub(super) trait Finder<W: Width, const TILE: usize>: Sized {
    type Pattern: Copy;

    fn pattern(&self, player: usize) -> Self::Pattern;

    #[inline(always)]
    fn begin_tile(&mut self, _start: usize) {}

    #[inline(always)]
    fn end_tile(&mut self) {}

    #[inline(always)]
    fn end_block(&mut self, _steps: usize) {}

    /// For each step of the tile, the lanes in which the pattern's last symbol falls there.
    fn find(&self, pattern: Self::Pattern, start: usize) -> [W::Row; TILE];

    /// Finds two patterns, sharing any work between them. It is called once for every tile or for none.
    #[inline(always)]
    fn find_pair(
        &mut self,
        width: W,
        patterns: (Self::Pattern, Option<Self::Pattern>),
        start: usize,
    ) -> [[W::Row; TILE]; 2] {
        find_apart(self, width, patterns, start)
    }

    /// Finds each of `players`, and gives `take` the player's label with the result.
    #[inline(always)]
    fn find_each<Label: Copy>(
        &mut self,
        players: &[(usize, Label)],
        start: usize,
        mut take: impl FnMut(Label, [W::Row; TILE]),
    ) {
        for &(player, label) in players {
            take(label, self.find(self.pattern(player), start));
        }
    }

    /// Gives `take` each of `players` with the lanes that it won in each round. `decisive` has the
    /// lanes that ended without a tie at each step.
    #[inline(always)]
    fn find_winners<const ROUNDS: usize>(
        &mut self,
        width: W,
        players: &[usize],
        start: usize,
        decisive: &[W::Row; TILE],
        mut take: impl FnMut(usize, [W::Row; ROUNDS]),
    ) {
        for &player in players {
            let appears = self.find(self.pattern(player), start);
            take(player, both_by_round::<W, TILE, ROUNDS>(width, &appears, decisive));
        }
    }
}

/// Finds two patterns one after the other. A missing second appears nowhere.
#[inline(always)]
pub(super) fn find_apart<W: Width, const TILE: usize, F: Finder<W, TILE>>(
    finder: &F,
    width: W,
    (first, second): (F::Pattern, Option<F::Pattern>),
    start: usize,
) -> [[W::Row; TILE]; 2] {
    let mut both = [finder.find(first, start), [width.none(); TILE]];
    if let Some(second) = second {
        both[1] = finder.find(second, start);
    }
    both
}

/// For each round, the lanes that are in both `a` and `b` at one of its steps.
#[inline(always)]
pub(super) fn both_by_round<W: Width, const TILE: usize, const ROUNDS: usize>(
    width: W,
    a: &[W::Row; TILE],
    b: &[W::Row; TILE],
) -> [W::Row; ROUNDS] {
    let mut lanes = [width.none(); ROUNDS];
    for step in 0..TILE {
        lanes[step * ROUNDS / TILE] |= a[step] & b[step];
    }
    lanes
}

/// For each round, the lanes that are in `rows` at any of its steps.
#[inline(always)]
pub(super) fn any_by_round<W: Width, const TILE: usize, const ROUNDS: usize>(
    width: W,
    rows: &[W::Row; TILE],
) -> [W::Row; ROUNDS] {
    both_by_round::<W, TILE, ROUNDS>(width, rows, rows)
}

/// ORs `more` into `lanes`, step by step.
#[inline(always)]
pub(super) fn add_lanes<W: Width, const STEPS: usize>(
    lanes: &mut [W::Row],
    more: &[W::Row; STEPS],
) {
    for step in 0..STEPS {
        lanes[step] |= more[step];
    }
}
