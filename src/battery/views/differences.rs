//! The eighth difference of 32-bit words that are a power of two apart.
//!
//! At such a stride, a generator modulo a power of two is a polynomial of low degree, even in its
//! high bits. Its differences are then zero, but for the carries from the bits that are not shown.
//!
//! The bet is that a difference is small. It is the newest word plus a sum of earlier ones, so a
//! fresh word makes it uniform, and small with a chance of `2 * NEAR` in `MODULUS`.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::{Evidence, View};
use crate::{numbers::bits::Bits, stats::Excess};

const ORDER: usize = 8;

/// A *row* is this many words side by side, and stride k takes every 2^k-th row.
const ROW: usize = 16;
const STRIDES: usize = 24;

/// A difference is small if it is this near to a multiple of the modulus.
const NEAR: u32 = 1 << (ORDER - 1);
const MODULUS: u32 = 1 << 12;

/// The differences of the rows that are one power of two apart.
#[derive(Clone, Copy, Default)]
struct Stride {
    /// The last row, and its differences of each lower order.
    last: [[u32; ROW]; ORDER],
    /// The differences that have been taken, one for each word.
    words: u64,
    /// How many of the differences were small.
    small: u64,
}

#[derive(Default)]
pub struct Differences {
    strides: [Stride; STRIDES],
    rows: u64,
}

impl Stride {
    #[inline(always)]
    fn read<'a, S: Simd>(&mut self, simd: S, rows: impl Iterator<Item = &'a [u32; ROW]>) {
        let mut last = [u32x16::splat(simd, 0); ORDER];
        for (last, kept) in last.iter_mut().zip(&self.last) {
            *last = u32x16::from_slice(simd, kept);
        }
        let mut words = self.words;
        let mut small = self.small;
        for row in rows {
            let mut difference = u32x16::from_slice(simd, row);
            for last in &mut last {
                (*last, difference) = (difference, difference - *last);
            }
            words += ROW as u64;
            let is_small = ((difference + NEAR) & (MODULUS - 2 * NEAR)).simd_eq(0);
            small += u64::from(is_small.to_bitmask().count_ones());
        }
        self.words = words;
        self.small = small;
        for (last, kept) in last.iter().zip(&mut self.last) {
            last.store_slice(kept);
        }
    }

    fn bet(&self) -> Excess {
        Excess::of_hits(
            self.small as f64,
            self.words as f64 * f64::from(2 * NEAR) / f64::from(MODULUS),
        )
    }
}

impl View for Differences {
    fn read(&mut self, bits: &Bits) {
        let rows = bits.values::<u32>().as_chunks::<ROW>().0;
        dispatch!(Level::new(), simd => {
            for (power, stride) in self.strides.iter_mut().enumerate() {
                // Each stride takes the rows whose numbers in the whole stream it divides.
                let first = self.rows.wrapping_neg() % (1 << power);
                let from_first = rows.get(first as usize..).unwrap_or_default();
                stride.read(simd, from_first.iter().step_by(1 << power));
            }
        });
        self.rows += rows.len() as u64;
    }

    fn evidence(&self) -> Option<Evidence> {
        let (bet, power) = Excess::richest(self.strides.iter().map(Stride::bet).zip(0..))?;
        let what = format!(
            "the {ORDER}th difference of 32-bit words {} apart \
             was within {NEAR} of a multiple of {MODULUS}",
            ROW << power
        );
        Some(Evidence::of_hits(STRIDES, bet, &what))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::assert_fair;

    #[test]
    fn the_bet_on_the_newest_word_is_fair_whatever_came_before() {
        let earlier: Vec<[u32; ROW]> = (0..11u32).map(|row| [row.wrapping_pow(13); ROW]).collect();
        let outcome = |newest: u32| {
            let mut stride = Stride::default();
            dispatch!(Level::new(), simd => stride.read(simd, earlier.iter()));
            stride.words = 0;
            stride.small = 0;
            dispatch!(Level::new(), simd => stride.read(simd, [[newest; ROW]].iter()));
            let Excess { amount, variance } = stride.bet();
            (
                1.0 / f64::from(MODULUS),
                vec![Excess { amount: amount / ROW as f64, variance: variance / ROW as f64 }],
            )
        };
        assert_fair(&Vec::from_iter((0..MODULUS).map(outcome)), &[-2.0, -0.01, 0.01, 2.0]);
    }
}
