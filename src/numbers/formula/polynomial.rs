//! Polynomials in p with whole coefficients.

use std::{
    iter::Sum,
    ops::{Add, Mul, Neg, Sub},
};

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// A polynomial's coefficients, from the constant term up. The last is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polynomial(Vec<IBig>);

impl Polynomial {
    pub fn new(coefficients: impl IntoIterator<Item = impl Into<IBig>>) -> Self {
        let mut coefficients: Vec<IBig> = coefficients.into_iter().map(Into::into).collect();
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    pub fn one() -> Self {
        Self::new([1])
    }

    /// The chance of heads, p.
    pub fn heads() -> Self {
        Self::new([0, 1])
    }

    /// The chance of tails, 1 - p.
    pub fn tails() -> Self {
        Self::new([1, -1])
    }

    pub fn coefficients(&self) -> &[IBig] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// The sum of the coefficients' sizes. A product's norm is at most the product of its factors'
    /// norms.
    pub fn norm(&self) -> UBig {
        self.0.iter().map(UnsignedAbs::unsigned_abs).sum()
    }

    /// Whether it is below 0 just above p = 0.
    pub fn starts_negative(&self) -> bool {
        self.0.iter().find(|term| !term.is_zero()).is_some_and(|term| *term < IBig::ZERO)
    }

    /// Its value at `p`, times the denominator of `p` to the power of its degree.
    pub fn scaled_at(&self, p: &RBig) -> IBig {
        let mut value = IBig::ZERO;
        let mut scale = UBig::ONE;
        for term in self.0.iter().rev() {
            value = value * p.numerator() + term * &scale;
            scale *= p.denominator();
        }
        value
    }

    /// Its value at 2^`bits`. Where its norm is below half of that, the value's digits are its
    /// coefficients, and arithmetic on such values is arithmetic on polynomials (Kronecker).
    pub fn packed(&self, bits: usize) -> IBig {
        self.0.iter().rev().fold(IBig::ZERO, |value, term| (value << bits) + term)
    }

    /// Undoes [`Self::packed`]. Each digit is taken to lie within half the base of 0, so that
    /// coefficients may be negative.
    pub fn unpacked(mut value: IBig, bits: usize) -> Self {
        let half = IBig::ONE << (bits - 1);
        let mut terms = Vec::new();
        while !value.is_zero() {
            let higher = (&value + &half) >> bits;
            terms.push(value - (&higher << bits));
            value = higher;
        }
        Self(terms)
    }

    pub fn derivative(&self) -> Self {
        Self::new(self.0.iter().enumerate().skip(1).map(|(power, term)| term * power))
    }

    /// The quotient by long division; `None` if there is a remainder or a fractional coefficient.
    pub fn divided_by(&self, divisor: &Self) -> Option<Self> {
        let (leading, lower) = divisor.0.split_last()?;
        let mut rest = self.0.clone();
        let mut quotient = Vec::new();
        while rest.len() > lower.len() {
            let top = rest.pop()?;
            let term = &top / leading;
            if &term * leading != top {
                return None;
            }
            for (rest, lower) in rest.iter_mut().rev().zip(lower.iter().rev()) {
                *rest -= &term * lower;
            }
            quotient.push(term);
        }
        rest.iter().all(IBig::is_zero).then(|| Self::new(quotient.into_iter().rev()))
    }

    /// What is left when `factor` is divided out as often as it can be, and how often that is.
    pub fn without(&self, factor: &Self) -> (Self, usize) {
        let mut rest = self.clone();
        let mut times = 0;
        while let Some(quotient) = rest.divided_by(factor).filter(|found| !found.is_zero()) {
            rest = quotient;
            times += 1;
        }
        (rest, times)
    }

    /// The greatest number that divides every coefficient, and what is left without it.
    pub fn split_content(&self) -> (UBig, Self) {
        let sizes = self.0.iter().filter(|term| !term.is_zero()).map(UnsignedAbs::unsigned_abs);
        let content = sizes.reduce(Gcd::gcd).unwrap_or(UBig::ONE);
        let rest = Self::new(self.0.iter().map(|term| term / &content));
        (content, rest)
    }

    /// Both polynomials, divided by their greatest common divisor. Neither may be 0.
    ///
    /// As Char, Geddes and Gonnet proposed, a candidate is unpacked from the greatest common
    /// divisor of the two packed values. If it divides both it is right, and with enough bits it
    /// does.
    pub fn cancel(&self, other: &Self) -> (Self, Self) {
        let (our_content, ours) = self.split_content();
        let (their_content, theirs) = other.split_content();
        let content = Self::new([our_content.gcd(their_content)]);
        let mut bits = ours.norm().min(theirs.norm()).bit_len() + 8;
        loop {
            let packed = ours.packed(bits).gcd(theirs.packed(bits));
            let divisor = &Self::unpacked(packed.into(), bits).split_content().1 * &content;
            if let Some(both) = self.divided_by(&divisor).zip(other.divided_by(&divisor)) {
                return both;
            }
            bits *= 2;
        }
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        let mut sum = self.0.clone();
        sum.resize(sum.len().max(other.0.len()), IBig::ZERO);
        for (sum, term) in sum.iter_mut().zip(&other.0) {
            *sum += term;
        }
        Polynomial::new(sum)
    }
}

impl Sum for Polynomial {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| &sum + &term)
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        Polynomial::new(self.0.iter().map(Neg::neg))
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self + &-other
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        let mut product = vec![IBig::ZERO; self.0.len() + other.0.len()];
        for (power, ours) in self.0.iter().enumerate().filter(|(_, term)| !term.is_zero()) {
            for (sum, term) in product[power..].iter_mut().zip(&other.0) {
                *sum += ours * term;
            }
        }
        Polynomial::new(product)
    }
}
