//! Exact linear equations, by Bareiss's elimination, which never reduces a fraction on the way.
//!
//! To clear a column, each row below the pivot is cross-multiplied with the pivot's row, and then
//! divided by the previous pivot. That division is exact, because every entry is a determinant of
//! part of the original system. So the entries stay whole and no longer than determinants, and the
//! last pivot is the whole system's. By Cramer's rule the unknowns times that pivot are whole too.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{error::Fallible, numbers::fraction::clear_denominators, system::workers::Workers};

/// While a pivot has fewer bits than this, sharing rows among threads costs more than it saves.
const PARALLEL_BITS: usize = 4096;

/// The solutions for each right-hand side, as numerators over one denominator.
pub(crate) struct Solutions {
    pub numerators: Vec<Vec<IBig>>,
    pub denominator: IBig,
}

/// Solves a non-singular system. Each row is its non-negative coefficients, then a value for each
/// right-hand side.
pub(crate) fn solve(
    rows: impl IntoIterator<Item = Fallible<Vec<RBig>>>,
    workers: &Workers,
) -> Fallible<Solutions> {
    let whole = |row: Fallible<Vec<RBig>>| {
        Ok(clear_denominators(&row?).0.into_iter().map(UBig::into).collect())
    };
    solve_whole(rows.into_iter().map(whole).collect::<Fallible<_>>()?, workers)
}

/// As [`solve`], for whole numbers of either sign. Up to its sign, the denominator is the
/// determinant.
pub(crate) fn solve_whole(mut rows: Vec<Vec<IBig>>, workers: &Workers) -> Fallible<Solutions> {
    let denominator = make_triangular(&mut rows, workers)?;
    let numerators = (rows.len()..rows[0].len())
        .map(|side| substitute_back(&rows, side, &denominator, workers))
        .collect::<Fallible<_>>()?;
    Ok(Solutions { numerators, denominator })
}

/// Clears every entry below the diagonal, and returns the last pivot.
fn make_triangular(rows: &mut Vec<Vec<IBig>>, workers: &Workers) -> Fallible<IBig> {
    let size = rows.len();
    let mut last_pivot = IBig::ONE;
    for column in 0..size {
        workers.advance(column, size)?;
        let pivot_row = (column..size).find(|&row| !rows[row][column].is_zero());
        rows.swap(column, pivot_row.expect("the system is non-singular"));
        let pivot = &rows[column];
        let below = &rows[column + 1..];
        let eliminate = |row: usize, workers: &Workers| {
            let row = &below[row];
            let mut eliminated = vec![IBig::ZERO; column + 1];
            for at in column + 1..row.len() {
                workers.check()?;
                eliminated
                    .push((&row[at] * &pivot[column] - &row[column] * &pivot[at]) / &last_pivot);
            }
            Ok(eliminated)
        };
        let eliminated: Vec<Vec<IBig>> = if pivot[column].bit_len() < PARALLEL_BITS {
            (0..below.len()).map(|row| eliminate(row, workers)).collect()
        } else {
            workers.nested(|| workers.map(below.len(), eliminate))
        }?;
        last_pivot = pivot[column].clone();
        rows.splice(column + 1.., eliminated);
    }
    Ok(last_pivot)
}

/// The unknowns times `denominator`, for the right-hand side in column `side` of triangular `rows`.
fn substitute_back(
    rows: &[Vec<IBig>],
    side: usize,
    denominator: &IBig,
    workers: &Workers,
) -> Fallible<Vec<IBig>> {
    let size = rows.len();
    let mut unknowns = vec![IBig::ZERO; size];
    for (at, row) in rows.iter().enumerate().rev() {
        workers.check()?;
        let known: IBig = (at + 1..size).map(|later| &row[later] * &unknowns[later]).sum();
        unknowns[at] = (&row[side] * denominator - known) / &row[at];
    }
    Ok(unknowns)
}
