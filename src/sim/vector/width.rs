//! The instruction sets, behind one trait that the kernels are written over.

use fearless_simd::prelude::*;

/// No vector holds more units than this.
pub(super) const MOST_UNITS: usize = 8;

/// An instruction set, and the vector that is a row in it.
pub(in crate::sim) trait Width: Copy + 'static {
    type Simd: Simd;
    type Row: SimdInt<Self::Simd, Element = u64>;

    /// The units that a row holds.
    const UNITS: usize = Self::Row::LEN;

    fn simd(self) -> Self::Simd;

    /// Runs `kernel` compiled for this instruction set.
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.simd().vectorize(kernel)
    }

    #[inline(always)]
    fn row(self, word_of_unit: impl FnMut(usize) -> u64) -> Self::Row {
        Self::Row::from_fn(self.simd(), word_of_unit)
    }

    /// The row with this word for every unit.
    #[inline(always)]
    fn splat(self, word: u64) -> Self::Row {
        Self::Row::splat(self.simd(), word)
    }

    /// The row with no lanes.
    #[inline(always)]
    fn none(self) -> Self::Row {
        self.splat(0)
    }

    /// The row with every lane.
    #[inline(always)]
    fn all(self) -> Self::Row {
        self.splat(u64::MAX)
    }

    #[inline(always)]
    fn all_if(self, condition: bool) -> Self::Row {
        self.splat(u64::from(condition).wrapping_neg())
    }

    /// Whether `row` has any lane.
    #[inline(always)]
    fn any(self, row: Self::Row) -> bool {
        row.simd_eq(self.none()).any_false()
    }

    /// A bit for each unit that has any lane in `row`.
    #[inline(always)]
    fn units_in(self, row: Self::Row) -> u64 {
        row.simd_ne(self.none()).to_bitmask()
    }

    /// The lanes that are in any of `rows`.
    #[inline(always)]
    fn union(self, rows: &[Self::Row]) -> Self::Row {
        let mut lanes = self.none();
        for &row in rows {
            lanes |= row;
        }
        lanes
    }

    /// For each unit, its lanes in all of `rows` added up.
    #[inline(always)]
    fn count(self, rows: &[Self::Row]) -> Self::Row {
        let mut sum = self.none();
        for row in rows {
            sum += row.count_ones();
        }
        sum
    }
}

/// An instruction set at its own width.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Native<S>(pub S);

impl<S: Simd> Width for Native<S> {
    type Simd = S;
    type Row = S::u64s;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }
}

/// AVX-512's width on any instruction set, so that it is tested on every machine.
#[cfg(test)]
#[derive(Clone, Copy)]
pub(in crate::sim) struct EightWide<S>(pub S);

#[cfg(test)]
impl<S: Simd> Width for EightWide<S> {
    type Simd = S;
    type Row = fearless_simd::u64x8<S>;

    fn simd(self) -> S {
        self.0
    }
}
