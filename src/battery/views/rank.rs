//! Whether rows of bits are XORs of earlier rows, long before they have to be.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View};
use crate::numbers::bits::Bits;

pub struct Rank {
    columns: usize,
    /// For each column, the row of the basis that begins there, or zeros.
    basis: Vec<u64>,
    rank: usize,
    /// Every row is XORed with the first, so that a constant hides nothing.
    first: Vec<u64>,
    unfinished: Vec<u64>,
    /// The rows running that have left the rank as it is.
    streak: usize,
    /// Of the longest odds that were beaten: their log to base 2, the rank and the streak.
    best: (usize, usize, usize),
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
            best: (0, 0, 0),
        }
    }

    /// For each rank, one gambler stakes all that it stays, which has a chance of 2^(rank - columns) a row.
    #[inline(always)]
    fn take(&mut self, row: &mut [u64]) {
        let words = row.len();
        for at in 0..words {
            while row[at] != 0 {
                let pivot = &mut self.basis
                    [(64 * at + row[at].trailing_zeros() as usize) * words..][..words];
                if pivot[at] == 0 {
                    pivot.copy_from_slice(row);
                    self.rank = self.rank + 1;
                    self.streak = 0;
                    return;
                }
                // From a whole vector before, since a store that is read back in other pieces is slow.
                for (row, pivot) in row.as_chunks_mut::<4>().0[at / 4..]
                    .iter_mut()
                    .zip(&pivot.as_chunks::<4>().0[at / 4..])
                {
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
        self.best =
            self.best.max((self.streak * (self.columns - self.rank), self.rank, self.streak));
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
                    row.iter_mut().zip(&self.first).for_each(|(word, first)| *word ^= first);
                    self.take(row);
                }
            }
        });
        self.unfinished = rows.into_remainder().into();
    }

    fn evidence(&self) -> Option<Evidence> {
        let columns = self.columns;
        let (odds, rank, streak) = self.best;
        let finding = format!(
            "{streak} rows of {columns} bits running were XORs of only {rank} earlier ones"
        );
        (!self.first.is_empty()).then(|| Evidence::one_of(columns, odds as f64 * LN_2, finding))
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
            rows.into_iter().for_each(|row| rank.take(&mut [row as u64, 0, 0, 0]));
            rank.best.0
        };
        let all: Vec<usize> = sequences(8, 5).map(odds).collect();
        for bits in 1..=15 {
            let beaten = all.iter().filter(|&&odds| odds >= bits).count();
            assert!((1..=3 * all.len()).contains(&(beaten << bits)), "{bits}");
        }
    }
}
