//! A bet that equally likely values come too unevenly, or too evenly.
//!
//! The gambler believes in Pólya's urn. It starts with so many balls of each value, and each ball
//! that is drawn goes back with another like it. A negative number stands for an urn to which drawn
//! balls do not go back. Her wealth is the chance that her urn gives the draws, over their true
//! chance.

use statrs::function::gamma::ln_gamma;

/// Below this, Stirling's series is not exact enough. Above it, log-gammas cancel too much.
const STIRLING_FROM: f64 = 4096.0;

/// How often each value was drawn.
pub(crate) struct Urn {
    groups: Vec<CountGroup>,
    /// How many different values there are.
    values: f64,
    pub draws: f64,
}

/// The values that were drawn equally often. Each adds the same to the log wealth.
struct CountGroup {
    count: f64,
    values: f64,
}

/// The sum of ln(1 + i / balls) for each i below `count`.
pub(super) fn log_growth(count: f64, balls: f64) -> f64 {
    if balls < 0.0 && count > -balls {
        f64::NEG_INFINITY
    } else if (0.0..STIRLING_FROM).contains(&balls) {
        ln_gamma(balls + count) - ln_gamma(balls) - count * balls.ln()
    } else if balls < 0.0 && -balls - count < STIRLING_FROM {
        ln_gamma(1.0 - balls) - ln_gamma(1.0 - balls - count) - count * (-balls).ln()
    } else {
        (balls + count - 0.5) * (count / balls).ln_1p() - count
            + (1.0 / (balls + count) - 1.0 / balls) / 12.0
    }
}

impl Urn {
    pub fn new(counts: impl Iterator<Item = u64>) -> Self {
        // Small counts are tallied, which is far quicker than sorting them.
        let mut tally = [0u64; 1024];
        let mut large = Vec::new();
        counts.for_each(|count| match count {
            0..1024 => tally[count as usize] += 1,
            _ => large.push(count),
        });
        large.sort_unstable();
        let small = (0..).zip(tally).filter(|&(_, values)| values > 0);
        let large = large.chunk_by(u64::eq).map(|same| (same[0], same.len() as u64));
        let group = |(count, values)| CountGroup { count: count as f64, values: values as f64 };
        let groups: Vec<CountGroup> = small.chain(large).map(group).collect();
        let values = groups.iter().map(|group| group.values).sum();
        let draws = groups.iter().map(|group| group.values * group.count).sum();
        Self { groups, values, draws }
    }

    /// The balls of each value that the gamblers believe in.
    pub fn beliefs() -> impl Iterator<Item = f64> {
        (0..40).flat_map(|power| [1.0, -1.0].map(|sign| sign * f64::from(power).exp2()))
    }

    /// The log wealth of the gambler whose urn starts with so many `balls` of each value.
    pub fn log_wealth(&self, balls: f64) -> f64 {
        let of_values: f64 =
            self.groups.iter().map(|group| group.values * log_growth(group.count, balls)).sum();
        if of_values.is_finite() {
            of_values - log_growth(self.draws, self.values * balls)
        } else {
            of_values
        }
    }

    /// The variance of the counts, over what it should be.
    pub fn spread(&self) -> f64 {
        let mean = self.draws / self.values;
        let squares: f64 =
            self.groups.iter().map(|group| group.values * (group.count - mean).powi(2)).sum();
        squares / mean / (self.values - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::sequences;

    #[test]
    fn the_mean_wealth_is_one_until_the_urn_is_empty() {
        let urn = |draws: Vec<usize>| {
            Urn::new((0..3).map(|value| draws.iter().filter(|&&draw| draw == value).count() as u64))
        };
        let urns: Vec<Urn> = sequences(3, 6).map(urn).collect();
        for balls in Urn::beliefs() {
            let mean =
                urns.iter().map(|urn| urn.log_wealth(balls).exp()).sum::<f64>() / urns.len() as f64;
            assert!((mean - f64::from(balls != -1.0)).abs() < 1e-8, "{balls}: {mean}");
        }
    }

    #[test]
    fn the_counts_of_a_terabyte_are_not_lost_to_rounding() {
        let with_spread =
            |apart: u64| Urn::new((0..1 << 16).map(|value| (1 << 24) + value % 2 * apart));
        let best =
            |urn: Urn| Urn::beliefs().map(|balls| urn.log_wealth(balls)).fold(f64::MIN, f64::max);
        assert!(
            best(with_spread(8192)) < 1.0
                && best(with_spread(7900)) > 50.0
                && best(with_spread(8500)) > 50.0
        );
    }
}
