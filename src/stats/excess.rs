//! A bet that something happens more often, or less often, than it should.
//!
//! With a stake of λ, the wealth is exp(λS - V(e^λ - 1 - λ)). Its mean is at most 1 at any time:
//! - for either sign of λ, if V sums the chances that hits had, each given the past, and S is the
//!   hits less V;
//! - for λ > 0, if S sums steps of mean 0 and at most 1, and V their variances given the past
//!   (Bennett).

/// The stakes are 0, and ±2^(k/2) for each k in this range.
const HALF_POWERS: std::ops::RangeInclusive<i32> = -48..=7;

/// How far a total is above its mean, and how far it might be by chance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Excess {
    /// S in the formula above.
    pub amount: f64,
    /// V in the formula above.
    pub variance: f64,
}

impl Excess {
    pub fn of_hits(hits: f64, expected: f64) -> Self {
        Self { amount: hits - expected, variance: expected }
    }

    pub fn stakes() -> impl Iterator<Item = f64> {
        let sizes = HALF_POWERS.map(|half_power| (f64::from(half_power) / 2.0).exp2());
        sizes.flat_map(|size| [size, -size]).chain([0.0])
    }

    pub fn log_wealth(self, stake: f64) -> f64 {
        stake * self.amount - self.variance * (stake.exp_m1() - stake)
    }

    /// The log wealth at the stake that is nearest to the best one.
    fn best_log_wealth(self) -> f64 {
        if self.variance <= 0.0 {
            return 0.0;
        }
        // The best stake is ln(1 + S/V), which is kept finite where there were no hits at all.
        let ideal = (self.amount / self.variance).max(-0.99999).ln_1p();
        let half_power = (2.0 * ideal.abs().log2())
            .round()
            .clamp((*HALF_POWERS.start()).into(), (*HALF_POWERS.end()).into());
        self.log_wealth((half_power / 2.0).exp2().copysign(ideal)).max(0.0)
    }

    /// The log e-value: the wealth at the best stake, over the number of stakes.
    pub fn log_evidence(self) -> f64 {
        self.best_log_wealth() - ((2 * HALF_POWERS.count() + 1) as f64).ln()
    }

    /// The bet with the most evidence, and its label.
    pub fn richest<T>(bets: impl IntoIterator<Item = (Self, T)>) -> Option<(Self, T)> {
        let mut richest = None;
        let mut most = -1.0;
        for (bet, label) in bets {
            // No log wealth is above S²/V, which rules out most bets without a logarithm.
            if bet.amount * bet.amount > most * bet.variance && bet.best_log_wealth() > most {
                most = bet.best_log_wealth();
                richest = Some((bet, label));
            }
        }
        richest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gross_and_faint_excesses_pay_and_the_richest_is_found() {
        let bets = [(0.0, 390.0), (1010.0, 1000.0), (1.0001e12, 1e12), (128.0, 8.0)]
            .map(|(hits, expected)| Excess::of_hits(hits, expected));
        let logs = bets.map(Excess::log_evidence);
        assert!(
            logs[0] > 380.0 && logs[1] < 0.0 && logs[2] > 4500.0 && logs[3] > 200.0,
            "{logs:?}"
        );
        assert_eq!(Excess::richest(bets.into_iter().zip(0..)).unwrap().1, 2);
    }
}
