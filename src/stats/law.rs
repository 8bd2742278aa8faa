//! The distribution of a game's length or tricks, and p-values for what was seen of it.

/// The distribution of a whole number: listed values from 0 up, then perhaps a geometric tail.
#[derive(Clone, Debug)]
pub(crate) struct Law {
    /// The chance of each value, from 0 up.
    pub head: Vec<f64>,
    pub tail: Option<GeometricTail>,
}

/// From the first unlisted value on, each value takes the share `hazard` of what is left of `mass`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GeometricTail {
    pub mass: f64,
    pub hazard: f64,
}

impl GeometricTail {
    /// The mass left after `steps` values of the tail.
    fn after(self, steps: f64) -> f64 {
        if steps == 0.0 { self.mass } else { self.mass * (steps * (-self.hazard).ln_1p()).exp() }
    }
}

/// `e^x - 1 - x`.
fn curvature(x: f64) -> f64 {
    x.exp_m1() - x
}

impl Law {
    /// The chance of a value from `from` up to, but without, `until`, which may be infinite.
    pub fn between(&self, from: f64, until: f64) -> f64 {
        let listed = self.head.len() as f64;
        let head = &self.head[from.min(listed) as usize..until.min(listed) as usize];
        let tail = self.tail.map_or(0.0, |tail| {
            tail.after((from - listed).max(0.0)) - tail.after((until - listed).max(0.0))
        });
        head.iter().sum::<f64>() + tail
    }

    pub fn mean(&self) -> f64 {
        let head: f64 = self.head.iter().enumerate().map(|(value, mass)| value as f64 * mass).sum();
        let last_listed = self.head.len() as f64 - 1.0;
        head + self.tail.map_or(0.0, |tail| tail.mass * (last_listed + 1.0 / tail.hazard))
    }

    /// A p-value for a stream that ends `length` symbols into a game. The game may have begun at
    /// any symbol, so this adds up the chances of a game outlasting `length`, `length + 1`, and so
    /// on.
    pub fn unfinished_p_value(&self, length: u64) -> f64 {
        let length = length as f64;
        let listed = self.head.len() as f64;
        let longer = self.head.iter().enumerate().skip(length.min(listed) as usize);
        let head: f64 = longer.map(|(value, mass)| mass * (value as f64 - length)).sum();
        let tail = self.tail.map_or(0.0, |tail| {
            let beyond = length + 1.0 - listed;
            tail.after(beyond.max(0.0)) * (1.0 / tail.hazard + (-beyond).max(0.0))
        });
        (head + tail).min(1.0)
    }

    /// The least value that this share of the distribution does not exceed.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut below = 0.0;
        for (value, mass) in self.head.iter().enumerate() {
            below += mass;
            if below >= share - 1e-12 {
                return value as f64;
            }
        }
        let steps = |tail: GeometricTail| ((1.0 - share) / tail.mass).ln() / (-tail.hazard).ln_1p();
        (self.head.len() - 1) as f64 + self.tail.map_or(0.0, |tail| steps(tail).ceil().max(1.0))
    }

    /// `ln E[exp(tilt (X - mean))]`. Its linear term is 0, and is left out so that the rest is not
    /// lost in rounding when `tilt` is tiny.
    fn cumulant(&self, mean: f64, tilt: f64) -> f64 {
        let listed = self.head.iter().enumerate().filter(|(_, mass)| **mass > 0.0);
        let mut sum: f64 =
            listed.map(|(value, mass)| mass * curvature(tilt * (value as f64 - mean))).sum();
        if let Some(tail) = self.tail {
            // The tail's part has a closed form, which is finite only while `growth` is below 1.
            let wait = (1.0 - tail.hazard) / tail.hazard;
            let growth = wait * tilt.exp_m1();
            if growth >= 1.0 {
                return f64::INFINITY;
            }
            let spread = wait * curvature(tilt) - (-growth).ln_1p() - growth;
            let shift = tilt * (self.head.len() as f64 + wait - mean);
            sum += tail.mass * (curvature(shift + spread) + spread);
        }
        sum.ln_1p()
    }

    /// A two-sided p-value for the `total` of `samples` values. It is Chernoff's bound, which
    /// unlike a z-test is as true of one sample as of many.
    ///
    /// For any tilt of the same sign as the excess of the samples' mean over the law's, so large an
    /// excess has a chance of at most `exp(-samples (tilt excess - cumulant(tilt)))`.
    pub fn total_p_value(&self, mean: f64, variance: f64, total: u64, samples: u64) -> f64 {
        let excess = total as f64 / samples as f64 - mean;
        if excess.abs() <= mean * f64::EPSILON {
            return 1.0;
        } else if variance == 0.0 {
            return 0.0;
        }
        // Every tilt gives a true bound, and the best lies at the one peak of this function.
        let exponent = |log_tilt: f64| {
            let tilt = log_tilt.exp().copysign(excess);
            tilt * excess - self.cumulant(mean, tilt)
        };
        // A ternary search on the log of the tilt, from far below a normal law's best tilt.
        let gaussian = (excess.abs() / variance).ln().clamp(-300.0, 0.0);
        let mut low = gaussian - 100.0;
        let mut high = 6.0;
        for _ in 0..60 {
            let third = (high - low) / 3.0;
            if exponent(high - third) > exponent(low + third) {
                low += third;
            } else {
                high -= third;
            }
        }
        (2.0 * (-exponent(low) * samples as f64).exp()).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The wait for one head.
    fn geometric(hazard: f64) -> (Law, f64, f64) {
        let law = Law { head: vec![0.0], tail: Some(GeometricTail { mass: 1.0, hazard }) };
        (law, 1.0 / hazard, (1.0 - hazard) / hazard.powi(2))
    }

    #[test]
    fn the_p_value_of_one_long_game_is_above_its_true_tail_but_can_fail() {
        let (law, mean, variance) = geometric(0.5);
        for length in 1..60 {
            let tail = 0.5_f64.powi(length - 1);
            let p_value = law.total_p_value(mean, variance, length as u64, 1);
            assert!(p_value >= tail && p_value < 200.0 * tail, "{p_value} at {length}");
        }
    }

    #[test]
    fn huge_samples_have_the_gaussian_exponent() {
        for (hazard, samples) in [(0.125, 1e15), (1e-9, 1e9)] {
            let (law, mean, variance) = geometric(hazard);
            for sigmas in [-7.0, 7.0] {
                let total = samples * mean + sigmas * (samples * variance).sqrt();
                let p_value = law.total_p_value(mean, variance, total as u64, samples as u64);
                assert!(((p_value / 2.0).ln() + 24.5).abs() < 0.01, "{p_value}");
            }
        }
    }

    #[test]
    fn an_unfinished_game_has_the_same_p_value_in_the_head_and_in_the_tail() {
        let (short, ..) = geometric(0.5);
        let listed = (0..20).map(|value| short.between(f64::from(value), f64::from(value + 1)));
        let tail = Some(GeometricTail { mass: short.between(20.0, f64::INFINITY), hazard: 0.5 });
        for law in [Law { head: listed.collect(), tail }, short] {
            for length in 1..60 {
                let expected = 2.0 * 0.5_f64.powi(length);
                assert!((law.unfinished_p_value(length as u64) / expected - 1.0).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn ranges_and_quantiles_reach_into_the_tail() {
        let (law, ..) = geometric(0.5);
        assert!((law.between(2.0, 4.0) - 0.375).abs() < 1e-15);
        assert!((law.between(0.0, f64::INFINITY) - 1.0).abs() < 1e-15);
        assert_eq!(law.quantile(0.99), 7.0);
    }
}
