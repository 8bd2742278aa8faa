//! Writes a formula as a person would, with the powers of p and 1 - p factored out.

use std::fmt;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{Formula, FormulaInZ, Polynomial};

#[derive(Clone, Copy)]
enum Markup {
    Text,
    Latex,
}

#[derive(Clone, Copy)]
struct Notation {
    markup: Markup,
    variable: char,
}

/// A polynomial as a product, without its sign.
struct Product {
    text: String,
    factors: usize,
    /// Whether it is one sum, and so in brackets that it needs only beside something else.
    is_sum: bool,
}

impl Product {
    fn without_brackets(&self) -> &str {
        if self.is_sum { &self.text[1..self.text.len() - 1] } else { &self.text }
    }
}

impl Notation {
    /// `base` to a power; `None` for the power 0, which a product leaves out.
    fn power(self, base: &str, exponent: usize) -> Option<String> {
        match (self.markup, exponent) {
            (_, 0) => None,
            (_, 1) => Some(base.into()),
            (Markup::Text, _) => Some(format!("{base}^{exponent}")),
            (Markup::Latex, _) => Some(format!("{base}^{{{exponent}}}")),
        }
    }

    fn times(self, factors: &[String]) -> String {
        match self.markup {
            _ if factors.is_empty() => "1".into(),
            Markup::Text => factors.join("*"),
            Markup::Latex => factors.join(" "),
        }
    }

    /// The factors of `number` times p to the `power`, without any that is 1.
    fn monomial_factors(self, number: UBig, power: usize) -> Vec<String> {
        let number = (!number.is_one()).then(|| number.to_string());
        number.into_iter().chain(self.power(&self.variable.to_string(), power)).collect()
    }

    /// A polynomial term by term, in brackets, and with the sign that makes its first term
    /// positive.
    fn sum(self, polynomial: &Polynomial) -> String {
        let terms =
            polynomial.coefficients().iter().enumerate().filter(|(_, term)| !term.is_zero());
        let term = |(power, term): (usize, &IBig)| {
            let is_added = (*term < IBig::ZERO) == polynomial.starts_negative();
            let size = self.times(&self.monomial_factors(term.unsigned_abs(), power));
            format!(" {} {size}", if is_added { '+' } else { '-' })
        };
        format!("({})", terms.map(term).collect::<String>().trim_start_matches(" + "))
    }

    /// A polynomial as a number, a power of p, a power of 1 - p, and a sum for what is left.
    fn product(self, polynomial: &Polynomial) -> Product {
        let (rest, heads) = polynomial.without(&Polynomial::heads());
        let (rest, tails) = rest.without(&Polynomial::tails());
        let (content, rest) = rest.split_content();
        let mut factors =
            self.monomial_factors(if rest.is_zero() { UBig::ZERO } else { content }, heads);
        if let Some(power) = self.power(&format!("(1 - {})", self.variable), tails) {
            factors.push(power);
        }
        if rest.degree() > 0 {
            factors.push(self.sum(&rest));
        }
        let is_sum = matches!(&factors[..], [only] if only.ends_with(')'));
        Product { text: self.times(&factors), factors: factors.len(), is_sum }
    }
}

impl Formula {
    /// `is_stacked` writes a ratio as LaTeX's `\frac`, instead of with a slash.
    fn written(&self, markup: Markup, variable: char, is_stacked: bool) -> String {
        let notation = Notation { markup, variable };
        let above = notation.product(&self.numerator);
        let below = notation.product(&self.denominator);
        let sign = if self.numerator.starts_negative() { "-" } else { "" };
        match below.factors {
            0 if sign.is_empty() => above.without_brackets().into(),
            0 => format!("-{}", above.text),
            _ if is_stacked => format!(
                "{sign}\\frac{{{}}}{{{}}}",
                above.without_brackets(),
                below.without_brackets()
            ),
            1 => format!("{sign}{}/{}", above.text, below.text),
            _ => format!("{sign}{}/({})", above.text, below.text),
        }
    }
}

/// A formula, with the letter of its variable.
pub(crate) trait Written: fmt::Display {
    const VARIABLE: char;

    fn formula(&self) -> &Formula;

    fn latex(&self) -> String {
        self.formula().written(Markup::Latex, Self::VARIABLE, true)
    }

    /// LaTeX with a slash for the ratio, so that a line may break within the formula.
    #[cfg(feature = "reports")]
    fn running_latex(&self) -> String {
        self.formula().written(Markup::Latex, Self::VARIABLE, false)
    }
}

impl Written for Formula {
    const VARIABLE: char = 'p';

    fn formula(&self) -> &Formula {
        self
    }
}

impl Written for FormulaInZ {
    const VARIABLE: char = 'z';

    fn formula(&self) -> &Formula {
        &self.0
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.written(Markup::Text, Self::VARIABLE, false))
    }
}

impl fmt::Display for FormulaInZ {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.written(Markup::Text, Self::VARIABLE, false))
    }
}
