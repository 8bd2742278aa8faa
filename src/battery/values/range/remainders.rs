//! Whether the values' remainders by small numbers come as often as they should. A float with too
//! few digits, scaled up to the range, shows there.

use super::classes::{remainder_name, share_of_remainder};
use crate::{
    battery::values::{
        ValueView,
        bets::{Bet, BetKind},
        wording::happened,
    },
    input::ValueRange,
    stats::Hits,
};

/// The values are counted by their remainder by this, of which each of the `MODULI` is a factor.
const COMMON_MODULUS: u64 = 100_800;
const MODULI: [u64; 11] = [2, 3, 4, 5, 7, 8, 9, 10, 16, 64, 100];

pub(super) struct Remainders {
    range: ValueRange,
    counts: Vec<u64>,
}

impl Remainders {
    pub fn new(range: &ValueRange) -> Self {
        Self {
            range: range.clone(),
            counts: vec![0; range.last.min(COMMON_MODULUS - 1) as usize + 1],
        }
    }

    fn bet_on(&self, modulus: u64) -> Bet<'_> {
        let total = self.counts.iter().sum::<u64>() as f64;
        let cell = |remainder: u64| {
            let seen = self.counts.iter().skip(remainder as usize).step_by(modulus as usize).sum();
            Hits::new(seen, total * share_of_remainder(self.range.last, modulus, remainder))
        };
        Bet::on_cells(BetKind::Table, (0..modulus).map(cell).collect(), move |remainder, hits| {
            happened(
                &format!("{} came", remainder_name(&self.range, modulus, remainder as u64)),
                hits,
            )
        })
    }
}

impl ValueView<[u64]> for Remainders {
    fn read(&mut self, offsets: &[u64]) {
        for &offset in offsets {
            self.counts[(offset % COMMON_MODULUS) as usize] += 1;
        }
    }

    fn bets(&self) -> Vec<Bet<'_>> {
        // By a larger modulus, most remainders would be single values.
        let is_telling =
            |&modulus: &u64| modulus == 2 || u128::from(2 * modulus) <= self.range.size();
        MODULI.into_iter().filter(is_telling).map(|modulus| self.bet_on(modulus)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::{range::on_every_input, testing::assert_fair_bets};

    #[test]
    fn the_bets_are_fair() {
        assert!(MODULI.iter().all(|&modulus| COMMON_MODULUS.is_multiple_of(modulus)));
        assert_fair_bets(on_every_input(11, 3, Remainders::new));
    }
}
