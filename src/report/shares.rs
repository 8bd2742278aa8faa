//! Chances and rates as people read them. Rounding never turns a doubt into a certainty, and a chance
//! that was counted in floats has no digits past its error.

use super::numbers::{approximate, significant};
use crate::{numbers::fraction::Fraction, record::Outcome};

/// An error is stated so generously that this much more than it is still within it.
const SLACK_OF_AN_ERROR: f64 = 1.0 + 1e-6;

/// A number from 0 to 1.
#[derive(Clone, Copy)]
pub struct Share {
    pub value: f64,
    /// Whether it is known to be exactly 0 or exactly 1, which a float alone cannot say.
    is_certain: bool,
    /// The most that `value` can be off by, if it was counted in floats.
    error: Option<f64>,
}

impl Share {
    pub fn exact(chance: &Fraction) -> Self {
        let is_certain = chance.is_zero() || *chance == Fraction::ONE;
        Self { value: chance.to_f64(), is_certain, error: None }
    }

    /// `None` where the chance is out of reach.
    pub fn chance_of(outcome: &Outcome) -> Option<Self> {
        let counted = |value| Self { value, is_certain: false, error: outcome.error };
        outcome.exact.as_ref().map(Self::exact).or(outcome.probability.map(counted))
    }

    /// `None` unless games were played.
    pub fn rate_of(outcome: &Outcome) -> Option<Self> {
        outcome.measured?.rate.map(Self::rate)
    }

    pub fn rate(value: f64) -> Self {
        Self { value, is_certain: value == 0.0 || value == 1.0, error: None }
    }

    /// A sum of floats, which may fall short of 1 even if it `is_whole`, and reach 1 if it is not.
    pub fn sum(value: f64, is_whole: bool) -> Self {
        Self { value, is_certain: value == 0.0 || is_whole, error: None }
    }

    /// To so many decimals, for a column: `0.125000`, `<0.000001` or `>0.999999`.
    pub fn to_places(self, places: usize) -> String {
        self.out_of(1.0, places)
    }

    /// The same in percent, without the sign: `12.50`, `<0.01` or `>99.99`.
    pub fn percent_to_places(self, places: usize) -> String {
        self.out_of(100.0, places)
    }

    fn out_of(self, whole: f64, places: usize) -> String {
        let written = |number: f64| format!("{number:.places$}");
        let step = 0.1f64.powi(places as i32);
        match written(whole * self.value) {
            shown if self.is_certain => shown,
            shown if shown == written(0.0) => format!("<{}", written(step)),
            shown if shown == written(whole) => format!(">{}", written(whole - step)),
            shown => shown,
        }
    }

    /// For a sentence: `12.5%`, `over 99.99%` or `below 2e-9%`.
    pub fn percent(self) -> String {
        match significant(100.0 * self.value, 4) {
            shown if self.is_certain => format!("{shown}%"),
            shown if shown == "100" => "over 99.99%".into(),
            _ if self.error.is_some() => {
                let error = self.error.map(|error| 100.0 * error);
                format!("{}%", within_error(100.0 * self.value, error, 4))
            }
            shown if shown == "0" => "almost 0%".into(),
            shown => format!("{shown}%"),
        }
    }

    /// To six significant digits, or as many more as it takes to tell it from 1.
    pub fn decimal(self) -> String {
        match self.value {
            value if self.is_certain => significant(value, 1),
            value if value > 0.5 => approximate(value),
            value => within_error(value, self.error, 6),
        }
    }

    /// Whether it may be 0 for all that its float shows.
    pub fn is_lost_in_error(self) -> bool {
        self.error.is_some_and(|error| self.value < error)
    }
}

/// `value` to at most so many significant digits, and to none that its `error` leaves in doubt.
pub fn within_error(value: f64, error: Option<f64>, most_digits: usize) -> String {
    let Some(error) = error.filter(|&error| error > 0.0) else {
        return significant(value, most_digits);
    };
    let known_digits = (value / error).log10().floor();
    if known_digits >= 1.0 {
        return significant(value, most_digits.min(known_digits as usize));
    }
    let highest = (value + error) / SLACK_OF_AN_ERROR;
    let unit = 10f64.powf(highest.log10().floor());
    format!("below {}", significant((highest / unit).ceil() * unit, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(text: &str) -> Share {
        Share::exact(&text.parse().unwrap())
    }

    #[test]
    fn only_a_certainty_is_shown_as_one() {
        let shown = |text| exact(text).percent_to_places(2);
        assert_eq!(["0", "1e-9", "1/8", "1"].map(shown), ["0.00", "<0.01", "12.50", "100.00"]);
        // This one is 1 as a float.
        let all_but_sure = exact("0.99999999999999999999");
        assert_eq!(all_but_sure.percent_to_places(0), ">99");
        assert_eq!(all_but_sure.to_places(6), ">0.999999");
        assert_eq!(all_but_sure.percent(), "over 99.99%");
        assert_eq!(all_but_sure.decimal(), "about 1");
    }

    #[test]
    fn a_float_has_no_digits_past_its_error() {
        let shown = |value| within_error(value, Some(2e-11), 6);
        assert_eq!(
            [0.0, 2.06044e-22, 1.5e-11, 1.23456e-10, 1.23456e-8, 0.495_769_1].map(shown),
            ["below 2e-11", "below 2e-11", "below 4e-11", "below 2e-10", "1.2e-8", "0.495769"]
        );
    }
}
