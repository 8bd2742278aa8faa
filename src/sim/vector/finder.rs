//! Finds where patterns appear, overlaps included, a tile of steps at a time.

use super::{
    Width,
    cover::{Cover, Terms, Track},
    rows::{Rows, TILE},
};

/// Some [`Terms`], as places in a block's rows.
pub(super) struct Places {
    first: u32,
    /// Two at a time, since some instruction sets have an AND of three.
    pairs: Vec<[u32; 2]>,
    odd: Option<u32>,
    rest: Vec<u32>,
}

pub(super) struct Finder {
    /// Each with the place of its own track.
    pieces: Vec<(Places, usize)>,
    pub patterns: Vec<Places>,
}

impl Finder {
    pub fn new<W: Width>(cover: &Cover, rows: &Rows<W>) -> Self {
        let all = |terms: &[(Track, usize)]| {
            Vec::from_iter(terms.iter().map(|&(track, back)| (rows.start_of(track) - back) as u32))
        };
        let places = |terms: &Terms| {
            let telling = all(&terms.telling);
            let (pairs, odd) = telling[1..].as_chunks();
            Places {
                first: telling[0],
                pairs: pairs.into(),
                odd: odd.first().copied(),
                rest: all(&terms.rest),
            }
        };
        let piece = |(number, terms)| (places(terms), rows.start_of(Track::Piece(number)));
        Self {
            pieces: cover.pieces.iter().enumerate().map(piece).collect(),
            patterns: cover.patterns.iter().map(places).collect(),
        }
    }

    /// Fills in the pieces' tracks for a tile. `tracks` have been moved on to its first step.
    #[inline(always)]
    pub fn fill_tile<W: Width, const STEPS: usize>(&self, width: W, tracks: &mut [W::Row]) {
        for (places, own) in &self.pieces {
            let lanes = places.lanes::<W, STEPS>(width, tracks);
            tracks[*own..][..STEPS].copy_from_slice(&lanes);
        }
    }

    /// The same for a whole block.
    pub fn fill<W: Width>(&self, width: W, rows: &mut Rows<W>) {
        width.run(
            #[inline(always)]
            || {
                for first in (0..rows.steps).step_by(TILE).filter(|_| !self.pieces.is_empty()) {
                    self.fill_tile::<W, TILE>(width, &mut rows.tracks[first..]);
                }
            },
        );
    }
}

impl Places {
    /// For each step of a tile, the lanes that meet all the terms.
    #[inline(always)]
    pub fn lanes<W: Width, const STEPS: usize>(
        &self,
        width: W,
        tracks: &[W::Row],
    ) -> [W::Row; STEPS] {
        let tile = |place: u32| &tracks[place as usize..place as usize + STEPS];
        let mut lanes = [width.none(); STEPS];
        lanes.copy_from_slice(tile(self.first));
        for &[a, b] in &self.pairs {
            let (a, b) = (tile(a), tile(b));
            for step in 0..STEPS {
                lanes[step] = lanes[step] & a[step] & b[step];
            }
        }
        if let Some(odd) = self.odd {
            narrow::<W, STEPS>(&mut lanes, tile(odd));
        }
        if !self.rest.is_empty() && width.any(width.union(&lanes)) {
            for &place in &self.rest {
                narrow::<W, STEPS>(&mut lanes, tile(place));
            }
        }
        lanes
    }
}

#[inline(always)]
fn narrow<W: Width, const STEPS: usize>(lanes: &mut [W::Row; STEPS], tile: &[W::Row]) {
    for step in 0..STEPS {
        lanes[step] &= tile[step];
    }
}
