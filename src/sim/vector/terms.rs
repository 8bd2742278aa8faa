//! Finds patterns on any source, as an AND of one row from memory for each symbol.

use super::{
    Width,
    finder::Finder,
    rows::{Rows, TILE, Track},
};

/// After this many symbols, a pattern is usually in no lane of a tile, and the rest is spared.
const TELLING: usize = 12;

/// The places in a block's tracks that a lane must be in, if it has a pattern at the first step.
pub(super) struct Terms {
    first: usize,
    telling: Vec<u32>,
    rest: Vec<u32>,
}

impl Terms {
    pub fn of_symbols<W: Width>(pattern: &[u8], rows: &Rows<W>) -> Self {
        let mut places = pattern
            .iter()
            .rev()
            .enumerate()
            .map(|(back, &symbol)| (rows.start_of(Track::Symbol(symbol)) - back) as u32);
        Self {
            first: places.next().unwrap_or(0) as usize,
            telling: places.by_ref().take(TELLING).collect(),
            rest: places.collect(),
        }
    }

    /// For a pattern that has been found already.
    pub fn of_track<W: Width>(track: Track, rows: &Rows<W>) -> Self {
        Self { first: rows.start_of(track), telling: Vec::new(), rest: Vec::new() }
    }

    /// Writes where the pattern appears in a whole block.
    #[inline(always)]
    pub fn fill_track<W: Width>(&self, width: W, track: Track, rows: &mut Rows<W>) {
        let start = rows.start_of(track);
        for first in (0..rows.steps).step_by(TILE) {
            let lanes = self.lanes::<W, TILE>(width, &rows.tracks[first..]);
            rows.tracks[start + first..][..TILE].copy_from_slice(&lanes);
        }
    }

    /// `tracks` have been moved on to a tile's first step.
    #[inline(always)]
    fn lanes<W: Width, const STEPS: usize>(&self, width: W, tracks: &[W::Row]) -> [W::Row; STEPS] {
        let mut lanes = [width.none(); STEPS];
        lanes.copy_from_slice(&tracks[self.first..self.first + STEPS]);
        if !self.telling.is_empty() {
            narrow::<W, STEPS>(&mut lanes, &self.telling, tracks);
            if !self.rest.is_empty() && width.any(width.union(&lanes)) {
                narrow::<W, STEPS>(&mut lanes, &self.rest, tracks);
            }
        }
        lanes
    }
}

#[inline(always)]
fn narrow<W: Width, const STEPS: usize>(
    lanes: &mut [W::Row; STEPS],
    places: &[u32],
    tracks: &[W::Row],
) {
    for &place in places {
        for (lanes, &row) in lanes.iter_mut().zip(&tracks[place as usize..place as usize + STEPS]) {
            *lanes &= row;
        }
    }
}

pub(super) struct ByTerms<'a, W: Width> {
    pub width: W,
    pub tracks: &'a [W::Row],
    pub patterns: &'a [Terms],
    /// Each player's pattern.
    pub lineup: &'a [usize],
}

impl<'a, W: Width, const STEPS: usize> Finder<W, STEPS> for ByTerms<'a, W> {
    type Pattern = &'a Terms;

    #[inline(always)]
    fn pattern(&self, player: usize) -> &'a Terms {
        &self.patterns[self.lineup[player]]
    }

    #[inline(always)]
    fn appears(&self, pattern: &Terms, first: usize) -> [W::Row; STEPS] {
        pattern.lanes::<W, STEPS>(self.width, &self.tracks[first..])
    }
}

/// The same where every pattern is one term. A table's many short races are worth a kernel without the loops.
pub(super) struct ByTracks<'a, W: Width>(pub ByTerms<'a, W>);

impl<'a, W: Width, const STEPS: usize> Finder<W, STEPS> for ByTracks<'a, W> {
    type Pattern = &'a [[W::Row; STEPS]];

    #[inline(always)]
    fn pattern(&self, player: usize) -> Self::Pattern {
        let ByTerms { tracks, patterns, lineup, .. } = self.0;
        tracks[patterns[lineup[player]].first..].as_chunks().0
    }

    #[inline(always)]
    fn appears(&self, pattern: Self::Pattern, first: usize) -> [W::Row; STEPS] {
        pattern[first / STEPS]
    }
}
