//! Rational functions of p, the chance of heads: their arithmetic, roots, reading and writing.

mod notation;
mod parser;
mod polynomial;
mod roots;
#[cfg(test)]
mod tests;

use dashu_int::IBig;
use dashu_ratio::RBig;
pub(crate) use notation::Written;
pub(crate) use polynomial::Polynomial;
pub(crate) use roots::roots_between;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{limits, numbers::fraction::Fraction};

/// A ratio of two polynomials in p. It is in lowest terms, with a denominator that is positive just
/// above p = 0, so two formulas are equal exactly if they are the same function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    numerator: Polynomial,
    denominator: Polynomial,
}

/// A generating function: a formula whose variable is written z.
#[derive(Clone, Debug)]
pub(crate) struct FormulaInZ(pub Formula);

impl Formula {
    /// Reduces a ratio to lowest terms. The denominator must not be 0.
    pub fn new(numerator: &Polynomial, denominator: &Polynomial) -> Self {
        if numerator.is_zero() {
            return Self { numerator: Polynomial::default(), denominator: Polynomial::one() };
        }
        let (numerator, denominator) = numerator.cancel(denominator);
        if denominator.starts_negative() {
            Self { numerator: -&numerator, denominator: -&denominator }
        } else {
            Self { numerator, denominator }
        }
    }

    #[cfg(feature = "reports")]
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn is_constant(&self) -> bool {
        self.numerator.degree() + self.denominator.degree() == 0
    }

    /// The value at `p`; `None` where the formula divides by 0.
    pub fn at(&self, p: &RBig) -> Option<RBig> {
        // Both values are scaled by the same power of p's denominator, which then cancels.
        let scaled = |polynomial: &Polynomial, other: &Polynomial| {
            let missing_degrees = other.degree().saturating_sub(polynomial.degree());
            polynomial.scaled_at(p) * p.denominator().pow(missing_degrees)
        };
        let above = scaled(&self.numerator, &self.denominator);
        let below = scaled(&self.denominator, &self.numerator);
        (!below.is_zero()).then(|| RBig::from_parts_signed(above, below))
    }
}

impl From<&Fraction> for Formula {
    fn from(Fraction(value): &Fraction) -> Self {
        Self {
            numerator: Polynomial::new([value.numerator().clone()]),
            denominator: Polynomial::new([value.denominator().clone()]),
        }
    }
}

fn json_of(written: &impl Written) -> serde_json::Value {
    let listed = |polynomial: &Polynomial| match polynomial.coefficients() {
        [] => vec!["0".into()],
        terms => terms.iter().map(IBig::to_string).collect(),
    };
    serde_json::json!({
        "text": written.to_string(),
        "latex": written.latex(),
        "numerator": listed(&written.formula().numerator),
        "denominator": listed(&written.formula().denominator),
    })
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json_of(self).serialize(serializer)
    }
}

impl Serialize for FormulaInZ {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json_of(self).serialize(serializer)
    }
}

/// Reads the coefficients, which unlike the text are never too long for a formula that was typed.
impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Coefficients {
            numerator: Vec<String>,
            denominator: Vec<String>,
        }
        let Coefficients { numerator, denominator } = Coefficients::deserialize(deserializer)?;
        match (read_polynomial(&numerator), read_polynomial(&denominator)) {
            (Some(above), Some(below)) if !below.is_zero() => Ok(Self::new(&above, &below)),
            _ => Err(de::Error::custom("a formula is not valid")),
        }
    }
}

/// The polynomial with these saved coefficients; `None` if they are malformed or past the limits.
fn read_polynomial(terms: &[String]) -> Option<Polynomial> {
    // Cancelling can lengthen coefficients, but not to twice the limit.
    let is_too_long = |term: &String| term.len() > 2 * limits::FORMULA_DIGITS;
    if terms.len() > limits::FORMULA_DEGREE + 1 || terms.iter().any(is_too_long) {
        return None;
    }
    let coefficients: Option<Vec<IBig>> = terms.iter().map(|term| term.parse().ok()).collect();
    coefficients.map(Polynomial::new)
}
