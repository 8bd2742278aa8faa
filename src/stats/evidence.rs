//! E-values: the wealth of a gambler who bets against the expected law and learns as she goes.
//!
//! If the law is right, the wealth ever reaches `1/p` with chance at most `p` (Ville's
//! inequality), however often one looks. Each is a likelihood ratio under a Dirichlet mixture.

use statrs::function::gamma::ln_gamma;

/// The gamblers' priors. A small one soon profits from a gross flaw, a large one from a faint one.
const PRIORS: [f64; 4] = [1.0, 1e2, 1e4, 1e6];

/// The log wealth after these counts of outcomes with these chances. The gambler starts out as
/// sure of the law as if she had seen it followed `prior` times.
fn log_wealth(counts: &[u64], chances: &[f64], prior: f64) -> f64 {
    let total = counts.iter().sum::<u64>() as f64;
    let seen = counts.iter().zip(chances).filter(|(count, _)| **count > 0);
    let cells = seen.map(|(&count, &chance)| {
        let count = count as f64;
        let weight = prior * chance;
        ln_gamma(weight + count) - ln_gamma(weight) - count * chance.ln()
    });
    cells.sum::<f64>() + ln_gamma(prior) - ln_gamma(prior + total)
}

/// The log e-value of a histogram: the mean wealth of gamblers who look for gross to faint flaws.
pub(crate) fn histogram_log_evidence(counts: &[u64], chances: &[f64]) -> f64 {
    let wealths = PRIORS.map(|prior| log_wealth(counts, chances, prior));
    // The wealths are averaged relative to the greatest, so that none overflows.
    let most = wealths.into_iter().fold(f64::MIN, f64::max);
    let sum: f64 = wealths.iter().map(|wealth| (wealth - most).exp()).sum();
    most + (sum / wealths.len() as f64).ln()
}

/// The log e-value of `wins` in `bets` at even odds.
pub(crate) fn fair_bets_log_evidence(wins: u64, bets: u64) -> f64 {
    histogram_log_evidence(&[wins, bets - wins], &[0.5, 0.5])
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    #[test]
    fn the_expected_wealth_under_the_law_is_one() {
        let law = Binomial::new(0.25, 40).unwrap();
        let wealth = |wins| histogram_log_evidence(&[wins, 40 - wins], &[0.25, 0.75]).exp();
        let expected: f64 = (0..=40).map(|wins| law.pmf(wins) * wealth(wins)).sum();
        assert!((expected - 1.0).abs() < 1e-6, "{expected}");
    }

    #[test]
    fn gross_and_faint_flaws_both_pay_and_rounding_does_not() {
        assert!(fair_bets_log_evidence(0, 64) > 40.0);
        assert!(fair_bets_log_evidence(50_100_000, 100_000_000) > 150.0);
        assert!(fair_bets_log_evidence(1 << 42, 1 << 43) < 0.0);
    }
}
