//! xoshiro256++ (Blackman and Vigna), with one unit's generator in each word of a vector.

use rand_xoshiro::Xoshiro256PlusPlus;

use super::Width;
use crate::sim::{Unit, random::Seeds};

/// The main xoshiro256++ generator of each unit in a vector.
#[derive(Clone, Copy)]
pub(super) struct UnitGenerators<W: Width> {
    state: [W::Row; 4],
}

/// Places in the vector beyond the last unit play it again, and are ignored.
fn number_at(units: &[Unit], place: usize) -> u64 {
    units[place.min(units.len() - 1)].number
}

impl<W: Width> UnitGenerators<W> {
    pub fn new(width: W, seeds: &Seeds, units: &[Unit]) -> Self {
        let word = |word| width.row(|place| seeds.main_state(number_at(units, place))[word]);
        Self { state: std::array::from_fn(word) }
    }

    /// A placeholder, which gives only zeros.
    #[inline(always)]
    pub fn idle(width: W) -> Self {
        Self { state: [width.none(); 4] }
    }

    pub fn spares(seeds: &Seeds, units: &[Unit]) -> Vec<Xoshiro256PlusPlus> {
        (0..W::UNITS).map(|place| seeds.spare(number_at(units, place))).collect()
    }

    #[inline(always)]
    pub fn next(&mut self) -> W::Row {
        let [a, b, c, d] = self.state;
        let sum = a + d;
        let c = c ^ a;
        let mixed = d ^ b;
        self.state = [a ^ mixed, b ^ c, c ^ (b << 17u32), (mixed << 45u32) | (mixed >> 19u32)];
        ((sum << 23u32) | (sum >> 41u32)) + a
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;
    use rand::Rng;

    use super::*;
    use crate::{
        game::{Game, testing::seeded},
        sim::vector::{EightWide, Native},
    };

    fn assert_lanes_equal_the_crate<W: Width>(width: W, seeds: &Seeds, first: u64) {
        let units: Vec<Unit> =
            (first..).take(W::UNITS).map(|number| Unit { number, games: 1 }).collect();
        let mut generators = UnitGenerators::new(width, seeds, &units);
        let mut scalars: Vec<_> = units.iter().map(|unit| seeds.main(unit.number)).collect();
        for _ in 0..100 {
            let row = generators.next();
            for (place, scalar) in scalars.iter_mut().enumerate() {
                assert_eq!(row[place], scalar.next_u64());
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn each_lane_equals_rand_xoshiro(seed in any::<u64>(), first in 0..1u64 << 60) {
            let seeds = Seeds::new(seed, &Game::new(["HHT"]).unwrap().everyone());
            for level in [Level::new(), Level::fallback()] {
                dispatch!(level, simd => assert_lanes_equal_the_crate(Native(simd), &seeds, first));
                dispatch!(level, simd => assert_lanes_equal_the_crate(EightWide(simd), &seeds, first));
            }
        }
    }
}
