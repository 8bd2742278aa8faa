//! A coin or die with a memory: checks its transitions, and settles the chances of its first throw.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{ThrowWeights, source::check_one_weight_each};
use crate::{
    error::{Fallible, require},
    limits,
    numbers::{fraction::Fraction, linear},
    options::{DIE, HEADS, TRANSITIONS, WEIGHTS},
    system::workers::Workers,
};

/// The weights of a [`Source::Markov`](super::Source::Markov), whose fields these are. Without
/// `faces` it is a coin.
pub(super) fn throw_weights(
    faces: Option<usize>,
    transitions: &[Vec<Fraction>],
    first: Option<&[Fraction]>,
) -> Fallible<ThrowWeights> {
    check_shape(faces, transitions)?;
    let mut rows = Vec::new();
    for (number, row) in (1..).zip(transitions) {
        require!(
            !row.iter().all(Fraction::is_zero),
            about = TRANSITIONS,
            ["row {number} of ", TRANSITIONS, " is all 0, so no face could follow"]
        );
        let weights = Fraction::whole_proportion(row);
        // Finding the long-run shares multiplies the rows' totals together.
        let limit = limits::FRACTION_DIGITS;
        require!(
            weights.iter().all(|weight| *weight <= UBig::from(10u8).pow(limit)),
            about = TRANSITIONS,
            [
                "as whole numbers, row {number} of ",
                TRANSITIONS,
                " is past the limit of {limit} digits"
            ]
        );
        rows.push(weights);
    }
    let first = match first {
        Some(first) => given_weights(first, rows.len())?,
        None => long_run_weights(&rows, faces.is_some())?,
    };
    rows.insert(0, first);
    if faces.is_none() {
        // Heads is typed first, but is symbol 1.
        rows[1..].reverse();
        rows.iter_mut().for_each(|row| row.reverse());
    }
    Ok(ThrowWeights { rows })
}

fn check_shape(faces: Option<usize>, transitions: &[Vec<Fraction>]) -> Fallible<()> {
    let given = transitions.len();
    let count = faces.unwrap_or(2);
    require!(
        faces.is_some() || given == count,
        about = TRANSITIONS,
        [
            "a coin takes 2 rows of ",
            TRANSITIONS,
            ", not {given}; put ; between the rows, and name a die's faces with ",
            DIE
        ]
    );
    require!(
        given == count,
        about = TRANSITIONS,
        [
            "a die of {count} faces takes {count} rows of ",
            TRANSITIONS,
            ", not {given}; put ; between them"
        ]
    );
    for (number, row) in (1..).zip(transitions) {
        let given = row.len();
        require!(
            given == count,
            about = TRANSITIONS,
            [
                "row {number} of ",
                TRANSITIONS,
                " needs {count} weights, one for each face, not {given}"
            ]
        );
    }
    Ok(())
}

/// A face may have a weight of 0 here, since it can still come later.
fn given_weights(first: &[Fraction], faces: usize) -> Fallible<Vec<UBig>> {
    check_one_weight_each(first, faces)?;
    require!(
        !first.iter().all(Fraction::is_zero),
        about = WEIGHTS,
        [WEIGHTS, " is all 0, so no face could come first"]
    );
    Ok(Fraction::whole_proportion(first))
}

/// How often each face comes in the long run: the shares that one more throw leaves as they are.
fn long_run_weights(rows: &[Vec<UBig>], is_die: bool) -> Fallible<Vec<UBig>> {
    let option = if is_die { WEIGHTS } else { HEADS };
    require!(
        has_one_long_run(rows),
        about = option,
        [
            "with this memory, the long-run shares depend on the first throw; give its chances with ",
            option
        ]
    );
    // Each unknown is a face's share over its row's total, which keeps the equations whole. As much
    // flows into a face as out of it. One such equation follows from the others, and is replaced by
    // one that fixes the scale.
    let totals: Vec<UBig> = rows.iter().map(|row| row.iter().sum()).collect();
    let balance = |face: usize| {
        let mut equation = Vec::from_iter(rows.iter().map(|row| IBig::from(row[face].clone())));
        equation[face] -= &totals[face];
        equation.push(IBig::ZERO);
        equation
    };
    let mut equations: Vec<Vec<IBig>> = (1..rows.len()).map(balance).collect();
    equations.push(vec![IBig::ONE; rows.len() + 1]);
    let solved = linear::solve_whole(equations, &Workers::alone())?;
    let share =
        |(unknown, total): (&IBig, &UBig)| Fraction::new(unknown.unsigned_abs() * total, 1u8);
    Ok(Fraction::whole_proportion(&Vec::from_iter(
        solved.numerators[0].iter().zip(&totals).map(share),
    )))
}

/// Whether some face can be reached from every face. Otherwise the throws may be caught in either of
/// two sets of faces for good.
fn has_one_long_run(rows: &[Vec<UBig>]) -> bool {
    let next_faces = |face: usize| {
        let possible = (0..rows.len()).filter(|&next| !rows[face][next].is_zero());
        possible.fold(1u64 << face, |faces, next| faces | 1 << next)
    };
    // Warshall's algorithm, with a bit for each face that can be reached.
    let mut reached: Vec<u64> = (0..rows.len()).map(next_faces).collect();
    for through in 0..rows.len() {
        let onward = reached[through];
        for faces in reached.iter_mut().filter(|faces| **faces >> through & 1 == 1) {
            *faces |= onward;
        }
    }
    reached.iter().fold(u64::MAX, |common, faces| common & faces) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_throw(faces: Option<usize>, transitions: &str) -> Option<Vec<u32>> {
        let row = |row: &str| row.split(',').map(|weight| weight.parse().unwrap()).collect();
        let transitions: Vec<Vec<Fraction>> = transitions.split(';').map(row).collect();
        let weights = throw_weights(faces, &transitions, None).ok()?;
        Some(weights.rows[0].iter().map(|weight| weight.try_into().unwrap()).collect())
    }

    #[test]
    fn the_first_throw_has_the_long_run_shares() {
        // Tails, then heads.
        assert_eq!(first_throw(None, "0.9,0.1;0.4,0.6").unwrap(), [1, 4]);
        assert_eq!(first_throw(None, "0,1;1,0").unwrap(), [1, 1]);
        assert_eq!(first_throw(Some(3), "1,1,0;1,1,2;2,0,1").unwrap(), [6, 4, 3]);
        // The first face is left for good.
        assert_eq!(first_throw(Some(3), "1,1,0;0,1,2;0,1,0").unwrap(), [0, 3, 2]);
    }

    #[test]
    fn shares_that_are_not_unique_are_refused() {
        assert_eq!(first_throw(None, "1,0;0,1"), None);
        assert_eq!(first_throw(Some(3), "1,0,0;1,1,1;0,0,1"), None);
    }
}
