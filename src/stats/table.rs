//! A bet that many counts are all somewhat off, where no one of them would tell.
//!
//! Each draw falls in at most one cell, and a cell's `expected` is the sum of the chances that the
//! draws had of falling there, given the past. A gambler who believes that a cell's rate is ρ times
//! what it should be holds ρ^seen × exp(-(ρ - 1) × expected). The cells are disjoint, so those
//! wealths can be multiplied. She does not know the ρs, so she averages each over a gamma law with
//! a mean of 1. Its shape says how far off she takes the cells to be.

use super::{Excess, urn::log_growth};

/// The shapes are 2^k for each k in this range.
const SHAPE_POWERS: std::ops::RangeInclusive<i32> = -4..=43;

/// How often something came, and how often it should have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hits {
    pub seen: f64,
    pub expected: f64,
}

impl Hits {
    pub fn new(seen: u64, expected: f64) -> Self {
        Self { seen: seen as f64, expected }
    }

    pub fn add(&mut self, other: Self) {
        self.seen += other.seen;
        self.expected += other.expected;
    }

    pub fn excess(self) -> Excess {
        Excess::of_hits(self.seen, self.expected)
    }

    pub fn ratio(self) -> f64 {
        self.seen / self.expected
    }
}

/// The log wealth of the gambler whose gamma law has this `shape`.
pub(crate) fn table_log_wealth(cells: &[Hits], shape: f64) -> f64 {
    let of_cell = |&Hits { seen, expected }: &Hits| {
        let growth = if seen > 1.0 { log_growth(seen, shape) } else { 0.0 };
        growth + expected - (shape + seen) * (expected / shape).ln_1p()
    };
    cells.iter().map(of_cell).sum()
}

/// The log e-value: the wealth at the best of the shapes that fit the counts, over the number of
/// all shapes.
pub(crate) fn table_log_evidence(cells: &[Hits]) -> f64 {
    // With that law, a count's variance is expected + expected² / shape.
    let surplus: f64 =
        cells.iter().map(|cell| (cell.seen - cell.expected).powi(2) - cell.seen).sum();
    let squares: f64 = cells.iter().map(|cell| cell.expected.powi(2)).sum();
    let mut best = 0.0;
    if surplus > 0.0 && squares > 0.0 {
        let fitting = (squares / surplus).log2().round() as i32;
        let powers = [fitting - 2, fitting, fitting + 2];
        let powers = powers.map(|power| power.clamp(*SHAPE_POWERS.start(), *SHAPE_POWERS.end()));
        let wealths = powers.map(|power| table_log_wealth(cells, f64::from(power).exp2()));
        best = wealths.into_iter().fold(best, f64::max);
    }
    best - (SHAPE_POWERS.count() as f64).ln()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::sequences;

    #[test]
    fn the_mean_wealth_is_at_most_one() {
        // Of four equally likely values, two share a cell and one has none.
        let cells = |draws: Vec<usize>| {
            [0..2, 2..3].map(|cell| {
                let seen = draws.iter().filter(|&draw| cell.contains(draw)).count();
                Hits::new(seen as u64, 6.0 * cell.len() as f64 / 4.0)
            })
        };
        for shape in SHAPE_POWERS.map(|power| f64::from(power).exp2()) {
            let wealths = sequences(4, 6).map(|draws| table_log_wealth(&cells(draws), shape).exp());
            let mean = wealths.sum::<f64>() / 4096.0;
            let least = if shape > 100.0 { 0.95 } else { 0.0 };
            assert!((least..=1.0 + 1e-9).contains(&mean), "{shape}: {mean}");
        }
    }

    #[test]
    fn many_small_errors_pay_and_rounding_does_not() {
        let with_errors = |expected: f64, deviations: f64| {
            let error = |cell: u32| deviations * expected.sqrt() * [1.0, -1.0][cell as usize % 2];
            let cell = |cell| Hits { seen: (expected + error(cell)).round(), expected };
            table_log_evidence(&Vec::from_iter((0..10_000).map(cell)))
        };
        for expected in [400.0, 1e12] {
            assert!(with_errors(expected, 1.0) < 0.0 && with_errors(expected, 1.1) > 50.0);
        }
    }
}
