//! Exact fractions, and how they are read and written.

use std::{fmt, str::FromStr};

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    error::{Error, Result, quoted, require},
    limits,
};

/// An exact, reduced, non-negative fraction of any size.
///
/// ```
/// let heads: penney::Fraction = "60%".parse()?;
/// assert_eq!(heads.to_string(), "3/5");
/// assert_eq!(heads.to_f64(), 0.6);
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    pub(crate) const ZERO: Self = Self(RBig::ZERO);
    pub(crate) const ONE: Self = Self(RBig::ONE);

    pub(crate) fn new(numerator: impl Into<UBig>, denominator: impl Into<UBig>) -> Self {
        Self(RBig::from_parts(numerator.into().into(), denominator.into()))
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// Whether this is exactly 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// A chance as odds in lowest terms: 7/8 is `7:1`.
    pub fn odds(&self) -> String {
        let numerator = self.0.numerator();
        let denominator = self.0.denominator();
        format!("{numerator}:{}", denominator.as_ibig() - numerator)
    }

    /// The numerator, in decimal digits, for it can have thousands.
    ///
    /// ```
    /// let chance: penney::Fraction = "0.875".parse()?;
    /// assert_eq!([chance.numerator(), chance.denominator()], ["7", "8"]);
    /// # Ok::<(), penney::Error>(())
    /// ```
    pub fn numerator(&self) -> String {
        self.0.numerator().to_string()
    }

    /// The denominator, in decimal digits.
    pub fn denominator(&self) -> String {
        self.0.denominator().to_string()
    }

    pub(crate) fn whole_numerator(&self) -> UBig {
        self.0.numerator().unsigned_abs()
    }

    /// 1 less this chance.
    pub(crate) fn complement(&self) -> Self {
        Self(IBig::ONE - &self.0)
    }

    /// The smallest whole numbers in the same proportion as `fractions`, which are not all 0.
    pub(crate) fn whole_proportion(fractions: &[Self]) -> Vec<UBig> {
        let total = fractions.iter().fold(RBig::ZERO, |sum, each| sum + &each.0);
        let shares: Vec<RBig> = fractions.iter().map(|each| &each.0 / &total).collect();
        clear_denominators(&shares).0
    }
}

/// Non-negative `values` times their least common denominator, and that denominator.
pub(crate) fn clear_denominators(values: &[RBig]) -> (Vec<UBig>, UBig) {
    let mut common = UBig::ONE;
    for value in values {
        common *= (value * &common).denominator();
    }
    let whole = |value: &RBig| value.numerator().unsigned_abs() * (&common / value.denominator());
    (values.iter().map(whole).collect(), common)
}

/// Reads `12`, `0.6`, `.6` or `6e-1`.
pub(crate) fn decimal(text: &str) -> Option<RBig> {
    let (mantissa, exponent) = text.trim().split_once(['e', 'E']).unwrap_or((text.trim(), "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{decimals}");
    if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let exponent = isize::from(exponent.parse::<i8>().ok()?) - decimals.len() as isize;
    let scale = UBig::from(10u8).pow(exponent.unsigned_abs());
    let digits = RBig::from(digits.parse::<UBig>().ok()?);
    Some(if exponent < 0 { digits / scale } else { digits * scale })
}

impl FromStr for Fraction {
    type Err = Error;

    /// Reads a decimal (`0.6`), a ratio (`3/5`) or a percentage (`60%`), each exactly.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the text is none of those, divides by 0, or needs more than 30 digits.
    fn from_str(text: &str) -> Result<Self> {
        const DIGITS: usize = limits::FRACTION_DIGITS;
        let too_long = || format!("{} is past the limit of {DIGITS} digits", quoted(text));
        // A loose bound on the text keeps the arithmetic small. The value's own limit is below.
        require!(text.len() <= 4 * DIGITS, "{}", too_long());
        let (above, below) = match text.trim().strip_suffix('%') {
            Some(percent) => (percent, "100"),
            None => text.split_once('/').unwrap_or((text, "1")),
        };
        let (Some(above), Some(below)) = (decimal(above), decimal(below)) else {
            let problem = "is not a number from 0 up; write it as 0.6, 3/5 or 60%";
            return Err(Error::Invalid(format!("{} {problem}", quoted(text))));
        };
        require!(!below.is_zero(), "{} divides by 0", quoted(text));
        let value = Self(above / below);
        let limit = UBig::from(10u8).pow(DIGITS);
        require!(
            value.whole_numerator() < limit && *value.0.denominator() <= limit,
            "{}",
            too_long()
        );
        Ok(value)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads what [`FromStr`] reads, with the same limit.
impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_is_read_exactly() {
        for text in ["0.6", ".6", "3/5", "60%", " 60 % ", "6e-1", "1.5/2.5", "0.600"] {
            assert_eq!(text.parse::<Fraction>().unwrap(), Fraction::new(3u8, 5u8), "{text}");
        }
    }

    #[test]
    fn malformed_and_oversized_numbers_are_refused() {
        let long = format!("0.{}", "3".repeat(31));
        for text in ["", ".", "-1", "1/0", "0,6", "nan", "1e999", "1e-31", "1/2/3", "1_0", &long] {
            assert!(text.parse::<Fraction>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_longest_decimal_survives_being_printed_and_read_again() {
        let longest: Fraction = format!("0.{}", "3".repeat(30)).parse().unwrap();
        assert_eq!(longest.to_string().parse::<Fraction>().unwrap(), longest);
    }

    #[test]
    fn proportions_come_out_in_lowest_whole_terms() {
        let fractions = ["1/2", "2", "1.5"].map(|text| text.parse().unwrap());
        assert_eq!(Fraction::whole_proportion(&fractions), [1u8, 4, 3].map(UBig::from));
    }
}
