//! Reads a formula in p and q as people type it: `q(1+pq)/(1+q)`, `p^3`, `p**3` or `p³`.
//!
//! The parser descends this grammar, with a method for each rule, and multiplies out as it goes:
//!
//! ```text
//! sum      = product { product that starts with + or - }
//! product  = signed { * signed | / signed | signed that starts with p, q or a bracket }
//! signed   = - signed | [+] power
//! power    = atom [exponent]
//! exponent = superscript digits | ^ signed | ** signed
//! atom     = number | p | q | ( sum ) | [ sum ] | { sum }
//! ```

use std::str::FromStr;

use dashu_base::BitTest;

use super::{Formula, Polynomial};
use crate::{
    error::{Error, Result, quoted, require},
    limits::{FORMULA_CHARACTERS, FORMULA_DEGREE, FORMULA_DIGITS},
    numbers::fraction::{Fraction, decimal},
};

const DEEPEST_NESTING: usize = 64;
/// The most products of two coefficients in one formula. This many take a few tenths of a second.
const MOST_WORK: usize = 1 << 21;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// A numerator and a denominator, not yet in lowest terms.
struct Ratio {
    above: Polynomial,
    below: Polynomial,
}

impl Ratio {
    fn whole(above: Polynomial) -> Self {
        Self { above, below: Polynomial::one() }
    }
}

/// A method's `at` argument is the character that an error would point to.
struct Parser {
    typed: Vec<char>,
    /// The next character to read.
    at: usize,
    /// How many calls of `signed` are under way.
    depth: usize,
    /// The products of two coefficients so far.
    work: usize,
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed: Vec<char> = text.chars().take(FORMULA_CHARACTERS + 1).collect();
        require!(
            typed.len() <= FORMULA_CHARACTERS,
            "it is past the limit of {FORMULA_CHARACTERS} characters for a formula"
        );
        let mut parser = Parser { typed, at: 0, depth: 0, work: 0 };
        let Ratio { above, below } = parser.sum()?;
        match parser.peek() {
            None => Ok(Self::new(&above, &below)),
            Some(_) => Err(parser.unexpected()),
        }
    }
}

impl Parser {
    fn error_at(&self, at: usize, problem: &str) -> Error {
        let rest: String = self.typed[at..].iter().take(12).collect();
        Error::Invalid(match &*rest {
            "" => format!("at its end (character {}), {problem}", at + 1),
            rest => format!("at character {} ({}), {problem}", at + 1, quoted(rest)),
        })
    }

    /// The error for a next character that cannot come here.
    fn unexpected(&mut self) -> Error {
        let problem = match self.peek() {
            Some(')' | ']' | '}') => "this bracket closes none that is open",
            Some('0'..='9' | '.') => "a sign such as * or ^ is missing before this number",
            _ => "a formula has only numbers, p, q, brackets and + - * / ^",
        };
        self.error_at(self.at, problem)
    }

    /// The next character that is not a space, in its plainest form.
    fn peek(&mut self) -> Option<char> {
        self.at += self.typed[self.at..].iter().take_while(|space| space.is_whitespace()).count();
        self.typed.get(self.at).map(|typed| match typed {
            '−' | '–' => '-',
            '·' | '⋅' | '×' => '*',
            '÷' => '/',
            other => other.to_ascii_lowercase(),
        })
    }

    /// Moves past the next character if it is `wanted`, and says whether it was.
    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    /// `a` times `b`, unless that is past a limit. Only multiplying can make a formula large.
    fn multiply(&mut self, at: usize, a: &Polynomial, b: &Polynomial) -> Result<Polynomial> {
        let terms = a.coefficients().iter().filter(|term| !term.is_zero()).count();
        self.work += terms * b.coefficients().len();
        // A bit is about 3/10 of a decimal digit.
        let digits = (a.norm().bit_len() + b.norm().bit_len()) * 3 / 10;
        let limit = if a.degree() + b.degree() > FORMULA_DEGREE {
            format!("degree {FORMULA_DEGREE}")
        } else if digits > FORMULA_DIGITS {
            format!("{FORMULA_DIGITS} digits")
        } else if self.work > MOST_WORK {
            "work for multiplying out".into()
        } else {
            return Ok(a * b);
        };
        Err(self.error_at(at, &format!("the formula grows past the limit of {limit}")))
    }

    fn times(&mut self, at: usize, a: &Ratio, b: &Ratio) -> Result<Ratio> {
        let above = self.multiply(at, &a.above, &b.above)?;
        let below = self.multiply(at, &a.below, &b.below)?;
        Ok(Ratio { above, below })
    }

    fn inverse(&self, at: usize, ratio: Ratio) -> Result<Ratio> {
        if ratio.above.is_zero() {
            return Err(self.error_at(at, "it divides by 0"));
        }
        Ok(Ratio { above: ratio.below, below: ratio.above })
    }

    fn sum(&mut self) -> Result<Ratio> {
        let Ratio { mut above, mut below } = self.product()?;
        // The sign is left for the next term.
        while let Some('+' | '-') = self.peek() {
            let at = self.at;
            let term = self.product()?;
            if term.below == below {
                above = &above + &term.above;
            } else {
                above = &self.multiply(at, &above, &term.below)?
                    + &self.multiply(at, &term.above, &below)?;
                below = self.multiply(at, &below, &term.below)?;
            }
        }
        Ok(Ratio { above, below })
    }

    fn product(&mut self) -> Result<Ratio> {
        let mut product = self.signed()?;
        let mut has_divided = false;
        loop {
            let next = self.peek();
            let at = self.at;
            let factor = match next {
                Some('*' | '/') => {
                    self.at = at + 1;
                    has_divided = next == Some('/');
                    let factor = self.signed()?;
                    if has_divided { self.inverse(at, factor)? } else { factor }
                }
                Some('p' | 'q' | '(' | '[' | '{') if has_divided => {
                    let problem = "this may be above or below the line; write a/(bc) or a/b*c";
                    return Err(self.error_at(at, problem));
                }
                Some('p' | 'q' | '(' | '[' | '{') => self.signed()?,
                _ => return Ok(product),
            };
            product = self.times(at, &product, &factor)?;
        }
    }

    /// Every kind of nesting comes through this rule, so the depth is limited here.
    fn signed(&mut self) -> Result<Ratio> {
        if self.depth == DEEPEST_NESTING {
            let problem = format!("the formula is past the limit of {DEEPEST_NESTING} levels");
            return Err(self.error_at(self.at, &problem));
        }
        self.depth += 1;
        let value = if self.take('-') {
            self.signed().map(|ratio| Ratio { above: -&ratio.above, ..ratio })
        } else {
            self.take('+');
            self.power()
        };
        self.depth -= 1;
        value
    }

    fn power(&mut self) -> Result<Ratio> {
        let mut base = self.atom()?;
        let at = self.at;
        let Some(exponent) = self.exponent()? else { return Ok(base) };
        if exponent < 0 {
            base = self.inverse(at, base)?;
        }
        // Square and multiply, from the exponent's highest bit down.
        let mut power = Ratio::whole(Polynomial::one());
        let size = exponent.unsigned_abs();
        for place in (0..size.bit_len()).rev() {
            power = self.times(at, &power, &power)?;
            if size.bit(place) {
                power = self.times(at, &power, &base)?;
            }
        }
        Ok(power)
    }

    fn exponent(&mut self) -> Result<Option<i32>> {
        let raised = |typed: &char| SUPERSCRIPTS.chars().position(|digit| digit == *typed);
        // Nine digits always fit an `i32`.
        let digits: Vec<usize> = self.typed[self.at..].iter().map_while(raised).take(9).collect();
        if !digits.is_empty() {
            self.at += digits.len();
            return Ok(Some(digits.iter().fold(0, |value, &digit| 10 * value + digit as i32)));
        }
        if self.peek() == Some('*') && self.typed.get(self.at + 1) == Some(&'*') {
            self.at += 2;
        } else if !self.take('^') {
            return Ok(None);
        }
        let at = self.at;
        let Ratio { above, below } = self.signed()?;
        match above.divided_by(&below).as_ref().map(Polynomial::coefficients) {
            Some([]) => Ok(Some(0)),
            Some([whole]) => i32::try_from(whole).map(Some).map_err(|_| {
                self.error_at(
                    at,
                    &format!("the power is past the limit of degree {FORMULA_DEGREE}"),
                )
            }),
            _ => Err(self.error_at(at, "a power must be a whole number")),
        }
    }

    fn atom(&mut self) -> Result<Ratio> {
        let next = self.peek();
        let at = self.at;
        if let Some(&(open, close)) = BRACKETS.iter().find(|pair| Some(pair.0) == next) {
            self.take(open);
            let inside = self.sum()?;
            return match self.peek() {
                _ if self.take(close) => Ok(inside),
                None => Err(self.error_at(at, "this bracket is never closed")),
                Some(_) => Err(self.unexpected()),
            };
        }
        match next {
            _ if self.take('p') => Ok(Ratio::whole(Polynomial::heads())),
            _ if self.take('q') => Ok(Ratio::whole(Polynomial::tails())),
            Some('0'..='9' | '.') => self.number(),
            None | Some('*' | '/' | '^' | '+' | '-' | ')' | ']' | '}') => {
                Err(self.error_at(at, "a number, p, q or a bracket is missing"))
            }
            Some(_) => Err(self.unexpected()),
        }
    }

    fn number(&mut self) -> Result<Ratio> {
        let start = self.at;
        let rest = &self.typed[self.at..];
        let is_part = |&at: &usize| match rest[at] {
            '0'..='9' | '.' | 'e' | 'E' => true,
            '+' | '-' => rest[at - 1].eq_ignore_ascii_case(&'e'),
            _ => false,
        };
        let text: String = (0..rest.len()).take_while(is_part).map(|at| rest[at]).collect();
        self.at += text.len();
        if text.len() > FORMULA_DIGITS {
            let problem = format!("this number is past the limit of {FORMULA_DIGITS} digits");
            return Err(self.error_at(start, &problem));
        }
        let value = decimal(&text).ok_or_else(|| self.error_at(start, "this is not a number"))?;
        let Formula { numerator, denominator } = Formula::from(&Fraction(value));
        Ok(Ratio { above: numerator, below: denominator })
    }
}
