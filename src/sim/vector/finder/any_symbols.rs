//! Finds patterns on any source, as an AND of one row from memory for each symbol.
//!
//! All the tracks lie in one array, so a symbol of a pattern is just a place in it: its track's start,
//! less the steps from that symbol to the pattern's end. Adding a step's number gives the row.

use super::{Finder, Patterns, Search};
use crate::{
    game::RaceSpec,
    sim::vector::{
        Width,
        rows::{PLAIN_TILE, Rows, Track},
    },
};

/// After this many more symbols than its last, a pattern is usually left in no lane of a tile, and
/// its earlier symbols need not be looked at.
const ALWAYS_MATCHED: usize = 12;

/// A pattern from its last symbol back, as places in a block's tracks.
pub(in crate::sim::vector) struct AnySymbolPattern {
    last: usize,
    nearer: Vec<u32>,
    farther: Vec<u32>,
}

impl AnySymbolPattern {
    pub fn all_of<W: Width>(race: &RaceSpec, rows: &Rows<W>) -> Vec<Self> {
        let of_symbols = |pattern: &&[u8]| {
            let place = |(back, &symbol)| (rows.start_of(Track::Symbol(symbol)) - back) as u32;
            let mut places = pattern.iter().rev().enumerate().map(place);
            Self {
                last: places.next().unwrap_or(0) as usize,
                nearer: places.by_ref().take(ALWAYS_MATCHED).collect(),
                farther: places.collect(),
            }
        };
        race.patterns.iter().map(of_symbols).collect()
    }

    /// Writes where the pattern appears in a whole block.
    #[inline(always)]
    pub fn fill_track<W: Width>(&self, width: W, track: Track, rows: &mut Rows<W>) {
        let track = rows.start_of(track);
        for start in (0..rows.steps).step_by(PLAIN_TILE) {
            let lanes = self.find::<W, PLAIN_TILE>(width, &rows.tracks[start..]);
            rows.tracks[track + start..][..PLAIN_TILE].copy_from_slice(&lanes);
        }
    }

    /// `tracks` have been moved on to the tile's first step.
    #[inline(always)]
    fn find<W: Width, const STEPS: usize>(&self, width: W, tracks: &[W::Row]) -> [W::Row; STEPS] {
        let mut lanes = [width.none(); STEPS];
        lanes.copy_from_slice(&tracks[self.last..self.last + STEPS]);
        if !self.nearer.is_empty() {
            narrow::<W, STEPS>(&mut lanes, &self.nearer, tracks);
            if !self.farther.is_empty() && width.any(width.union(&lanes)) {
                narrow::<W, STEPS>(&mut lanes, &self.farther, tracks);
            }
        }
        lanes
    }
}

/// Keeps only the `lanes` that also have the symbols at these `places`.
#[inline(always)]
fn narrow<W: Width, const STEPS: usize>(
    lanes: &mut [W::Row; STEPS],
    places: &[u32],
    tracks: &[W::Row],
) {
    for &place in places {
        let rows = &tracks[place as usize..place as usize + STEPS];
        for step in 0..STEPS {
            lanes[step] &= rows[step];
        }
    }
}

pub(in crate::sim::vector) struct AnySymbolFinder<'a, W: Width> {
    width: W,
    tracks: &'a [W::Row],
    patterns: &'a [AnySymbolPattern],
}

impl<'a, W: Width> AnySymbolFinder<'a, W> {
    #[inline(always)]
    pub fn new(width: W, rows: &'a Rows<W>, search: Search<'a, W>) -> Self {
        let Patterns::AnySymbols(patterns) = search.patterns else {
            unreachable!("the patterns and the referee are made for one kind of finder")
        };
        Self { width, tracks: &rows.tracks, patterns }
    }
}

impl<'a, W: Width, const STEPS: usize> Finder<W, STEPS> for AnySymbolFinder<'a, W> {
    type Pattern = &'a AnySymbolPattern;

    #[inline(always)]
    fn pattern(&self, player: usize) -> Self::Pattern {
        &self.patterns[player]
    }

    #[inline(always)]
    fn find(&self, pattern: Self::Pattern, start: usize) -> [W::Row; STEPS] {
        pattern.find::<W, STEPS>(self.width, &self.tracks[start..])
    }
}
