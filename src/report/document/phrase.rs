//! Text that may hold mathematics, which LaTeX sets as such.

use std::ops::Add;

use super::numbers;
use crate::numbers::{formula::Formula, fraction::Fraction};

/// A formula of more characters than this is too wide for a table, or to be stacked.
const LONGEST_STACKED: usize = 64;

#[derive(Clone, Default)]
pub struct Phrase(pub Vec<Span>);

#[derive(Clone)]
pub struct Span {
    pub text: String,
    /// The same for LaTeX's math mode, if it is mathematics.
    pub math: Option<String>,
}

impl Phrase {
    fn math(text: String, math: String) -> Self {
        Self(vec![Span { text, math: Some(math) }])
    }

    /// A number as [`numbers`] writes it: `1/8`, `1/8 = 0.125` or `1.2e-9`. An abbreviation is text.
    pub fn number(text: String) -> Self {
        let set = |part: &str| match (part.split_once('/'), part.split_once('e')) {
            (Some((above, below)), _) => format!("\\frac{{{above}}}{{{below}}}"),
            (_, Some((mantissa, power))) => format!("{mantissa} \\times 10^{{{power}}}"),
            _ => part.into(),
        };
        if !text.chars().all(|letter| letter.is_ascii_digit() || "./e- =".contains(letter)) {
            return text.into();
        }
        let math = text.split(" = ").map(set).collect::<Vec<_>>().join(" = ");
        Self::math(text, math)
    }

    pub fn exact(fraction: &Fraction) -> Self {
        Self::number(numbers::exact(fraction))
    }

    pub fn fraction(fraction: &Fraction) -> Self {
        Self::number(numbers::fraction(fraction))
    }

    pub fn formula(formula: &Formula) -> Self {
        let math = if is_short(formula) { formula.latex() } else { formula.running_latex() };
        Self::math(formula.to_string(), math)
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|span| &*span.text).collect()
    }
}

pub fn is_short(formula: &Formula) -> bool {
    formula.to_string().len() <= LONGEST_STACKED
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Span { text, math: None }])
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        String::from(text).into()
    }
}

impl<T: Into<Self>> Add<T> for Phrase {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

/// What a table's cell can be made of. It is empty for `None`.
pub trait Cell {
    fn phrase(self) -> Option<Phrase>;
}

impl<T: Into<Phrase>> Cell for T {
    fn phrase(self) -> Option<Phrase> {
        Some(self.into())
    }
}

impl<T: Into<Phrase>> Cell for Option<T> {
    fn phrase(self) -> Option<Phrase> {
        self.map(Into::into)
    }
}
