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

use super::{
    conway::{Endings, overlapping},
    shares::{LengthShares, Shares},
};
use crate::{
    error::Fallible,
    game::RaceSpec,
    numbers::{
        formula::{Formula, Polynomial},
        linear,
    },
    system::workers::Workers,
};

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
    let held = |ending: &&[u8]| overlapping(ending, start).map(|k| rest[k].clone()).sum();
    endings.iter().map(held).chain([rest[0].clone()]).collect()
}

/// The mean number of flips until `pattern` first appears.
pub(super) fn waiting_time(pattern: &[u8]) -> Formula {
    let sides = equation(&[pattern], pattern);
    Formula::new(&sides[0], &sides[1])
}

/// The unknowns times the determinant, and then the determinant. Each row ends with its right-hand side.
fn solve(rows: &[Vec<Polynomial>], workers: &Workers) -> Fallible<(Vec<Polynomial>, Polynomial)> {
    // No determinant's norm is above the product of its rows' norms. One that has the right-hand
    // sides for a column is a sum of each of those times a smaller determinant.
    let size = rows.len();
    let bits_of_row =
        |row: &Vec<Polynomial>| row[..size].iter().map(Polynomial::norm).sum::<UBig>().bit_len();
    let bits_of_sides = rows.iter().map(|row| row[size].norm()).sum::<UBig>().bit_len();
    let bits = 1 + rows.iter().map(bits_of_row).sum::<usize>() + bits_of_sides;
    let packed = |row: &Vec<Polynomial>| row.iter().map(|entry| entry.packed(bits)).collect();
    let solved = linear::solve_whole(rows.iter().map(packed).collect(), workers)?;
    let unpacked = |value: &IBig| Polynomial::unpacked(value.clone(), bits);
    Ok((solved.numerators[0].iter().map(unpacked).collect(), unpacked(&solved.denominator)))
}

/// Solves a plain race. Its lengths come only `with_lengths`.
pub(super) fn polynomials(
    race: &RaceSpec,
    with_lengths: bool,
    workers: &Workers,
) -> Fallible<(Shares, Option<LengthShares>)> {
    let endings = Endings::new(race);
    let mut rows =
        Vec::from_iter(endings.patterns.iter().map(|start| equation(&endings.patterns, start)));
    let (of_endings, length) = solve(&rows, workers)?;
    let outcomes = endings.by_outcome::<Polynomial>(&of_endings);
    let shares = Shares { total: outcomes.iter().cloned().sum(), outcomes, length };
    if !with_lengths {
        return Ok((shares, None));
    }

    // The second system of `ConwaySolver::solve`. Its unknowns are the drifts times `total`, so what
    // `solve` returns is the drifts times `total` and `length`, which is the determinant again.
    for (row, start) in rows.iter_mut().zip(&endings.patterns) {
        let rest = chances_of_the_rest(start);
        let held = |(ending, share): (&&[u8], &Polynomial)| {
            let terms = overlapping(ending, start).map(|k| &rest[k] * &Polynomial::new([k]));
            &terms.sum::<Polynomial>() * share
        };
        row[of_endings.len()] = endings.patterns.iter().zip(&of_endings).map(held).sum();
    }
    let drifts = endings.by_outcome::<Polynomial>(&solve(&rows, workers)?.0);
    let drift: Polynomial = drifts.iter().cloned().sum();
    let Shares { outcomes, total, length } = &shares;
    // The mean of the squared length is 2L² + L - 2LD.
    let twice = &Polynomial::new([2]) * &(&(length * length) - &drift);
    let square = &twice + &(length * total);
    // An outcome's chance times its mean length is cL - cD + d. Times `total` squared it is a
    // polynomial, since the generating functions are ratios whose denominator is `total` at z = 1.
    let weighted_length = |(share, own_drift): (&Polynomial, &Polynomial)| {
        workers.check()?;
        let drifting = (&(own_drift * total) - &(share * &drift)).divided_by(length);
        Ok(&(share * length) + &drifting.expect("the quotient is a polynomial"))
    };
    let outcomes = outcomes.iter().zip(&drifts).map(weighted_length).collect::<Fallible<_>>()?;
    Ok((shares, Some(LengthShares { outcomes, square })))
}
