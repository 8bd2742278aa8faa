//! Throws a coin or die in every lane, as [`Thrower`] lays down.
//!
//! A lane's bits of a step's words are the binary digits of a number from 0 to 1, and its face is the
//! one between whose *cuts* that number falls. Four lanes against the cut 0.101...:
//!
//! ```text
//! cut's digit   word   still level   below
//!      1        0111      0111        1000     a 0 against a 1 is below
//!      0        1101      0010        1000     a 1 against a 0 is above
//!      1        1100      0000        1010
//! ```
//!
//! A lane that is still level with a cut after the step's words is settled by the spare generator.

mod memory;

use memory::Memory;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Width,
    rows::{PLAIN_TILE, Rows},
    unit_generators::UnitGenerators,
};
use crate::{
    game::RaceSpec,
    numbers::masks::set_bits,
    sim::{
        Unit,
        random::{Cut, FaceShare, REFINED_WORDS, Seeds, ThrowMethod, Thrower},
    },
};

type Tile<W> = [<W as Width>::Row; PLAIN_TILE];

/// One coin or die, in every lane.
pub(super) struct Throws<W: Width> {
    width: W,
    /// Which of the rows' coins it is.
    coin: usize,
    /// `None` for a source without one.
    memory: Option<Memory<W>>,
    thrower: Thrower,
    generators: UnitGenerators<W>,
    spares: Vec<Xoshiro256PlusPlus>,
    /// The words of a tile of steps, most significant first.
    words: Vec<Tile<W>>,
    cuts: Vec<CutComparison<W>>,
}

/// A tile's numbers against one cut.
struct CutComparison<W: Width> {
    /// Each digit of the cut, in all 64 bits.
    digits: [u64; Cut::DIGITS],
    /// The lanes whose number is below it, and those whose digits so far equal its.
    below: Tile<W>,
    level: Tile<W>,
}

impl<W: Width> CutComparison<W> {
    /// Compares a step's first words, and returns the lanes that are still level.
    #[inline(always)]
    fn compare(
        &mut self,
        width: W,
        step: usize,
        mut word_at: impl FnMut(usize) -> W::Row,
    ) -> W::Row {
        let mut above = width.none();
        let mut level = width.all();
        for (place, &digit) in self.digits[..REFINED_WORDS].iter().enumerate() {
            // A lane is decided by the last word that it was still level for.
            let word = word_at(place);
            above ^= (above ^ word) & level;
            level &= !(word ^ width.splat(digit));
        }
        self.below[step] = !(above | level);
        self.level[step] = level;
        level
    }

    /// [`Throws::settle`] for a lone cut, in registers. Words are taken three at a time, which is usually
    /// too many, so that the loop's end can be predicted. The generator is then put back to just after
    /// the last word that was needed.
    #[inline(always)]
    fn settle(&mut self, step: usize, unit: usize, spare: &mut Xoshiro256PlusPlus) {
        let mut level = self.level[step][unit];
        let mut below = 0;
        for digits in self.digits[REFINED_WORDS..].as_chunks::<3>().0 {
            let mut ahead = spare.clone();
            let mut needed = 0;
            let after_each_word = digits.map(|digit| {
                let word = ahead.next_u64();
                needed += usize::from(level != 0);
                below |= level & digit & !word;
                level &= !(digit ^ word);
                ahead.clone()
            });
            *spare = after_each_word[needed - 1].clone();
            if level == 0 {
                break;
            }
        }
        self.below[step][unit] |= below;
    }
}

/// For each step of the tile, the lanes whose number is in a face's `share`.
#[inline(always)]
fn lanes_within<W: Width>(width: W, share: &FaceShare, cuts: &[CutComparison<W>]) -> Tile<W> {
    let nowhere = &[width.none(); PLAIN_TILE];
    let everywhere = &[width.all(); PLAIN_TILE];
    let from = share.from.map_or(nowhere, |cut| &cuts[cut].below);
    let mut lanes = *share.until.map_or(everywhere, |cut| &cuts[cut].below);
    for step in 0..PLAIN_TILE {
        lanes[step] &= !from[step];
    }
    lanes
}

impl<W: Width> Throws<W> {
    /// The coin that a race's players share, or each one's own.
    pub fn of_each_coin(
        width: W,
        race: &RaceSpec,
        thrower: &Thrower,
        seed: u64,
        units: &[Unit],
    ) -> Vec<Self> {
        let seeds = Seeds::new(seed, race);
        let coin = |coin| Self::new(width, coin, thrower.clone(), &seeds.of_coin(coin), units);
        (0..race.coins()).map(coin).collect()
    }

    fn new(width: W, coin: usize, thrower: Thrower, seeds: &Seeds, units: &[Unit]) -> Self {
        let empty = [width.none(); PLAIN_TILE];
        let comparison = |cut: &Cut| CutComparison {
            digits: std::array::from_fn(|place| u64::from(cut.digit(place)).wrapping_neg()),
            below: empty,
            level: empty,
        };
        Self {
            width,
            coin,
            memory: thrower.has_memory().then(|| Memory::new(width, thrower.shares.len() - 1)),
            generators: UnitGenerators::new(width, seeds, units),
            spares: UnitGenerators::<W>::spares(seeds, units),
            words: vec![empty; thrower.words],
            cuts: thrower.cuts.iter().map(comparison).collect(),
            thrower,
        }
    }

    /// The generators, if the source is a fair coin, whose rows of heads are just their words.
    pub fn fair_flips(&mut self) -> Option<&mut UnitGenerators<W>> {
        self.thrower.is_fair_coin().then_some(&mut self.generators)
    }

    /// Fills one block, in which no game begins but at the first step.
    pub fn fill(&mut self, rows: &mut Rows<W>) {
        let Self { width, coin, .. } = *self;
        if self.memory.is_some() {
            self.start_block(rows.steps);
            width.run(
                #[inline(always)]
                || {
                    for first in (0..rows.steps).step_by(PLAIN_TILE) {
                        let steps = PLAIN_TILE.min(rows.steps - first);
                        self.start_span(steps);
                        self.follow_memory(rows, first, [width.none(); PLAIN_TILE], steps);
                    }
                },
            );
        } else if let Some(kept) = self.fair_flips() {
            width.run(
                #[inline(always)]
                || {
                    // The copy lets the state stay in registers.
                    let mut generators = *kept;
                    rows.fill_sides(
                        coin,
                        #[inline(always)]
                        || generators.next(),
                    );
                    *kept = generators;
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
        let width = self.width;
        let method = self.thrower.method;
        let starts = Vec::from_iter(
            self.thrower.shares[0].iter().map(|share| rows.start_on_coin(self.coin, share.symbol)),
        );
        for first in (0..rows.steps).step_by(PLAIN_TILE) {
            let steps = PLAIN_TILE.min(rows.steps - first);
            self.compare_next_words(steps);
            let shares = self.thrower.shares[0].iter().zip(&starts);
            for (share, start) in shares.skip(usize::from(!rows.wants_tails)) {
                let track = &mut rows.tracks[start + first..][..PLAIN_TILE];
                track.copy_from_slice(&lanes_within(width, share, &self.cuts));
                track[steps..].fill(width.none());
            }
            if method == ThrowMethod::StandStill {
                rows.thrown[first..first + PLAIN_TILE]
                    .copy_from_slice(&self.cuts[self.cuts.len() - 1].below);
            }
        }
    }

    /// Takes the words of a tile's first `steps`, and compares their numbers with every cut.
    #[inline(always)]
    fn compare_next_words(&mut self, steps: usize) {
        if self.thrower.method == ThrowMethod::Refined {
            self.compare_and_refine(steps);
        } else {
            self.compare(steps);
        }
    }

    /// Where the words always decide, they are compared from the last digit to the first, and each
    /// digit of a cut costs one operation.
    #[inline(always)]
    fn compare(&mut self, steps: usize) {
        let mut generators = self.generators;
        for step in 0..steps {
            for word in &mut self.words {
                word[step] = generators.next();
            }
        }
        self.generators = generators;
        for cut in &mut self.cuts {
            // The lanes whose number, from the present digit on, is at least the cut's.
            let mut reaches = [self.width.all(); PLAIN_TILE];
            for (word, &digit) in self.words.iter().zip(&cut.digits).rev() {
                if digit != 0 {
                    for step in 0..PLAIN_TILE {
                        reaches[step] &= word[step];
                    }
                } else {
                    for step in 0..PLAIN_TILE {
                        reaches[step] |= word[step];
                    }
                }
            }
            for (below, &reaches) in cut.below.iter_mut().zip(&reaches) {
                *below = !reaches;
            }
        }
    }

    /// Compares from the first digit on, while the words are in registers. The lanes that they leave
    /// level with a cut are settled afterwards.
    #[inline(always)]
    fn compare_and_refine(&mut self, steps: usize) {
        let width = self.width;
        let mut generators = self.generators;
        // The undecided, as a bit for each step and unit, so that finding them takes few branches.
        let mut pending = 0;
        for step in 0..steps.min(PLAIN_TILE) {
            let mut open = width.none();
            if let [only] = &mut self.cuts[..] {
                open = only.compare(
                    width,
                    step,
                    #[inline(always)]
                    |_| generators.next(),
                );
            } else {
                let mut words = [width.none(); REFINED_WORDS];
                for word in &mut words {
                    *word = generators.next();
                }
                for cut in &mut self.cuts {
                    open |= cut.compare(
                        width,
                        step,
                        #[inline(always)]
                        |place| words[place],
                    );
                }
            }
            pending |= width.units_in(open) << (step * W::UNITS);
        }
        self.generators = generators;
        for at in set_bits(pending) {
            self.settle(at / W::UNITS, at % W::UNITS);
        }
    }

    /// Takes words from a unit's spare generator until none of its lanes is level with any cut.
    #[inline(always)]
    fn settle(&mut self, step: usize, unit: usize) {
        if let [only] = &mut self.cuts[..] {
            return only.settle(step, unit, &mut self.spares[unit]);
        }
        for place in REFINED_WORDS..Cut::DIGITS {
            let word = self.spares[unit].next_u64();
            let mut open = 0;
            for cut in &mut self.cuts {
                let digit = cut.digits[place];
                let level = &mut cut.level[step][unit];
                cut.below[step][unit] |= *level & digit & !word;
                *level &= !(digit ^ word);
                open |= *level;
            }
            if open == 0 {
                break;
            }
        }
    }
}
