//! Four short races, whose winners and lengths are held to their exact joint law.
//!
//! The races are played along a *strand*: the stream in order, or one bit position of its words.
//! A few shifts and ANDs mark everywhere that each pattern ends in a word of flips. The first mark
//! ends a game. The marks that follow within a pattern's length would overlap that game, so they
//! are struck out, and the next one ends the next game:
//!
//! ```text
//! flips      T H H T T H H H H T
//! HHT ends   . . . x . . . . . 1     x is struck out
//! THH ends   . . 1 . . . 1 . . .
//! games      ----- ------- -----     THH in 3 flips, THH in 4, HHT in 3
//! ```
//!
//! The bet is on each game's *cell*, which is its winner and its length. Games share no flips, so
//! on a fair coin each falls in a cell with the chance that `exact` works out, whatever the games
//! before it did. The gamblers are paid at those odds.

use std::{ops::Range, sync::LazyLock};

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, WordSize, percent};
use crate::{
    exact::{Detail, Theory},
    game::Game,
    numbers::bits::Bits,
    stats::histogram_log_evidence,
    system::{threads, workers::Workers},
};

/// The two patterns of a race are equally long, which `play_race` relies on.
const RACES: [[&str; 2]; 4] =
    [["HHT", "THH"], ["HHH", "TTT"], ["HTHT", "HHTT"], ["HHTHT", "THTTT"]];
/// Games are told apart by length up to one less than this; the rest share the last cell.
const LENGTHS: usize = 32;
/// The flips matched at a time: with the longest pattern's history, they fit a word.
const NEW_FLIPS: usize = 56;
/// The earlier flips that are kept below the new ones in that word.
const HISTORY: usize = 64 - NEW_FLIPS;

/// A finding names the win rate once that is off by this many standard deviations, even if some
/// cell is further off.
const PLAINLY_OFF: f64 = 6.0;

/// For each race, the chance of each cell.
static LAWS: LazyLock<[Vec<f64>; 4]> = LazyLock::new(|| RACES.map(chances_of_cells));

/// The chance that the first player wins at each length, and then the same for the second.
fn chances_of_cells(patterns: [&str; 2]) -> Vec<f64> {
    let game = Game::new(patterns).expect("the races are valid");
    let theory = Theory::of(&game, Detail::LawsByOutcome, &Workers::alone());
    let laws = theory.ok().and_then(|theory| theory.laws_by_outcome).expect("the races have laws");
    let mut chances = Vec::new();
    for law in &laws[..2] {
        for length in 0..LENGTHS {
            let until = if length + 1 == LENGTHS { f64::INFINITY } else { length as f64 + 1.0 };
            chances.push(law.between(length as f64, until));
        }
    }
    chances
}

/// The share of the games that fell in some cells, against the share that should have.
struct Discrepancy {
    rate: f64,
    chance: f64,
    standard_deviations: f64,
}

/// All four races along one sequence of flips. Games carry on from stretch to stretch.
#[derive(Clone)]
struct StrandRaces {
    /// What a finding calls the strand.
    place: String,
    /// The last `HISTORY` flips.
    history: u64,
    /// For each race, the flips of the game in progress.
    lengths: [usize; 4],
    /// For each race, the games in each cell: `winner * LENGTHS + length`.
    histograms: [[u64; 2 * LENGTHS]; 4],
}

/// The places among the new flips at which `pattern` ends. `flips` has the history below them.
#[inline(always)]
fn endings(flips: u64, pattern: &str) -> u64 {
    let wanted =
        |(back, letter): (usize, u8)| (if letter == b'H' { flips } else { !flips }) << back;
    pattern.bytes().rev().enumerate().map(wanted).fold(u64::MAX, |all, each| all & each) >> HISTORY
}

impl StrandRaces {
    fn new(place: String) -> Self {
        Self { place, history: 0, lengths: [0; 4], histograms: [[0; 2 * LENGTHS]; 4] }
    }

    #[inline(always)]
    fn play(&mut self, bits: &Bits) {
        for at in (0..bits.len()).step_by(NEW_FLIPS) {
            let count = NEW_FLIPS.min(bits.len() - at);
            let flips = bits.get(at, count) << HISTORY | self.history;
            self.history = flips >> count & ((1 << HISTORY) - 1);
            self.play_race::<0>(flips, count);
            self.play_race::<1>(flips, count);
            self.play_race::<2>(flips, count);
            self.play_race::<3>(flips, count);
        }
    }

    /// Jumps from one game's end to the next, among `count` new flips.
    #[inline(always)]
    fn play_race<const RACE: usize>(&mut self, flips: u64, count: usize) {
        let [first, second] = RACES[RACE];
        let carried = self.lengths[RACE];
        let second_ends = endings(flips, second);
        let too_soon = (first.len() - 1).saturating_sub(carried);
        let mut ends =
            (endings(flips, first) | second_ends) & ((1 << count) - 1) & u64::MAX << too_soon;
        // The game in progress started before the new flips, at a negative place.
        let mut start = carried.wrapping_neg();
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            let winner = (second_ends >> end & 1) as usize;
            let length = (end + 1).wrapping_sub(start);
            self.histograms[RACE][winner * LENGTHS + length.min(LENGTHS - 1)] += 1;
            // The next game starts here, so it cannot end within a pattern's length.
            ends &= (ends ^ ends.wrapping_neg()) << (first.len() - 1);
            start = end + 1;
        }
        self.lengths[RACE] = count.wrapping_sub(start).min(LENGTHS);
    }

    fn discrepancy(&self, race: usize, cells: Range<usize>) -> Discrepancy {
        let counts = &self.histograms[race];
        let games = counts.iter().sum::<u64>() as f64;
        let rate = counts[cells.clone()].iter().sum::<u64>() as f64 / games;
        let chance = LAWS[race][cells].iter().sum::<f64>();
        let standard_deviations = if chance > 0.0 {
            (rate - chance).abs() * (games / chance / (1.0 - chance)).sqrt()
        } else {
            0.0
        };
        Discrepancy { rate, chance, standard_deviations }
    }

    /// The win rate if that is far off, and otherwise the cell that is furthest off.
    fn finding(&self, race: usize) -> String {
        let patterns = RACES[race];
        let off_by = |cell: usize| self.discrepancy(race, cell..cell + 1).standard_deviations;
        let worst = (0..2 * LENGTHS).max_by(|&a, &b| off_by(a).total_cmp(&off_by(b))).unwrap_or(0);
        let first_players_wins = self.discrepancy(race, 0..LENGTHS);
        if first_players_wins.standard_deviations > off_by(worst).min(PLAINLY_OFF) {
            return self.describe(patterns, 0, "", first_players_wins);
        }
        let length = worst % LENGTHS;
        let or_later = if length + 1 == LENGTHS { " or later" } else { "" };
        let when = format!(" on flip {length}{or_later}");
        self.describe(patterns, worst / LENGTHS, &when, self.discrepancy(race, worst..worst + 1))
    }

    fn describe(&self, patterns: [&str; 2], winner: usize, when: &str, off: Discrepancy) -> String {
        let Discrepancy { rate, chance, .. } = off;
        let seen = percent(rate, chance);
        let expected = percent(chance, rate);
        format!(
            "{}: {} beat {}{when} in {seen} of games, expected {expected}",
            self.place,
            patterns[winner],
            patterns[1 - winner]
        )
    }
}

pub struct ShortRaces {
    /// A strand for each bit position of a word. The stream in order counts as words of one bit.
    strands: Vec<StrandRaces>,
}

impl ShortRaces {
    pub fn along_the_stream() -> Self {
        Self { strands: vec![StrandRaces::new("all bits in order".into())] }
    }

    pub fn on_each_bit(word_size: WordSize) -> Self {
        Self {
            strands: (0..word_size.width)
                .map(|position| StrandRaces::new(word_size.place(position)))
                .collect(),
        }
    }
}

impl View for ShortRaces {
    fn read(&mut self, bits: &Bits) {
        let width = self.strands.len();
        threads::for_each(&mut self.strands, |(position, strand)| {
            let flips = if width == 1 { bits } else { &bits.fields::<1>(width, position) };
            // No vectors are needed, but the scalar instructions that come with them are faster.
            dispatch!(Level::new(), _simd => strand.play(flips));
        });
    }

    fn evidence(&self) -> Option<Evidence> {
        let races =
            self.strands.iter().flat_map(|strand| (0..RACES.len()).map(move |race| (strand, race)));
        let played =
            races.filter(|(strand, race)| strand.histograms[*race].iter().any(|&games| games > 0));
        let weighed = played.map(|(strand, race)| {
            (histogram_log_evidence(&strand.histograms[race], &LAWS[race]), strand, race)
        });
        let (log, strand, race) = weighed.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Evidence::one_of(self.strands.len() * RACES.len(), log, strand.finding(race)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        game::testing::seeded,
        sim::{
            Bins,
            stream::{StreamedRace, decode::ThrowDecoder},
        },
    };

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn strands_equal_the_stream_matcher_wherever_stretches_end(
            stretches in prop::collection::vec(prop::collection::vec(0..2u8, 0..300), 1..9),
        ) {
            let mut strand = StrandRaces::new(String::new());
            for flips in &stretches {
                let mut bits = Bits::default();
                for &flip in flips {
                    bits.push(flip.into(), 1);
                }
                strand.play(&bits);
            }
            for (patterns, histogram) in RACES.into_iter().zip(strand.histograms) {
                let bins = Bins { first: 0, width: 1, count: LENGTHS };
                let decoder = ThrowDecoder::of_encoded(2);
                let game = Game::new(patterns).unwrap();
                let mut race = StreamedRace::new(&game.everyone(), &decoder, Some(bins), 0);
                race.play(&decoder.encode(&stretches.concat()), 0, u64::MAX);
                let (tally, _) = race.counts();
                for (cell, games) in histogram.into_iter().enumerate() {
                    prop_assert_eq!(games, tally.histogram[cell % LENGTHS * 3 + cell / LENGTHS]);
                }
            }
        }
    }
}
