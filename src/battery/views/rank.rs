//! Whether rows of bits are XORs of earlier rows, long before they have to be.
//!
//! The stream is cut into rows of `columns` bits, and Gaussian elimination keeps a *basis* of them:
//! at most one row that begins at each column. A new row is XORed with the basis row that begins
//! where it does, again and again, until it is all zeros or begins at a free column. With four
//! columns:
//!
//! ```text
//! row    reduced                    rank   streak
//! 1100   joins the basis            1      0
//! 0110   joins the basis            2      0
//! 1010   ^ 1100 ^ 0110 = 0000       2      1        a chance of 1/4
//! 0110   ^ 0110 = 0000              2      2        and now of 1/16
//! ```
//!
//! For each rank, one gambler stakes all that the rank stays as it is. Of the `2^columns` rows,
//! `2^rank` are XORs of the basis, so a fresh row lets her win with a chance of
//! `2^(rank - columns)`, and she is paid at those odds. A linear generator with fewer bits of state
//! than there are columns lets her win for ever.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View};
use crate::numbers::bits::Bits;

/// Rows running that left the rank as it was. The greatest has beaten the longest odds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Stall {
    log2_odds: usize,
    rank: usize,
    rows: usize,
}

pub struct Rank {
    columns: usize,
    /// For each column, the row of the basis that begins there, or zeros.
    basis: Vec<u64>,
    rank: usize,
    /// Every row is XORed with the first, so that a constant hides nothing.
    first: Vec<u64>,
    /// The start of a row that the next piece of the stream will finish.
    unfinished: Vec<u64>,
    /// The rows running that have left the rank as it is.
    streak: usize,
    best: Stall,
}

impl Rank {
    /// Enough rows to spare that even a rank short by one is beyond doubt.
    pub fn bits_needed(columns: usize) -> usize {
        columns * (columns + 128)
    }

    pub fn new(columns: usize) -> Self {
        let basis = vec![0; columns * columns.div_ceil(64)];
        Self {
            columns,
            basis,
            rank: 0,
            first: Vec::new(),
            unfinished: Vec::new(),
            streak: 0,
            best: Stall::default(),
        }
    }

    /// Reduces `row` by the basis. What is left of it joins the basis; if nothing is, the streak
    /// grows.
    #[inline(always)]
    fn eliminate(&mut self, row: &mut [u64]) {
        let words = row.len();
        for at in 0..words {
            while row[at] != 0 {
                let pivot = &mut self.basis
                    [(64 * at + row[at].trailing_zeros() as usize) * words..][..words];
                if pivot[at] == 0 {
                    pivot.copy_from_slice(row);
                    self.rank += 1;
                    self.streak = 0;
                    return;
                }
                // The XOR starts at a whole vector and not at `at`, since a store that is read back
                // in other pieces is slow.
                let row_vectors = &mut row.as_chunks_mut::<4>().0[at / 4..];
                let pivot_vectors = &pivot.as_chunks::<4>().0[at / 4..];
                for (row, pivot) in row_vectors.iter_mut().zip(pivot_vectors) {
                    *row = [
                        row[0] ^ pivot[0],
                        row[1] ^ pivot[1],
                        row[2] ^ pivot[2],
                        row[3] ^ pivot[3],
                    ];
                }
            }
        }
        self.streak += 1;
        let log2_odds = self.streak * (self.columns - self.rank);
        self.best = self.best.max(Stall { log2_odds, rank: self.rank, rows: self.streak });
    }
}

impl View for Rank {
    fn read(&mut self, bits: &Bits) {
        let mut words = std::mem::take(&mut self.unfinished);
        words.extend(bits.values::<u64>());
        let mut rows = words.chunks_exact_mut(self.columns / 64);
        dispatch!(Level::new(), _simd => {
            for row in &mut rows {
                if self.first.is_empty() {
                    self.first = row.into();
                } else if self.rank < self.columns {
                    for (word, first) in row.iter_mut().zip(&self.first) {
                        *word ^= first;
                    }
                    self.eliminate(row);
                }
            }
        });
        self.unfinished = rows.into_remainder().into();
    }

    fn evidence(&self) -> Option<Evidence> {
        if self.first.is_empty() {
            return None;
        }
        let columns = self.columns;
        let Stall { log2_odds, rank, rows } = self.best;
        let finding =
            format!("{rows} rows of {columns} bits running were XORs of only {rank} earlier ones");
        Some(Evidence::one_of(columns, log2_odds as f64 * LN_2, finding))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::sequences;

    #[test]
    fn long_odds_are_beaten_no_more_often_than_they_say() {
        let odds = |rows: Vec<usize>| {
            let mut rank = Rank { columns: 3, basis: vec![0; 12], ..Rank::new(3) };
            for row in rows {
                rank.eliminate(&mut [row as u64, 0, 0, 0]);
            }
            rank.best.log2_odds
        };
        let all: Vec<usize> = sequences(8, 5).map(odds).collect();
        for bits in 1..=15 {
            let beaten = all.iter().filter(|&&odds| odds >= bits).count();
            assert!((1..=3 * all.len()).contains(&(beaten << bits)), "{bits}");
        }
    }
}
