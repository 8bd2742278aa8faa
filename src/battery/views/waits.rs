//! How long each 16-bit value waits to come again.
//!
//! A wait begins with each draw, and ends when that value is drawn again. A fresh draw is any given
//! value with a chance of 1 in `VALUES`, however long that has waited. `ages` has the bets.

use fearless_simd::{Level, dispatch};

use super::{Additive, Evidence, View, ages, counts::Counts};
use crate::{
    numbers::{bits::Bits, digits::counted_plainly},
    stats::Excess,
};

/// Ages are looked up, worked out and counted this many at a time. These are separate loops, so that
/// the second can use vectors.
const AGES_AT_ONCE: usize = 2048;

/// The waits of `VALUES` different values. Only the tests have fewer than 2^16.
pub struct Waits<const VALUES: usize> {
    /// Goes up by one at each draw, modulo 2^32. A stream has long failed before a value waits that long.
    clock: u32,
    /// The clock just after each value's last draw.
    last_seen: Box<[u32; VALUES]>,
    /// A wait begins with each draw.
    draws: u64,
    /// The waits that ended at each age, and those that were cut off there.
    ended: Counts,
    cut_off: Counts,
}

impl<const VALUES: usize> Waits<VALUES> {
    /// The ages that are bet on. Greater ones take turns in the cells that are left, because
    /// counting them all in one would make each count wait for the one before.
    const AGES: usize = VALUES - VALUES.div_ceil(256);

    pub fn new() -> Self {
        Self {
            // A value that has not come yet counts as too old to be bet on.
            clock: VALUES as u32,
            last_seen: Box::new([0; VALUES]),
            draws: 0,
            ended: Counts::default(),
            cut_off: Counts::default(),
        }
    }

    /// Counts the time from each of the clocks `then` to the present. That is `now` for the first,
    /// and `step` later for each next.
    fn count_ages(then: &[u32], now: u32, step: u32, counts: &mut Counts) {
        let mut cells = [0u16; AGES_AT_ONCE];
        dispatch!(Level::new(), _simd => {
            for (at, (cell, &then)) in (0u32..).zip(cells.iter_mut().zip(then)) {
                let age = now.wrapping_add(at.wrapping_mul(step)).wrapping_sub(then);
                *cell = age.min(Self::AGES as u32 + at % (VALUES - Self::AGES) as u32) as u16;
            }
        });
        counts.add(&cells[..then.len()]);
    }

    /// Counts the age at which each of `values` came.
    fn draw(&mut self, values: &[u16]) {
        let mut before = [0u32; AGES_AT_ONCE];
        for values in values.chunks(AGES_AT_ONCE) {
            let last_seen = &mut *self.last_seen;
            let mut now = self.clock;
            let mut draw = |(before, &value): (&mut u32, &u16)| {
                now = now.wrapping_add(1);
                *before = std::mem::replace(&mut last_seen[usize::from(value) % VALUES], now);
            };
            let (eights, rest) = values.as_chunks::<8>();
            for (before, values) in before.as_chunks_mut::<8>().0.iter_mut().zip(eights) {
                before.iter_mut().zip(values).for_each(&mut draw);
            }
            before[8 * eights.len()..].iter_mut().zip(rest).for_each(draw);
            Self::count_ages(&before[..values.len()], self.clock, 1, &mut self.ended);
            self.clock = now;
            self.draws += values.len() as u64;
        }
    }

    /// Counts the age of each wait that is still open.
    fn count_open(last_seen: &[u32], clock: u32, counts: &mut Counts) {
        last_seen.chunks(AGES_AT_ONCE).for_each(|then| Self::count_ages(then, clock, 0, counts));
    }

    /// For each age, the waits that ended there against those that should have.
    fn bets(&self) -> Vec<Excess> {
        let mut open = Counts::default();
        Self::count_open(&*self.last_seen, self.clock, &mut open);
        let [ended, cut_off, open] = [&self.ended, &self.cut_off, &open].map(Counts::to_vec);
        let fates = (0..Self::AGES).map(|age| [ended[age], cut_off[age] + open[age]]);
        ages::bets(self.draws, 1.0 / VALUES as f64, fates)
    }
}

impl<const VALUES: usize> Additive for Waits<VALUES> {
    fn cut(&mut self) {
        Self::count_open(&*self.last_seen, self.clock, &mut self.cut_off);
        self.clock = VALUES as u32;
        self.last_seen.fill(0);
    }

    fn absorb(&mut self, other: &Self) {
        self.draws += other.draws;
        self.ended.absorb(&other.ended);
        self.cut_off.absorb(&other.cut_off);
    }
}

impl<const VALUES: usize> View for Waits<VALUES> {
    fn read(&mut self, bits: &Bits) {
        self.draw(bits.values());
    }

    fn evidence(&self) -> Option<Evidence> {
        if self.draws < 1024 {
            return None;
        }
        ages::evidence(1, self.bets(), |wait| {
            format!("a 16-bit value came again {} later", counted_plainly(wait, "value"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{assert_fair, sequences};

    #[test]
    fn the_bets_are_fair_wherever_the_draws_are_cut() {
        for cut in [0, 2, 3] {
            let outcome = |values: Vec<usize>| {
                let values = Vec::from_iter(values.into_iter().map(|value| value as u16));
                let [mut waits, mut copy] = [Waits::<4>::new(), Waits::new()];
                copy.draw(&values[..cut]);
                copy.cut();
                waits.draw(&values[cut..]);
                waits.absorb(&copy);
                (1.0 / 4096.0, waits.bets())
            };
            assert_fair(&Vec::from_iter(sequences(4, 6).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
        }
    }

    #[test]
    fn ages_are_right_where_the_clock_wraps() {
        let clock = u32::MAX - 1;
        let mut waits = Waits::<4> { clock, last_seen: Box::new([clock; 4]), ..Waits::new() };
        waits.draw(&[0, 1, 0, 1, 1]);
        assert_eq!(waits.ended.to_vec()[..3], [2, 3, 0]);
    }
}
