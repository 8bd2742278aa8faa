//! Binomial tails that hold from one trial to 1e18. statrs's own drift from about 1e7 trials.
//!
//! With few successes or few failures, a tail is summed term by term, outwards from the count. With
//! many of both, it is bounded by the normal tail at the signed root of twice the deviance, which
//! is only just above the true tail.

use std::f64::consts::{SQRT_2, TAU};

use statrs::function::{erf::erfc, gamma::ln_gamma};

/// A probability and its complement, kept apart because either may be too near 1 for a float.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    pub yes: f64,
    pub no: f64,
}

impl Chance {
    pub fn of(yes: f64) -> Self {
        Self { yes, no: (1.0 - yes).max(0.0) }
    }

    pub fn opposite(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }
}

/// Below this many successes or failures, tails are summed term by term.
const FEW: u64 = 10_000;

/// The two-sided p-value of `count` successes in `trials`: twice the smaller tail.
pub(crate) fn count_p_value(count: u64, trials: u64, chance: Chance) -> f64 {
    let upper = at_least(count, trials, chance);
    let lower = at_least(trials - count, trials, chance.opposite());
    (2.0 * upper.min(lower)).min(1.0)
}

/// The chance of `count` or more successes in `trials`.
pub(super) fn at_least(count: u64, trials: u64, chance: Chance) -> f64 {
    if count == 0 || chance.no == 0.0 {
        1.0
    } else if chance.yes == 0.0 {
        0.0
    } else if count.min(trials - count) > FEW {
        // The signed root of the deviance, taken one count short, bounds the tail from above.
        let Departure { shortfall, deviance } = departure(count - 1, trials, chance);
        0.5 * erfc((2.0 * deviance).sqrt().copysign(-shortfall) / SQRT_2)
    } else if departure(count, trials, chance).shortfall <= 0.0 {
        summed_tail(count, trials, chance)
    } else {
        1.0 - summed_tail(trials - count + 1, trials, chance.opposite())
    }
}

/// Sums the upper tail from a `count` at or above the mean, where the terms only fall.
fn summed_tail(count: u64, trials: u64, chance: Chance) -> f64 {
    let mut term = 1.0;
    let mut sum = 1.0;
    for successes in count..trials {
        term *= (trials - successes) as f64 / (successes + 1) as f64 * (chance.yes / chance.no);
        sum += term;
        if term < sum * f64::EPSILON {
            break;
        }
    }
    (log_mass(count, trials, chance) + sum.ln()).exp().min(1.0)
}

/// How far a count is from its mean.
struct Departure {
    /// The mean less the count.
    shortfall: f64,
    /// The trials times the Kullback-Leibler divergence of the observed rate from the chance.
    deviance: f64,
}

fn departure(count: u64, trials: u64, chance: Chance) -> Departure {
    // Only the rarer side's mean is known to the precision of a single count.
    let shortfall = if chance.yes <= chance.no {
        trials as f64 * chance.yes - count as f64
    } else {
        (trials - count) as f64 - trials as f64 * chance.no
    };
    let side = |seen: u64, chance: f64, excess: f64| {
        let seen = seen as f64;
        let mean = trials as f64 * chance;
        match excess / mean {
            _ if seen == 0.0 => mean,
            ratio if ratio.abs() < 0.5 => seen * ratio.ln_1p() - excess,
            _ => seen * (seen.ln() - mean.ln()) - excess,
        }
    };
    let both = side(count, chance.yes, -shortfall) + side(trials - count, chance.no, shortfall);
    Departure { shortfall, deviance: both.max(0.0) }
}

/// The log of the chance of exactly `count`, in the saddle-point form, where nothing large cancels.
fn log_mass(count: u64, trials: u64, chance: Chance) -> f64 {
    let deviance = departure(count, trials, chance).deviance;
    if count == 0 || count == trials {
        return -deviance;
    }
    let n = trials as f64;
    let k = count as f64;
    let rest = (trials - count) as f64;
    let correction = stirling_error(n) - stirling_error(k) - stirling_error(rest);
    correction - deviance - 0.5 * (TAU * k * rest / n).ln()
}

/// `ln n!` less Stirling's approximation to it.
fn stirling_error(n: f64) -> f64 {
    if n < 100.0 {
        ln_gamma(n + 1.0) - (n * n.ln() - n + 0.5 * (TAU * n).ln())
    } else {
        // The next terms of Stirling's series, where the subtraction above would lose digits.
        1.0 / (12.0 * n) - 1.0 / (360.0 * n.powi(3))
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, DiscreteCDF, Poisson};

    use super::*;

    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found / expected - 1.0).abs() < tolerance, "{found} is not {expected}");
    }

    #[test]
    fn small_samples_agree_with_statrs() {
        for (trials, chance) in [(1, 0.125), (20, 0.5), (300, 0.9), (1000, 1.0 / 85_000.0)] {
            let law = Binomial::new(chance, trials).unwrap();
            for count in 1..=trials.min(40) {
                assert_near(at_least(count, trials, Chance::of(chance)), law.sf(count - 1), 1e-8);
            }
        }
    }

    #[test]
    fn rare_outcomes_of_huge_samples_follow_poisson_from_either_side() {
        let trials = 10u64.pow(18);
        let rare = Chance::of(3e-18);
        let law = Poisson::new(3.0).unwrap();
        for count in 1..30 {
            assert_near(at_least(count, trials, rare), law.sf(count - 1), 1e-8);
            assert_near(at_least(trials - count, trials, rare.opposite()), law.cdf(count), 1e-8);
        }
    }

    #[test]
    fn the_large_count_bound_is_just_above_the_summed_tail() {
        for chance in [0.01, 0.5, 0.98].map(Chance::of) {
            let trials = 2_000_000;
            let mean = 2e6 * chance.yes;
            for sigmas in [0.0, 1.0, 4.0, 7.0] {
                let count = (mean + sigmas * (mean * chance.no).sqrt()).ceil() as u64;
                let ratio = at_least(count, trials, chance) / summed_tail(count, trials, chance);
                assert!((1.0..1.05).contains(&ratio), "{ratio} at {sigmas} sigma");
            }
        }
    }

    #[test]
    fn huge_samples_have_normal_tails() {
        for trials in [1e9, 1e12, 1e15_f64] {
            let count = trials / 8.0 + 6.0 * (trials * 7.0 / 64.0).sqrt();
            let p_value = count_p_value(count as u64, trials as u64, Chance::of(0.125));
            assert_near(p_value, 1.9732e-9, 0.01);
        }
    }

    #[test]
    fn one_rare_win_is_no_failure_but_an_impossible_one_is() {
        assert_near(count_p_value(1, 1000, Chance::of(1.0 / 85_000.0)), 0.0234, 0.01);
        assert_eq!(count_p_value(1, 1000, Chance::of(0.0)), 0.0);
        assert_eq!(count_p_value(0, 1000, Chance::of(0.0)), 1.0);
    }
}
