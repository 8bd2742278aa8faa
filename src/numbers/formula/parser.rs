//! Reads a formula in p and q as people type it: `q(1+pq)/(1+q)`, `p^3`, `p**3` or `p³`.

use std::str::FromStr;

use dashu_base::BitTest;

use super::{Formula, Polynomial};
use crate::{
    error::{Error, Result, quoted, require},
    limits::{FORMULA_CHARACTERS, FORMULA_DEGREE, FORMULA_DIGITS},
    numbers::fraction::{Fraction, decimal},
};

const DEEPEST_NESTING: usize = 64;
/// Products of two coefficients, of which this many take a few tenths of a second.
const MOST_WORK: usize = 1 << 21;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// A numerator and a denominator, not yet in lowest terms.
type Ratio = [Polynomial; 2];

struct Parser {
    typed: Vec<char>,
    at: usize,
    depth: usize,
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
        let [above, below] = parser.sum()?;
        match parser.peek() {
            None => Ok(Self::new(&above, &below)),
            Some(_) => Err(parser.unexpected()),
        }
    }
}

impl Parser {
    fn fault(&self, at: usize, problem: &str) -> Error {
        let rest: String = self.typed[at..].iter().take(12).collect();
        Error::Invalid(match &*rest {
            "" => format!("at its end (character {}), {problem}", at + 1),
            rest => format!("at character {} ({}), {problem}", at + 1, quoted(rest)),
        })
    }

    fn unexpected(&mut self) -> Error {
        let problem = match self.peek() {
            Some(')' | ']' | '}') => "this bracket closes none that is open",
            Some('0'..='9' | '.') => "a sign such as * or ^ is missing before this number",
            _ => "a formula has only numbers, p, q, brackets and + - * / ^",
        };
        self.fault(self.at, problem)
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

    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn multiply(&mut self, at: usize, a: &Polynomial, b: &Polynomial) -> Result<Polynomial> {
        let terms = a.coefficients().iter().filter(|term| !term.is_zero()).count();
        self.work += terms * b.coefficients().len();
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
        Err(self.fault(at, &format!("the formula grows past the limit of {limit}")))
    }

    fn times(&mut self, at: usize, [a, b]: &Ratio, [c, d]: &Ratio) -> Result<Ratio> {
        Ok([self.multiply(at, a, c)?, self.multiply(at, b, d)?])
    }

    fn inverse(&self, at: usize, [above, below]: Ratio) -> Result<Ratio> {
        if above.is_zero() { Err(self.fault(at, "it divides by 0")) } else { Ok([below, above]) }
    }

    fn sum(&mut self) -> Result<Ratio> {
        let [mut above, mut below] = self.product()?;
        // The sign is left for the next term.
        while let Some('+' | '-') = self.peek() {
            let at = self.at;
            let [more, under] = self.product()?;
            if under == below {
                above = &above + &more;
            } else {
                above = &self.multiply(at, &above, &under)? + &self.multiply(at, &more, &below)?;
                below = self.multiply(at, &below, &under)?;
            }
        }
        Ok([above, below])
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
                    return Err(self.fault(at, problem));
                }
                Some('p' | 'q' | '(' | '[' | '{') => self.signed()?,
                _ => return Ok(product),
            };
            product = self.times(at, &product, &factor)?;
        }
    }

    /// Whatever nests comes through here.
    fn signed(&mut self) -> Result<Ratio> {
        if self.depth == DEEPEST_NESTING {
            let problem = format!("the formula is past the limit of {DEEPEST_NESTING} levels");
            return Err(self.fault(self.at, &problem));
        }
        self.depth += 1;
        let value = if self.take('-') {
            self.signed().map(|[above, below]| [-&above, below])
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
        let mut power = [Polynomial::one(), Polynomial::one()];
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
        let [above, below] = self.signed()?;
        match above.divided_by(&below).as_ref().map(Polynomial::coefficients) {
            Some([]) => Ok(Some(0)),
            Some([whole]) => i32::try_from(whole).map(Some).map_err(|_| {
                self.fault(at, &format!("the power is past the limit of degree {FORMULA_DEGREE}"))
            }),
            _ => Err(self.fault(at, "a power must be a whole number")),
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
                None => Err(self.fault(at, "this bracket is never closed")),
                Some(_) => Err(self.unexpected()),
            };
        }
        match next {
            _ if self.take('p') => Ok([Polynomial::heads(), Polynomial::one()]),
            _ if self.take('q') => Ok([Polynomial::tails(), Polynomial::one()]),
            Some('0'..='9' | '.') => self.number(),
            None | Some('*' | '/' | '^' | '+' | '-' | ')' | ']' | '}') => {
                Err(self.fault(at, "a number, p, q or a bracket is missing"))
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
            return Err(self.fault(start, &problem));
        }
        let value = decimal(&text).ok_or_else(|| self.fault(start, "this is not a number"))?;
        let Formula { numerator, denominator } = Formula::from(&Fraction(value));
        Ok([numerator, denominator])
    }
}
