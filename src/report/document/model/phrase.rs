//! Text that may hold mathematics, which LaTeX sets as such.

use std::ops::Add;

use crate::{
    numbers::{formula::Written, fraction::Fraction},
    report::numbers,
};

/// A formula of more characters than this is too wide for a table, or for LaTeX to set with
/// its numerator over its denominator.
const LONGEST_SHORT_FORMULA: usize = 64;

/// Plain text and mathematics, joined with `+`.
#[derive(Clone, Default)]
pub struct Phrase {
    pub fragments: Vec<Fragment>,
}

/// A part of a phrase that is all plain text, or all mathematics.
#[derive(Clone)]
pub struct Fragment {
    pub text: String,
    /// For mathematics, how `text` is written in LaTeX's math mode.
    pub math: Option<String>,
}

impl Phrase {
    fn math(text: String, math: String) -> Self {
        Self { fragments: vec![Fragment { text, math: Some(math) }] }
    }

    /// A number as [`numbers`] writes it: `1/8`, `1/8 = 0.125` or `1.2e-9`. One with words in it,
    /// such as an abbreviation, stays plain text.
    pub fn number(text: String) -> Self {
        if !text.chars().all(|letter| letter.is_ascii_digit() || "./e- =".contains(letter)) {
            return text.into();
        }
        let math = text.split(" = ").map(number_in_latex).collect::<Vec<_>>().join(" = ");
        Self::math(text, math)
    }

    pub fn exact(fraction: &Fraction) -> Self {
        Self::number(numbers::exact(fraction))
    }

    pub fn fraction(fraction: &Fraction) -> Self {
        Self::number(numbers::fraction(fraction))
    }

    pub fn formula(formula: &impl Written) -> Self {
        let math =
            if is_short_formula(formula) { formula.latex() } else { formula.running_latex() };
        Self::math(formula.to_string(), math)
    }

    /// The whole phrase as plain text.
    pub fn text(&self) -> String {
        self.fragments.iter().map(|fragment| &*fragment.text).collect()
    }
}

fn number_in_latex(number: &str) -> String {
    if let Some((numerator, denominator)) = number.split_once('/') {
        format!("\\frac{{{numerator}}}{{{denominator}}}")
    } else if let Some((mantissa, power)) = number.split_once('e') {
        format!("{mantissa} \\times 10^{{{power}}}")
    } else {
        number.into()
    }
}

pub fn is_short_formula(formula: &impl Written) -> bool {
    formula.to_string().len() <= LONGEST_SHORT_FORMULA
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self { fragments: vec![Fragment { text, math: None }] }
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
        self.fragments.extend(more.into().fragments);
        self
    }
}
