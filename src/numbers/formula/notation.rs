//! Writes a formula as a person would, with the powers of p and 1 - p factored out.

use std::fmt;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{Formula, Polynomial};

#[derive(Clone, Copy)]
enum Notation {
    Text,
    Latex,
}

/// A polynomial as a product, without its sign.
struct Product {
    text: String,
    factors: usize,
    /// Whether it is one sum, and so in brackets that it needs only beside something else.
    is_sum: bool,
}

impl Product {
    fn alone(&self) -> &str {
        if self.is_sum { &self.text[1..self.text.len() - 1] } else { &self.text }
    }
}

impl Notation {
    fn power(self, base: &str, exponent: usize) -> Option<String> {
        match (self, exponent) {
            (_, 0) => None,
            (_, 1) => Some(base.into()),
            (Self::Text, _) => Some(format!("{base}^{exponent}")),
            (Self::Latex, _) => Some(format!("{base}^{{{exponent}}}")),
        }
    }

    fn times(self, factors: &[String]) -> String {
        match self {
            _ if factors.is_empty() => "1".into(),
            Self::Text => factors.join("*"),
            Self::Latex => factors.join(" "),
        }
    }

    fn multiple(self, number: UBig, power: usize) -> Vec<String> {
        let number = (!number.is_one()).then(|| number.to_string());
        number.into_iter().chain(self.power("p", power)).collect()
    }

    /// In brackets, and with the sign that makes its first term positive.
    fn sum(self, polynomial: &Polynomial) -> String {
        let terms =
            polynomial.coefficients().iter().enumerate().filter(|(_, term)| !term.is_zero());
        let term = |(power, term): (usize, &IBig)| {
            let is_added = (*term < IBig::ZERO) == polynomial.starts_negative();
            let size = self.times(&self.multiple(term.unsigned_abs(), power));
            format!(" {} {size}", if is_added { '+' } else { '-' })
        };
        format!("({})", terms.map(term).collect::<String>().trim_start_matches(" + "))
    }

    fn product(self, polynomial: &Polynomial) -> Product {
        let (rest, heads) = polynomial.without(&Polynomial::heads());
        let (rest, tails) = rest.without(&Polynomial::tails());
        let (content, rest) = rest.split_content();
        let mut factors = self.multiple(if rest.is_zero() { UBig::ZERO } else { content }, heads);
        factors.extend(self.power("(1 - p)", tails));
        factors.extend((rest.degree() > 0).then(|| self.sum(&rest)));
        let is_sum = matches!(&factors[..], [only] if only.ends_with(')'));
        Product { text: self.times(&factors), factors: factors.len(), is_sum }
    }
}

impl Formula {
    fn written(&self, notation: Notation, is_stacked: bool) -> String {
        let above = notation.product(&self.numerator);
        let below = notation.product(&self.denominator);
        let sign = if self.numerator.starts_negative() { "-" } else { "" };
        match below.factors {
            0 if sign.is_empty() => above.alone().into(),
            0 => format!("-{}", above.text),
            _ if is_stacked => format!("{sign}\\frac{{{}}}{{{}}}", above.alone(), below.alone()),
            1 => format!("{sign}{}/{}", above.text, below.text),
            _ => format!("{sign}{}/({})", above.text, below.text),
        }
    }

    pub fn latex(&self) -> String {
        self.written(Notation::Latex, true)
    }

    /// With a slash, so that a line may break within it.
    #[cfg(feature = "reports")]
    pub fn running_latex(&self) -> String {
        self.written(Notation::Latex, false)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.written(Notation::Text, false))
    }
}
