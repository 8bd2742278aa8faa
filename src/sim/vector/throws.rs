//! Throws a coin or die in every lane, as [`Thrower`] lays down.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Width,
    rows::{Rows, TILE},
    unit_generators::UnitGenerators,
};
use crate::{
    masks::set_bits,
    sim::{
        Unit,
        random::{Cut, Method, Seeds, Thrower},
    },
};

type Tile<W> = [<W as Width>::Row; TILE];

pub(super) struct Throws<W: Width> {
    width: W,
    thrower: Thrower,
    generators: UnitGenerators<W>,
    spares: Vec<Xoshiro256PlusPlus>,
    /// The words of a tile of steps, most significant first.
    words: Vec<Tile<W>>,
    /// For each cut, the lanes whose number is below it, and those whose digits so far equal its.
    below: Vec<Tile<W>>,
    level: Vec<Tile<W>>,
}

impl<W: Width> Throws<W> {
    pub fn new(width: W, thrower: Thrower, seeds: &Seeds, units: &[Unit]) -> Self {
        let below = vec![[width.none(); TILE]; thrower.cuts.len()];
        let (generators, spares) =
            (UnitGenerators::new(width, seeds, units), UnitGenerators::<W>::spares(seeds, units));
        let words = vec![[width.none(); TILE]; thrower.words];
        Self { width, thrower, words, generators, spares, level: below.clone(), below }
    }

    pub fn fill(&mut self, rows: &mut Rows<W>) {
        let width = self.width;
        if self.thrower.words == 1 {
            // A fair coin's word is its row. The copy lets the state stay in registers.
            width.run(
                #[inline(always)]
                || {
                    let mut generators = self.generators;
                    rows.fill_sides(
                        #[inline(always)]
                        || generators.next(),
                    );
                    self.generators = generators;
                },
            );
        } else {
            width.run(
                #[inline(always)]
                || self.fill_by_cuts(rows),
            );
        }
    }

    #[inline(always)]
    fn fill_by_cuts(&mut self, rows: &mut Rows<W>) {
        let (width, method) = (self.width, self.thrower.method);
        let mut words = std::mem::take(&mut self.words);
        for first in (0..rows.steps).step_by(TILE) {
            let (steps, mut generators) = (TILE.min(rows.steps - first), self.generators);
            for step in 0..steps {
                for word in &mut words {
                    word[step] = generators.next();
                }
            }
            self.generators = generators;

            for (cut, below) in self.thrower.cuts.iter().zip(&mut self.below) {
                *below = lanes_below(width, &words, cut);
            }
            if method == Method::Refined {
                self.refine(&words, steps);
            }
            let (nowhere, everywhere) = (&[width.none(); TILE], &[width.all(); TILE]);
            for share in &self.thrower.shares {
                let from = share.from.map_or(nowhere, |cut| &self.below[cut]);
                let until = share.until.map_or(everywhere, |cut| &self.below[cut]);
                let track = &mut rows.track_mut(share.symbol)[first..first + TILE];
                for step in 0..TILE {
                    track[step] = until[step] & !from[step];
                }
            }
            if method == Method::StandStill {
                rows.thrown[first..first + TILE].copy_from_slice(&self.below[self.below.len() - 1]);
            }
        }
        self.words = words;
    }

    /// Settles the lanes that the words have left level with a cut.
    #[inline(always)]
    fn refine(&mut self, words: &[Tile<W>], steps: usize) {
        let mut open = [self.width.none(); TILE];
        for (cut, level) in self.thrower.cuts.iter().zip(&mut self.level) {
            *level = lanes_level(self.width, words, cut);
            for step in 0..TILE {
                open[step] |= level[step];
            }
        }
        // One bit for each step and unit, so that finding them takes few unpredictable branches.
        let mut pending = 0;
        for (step, open) in open[..steps].iter().enumerate() {
            for unit in 0..W::UNITS {
                pending |= u64::from(open[unit] != 0) << (step * W::UNITS + unit);
            }
        }
        for at in set_bits(pending) {
            self.settle(at / W::UNITS, at % W::UNITS);
        }
    }

    fn settle(&mut self, step: usize, unit: usize) {
        for place in self.thrower.words..Cut::DIGITS {
            let (word, mut open) = (self.spares[unit].next_u64(), 0);
            for ((cut, below), level) in
                self.thrower.cuts.iter().zip(&mut self.below).zip(&mut self.level)
            {
                let (digit, level) =
                    (u64::from(cut.digit(place)).wrapping_neg(), &mut level[step][unit]);
                below[step][unit] |= *level & digit & !word;
                *level &= !(digit ^ word);
                open |= *level;
            }
            if open == 0 {
                break;
            }
        }
    }
}

/// Compares from the last digit to the first, where each digit of the cut costs one operation.
#[inline(always)]
fn lanes_below<W: Width>(width: W, words: &[Tile<W>], cut: &Cut) -> Tile<W> {
    let mut reaches = [width.all(); TILE];
    for (place, word) in words.iter().enumerate().rev() {
        if cut.digit(place) {
            for step in 0..TILE {
                reaches[step] &= word[step];
            }
        } else {
            for step in 0..TILE {
                reaches[step] |= word[step];
            }
        }
    }
    for row in &mut reaches {
        *row = !*row;
    }
    reaches
}

#[inline(always)]
fn lanes_level<W: Width>(width: W, words: &[Tile<W>], cut: &Cut) -> Tile<W> {
    let mut level = [width.all(); TILE];
    for (place, word) in words.iter().enumerate() {
        let other_digit = width.all_if(!cut.digit(place));
        for step in 0..TILE {
            level[step] &= word[step] ^ other_digit;
        }
    }
    level
}
