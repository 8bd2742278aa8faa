//! The host's side of the structs in `wgsl/main.wgsl`, as 32-bit words.

use crate::{
    game::Game,
    sim::{RaceTally, Tally, UnitRange, random::Seeds},
};

/// The words of `Results` before its sums.
pub(super) const FLAG_WORDS: usize = 2;
/// The fields of `Counts` before its wins.
const OTHER_COUNTS: usize = 2;

fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

/// A `Pattern`, whose last symbol is lowest.
pub(super) fn pattern_bits(pattern: &[u8]) -> u64 {
    pattern.iter().fold(0, |bits, &symbol| bits << 1 | u64::from(symbol))
}

/// A `Race` for each of the game's.
pub(super) fn races(game: &Game, seed: u64) -> Vec<u32> {
    let mut words = Vec::new();
    for race in game.races() {
        let patterns = race.patterns.iter().map(|pattern| pattern_bits(pattern));
        words.extend(Seeds::new(seed, &race).keys.into_iter().chain(patterns).flat_map(halves));
    }
    words
}

pub(super) fn ranges(ranges: &[UnitRange]) -> Vec<u32> {
    let record = |range: &UnitRange| {
        let [low, high] = halves(range.first.number);
        // The last word pads the struct to its alignment.
        [low, high, range.stride as u32, range.units as u32, range.first.games as u32, 0]
    };
    ranges.iter().flat_map(record).collect()
}

/// What a dispatch has left in the `results` buffer.
pub(super) struct Results(pub Vec<u32>);

impl Results {
    pub fn word_count(game: &Game, ranges: usize) -> usize {
        FLAG_WORDS + ranges * game.race_count() * 2 * (OTHER_COUNTS + game.players_in_a_race())
    }

    pub fn is_unfinished(&self) -> bool {
        self.0[0] != 0
    }

    pub fn was_cut_short(&self) -> bool {
        self.0[1] != 0
    }

    /// A tally for each of the `ranges`. `None` unless the sums account for just their games.
    pub fn tallies(&self, game: &Game, ranges: &[UnitRange]) -> Option<Vec<Tally>> {
        let sums: Vec<u64> = self.0[FLAG_WORDS..]
            .chunks(2)
            .map(|halves| u64::from(halves[1]) << 32 | u64::from(halves[0]))
            .collect();
        let mut races = sums.chunks(OTHER_COUNTS + game.players_in_a_race());
        let tally = |range: &UnitRange| {
            let of_range = races.by_ref().take(game.race_count());
            let races = of_range.map(|sums| race_tally(sums, range.games()));
            Some(Tally { races: races.collect::<Option<_>>()? })
        };
        ranges.iter().map(tally).collect()
    }
}

fn race_tally(sums: &[u64], games: u64) -> Option<RaceTally> {
    let [played, total, wins @ ..] = sums else { return None };
    let draws = wins.iter().try_fold(*played, |left, &won| left.checked_sub(won))?;
    (*played == games).then(|| RaceTally {
        counts: [wins, &[draws]].concat(),
        total: *total,
        histogram: Vec::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Unit;

    #[test]
    fn sums_that_do_not_account_for_the_games_give_no_tally() {
        let game = Game::new(["HH", "THH"]).unwrap();
        let ranges = [UnitRange { first: Unit { number: 0, games: 5 }, stride: 1, units: 2 }];
        let tallies = |games, wins| {
            Results(vec![0, 0, games, 0, 7, 1, wins, 0, 0, 0]).tallies(&game, &ranges)
        };
        let race = &tallies(10, 4).unwrap()[0].races[0];
        assert_eq!((&race.counts[..], race.total), (&[4, 0, 6][..], (1 << 32) + 7));
        assert_eq!((tallies(9, 4), tallies(10, 11)), (None, None));
    }
}
