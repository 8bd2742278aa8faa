//! Reads patterns that have been found already. A table's races are many and short, so they are
//! worth a finder without the loops of [`AnySymbolFinder`].

use super::{AnySymbolFinder, Finder, Search};
use crate::sim::vector::{Width, rows::Rows};

pub(in crate::sim::vector) struct TrackFinder<'a, W: Width>(AnySymbolFinder<'a, W>);

impl<'a, W: Width> TrackFinder<'a, W> {
    #[inline(always)]
    pub fn new(width: W, rows: &'a Rows<W>, search: Search<'a, W>) -> Self {
        Self(AnySymbolFinder::new(width, rows, search))
    }
}

impl<'a, W: Width, const TILE: usize> Finder<W, TILE> for TrackFinder<'a, W> {
    /// Its track, cut into tiles.
    type Pattern = &'a [[W::Row; TILE]];

    #[inline(always)]
    fn pattern(&self, player: usize) -> Self::Pattern {
        let track = Finder::<W, TILE>::pattern(&self.0, player).last;
        self.0.tracks[track..].as_chunks().0
    }

    #[inline(always)]
    fn find(&self, pattern: Self::Pattern, start: usize) -> [W::Row; TILE] {
        pattern[start / TILE]
    }
}
