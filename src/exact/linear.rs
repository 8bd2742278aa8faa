//! Exact linear equations, by Bareiss's elimination, which never reduces a fraction on the way.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rayon::prelude::*;

use crate::fraction::clear_denominators;

/// Below this many bits a pivot, sharing rows among threads costs more than it saves.
const PARALLEL_BITS: usize = 4096;

/// The solutions for each right-hand side, as numerators over one denominator.
pub(super) struct Solutions {
    pub numerators: Vec<Vec<IBig>>,
    pub denominator: IBig,
}

/// Solves a non-singular system. Each row is its non-negative coefficients, then a value for each
/// right-hand side.
pub(super) fn solve(rows: impl IntoIterator<Item = Vec<RBig>>) -> Solutions {
    let whole = |row: Vec<RBig>| clear_denominators(&row).0.into_iter().map(UBig::into).collect();
    let mut rows: Vec<Vec<IBig>> = rows.into_iter().map(whole).collect();
    let size = rows.len();
    let mut denominator = IBig::ONE;
    for column in 0..size {
        let pivot_row = (column..size).find(|&row| !rows[row][column].is_zero());
        rows.swap(column, pivot_row.expect("the system is non-singular"));
        let (done, below) = rows.split_at_mut(column + 1);
        let pivot = &done[column];
        let eliminate = |row: &mut Vec<IBig>| {
            for at in column + 1..row.len() {
                row[at] = (&row[at] * &pivot[column] - &row[column] * &pivot[at]) / &denominator;
            }
        };
        if dashu_base::BitTest::bit_len(&pivot[column]) < PARALLEL_BITS {
            below.iter_mut().for_each(eliminate);
        } else {
            below.par_iter_mut().for_each(eliminate);
        }
        denominator = pivot[column].clone();
    }
    let substitute = |side: usize| {
        let mut unknowns = vec![IBig::ZERO; size];
        for (at, row) in rows.iter().enumerate().rev() {
            let known: IBig = (at + 1..size).map(|later| &row[later] * &unknowns[later]).sum();
            unknowns[at] = (&row[side] * &denominator - known) / &row[at];
        }
        unknowns
    };
    let numerators = (size..rows[0].len()).map(substitute).collect();
    Solutions { numerators, denominator }
}
