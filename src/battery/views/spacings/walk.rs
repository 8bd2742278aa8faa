//! A fair bet that too many spacings are equal, with no appeal to the usual Poisson approximation.
//!
//! Think of each point as a real number that was rounded down, and walk up them in order. When `m`
//! points are left in the length `L` ahead, they are independent and uniform there, whatever was
//! passed. The next one is then at a distance `t` with the density
//!
//! ```text
//! (m / L) (1 - t / L)^(m - 1)  <=  (m / L) exp(-t (m - 1) / L).
//! ```
//!
//! The rounded spacing is `s` only if `t` is in a certain interval of length 1 that starts at `s - 1`
//! or later. So while `m / L <= most` and `(m - 1) / L >= least`, its chance is at most
//!
//! ```text
//! most * exp(-(s - 1) * least).
//! ```
//!
//! Summed over the spacings so far, that bounds the chance that the next is a repeat. Only *short*
//! spacings count, since they make most of the repeats. The walk ends as soon as the density ahead
//! leaves its bounds, which depends only on what has been passed. As the chances are only bounded
//! from above, the bet is on too many repeats, and never on too few.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use super::sorting::Buckets;
use crate::{numbers::masks::lowest_bits, stats::Excess};

/// What is settled before a walk.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    points: usize,
    /// The points are whole numbers below 2^`bits`, and short spacings are below 2^`short_bits`.
    bits: u32,
    short_bits: u32,
    /// The bounds on the density of the points ahead.
    least: f64,
    most: f64,
}

impl Walk {
    /// For a power of two of `points`. Spacings below the mean are short.
    pub fn new(points: usize, bits: u32) -> Self {
        // The density keeps within this for most of the way.
        let slack = (12.0 / (points as f64).sqrt()).clamp(0.01, 0.25);
        let density = points as f64 / f64::from(bits).exp2();
        Self {
            points,
            bits,
            short_bits: bits.saturating_sub(points.ilog2()).max(1),
            least: (1.0 - slack) * density,
            most: (1.0 + slack) * density,
        }
    }

    /// Whether the bounds hold for the points `ahead` of the one `here`. As that was rounded down,
    /// the length that they lie in is known only to within 1.
    fn holds(self, ahead: f64, here: u64) -> bool {
        let least_length = (lowest_bits(self.bits.into()) - here) as f64;
        ahead - 1.0 >= self.least * (least_length + 1.0) && ahead <= self.most * least_length
    }

    /// At least the chance that the next spacing is this one.
    fn chance_of(self, spacing: u64) -> f64 {
        let x = spacing.saturating_sub(1) as f64 * self.least;
        // The series of exp(-x) is above it when it is cut off at an even power.
        self.most * (1.0 - x * (1.0 - x * (0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0)))))
    }

    /// The bet on the points, which come in order, in `runs`. Each is in the top bits of a word.
    pub fn bet<'a>(self, runs: impl Iterator<Item = &'a [u64]>) -> Excess {
        let mut short = Buckets::<u64>::new(self.points);
        // Vector instructions also turn whole numbers into floats more quickly.
        let chances = dispatch!(Level::new(), _simd => self.walk(runs, &mut short));
        short.sort();
        let repeats = short.neighbours().filter(|[one, other]| one == other).count();
        Excess::of_hits(repeats as f64, chances)
    }

    /// Puts the short spacings in `short`, and returns the sum of the chances of a repeat.
    #[inline(always)]
    fn walk<'a>(self, runs: impl Iterator<Item = &'a [u64]>, short: &mut Buckets<u64>) -> f64 {
        let mut chance_of_repeat = 0.0;
        let mut chances = 0.0;
        let mut last = None;
        let mut ahead = self.points as f64;
        for run in runs {
            for next in run.iter().map(|place| place >> (64 - self.bits)) {
                let Some(here) = last.replace(next) else { continue };
                ahead -= 1.0;
                if !self.holds(ahead, here) {
                    return chances;
                }
                let spacing = next - here;
                let is_short = spacing >> self.short_bits == 0;
                chances += chance_of_repeat;
                chance_of_repeat += select_unpredictable(is_short, self.chance_of(spacing), 0.0);
                short.push_if(is_short, spacing << (64 - self.short_bits));
            }
        }
        chances
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    fn bet_on(mut points: Vec<u64>, walk: Walk) -> Excess {
        points.sort_unstable();
        points.iter_mut().for_each(|point| *point <<= 64 - walk.bits);
        walk.bet(points.chunks(3))
    }

    #[test]
    fn the_bet_is_fair_over_every_way_that_a_few_points_can_fall() {
        for (least, most) in [(0.02, 0.45), (0.07, 0.3), (0.0, 0.4)] {
            let walk = Walk { points: 4, bits: 4, short_bits: 2, least, most };
            let outcome = |points: Vec<usize>| {
                let points = points.into_iter().map(|point| point as u64).collect();
                (16f64.powi(-4), vec![bet_on(points, walk)])
            };
            assert_fair(&Vec::from_iter(sequences(16, 4).map(outcome)), &[0.01, 0.5, 2.0, 8.0]);
        }
    }

    #[test]
    fn at_a_real_size_the_bound_is_above_the_repeats_but_not_far() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        let walk = Walk::new(1 << 14, 35);
        let mut hits = 0.0;
        let mut chances = 0.0;
        for _ in 0..200 {
            let points = (0..walk.points).map(|_| generator.random_range(0..1 << 35)).collect();
            let Excess { amount, variance } = bet_on(points, walk);
            hits += amount + variance;
            chances += variance;
        }
        assert!((0.75..0.95).contains(&(hits / chances)), "{hits} of {chances}");
    }
}
