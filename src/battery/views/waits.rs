//! How long each 16-bit value waits to come again.
//!
//! A value's *age* is the number of draws since it last came. In `A B C A`, the second `A` ends a
//! wait at age 2, and that wait was *exposed* to ending at the ages 0, 1 and 2.
//!
//! For each age, the bet is that a wait of that age ends at the next draw. A fresh draw is any
//! given value with a chance of 1 in `VALUES`, however long that has waited, so the waits that
//! ended at an age are held to that share of those that were exposed at it.

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, counts::Counts};
use crate::{numbers::bits::Bits, stats::Excess};

/// The waits of `VALUES` different values. Only the tests have fewer than 2^16.
pub struct Waits<const VALUES: usize> {
    /// The draws up to and including each value's last, modulo 2^32.
    last_seen: Box<[u32; VALUES]>,
    draws: u64,
    /// The waits that ended at each age.
    ended: Counts,
}

impl<const VALUES: usize> Waits<VALUES> {
    /// The ages that are bet on. Greater ones take turns in the cells that are left, because
    /// counting them all in one would make each count wait for the one before.
    const AGES: usize = VALUES - VALUES.div_ceil(256);

    pub fn new() -> Self {
        Self { last_seen: Box::new([0; VALUES]), draws: 0, ended: Counts::default() }
    }

    /// Counts the age at which each of `values` came. Finding the ages, capping them and counting
    /// them are separate loops, so that the capping can use vectors.
    fn draw(&mut self, values: &[u16]) {
        let mut ages = [0u32; 2048];
        let mut cells = [0u16; 2048];
        for values in values.chunks(ages.len()) {
            let last_seen = &mut *self.last_seen;
            let mut now = self.draws as u32;
            let mut draw = |(age, &value): (&mut u32, &u16)| {
                let last = &mut last_seen[usize::from(value) % VALUES];
                *age = now.wrapping_sub(*last);
                now = now.wrapping_add(1);
                *last = now;
            };
            let (eights, rest) = values.as_chunks::<8>();
            for (ages, values) in ages.as_chunks_mut::<8>().0.iter_mut().zip(eights) {
                ages.iter_mut().zip(values).for_each(&mut draw);
            }
            ages[8 * eights.len()..].iter_mut().zip(rest).for_each(draw);
            dispatch!(Level::new(), _simd => {
                for (at, (cell, &age)) in (0u32..).zip(cells.iter_mut().zip(&ages)) {
                    *cell = age.min(Self::AGES as u32 + at % (VALUES - Self::AGES) as u32) as u16;
                }
            });
            self.ended.add(&cells[..values.len()]);
            self.draws += values.len() as u64;
        }
    }

    /// For each age, the waits that ended there against those that should have.
    fn bets(&self) -> Vec<Excess> {
        let mut still_open = vec![0; Self::AGES];
        for &last in self.last_seen.iter() {
            let age = (self.draws as u32).wrapping_sub(last) as usize;
            if let Some(open) = still_open.get_mut(age) {
                *open += 1;
            }
        }
        // A wait begins for each value at the start, and with each draw.
        let mut reached = self.draws + VALUES as u64;
        let mut bets = Vec::with_capacity(Self::AGES);
        for (open, ended) in still_open.into_iter().zip(self.ended.iter()) {
            let exposed = reached - open;
            bets.push(Excess::of_hits(ended as f64, exposed as f64 / VALUES as f64));
            reached = exposed - ended;
        }
        bets
    }
}

impl<const VALUES: usize> View for Waits<VALUES> {
    fn read(&mut self, bits: &Bits) {
        self.draw(bits.values());
    }

    /// Bets on single ages, on pairs, on fours and so on. Each width has an equal share.
    fn evidence(&self) -> Option<Evidence> {
        if self.draws < 256 {
            return None;
        }
        let widths = VALUES.ilog2() as usize + 1;
        let mut bets = self.bets();
        let mut candidates = Vec::new();
        for power in 0..widths {
            if let Some((bet, range)) = Excess::richest(bets.iter().copied().zip(0usize..)) {
                let least = (range << power) + 1;
                let most = Self::AGES.min((range + 1) << power);
                let wait =
                    if least == most { least.to_string() } else { format!("{least} to {most}") };
                let what = format!("a 16-bit value came again {wait} values later");
                candidates.push(Evidence::of_hits(widths * bets.len(), bet, &what));
            }
            bets = bets.chunks(2).map(joined).collect();
        }
        Evidence::strongest(candidates)
    }
}

/// One bet on the hits of all of `bets`.
fn joined(bets: &[Excess]) -> Excess {
    Excess {
        amount: bets.iter().map(|bet| bet.amount).sum(),
        variance: bets.iter().map(|bet| bet.variance).sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    #[test]
    fn the_bets_are_fair() {
        let outcome = |values: Vec<usize>| {
            let mut waits = Waits::<4>::new();
            waits.draw(&Vec::from_iter(values.into_iter().map(|value| value as u16)));
            (1.0 / 1024.0, waits.bets())
        };
        assert_fair(&Vec::from_iter(sequences(4, 5).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
    }

    #[test]
    fn ages_are_right_where_the_clock_wraps() {
        let start = (1 << 32) - 2;
        let mut waits = Waits::<4> {
            last_seen: Box::new([start as u32; 4]),
            draws: start,
            ended: Counts::default(),
        };
        waits.draw(&[0, 1, 0, 1, 1]);
        assert_eq!(Vec::from_iter(waits.ended.iter().take(3)), [2, 3, 0]);
    }
}
