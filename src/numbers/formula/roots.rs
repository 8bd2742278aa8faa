//! Finds every root of a polynomial between two biases, in exact arithmetic.
//!
//! Descartes' rule of signs bounds the roots in an interval, and is exact where it says 0 or 1.
//! Halving the intervals for which it says more comes to an end, since no root is left repeated.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Polynomial;
use crate::{error::Fallible, numbers::sorting::sort_by, system::workers::Workers};

/// An isolated root is narrowed down until it is known to a float, or by this many halvings.
const MOST_HALVINGS: usize = 128;

/// An open interval, with the polynomial stretched so that the interval is from 0 to 1.
struct Interval {
    ends: [RBig; 2],
    stretched: Vec<IBig>,
}

/// The distinct roots from `from` to `to`, rising, but never 0 or 1. The polynomial is not 0.
pub(crate) fn roots_between(
    polynomial: &Polynomial,
    [from, to]: [&RBig; 2],
    workers: &Workers,
) -> Fallible<Vec<f64>> {
    let inner = polynomial.without(&Polynomial::heads()).0.without(&Polynomial::tails()).0;
    if inner.degree() == 0 {
        return Ok(Vec::new());
    }
    // A repeated root is also a root of the derivative, so cancelling leaves each root once.
    let simple = inner.cancel(&inner.derivative()).0;
    let whole = Interval { ends: [RBig::ZERO, RBig::ONE], stretched: simple.coefficients().into() };
    let mut roots = Vec::new();
    let mut open = vec![whole];
    while let Some(interval) = open.pop() {
        workers.check()?;
        if interval.ends[1] <= *from || *to <= interval.ends[0] {
            continue;
        }
        match interval.sign_changes() {
            0 => {}
            1 => roots.push(interval.narrow(&simple, [from, to])),
            _ => {
                let [lower, upper] = interval.halves();
                // A root at the very middle is in neither open half.
                if upper.stretched[0].is_zero() {
                    roots.push(upper.ends[0].clone());
                }
                open.extend([lower, upper]);
            }
        }
    }
    sort_by(&mut roots, Ord::cmp);
    let within = roots.into_iter().filter(|root| from <= root && root <= to);
    Ok(within.map(|root| root.to_f64().value()).collect())
}

/// The coefficients of f(x + 1).
fn shifted(mut terms: Vec<IBig>) -> Vec<IBig> {
    for done in 0..terms.len() {
        for at in (done + 1..terms.len()).rev() {
            let (lower, higher) = terms.split_at_mut(at);
            lower[at - 1] += &higher[0];
        }
    }
    terms
}

/// Whether each term that is not 0 is negative.
fn are_negative(terms: &[IBig]) -> impl Iterator<Item = bool> {
    terms.iter().filter(|term| !term.is_zero()).map(|term| *term < IBig::ZERO)
}

fn middle([low, high]: &[RBig; 2]) -> RBig {
    (low + high) / UBig::from(2u8)
}

impl Interval {
    /// The changes of sign among the coefficients of f(1/(x + 1)), whose positive roots stand for
    /// the roots in the interval.
    fn sign_changes(&self) -> usize {
        let terms = shifted(self.stretched.iter().rev().cloned().collect());
        are_negative(&terms).zip(are_negative(&terms).skip(1)).filter(|(a, b)| a != b).count()
    }

    /// The lower half, with f(x/2), and the upper, with f((x + 1)/2), both scaled to stay whole.
    fn halves(self) -> [Self; 2] {
        let middle = middle(&self.ends);
        let [low, high] = self.ends;
        let doublings = (0..self.stretched.len()).rev();
        let lower: Vec<IBig> =
            self.stretched.into_iter().zip(doublings).map(|(term, times)| term << times).collect();
        let upper = Self { ends: [middle.clone(), high], stretched: shifted(lower.clone()) };
        [Self { ends: [low, middle], stretched: lower }, upper]
    }

    /// A number next to the interval's one root, and on the same side of each of `bounds`.
    fn narrow(mut self, polynomial: &Polynomial, bounds: [&RBig; 2]) -> RBig {
        let starts_negative = are_negative(&self.stretched).next() == Some(true);
        for _ in 0..MOST_HALVINGS {
            let [low, high] = &self.ends;
            let probe = match bounds.into_iter().find(|&bound| low < bound && bound < high) {
                Some(bound) => bound.clone(),
                None if low.to_f64().value() == high.to_f64().value() => break,
                None => middle(&self.ends),
            };
            let value = polynomial.scaled_at(&probe);
            if value.is_zero() {
                return probe;
            }
            let is_past_the_root = (value < IBig::ZERO) != starts_negative;
            self.ends[usize::from(is_past_the_root)] = probe;
        }
        middle(&self.ends)
    }
}
