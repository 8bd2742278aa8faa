//! The *shapes* of race for which the referee is compiled.
//!
//! A shape fixes the steps in a round and in a tile, so that loops unroll and rows stay in registers.
//! It never fixes a pattern. Each adds a second or two to the build, so it must be clearly quicker than
//! the general shape that would play its races otherwise.

use super::{Referee, equal_crowd, equal_pair, unequal_lengths};
use crate::{
    game::RaceSpec,
    sim::vector::{
        Width,
        finder::{AnySymbolFinder, Finder, FinderKind, Search, TwoSymbolFinder},
        log::Log,
        rows::{LONGEST_TILE, Rows},
    },
};

/// In steps.
#[derive(Clone, Copy)]
pub(in crate::sim::vector) struct Sizes {
    pub round: usize,
    pub tile: usize,
    /// How far before a block's first step the finder reads the rows.
    pub history: usize,
}

pub(super) struct KernelShape<W: Width> {
    pub sizes: Sizes,
    pub kernel: Kernel<W>,
}

/// Plays one block.
type Kernel<W> = fn(&mut Referee<W>, &mut Rows<W>, Search<W>, &mut Log<W>);

/// Compiles one shape: a case of the referee, with a finder. A `tile` is a whole number of rounds, and
/// a `window` is how many of a pattern's last symbols are matched without a loop.
macro_rules! shape {
    (pair { length: $length:literal, tile: $tile:literal }) => {
        shape!(@ equal_pair, TwoSymbolFinder<W, $length, $length, true>, $length, $tile, $length)
    };
    (crowd { length: $length:literal, tile: $tile:literal }) => {
        shape!(@ equal_crowd, TwoSymbolFinder<W, $length, $length, true>, $length, $tile, $length)
    };
    (any_lengths { round: $round:literal, tile: $tile:literal, window: $window:literal }) => {
        shape!(@ unequal_lengths, TwoSymbolFinder<W, $round, $window, false>, $round, $tile, $window)
    };
    (any_source { round: $round:literal, tile: $tile:literal }) => {
        shape!(@ unequal_lengths, AnySymbolFinder<W>, $round, $tile, 1)
    };
    (@ $case:ident, $finder:ty, $round:literal, $tile:literal, $window:literal) => {
        KernelShape {
            sizes: Sizes { round: $round, tile: $tile, history: $window - 1 },
            kernel: |referee, rows, search, log| {
                const { assert!(usize::is_multiple_of($tile, $round) && $tile <= LONGEST_TILE) };
                let width = referee.width;
                width.run(#[inline(always)] || {
                    let steps = rows.steps;
                    let mut finder = <$finder>::new(width, rows, search);
                    $case::play::<W, $round, $tile, { $tile / $round }>(referee, &mut finder, steps, log);
                    Finder::<W, $tile>::end_block(&mut finder, steps);
                })
            },
        }
    };
}

impl<W: Width> KernelShape<W> {
    /// On x86-64, two units side by side is the portable back end. Only processors from before AVX2
    /// need it, so it does without the shapes of pairs and crowds.
    const HAS_PAIRS_AND_CROWDS: bool = !(cfg!(target_arch = "x86_64") && W::UNITS == 2);

    pub fn for_race(race: &RaceSpec, finder: FinderKind) -> Self {
        let shortest = race.shortest();
        let longest = race.longest();
        let one_length = (shortest == longest).then_some(longest);
        let mut shape = match finder {
            FinderKind::TwoSymbols if Self::HAS_PAIRS_AND_CROWDS => {
                let special = if race.players() <= 2 { Self::pair } else { Self::crowd };
                one_length.and_then(special).unwrap_or_else(|| Self::any_lengths(shortest, longest))
            }
            FinderKind::TwoSymbols => Self::any_lengths(shortest, longest),
            FinderKind::AnySymbols => Self::any_source(shortest),
        };
        shape.sizes.history = shape.sizes.history.max(longest - 1);
        shape
    }

    /// Two players of one length on a coin or deck, which is most races. Longer patterns would not fit
    /// the registers.
    fn pair(length: usize) -> Option<Self> {
        Some(match length {
            2 => shape!(pair { length: 2, tile: 8 }),
            3 => shape!(pair { length: 3, tile: 6 }),
            4 => shape!(pair { length: 4, tile: 4 }),
            5 => shape!(pair { length: 5, tile: 5 }),
            6 => shape!(pair { length: 6, tile: 6 }),
            7 => shape!(pair { length: 7, tile: 7 }),
            8 => shape!(pair { length: 8, tile: 8 }),
            _ => return None,
        })
    }

    /// Three or more players of one length on a coin or deck. Lengths 2 and 7 gain only with AVX-512.
    fn crowd(length: usize) -> Option<Self> {
        Some(match length {
            2 if const { W::UNITS == 8 } => shape!(crowd { length: 2, tile: 8 }),
            3 => shape!(crowd { length: 3, tile: 6 }),
            4 => shape!(crowd { length: 4, tile: 4 }),
            5 => shape!(crowd { length: 5, tile: 5 }),
            6 => shape!(crowd { length: 6, tile: 6 }),
            7 if const { W::UNITS == 8 } => shape!(crowd { length: 7, tile: 7 }),
            8 => shape!(crowd { length: 8, tile: 8 }),
            _ => return None,
        })
    }

    /// Any other race on a coin or deck, long patterns of one length included. The longer its rounds,
    /// the less there is to log and count.
    fn any_lengths(shortest: usize, longest: usize) -> Self {
        match (shortest, longest) {
            (..=1, _) => shape!(any_lengths { round: 1, tile: 4, window: 8 }),
            (2, _) => shape!(any_lengths { round: 2, tile: 4, window: 8 }),
            (3, ..=4) => shape!(any_lengths { round: 3, tile: 6, window: 4 }),
            (3, _) => shape!(any_lengths { round: 3, tile: 6, window: 16 }),
            (4..=7, _) => shape!(any_lengths { round: 4, tile: 4, window: 16 }),
            (8.., _) => shape!(any_lengths { round: 8, tile: 8, window: 16 }),
        }
    }

    /// Any race at all. It plays dice.
    fn any_source(shortest: usize) -> Self {
        match shortest {
            ..=1 => shape!(any_source { round: 1, tile: 4 }),
            2.. => shape!(any_source { round: 2, tile: 8 }),
        }
    }
}
