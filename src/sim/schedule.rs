//! How a run is cut into units.

/// The games of the first units, and how many units share a size before it doubles.
const FIRST_SIZE: u64 = 64;
const UNITS_PER_SIZE: u64 = 16;
/// A full unit plays about this many symbols, but no fewer games than keep its 64 lanes busy.
const SYMBOLS_PER_UNIT: f64 = 4e6;
const LEAST_FULL_SIZE: u64 = 1 << 15;

/// How a run is cut into numbered units. They start small, so that a short run of long games has
/// enough for all cores and something to show when interrupted, and grow to a full size.
///
/// Saved runs are continued by this rule, so it is part of what `RANDOM_VERSION` fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub full_size: u64,
}

impl Schedule {
    pub fn for_games_of(mean_symbols: f64) -> Self {
        Self {
            full_size: 1 << ((SYMBOLS_PER_UNIT / mean_symbols) as u64).max(LEAST_FULL_SIZE).ilog2(),
        }
    }

    pub fn is_valid(self) -> bool {
        self.full_size.is_power_of_two() && (FIRST_SIZE..=1 << 31).contains(&self.full_size)
    }

    fn doublings(self) -> u64 {
        (self.full_size / FIRST_SIZE).ilog2().into()
    }

    pub fn size(self, unit: u64) -> u64 {
        FIRST_SIZE << (unit / UNITS_PER_SIZE).min(self.doublings())
    }

    /// The first unit that is larger than `unit`, unless that is of the full size.
    pub fn next_larger(self, unit: u64) -> Option<u64> {
        (self.size(unit) < self.full_size).then(|| (unit + 1).next_multiple_of(UNITS_PER_SIZE))
    }

    /// The games of the first `count` of the units `first`, `first + stride`, ...
    pub fn games_in(self, first: u64, stride: u64, count: u64) -> u128 {
        let growing = (first..self.doublings() * UNITS_PER_SIZE).step_by(stride as usize);
        let sizes = growing.zip(0..count).map(|(unit, _)| self.size(unit));
        let (small, games) = sizes.fold((0, 0), |(units, games), size| (units + 1, games + size));
        u128::from(games) + u128::from(count - small) * u128::from(self.full_size)
    }

    /// The whole units within `games`, and the games left for a partial last one.
    pub fn cut(self, games: u64) -> (u64, u64) {
        let mut units = 0;
        let mut rest = games;
        while self.size(units) < self.full_size && rest >= self.size(units) {
            rest -= self.size(units);
            units += 1;
        }
        (units + rest / self.size(units), rest % self.size(units))
    }

    /// The games of the first `units` units.
    pub fn games_before(self, units: u64) -> u64 {
        let sizes_passed = (units / UNITS_PER_SIZE).min(self.doublings());
        let smaller = UNITS_PER_SIZE * FIRST_SIZE * ((1 << sizes_passed) - 1);
        smaller + (units - UNITS_PER_SIZE * sizes_passed) * self.size(units)
    }

    /// The fewest units that hold `games`.
    pub fn units_holding(self, games: u64) -> u64 {
        let (whole, rest) = self.cut(games);
        whole + u64::from(rest > 0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn units_and_shards_add_up_to_the_games(games in 0..30_000_000u64, mean in 1.0..500.0, shards in 1..40u64) {
            let schedule = Schedule::for_games_of(mean);
            let (whole, rest) = schedule.cut(games);
            prop_assert!(rest < schedule.size(whole));
            prop_assert_eq!(schedule.games_before(whole) + rest, games);
            prop_assert_eq!((0..whole).map(|unit| schedule.size(unit)).sum::<u64>() + rest, games);
            let shard = |index| schedule.games_in(index, shards, whole.saturating_sub(index).div_ceil(shards));
            prop_assert_eq!((0..shards).map(shard).sum::<u128>(), u128::from(games - rest));
        }
    }
}
