//! Finds patterns on any source, as an AND of one row from memory for each symbol.
//!
//! All the tracks lie in one array, so a symbol of a pattern is just a place in it: its track's start,
//! less the steps from that symbol to the pattern's end. Adding a step's number gives the row. A
//! wildcard has no place, since every lane has it.

use super::{Finder, Patterns, Search, add_lanes};
use crate::{
    game::{RaceSpec, WILDCARD},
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
    pub length: usize,
    has_wildcard: bool,
    /// `None` if it is all wildcards.
    last: Option<usize>,
    nearer: Vec<u32>,
    farther: Vec<u32>,
}

impl AnySymbolPattern {
    pub fn all_of<W: Width>(race: &RaceSpec, rows: &Rows<W>) -> Vec<Self> {
        race.patterns.iter().map(|pattern| Self::new(pattern, 0, rows)).collect()
    }

    /// Each player's patterns, on the coin that the player watches.
    pub fn of_each_player<W: Width>(race: &RaceSpec, rows: &Rows<W>) -> Vec<Vec<Self>> {
        let of_player = |(player, coin): (usize, usize)| {
            race.patterns_of(player).iter().map(|pattern| Self::new(pattern, coin, rows)).collect()
        };
        race.coin_of_each_player().into_iter().enumerate().map(of_player).collect()
    }

    fn new<W: Width>(pattern: &[u8], coin: usize, rows: &Rows<W>) -> Self {
        let named = pattern.iter().rev().enumerate().filter(|&(_, &symbol)| symbol != WILDCARD);
        let mut places =
            named.map(|(back, &symbol)| (rows.start_on_coin(coin, symbol) - back) as u32);
        Self {
            length: pattern.len(),
            has_wildcard: pattern.contains(&WILDCARD),
            last: places.next().map(|place| place as usize),
            nearer: places.by_ref().take(ALWAYS_MATCHED).collect(),
            farther: places.collect(),
        }
    }

    /// Writes where a pattern without wildcards appears in a whole block.
    #[inline(always)]
    pub fn fill_track<W: Width>(&self, width: W, track: Track, rows: &mut Rows<W>) {
        let track = rows.start_of(track);
        for start in (0..rows.steps).step_by(PLAIN_TILE) {
            let lanes = self.find::<W, PLAIN_TILE>(width, &rows.tracks[start..]);
            rows.tracks[track + start..][..PLAIN_TILE].copy_from_slice(&lanes);
        }
    }

    /// Writes where any of `patterns` appears in a whole block, which comes after `played` steps of
    /// its game.
    #[inline(always)]
    pub fn fill_track_with_any<W: Width>(
        width: W,
        patterns: &[Self],
        track: Track,
        played: usize,
        rows: &mut Rows<W>,
    ) {
        if let [only @ Self { has_wildcard: false, .. }] = patterns {
            return only.fill_track(width, track, rows);
        }
        let track = rows.start_of(track);
        for start in (0..rows.steps).step_by(PLAIN_TILE) {
            let mut any = [width.none(); PLAIN_TILE];
            for pattern in patterns {
                let mut lanes = pattern.find::<W, PLAIN_TILE>(width, &rows.tracks[start..]);
                // A wildcard would also match before the game's first step, and after its last.
                if played + start + 1 < pattern.length || start + PLAIN_TILE > rows.steps {
                    for (lanes, step) in lanes.iter_mut().zip(start..) {
                        *lanes &=
                            width.all_if(played + step + 1 >= pattern.length && step < rows.steps);
                    }
                }
                add_lanes::<W, PLAIN_TILE>(&mut any, &lanes);
            }
            rows.tracks[track + start..][..PLAIN_TILE].copy_from_slice(&any);
        }
    }

    /// `tracks` have been moved on to the tile's first step.
    #[inline(always)]
    pub fn find<W: Width, const STEPS: usize>(
        &self,
        width: W,
        tracks: &[W::Row],
    ) -> [W::Row; STEPS] {
        let mut lanes = [width.all(); STEPS];
        if let Some(last) = self.last {
            lanes.copy_from_slice(&tracks[last..last + STEPS]);
        }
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
