//! Confidence intervals for a rate.

use statrs::distribution::{ContinuousCDF, Normal};

use super::binomial::{Chance, at_least};

/// Wilson's interval covers too seldom with this few successes or failures.
const FEW: u64 = 1000;

/// The `z` for which `-z..z` holds this share of the normal distribution.
pub(crate) fn normal_quantile(confidence: f64) -> f64 {
    -Normal::standard().inverse_cdf((1.0 - confidence) / 2.0)
}

/// The confidence interval for a rate: Wilson's, or next to 0 and `trials` Clopper and Pearson's.
pub(crate) fn rate_interval(count: u64, trials: u64, confidence: f64) -> [f64; 2] {
    if count > trials - count {
        let [low, high] = rate_interval(trials - count, trials, confidence);
        return [1.0 - high, 1.0 - low];
    }
    let k = count as f64;
    let n = trials as f64;
    if count > FEW {
        let z = normal_quantile(confidence);
        let spread = z * (k * (n - k) / n + z * z / 4.0).sqrt();
        return [-spread, spread].map(|side| (k + z * z / 2.0 + side) / (n + z * z));
    }
    // Clopper and Pearson: each end is the rate that leaves the count just this much of a tail.
    let tail = (1.0 - confidence) / 2.0;
    if count == 0 {
        return [0.0, -(tail.ln() / n).exp_m1()];
    }
    let at_most = |rate| at_least(trials - count, trials, Chance::of(rate).opposite());
    [
        least_rate(|rate| at_least(count, trials, Chance::of(rate)) > tail),
        least_rate(|rate| at_most(rate) < tail),
    ]
}

/// Bisects, on a log scale, for the rate from which `holds` is true.
fn least_rate(holds: impl Fn(f64) -> bool) -> f64 {
    // From e^-100, far below one in any number of trials, to within about 1 part in 1e11.
    let mut low = -100.0;
    let mut high = 0.0;
    for _ in 0..44 {
        let middle = f64::midpoint(low, high);
        if holds(middle.exp()) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high.exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact chance that the interval holds `rate`.
    fn coverage(trials: u64, rate: f64, confidence: f64) -> f64 {
        let first_count_where = |holds: &dyn Fn([f64; 2]) -> bool| {
            let mut low = 0;
            let mut high = trials + 1;
            while low < high {
                let middle = low + (high - low) / 2;
                if holds(rate_interval(middle, trials, confidence)) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            if low > trials { 0.0 } else { at_least(low, trials, Chance::of(rate)) }
        };
        first_count_where(&|[_, high]| high >= rate) - first_count_where(&|[low, _]| low > rate)
    }

    #[test]
    fn intervals_cover_from_one_game_to_1e15() {
        for trials in [1, 2, 10, 100, 1000, 1_000_000, 10u64.pow(9), 10u64.pow(15)] {
            let rare = [0.01, 0.17, 1.0, 4.0, 90.0, 950.0, 1100.0].map(|mean| mean / trials as f64);
            for rate in rare.into_iter().filter(|&rate| rate < 1.0).chain([0.125, 0.5, 0.99]) {
                for confidence in [0.9, 0.95, 0.999] {
                    let misses = 1.0 - coverage(trials, rate, confidence);
                    assert!(misses < 1.15 * (1.0 - confidence), "{misses}: {rate} of {trials}");
                }
            }
        }
    }

    #[test]
    fn large_samples_cover_no_more_than_they_say() {
        assert!((coverage(10u64.pow(12), 0.125, 0.95) - 0.95).abs() < 1e-4);
    }

    #[test]
    fn known_intervals_come_out() {
        let near = |found: [f64; 2], known: [f64; 2]| {
            assert!((0..2).all(|end| (found[end] - known[end]).abs() < 1e-6), "{found:?}");
        };
        near(rate_interval(125_210, 1_000_000, 0.95), [0.124_563, 0.125_860]);
        near(rate_interval(1, 10, 0.95), [0.002_529, 0.445_016]);
        near(rate_interval(1, 1, 0.95), [0.025, 1.0]);
    }
}
