//! Counting in floating point, with a bound on the error.
//!
//! A cell holds chances instead of counts, and only for the codes that are not negligible: a band
//! as wide as the square root of the game's length. How wide is hard to foresee, so the work is
//! counted as it is done, and given up as soon as the steps to come would take too much. That
//! count, unlike a clock, is the same on every machine.

use dashu_int::UBig;

use super::{
    Counted,
    score_codes::ScoreCodes,
    walk::{Arithmetic, Multiplier, Walk},
};
use crate::{
    error::{Error, Fallible},
    game::Score,
    system::workers::Workers,
};

/// The most work for one race. Work is counted in multiplications of one float, of which this many
/// take a few seconds.
const RACE_BUDGET: f64 = 1e10;
/// The most work for all of a game's races together.
const TABLE_BUDGET: f64 = 3e10;
/// What it costs to settle a cell, and to add one to another, on top of the multiplications.
const COST_OF_SETTLING: usize = 8;
const COST_OF_ADDING: usize = 50;
/// These keep the memory under about 200 MB.
const MOST_CELLS: usize = 1 << 20;
const MOST_FLOATS: usize = 1 << 22;
/// A chance below this is dropped from either end of a cell.
const NEGLIGIBLE: f64 = 1e-24;
/// Under `first` there are only a few codes, and all that a float can hold is kept.
const NEGLIGIBLE_UNDER_FIRST: f64 = 1e-280;

/// Counts one of `races` races, as [`whole::count`](super::whole::count) does. It gives up with
/// `false` if that would take too long or too much memory.
pub(super) fn count(
    codes: &ScoreCodes,
    races: usize,
    fewest: usize,
    workers: &Workers,
    take: &mut dyn FnMut(Counted),
) -> Fallible<bool> {
    let walk = Walk::new(codes)?;
    // Checked before the first step, which could overflow a code or take all the memory.
    let first_floats = codes.longest_move() * walk.most_terms() as f64;
    if walk.cells() > MOST_CELLS || first_floats > MOST_FLOATS as f64 {
        return Ok(false);
    }
    let mut floats = Floats {
        negligible: if codes.score == Score::First { NEGLIGIBLE_UNDER_FIRST } else { NEGLIGIBLE },
        dropped: 0.0,
        budget: RACE_BUDGET.min(TABLE_BUDGET / races as f64),
        work: 0,
        held: 0,
    };
    // Nothing is subtracted, so each rounding changes a chance by at most one part in 2^53. A step
    // has one for each term of a sum and three for a product, and dividing by the total doubles
    // that.
    let roundings = (codes.horizon + 1) as f64 * (walk.most_terms() + 3) as f64;
    let walked = walk.run(&mut floats, fewest, workers, &mut |floats, band| {
        let coded = (band.lowest_code..).zip(band.chances).filter(|(_, chance)| *chance > 0.0);
        let ways = coded.map(|(code, chance)| (code, in_units_of_least_float(chance)));
        take(Counted::new(codes, ways, Some(roundings * f64::EPSILON + 2.0 * floats.dropped)));
    });
    match walked {
        Err(fault) if !fault.is_stop() => Ok(false),
        walked => walked.map(|()| true),
    }
}

/// A positive float as an exact multiple of 2^-1074, the least float, read from its bits.
fn in_units_of_least_float(chance: f64) -> UBig {
    let exponent = chance.to_bits() >> 52;
    let fraction = chance.to_bits() % (1 << 52);
    match exponent {
        0 => fraction.into(),
        _ => UBig::from(fraction | 1 << 52) << (exponent as usize - 1),
    }
}

struct Floats {
    negligible: f64,
    /// The negligible chances that have been dropped, added up.
    dropped: f64,
    /// The work that may still be done.
    budget: f64,
    /// The work in the present step.
    work: usize,
    /// The floats in the present step's cells.
    held: usize,
}

/// A chance for each code from `lowest_code` up.
#[derive(Clone, Default)]
struct Band {
    lowest_code: i64,
    chances: Vec<f64>,
}

impl Arithmetic for Floats {
    type Counts = Band;

    fn one(&self) -> Band {
        Band { lowest_code: 0, chances: vec![1.0] }
    }

    fn settle(&mut self, Band { lowest_code, chances }: &mut Band) -> usize {
        self.work += COST_OF_SETTLING;
        while let Some(chance) = chances.pop_if(|chance| *chance < self.negligible) {
            self.dropped += chance;
        }
        let low = chances.iter().take_while(|&&chance| chance < self.negligible).count();
        if low > 0 {
            self.dropped += chances.drain(..low).sum::<f64>();
            *lowest_code += low as i64;
        }
        if chances.is_empty() {
            chances.shrink_to_fit();
        }
        self.held += chances.len();
        chances.len()
    }

    fn add(
        &mut self,
        sum: &mut Band,
        cell: &Band,
        gain: i64,
        Multiplier { chance, .. }: Multiplier,
    ) {
        self.work += COST_OF_ADDING + cell.chances.len();
        let lowest_code = cell.lowest_code + gain;
        if sum.chances.is_empty() {
            sum.lowest_code = lowest_code;
            sum.chances.extend(cell.chances.iter().map(|each| each * chance));
            return;
        }
        if lowest_code < sum.lowest_code {
            let room = (sum.lowest_code - lowest_code) as usize;
            sum.chances.splice(0..0, std::iter::repeat_n(0.0, room));
            sum.lowest_code = lowest_code;
        }
        let start = (lowest_code - sum.lowest_code) as usize;
        sum.chances.resize(sum.chances.len().max(start + cell.chances.len()), 0.0);
        for (sum, each) in sum.chances[start..].iter_mut().zip(&cell.chances) {
            *sum += each * chance;
        }
    }

    fn clear(&mut self, cell: &mut Band) {
        cell.chances.clear();
    }

    fn end_step(&mut self, steps_left: usize) -> Fallible<()> {
        let work = std::mem::take(&mut self.work) as f64;
        let held = std::mem::take(&mut self.held);
        self.budget -= work;
        if work * steps_left as f64 > self.budget.max(0.0) || held > MOST_FLOATS {
            // `count` turns this into `false`, so it needs no message.
            return Err(Error::OutOfReach(String::new()).into());
        }
        Ok(())
    }
}
