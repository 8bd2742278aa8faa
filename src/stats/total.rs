//! A bet on the total of independent whole numbers whose law is known exactly.
//!
//! With a stake of λ, a number x multiplies the wealth by e^(λx), over the mean of that under the
//! law. So the mean wealth is exactly 1.

use super::Excess;

/// The total of some `trials`, each of which gives the number k with the chance `law[k]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Total<'a> {
    pub total: u64,
    pub trials: u64,
    pub law: &'a [f64],
}

impl Total<'_> {
    /// Of one trial.
    pub fn mean(self) -> f64 {
        self.law.iter().zip(0..).map(|(chance, number)| chance * f64::from(number)).sum()
    }

    pub fn log_wealth(self, stake: f64) -> f64 {
        // The mean is taken out first, so that a small stake's gain is not lost to rounding.
        let mean = self.mean();
        let possible = self.law.iter().zip(0..).filter(|(chance, _)| **chance > 0.0);
        let gains = possible.map(|(chance, k)| chance * (stake * (f64::from(k) - mean)).exp_m1());
        let trials = self.trials as f64;
        stake * (self.total as f64 - trials * mean) - trials * gains.sum::<f64>().ln_1p()
    }

    /// The log e-value: the wealth at the best stake, over the number of stakes.
    pub fn log_evidence(self) -> f64 {
        let best = Excess::stakes().map(|stake| self.log_wealth(stake)).fold(0.0, f64::max);
        best - (Excess::stakes().count() as f64).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::sequences;

    const LAW: [f64; 4] = [0.5, 0.3, 0.0, 0.2];

    #[test]
    fn the_mean_wealth_is_one_at_every_stake() {
        for stake in Excess::stakes() {
            let weighted = |numbers: Vec<usize>| {
                let total =
                    Total { total: numbers.iter().sum::<usize>() as u64, trials: 4, law: &LAW };
                numbers.iter().map(|&k| LAW[k]).product::<f64>() * total.log_wealth(stake).exp()
            };
            let mean: f64 = sequences(4, 4).map(weighted).sum();
            assert!((mean - 1.0).abs() < 1e-9, "{stake}: {mean}");
        }
    }

    #[test]
    fn gross_and_faint_flaws_both_pay_and_rounding_does_not() {
        let evidence = |total, trials| Total { total, trials, law: &LAW }.log_evidence();
        assert!(evidence(0, 100) > 60.0 && evidence(900_100_000_000, 1_000_000_000_000) > 3000.0);
        assert!(evidence(900_000_000_000, 1_000_000_000_000) < 0.0);
    }
}
