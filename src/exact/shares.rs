//! Conway's equations on a coin of any bias p, solved in polynomials.
//!
//! Multiplied by its pattern's chance, each equation of [`conway`](super::conway) has whole
//! polynomials in p for coefficients. By Cramer's rule each ending's chance is then in proportion
//! to a determinant, which is a polynomial too. For HH v TH, the chances are as p² to 1 - p².
//!
//! Elimination on polynomials is avoided by Kronecker's substitution. The equations are solved
//! once, in whole numbers, at a p so large that each determinant's digits are its coefficients.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{
    Chances,
    conway::{Endings, overlapping},
    linear,
};
use crate::{
    error::Fallible,
    game::RaceSpec,
    numbers::{
        formula::{Formula, Polynomial, roots_between},
        fraction::Fraction,
    },
    system::workers::Workers,
};

/// Polynomials in proportion to the chances of an endless race.
pub(super) struct Shares {
    /// Each player's, and then the draw's.
    outcomes: Vec<Polynomial>,
    /// Their sum, which has no root between 0 and 1.
    total: Polynomial,
    /// The mean length, in the same proportion.
    length: Polynomial,
}

/// Entry `k` is the chance of the pattern's symbols after the first `k`.
fn chances_of_the_rest(pattern: &[u8]) -> Vec<Polynomial> {
    let sides = [Polynomial::tails(), Polynomial::heads()];
    let mut chances = vec![Polynomial::one()];
    for &symbol in pattern.iter().rev() {
        chances.insert(0, &sides[usize::from(symbol)] * &chances[0]);
    }
    chances
}

/// What the gamblers on `start` hold after each of `endings`, and then a stake of 1. All are
/// multiplied by the chance of `start`, which leaves no fractions.
fn equation(endings: &[&[u8]], start: &[u8]) -> Vec<Polynomial> {
    let rest = chances_of_the_rest(start);
    let held = |ending: &&[u8]| {
        overlapping(ending, start).fold(Polynomial::default(), |sum, k| &sum + &rest[k])
    };
    endings.iter().map(held).chain([rest[0].clone()]).collect()
}

/// The mean number of flips until `pattern` first appears.
pub(super) fn waiting_time(pattern: &[u8]) -> Formula {
    let sides = equation(&[pattern], pattern);
    Formula::new(&sides[0], &sides[1])
}

impl Shares {
    /// Solves the race's equations. The bias of its own coin does not matter.
    pub fn of(race: &RaceSpec, workers: &Workers) -> Fallible<Self> {
        let endings = Endings::new(race);
        let rows =
            Vec::from_iter(endings.patterns.iter().map(|start| equation(&endings.patterns, start)));
        // No determinant's norm is above the product of the rows' norms.
        let norm = |row: &Vec<Polynomial>| row.iter().map(Polynomial::norm).sum::<UBig>();
        let bits = 1 + rows.iter().map(|row| norm(row).bit_len()).sum::<usize>();
        let packed = |row: &Vec<Polynomial>| row.iter().map(|entry| entry.packed(bits)).collect();
        let solved = linear::solve_whole(rows.iter().map(packed).collect(), workers)?;
        let unpacked = |value: &IBig| Polynomial::unpacked(value.clone(), bits);
        let mut outcomes = vec![Polynomial::default(); race.players() + 1];
        for (&outcome, share) in endings.outcomes.iter().zip(&solved.numerators[0]) {
            outcomes[outcome] = &outcomes[outcome] + &unpacked(share);
        }
        let total = outcomes.iter().fold(Polynomial::default(), |sum, share| &sum + share);
        Ok(Self { outcomes, total, length: unpacked(&solved.denominator) })
    }

    /// Each player's chance, and then the draw's.
    pub fn formulas(&self, workers: &Workers) -> Fallible<Vec<Formula>> {
        let formula = |share| workers.check().map(|()| Formula::new(share, &self.total));
        self.outcomes.iter().map(formula).collect()
    }

    pub fn mean_length(&self) -> Formula {
        Formula::new(&self.length, &self.total)
    }

    pub fn chances_at(&self, heads: &RBig) -> Chances {
        let degree = self.outcomes.iter().map(Polynomial::degree).max().unwrap_or(0);
        // Every value is scaled by the same power of the bias's denominator, which then cancels.
        let scaled = |share: &Polynomial| {
            share.scaled_at(heads) * heads.denominator().pow(degree - share.degree())
        };
        let total = scaled(&self.total);
        let chance = |share| Fraction(RBig::from_parts_signed(scaled(share), total.clone()));
        self.outcomes.iter().map(chance).collect()
    }

    /// The biases in `range` at which two players have the same chance; `None` if they always do.
    pub fn even_points(
        &self,
        [a, b]: [usize; 2],
        range: [&RBig; 2],
        workers: &Workers,
    ) -> Fallible<Option<Vec<f64>>> {
        let lead = &self.outcomes[a] - &self.outcomes[b];
        if lead.is_zero() {
            return Ok(None);
        }
        Ok(Some(roots_between(&lead, range, workers)?))
    }
}
