//! How a seed becomes each unit's generators.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::game::RaceSpec;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser: a bijection in which every bit moves every other.
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Each step of a sweep is played from a seed of its own, so that their flips are independent.
pub(in crate::sim) fn seed_of_step(seed: u64, step: u64) -> u64 {
    mix(mix(seed).wrapping_add(GOLDEN_RATIO.wrapping_mul(step + 1)))
}

/// Hashes a seed and a unit's number into generator states, so that no two units share their words.
///
/// A unit's main generator runs at a fixed rate. Its spare settles the rare symbols that need more,
/// so what a unit gets never depends on its neighbours in a vector.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Seeds {
    /// Four for the main generator, and four for the spare.
    pub keys: [u64; 8],
}

impl Seeds {
    /// Games that end see the same decks or throws whatever the patterns. Endless races each get
    /// their own flips, whatever the players' order.
    pub fn new(seed: u64, race: &RaceSpec) -> Self {
        let hash = |pattern: &&[u8]| {
            pattern.iter().fold(GOLDEN_RATIO, |hash, &symbol| mix(hash ^ u64::from(symbol)))
        };
        let salt = match race.rules.horizon() {
            Some(_) => 0,
            None => race.patterns.iter().map(hash).fold(0, u64::wrapping_add),
        };
        let key = |word: usize| mix(seed.wrapping_add(GOLDEN_RATIO.wrapping_mul(word as u64 + 1)));
        Self { keys: std::array::from_fn(|word| mix(key(word) ^ salt)) }
    }

    /// The seeds of one of the players' own coins. The first is the coin that they would share.
    pub fn of_coin(&self, coin: usize) -> Self {
        match coin {
            0 => *self,
            _ => Self { keys: self.keys.map(|key| seed_of_step(key, coin as u64)) },
        }
    }

    fn state(&self, first_key: usize, unit: u64) -> [u64; 4] {
        let offset = unit.wrapping_mul(GOLDEN_RATIO);
        std::array::from_fn(|word| mix(self.keys[first_key + word].wrapping_add(offset)))
    }

    pub fn main_state(&self, unit: u64) -> [u64; 4] {
        self.state(0, unit)
    }

    pub fn spare_state(&self, unit: u64) -> [u64; 4] {
        self.state(4, unit)
    }

    pub fn main(&self, unit: u64) -> Xoshiro256PlusPlus {
        generator(self.main_state(unit))
    }

    pub fn spare(&self, unit: u64) -> Xoshiro256PlusPlus {
        generator(self.spare_state(unit))
    }
}

fn generator(state: [u64; 4]) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::from_seed(bytemuck::cast(state.map(u64::to_le_bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{battery::RngTest, game::Game, input::BitStream, stats::Verdict};

    #[test]
    fn the_generators_of_neighbouring_units_and_seeds_pass_when_tested_together() {
        let game = Game::new(["HHH", "THH"]).unwrap();
        let seeds = [0, 1].map(|seed| Seeds::new(seed, &game.everyone()));
        let generators = seeds
            .iter()
            .flat_map(|seeds| (0..4).flat_map(|unit| [seeds.main(unit), seeds.spare(unit)]));
        let report = RngTest::new()
            .bytes(4 << 20)
            .run_together(generators.map(BitStream::from_rng))
            .unwrap();
        assert_eq!((report.streams, report.verdict), (16, Verdict::Pass));
    }
}
