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
//! Summed over the spacings so far, that bounds the chance that the next is a repeat. The walk ends
//! as soon as the density ahead leaves its bounds, which depends only on what has been passed. As
//! the chances are only bounded from above, the bet is on too many repeats, and never on too few.

use super::sorting::repeats;
use crate::stats::Excess;

/// The bounds on the density of the points ahead.
#[derive(Clone, Copy)]
pub(super) struct Density {
    least: f64,
    most: f64,
}

impl Density {
    /// Bounds that so many `points` keep to for most of the way along a line of this `length`.
    pub fn of(points: usize, length: f64) -> Self {
        let slack = (12.0 / (points as f64).sqrt()).clamp(0.01, 0.25);
        let mean = points as f64 / length;
        Self { least: (1.0 - slack) * mean, most: (1.0 + slack) * mean }
    }

    /// Whether the bounds hold for `points` in a length of more than `length - 1`, up to `length`.
    fn holds(self, points: f64, length: f64) -> bool {
        points - 1.0 >= self.least * length && points <= self.most * (length - 1.0)
    }

    /// At least the chance that the next spacing is this one.
    fn chance_of(self, spacing: u64) -> f64 {
        let x = spacing.saturating_sub(1) as f64 * self.least;
        // The start of the series of exp(x) is less than exp(x), and quicker to work out.
        self.most / (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0)))))
    }
}

/// The bet on `count` sorted `points`, which are whole numbers below `length`.
pub(super) fn bet(
    mut points: impl Iterator<Item = u64>,
    count: usize,
    length: f64,
    density: Density,
) -> Excess {
    let mut spacings = Vec::with_capacity(count);
    let mut chance_of_repeat = 0.0;
    let mut chances = 0.0;
    let mut here = points.next().unwrap_or(0);
    let mut ahead = count as f64 - 1.0;
    for next in points {
        if !density.holds(ahead, length - here as f64) {
            break;
        }
        chances += chance_of_repeat;
        chance_of_repeat += density.chance_of(next - here);
        spacings.push(next - here);
        here = next;
        ahead -= 1.0;
    }
    Excess::of_hits(repeats(spacings.iter().copied(), count).len() as f64, chances)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    fn bet_on(mut points: Vec<u64>, length: u64, density: Density) -> Excess {
        points.sort_unstable();
        bet(points.iter().copied(), points.len(), length as f64, density)
    }

    #[test]
    fn the_bet_is_fair_over_every_way_that_a_few_points_can_fall() {
        for (least, most) in [(0.05, 0.5), (0.15, 0.4), (0.0, 0.36)] {
            let outcome = |points: Vec<usize>| {
                let points = points.into_iter().map(|point| point as u64).collect();
                (14f64.powi(-5), vec![bet_on(points, 14, Density { least, most })])
            };
            assert_fair(&Vec::from_iter(sequences(14, 5).map(outcome)), &[0.01, 0.5, 2.0, 8.0]);
        }
    }

    #[test]
    fn at_a_real_size_the_bound_is_above_the_repeats_but_not_far() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        let [count, length] = [1 << 14, 1 << 35];
        let density = Density::of(count as usize, length as f64);
        let mut hits = 0.0;
        let mut chances = 0.0;
        for _ in 0..200 {
            let points = (0..count).map(|_| generator.random_range(0..length)).collect();
            let Excess { amount, variance } = bet_on(points, length, density);
            hits += amount + variance;
            chances += variance;
        }
        assert!((0.75..0.95).contains(&(hits / chances)), "{hits} of {chances}");
    }
}
