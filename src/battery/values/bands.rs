//! Cuts the numbers from 0 up into bands of nearly equal width.

/// The widths are known exactly, which is all that a fair bet needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bands {
    last: u64,
    /// A number's band is the high half of its product with this. `None` if each is its own.
    scale: Option<u64>,
}

impl Bands {
    /// At most `most` bands for the numbers up to `last`.
    pub fn new(last: u64, most: usize) -> Self {
        let size = u128::from(last) + 1;
        let most = most as u128;
        // Rounding up puts an even cut exactly where it belongs, unless that makes a band too many.
        let fits = |scale: &u128| (scale * (size - 1)) >> 64 < most;
        let scale =
            || Some((most << 64).div_ceil(size)).filter(fits).unwrap_or((most << 64) / size);
        Self { last, scale: (size > most).then(|| scale() as u64) }
    }

    #[inline(always)]
    pub fn of(self, number: u64) -> usize {
        match self.scale {
            Some(scale) => ((u128::from(number) * u128::from(scale)) >> 64) as usize,
            None => number as usize,
        }
    }

    pub fn count(self) -> usize {
        self.of(self.last) + 1
    }

    /// Whether each band is one number.
    pub fn are_single(self) -> bool {
        self.scale.is_none()
    }

    pub fn first(self, band: usize) -> u64 {
        self.scale.map_or(band as u64, |scale| ((band as u128) << 64).div_ceil(scale.into()) as u64)
    }

    pub fn last(self, band: usize) -> u64 {
        if band + 1 == self.count() { self.last } else { self.first(band + 1) - 1 }
    }

    /// The share of all the numbers that are in the band.
    pub fn share(self, band: usize) -> f64 {
        ((self.last(band) - self.first(band)) as f64 + 1.0) / (self.last as f64 + 1.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn bands_follow_one_another_from_the_first_number_to_the_last(
            number in any::<u64>(), dropped in 0..64u32, most in 2..300usize,
        ) {
            for last in [(number >> dropped).max(1), u64::MAX >> dropped] {
                let bands = Bands::new(last, most);
                prop_assert!((2..=most).contains(&bands.count()) && bands.first(0) == 0);
                for band in 0..bands.count() {
                    prop_assert_eq!([bands.of(bands.first(band)), bands.of(bands.last(band))], [band; 2]);
                }
                let shares: f64 = (0..bands.count()).map(|band| bands.share(band)).sum();
                prop_assert!((shares - 1.0).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn an_even_cut_is_exact() {
        assert_eq!([0, 1, 2, 3].map(|band| Bands::new(51, 4).first(band)), [0, 13, 26, 39]);
    }
}
