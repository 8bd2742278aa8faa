//! How evenly the values of 8, 12 and 16 bits come: all of them, and those after a run of zeros.
//!
//! It is shown the low bits of narrow words. In generators that add and shift, zeros there hold back
//! the carries, and what follows is then far from even, though the counts of all values are not.
//!
//! Whether a value is counted depends only on the one before it. So each table has fresh, uniform
//! values, and the bets on an [`Urn`] are fair.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Evidence, View, counts::Counts};
use crate::{numbers::bits::Bits, stats::Urn};

/// The zeros that come before the values of each table.
const ZEROS: [u32; 3] = [0, 4, 8];
/// A narrower value is the start of a 16-bit one.
const WIDTHS: [u32; 3] = [16, 12, 8];

const VALUES_AT_ONCE: usize = 4096;

#[derive(Default)]
pub struct AfterZeros {
    tables: [Counts; ZEROS.len()],
}

/// The counts of the values' lowest `width` bits.
fn narrowed(counts: &[u64], width: u32) -> Vec<u64> {
    let mut narrow = vec![0; 1 << width];
    for chunk in counts.chunks(1 << width) {
        narrow.iter_mut().zip(chunk).for_each(|(sum, count)| *sum += count);
    }
    narrow
}

impl View for AfterZeros {
    fn read(&mut self, bits: &Bits) {
        let values = bits.values::<u16>();
        let [all, filtered @ ..] = &mut self.tables;
        all.add(values);
        let mut kept = [0; VALUES_AT_ONCE + 64];
        for (table, zeros) in filtered.iter_mut().zip(&ZEROS[1..]) {
            let later = values.get(1..).unwrap_or_default();
            for (before, now) in values.chunks(VALUES_AT_ONCE).zip(later.chunks(VALUES_AT_ONCE)) {
                // The newest bits of the value before are its highest.
                let limit = 1 << (16 - zeros);
                let count = dispatch!(Level::new(), simd => {
                    keep_where_below(simd, now, before, limit, &mut kept)
                });
                table.add(&kept[..count]);
            }
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        let mut candidates = Vec::new();
        for (table, zeros) in self.tables.iter().zip(ZEROS) {
            let mut counts = table.to_vec();
            for width in WIDTHS {
                counts = narrowed(&counts, width);
                let urn = Urn::new(counts.iter().copied());
                let what = match zeros {
                    0 => format!("{width}-bit values"),
                    _ => format!("the {width} bits after {zeros} zeros"),
                };
                if urn.draws >= 8.0 {
                    candidates.extend(Evidence::of_urns(ZEROS.len() * WIDTHS.len(), &[urn], &what));
                }
            }
        }
        Evidence::strongest(candidates)
    }
}

/// Puts in `kept` the `values` whose `keys` are below `limit`, and returns how many.
#[inline(always)]
fn keep_where_below<S: Simd>(
    simd: S,
    values: &[u16],
    keys: &[u16],
    limit: u16,
    kept: &mut [u16],
) -> usize {
    let lanes = S::u16s::LEN;
    let mut count = 0;
    for (values, keys) in values.chunks_exact(lanes).zip(keys.chunks_exact(lanes)) {
        let is_below = S::u16s::from_slice(simd, keys).simd_lt(limit);
        S::u16s::from_slice(simd, values)
            .compress(is_below)
            .store_slice(&mut kept[count..][..lanes]);
        count += is_below.to_bitmask().count_ones() as usize;
    }
    for at in values.len() / lanes * lanes..values.len() {
        kept[count] = values[at];
        count += usize::from(keys[at] < limit);
    }
    count
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(16))]

        /// That is what makes the bets fair.
        #[test]
        fn only_the_value_before_says_whether_one_is_counted(
            shifted in prop::collection::vec((any::<u16>(), 0..12u32), 1..9000),
        ) {
            let values = Vec::from_iter(shifted.iter().map(|(value, shift)| value >> shift));
            let mut bits = Bits::default();
            values.iter().for_each(|&value| bits.push(value.into(), 16));
            let mut view = AfterZeros::default();
            view.read(&bits);
            for (table, zeros) in view.tables.iter().zip(ZEROS).skip(1) {
                let mut expected = vec![0; 1 << 16];
                for pair in values.windows(2).filter(|pair| pair[0].leading_zeros() >= zeros) {
                    expected[usize::from(pair[1])] += 1;
                }
                prop_assert!(table.to_vec() == expected);
            }
        }
    }
}
