//! Four short races, whose winners and lengths are held to their exact joint law.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, Word, percent};
use crate::{
    exact::{Detail, Theory},
    game::Game,
    numbers::bits::Bits,
    stats::histogram_log_evidence,
    system::{threads, workers::Workers},
};

const RACES: [[&str; 2]; 4] =
    [["HHT", "THH"], ["HHH", "TTT"], ["HTHT", "HHTT"], ["HHTHT", "THTTT"]];
/// Games are told apart by length up to one less than this; the rest share the last cell.
const LENGTHS: usize = 32;
/// The flips matched at a time: with the longest pattern's history, they fit a word.
const STRIDE: usize = 56;
const HISTORY: usize = 64 - STRIDE;

/// For each race, the chance of each winner with each length.
static LAWS: LazyLock<[Vec<f64>; 4]> = LazyLock::new(|| {
    RACES.map(|patterns| {
        let theory = Game::new(patterns)
            .map_err(Into::into)
            .and_then(|game| Theory::of(&game, Detail::LawsByOutcome, &Workers::alone()));
        let laws =
            theory.ok().and_then(|theory| theory.laws_by_outcome).expect("the races are valid");
        let until =
            |length: usize| if length + 1 == LENGTHS { f64::INFINITY } else { length as f64 + 1.0 };
        let cells = laws[..2].iter().flat_map(|law| {
            (0..LENGTHS).map(move |length| law.between(length as f64, until(length)))
        });
        cells.collect()
    })
});

/// All four races along one sequence of flips. Games carry on from stretch to stretch.
#[derive(Clone)]
struct Track {
    place: String,
    history: u64,
    /// For each race: the flips of the game in progress, and the games of each winner and length.
    lengths: [usize; 4],
    histograms: [[u64; 2 * LENGTHS]; 4],
}

/// The places in `flips` at which `pattern` ends.
#[inline(always)]
fn endings(flips: u64, pattern: &str) -> u64 {
    let wanted =
        |(back, letter): (usize, u8)| (if letter == b'H' { flips } else { !flips }) << back;
    pattern.bytes().rev().enumerate().map(wanted).fold(u64::MAX, |all, each| all & each) >> HISTORY
}

impl Track {
    fn new(place: String) -> Self {
        Self { place, history: 0, lengths: [0; 4], histograms: [[0; 2 * LENGTHS]; 4] }
    }

    #[inline(always)]
    fn play(&mut self, bits: &Bits) {
        for at in (0..bits.len()).step_by(STRIDE) {
            let count = STRIDE.min(bits.len() - at);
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

    /// The win rate if that is far off, and otherwise the cell that is furthest off.
    fn finding(&self, race: usize) -> String {
        let counts = &self.histograms[race];
        let chances = &LAWS[race];
        let patterns = RACES[race];
        let games = counts.iter().sum::<u64>() as f64;
        let over = |cells: std::ops::Range<usize>| {
            let rate = counts[cells.clone()].iter().sum::<u64>() as f64 / games;
            let chance = chances[cells].iter().sum::<f64>();
            (
                rate,
                chance,
                if chance > 0.0 {
                    (rate - chance).abs() * (games / chance / (1.0 - chance)).sqrt()
                } else {
                    0.0
                },
            )
        };
        let worst = (0..2 * LENGTHS)
            .max_by(|&a, &b| over(a..a + 1).2.total_cmp(&over(b..b + 1).2))
            .unwrap_or(0);
        let (winner, when, (rate, chance, _)) = match (over(0..LENGTHS), over(worst..worst + 1)) {
            (wins, cell) if wins.2 > cell.2.min(6.0) => (0, String::new(), wins),
            (_, cell) => {
                let or_later = if worst % LENGTHS + 1 == LENGTHS { " or later" } else { "" };
                (worst / LENGTHS, format!(" on flip {}{or_later}", worst % LENGTHS), cell)
            }
        };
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
    /// There is a track for each bit position of a word, and the stream in order is words of one bit.
    tracks: Vec<Track>,
}

impl ShortRaces {
    pub fn along_the_stream() -> Self {
        Self { tracks: vec![Track::new("all bits in order".into())] }
    }

    pub fn on_each_bit(word: Word) -> Self {
        Self { tracks: (0..word.width).map(|position| Track::new(word.place(position))).collect() }
    }
}

impl View for ShortRaces {
    fn read(&mut self, bits: &Bits) {
        let width = self.tracks.len();
        threads::for_each(&mut self.tracks, |(position, track)| {
            let flips = if width == 1 { bits } else { &bits.fields::<1>(width, position) };
            // No vectors are needed, but the newer scalar instructions that come with them are faster.
            dispatch!(Level::new(), _simd => track.play(flips));
        });
    }

    fn evidence(&self) -> Option<Evidence> {
        let races =
            self.tracks.iter().flat_map(|track| (0..RACES.len()).map(move |race| (track, race)));
        let played =
            races.filter(|(track, race)| track.histograms[*race].iter().any(|&games| games > 0));
        let weighed = played.map(|(track, race)| {
            (histogram_log_evidence(&track.histograms[race], &LAWS[race]), track, race)
        });
        let (log, track, race) = weighed.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Evidence::one_of(self.tracks.len() * RACES.len(), log, track.finding(race)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        game::testing::seeded,
        sim::{Bins, stream::StreamedRace},
    };

    proptest! {
            #![proptest_config(seeded(32))]

            #[test]
            fn tracks_equal_the_stream_matcher_wherever_blocks_end(stretches in prop::collection::vec(prop::collection::vec(0..2u8, 0..300), 1..9)) {
                let mut track = Track::new(String::new());
                for flips in &stretches {
                    let mut bits = Bits::default();
                    flips.iter().for_each(|&flip| bits.push(flip.into(), 1));
                    track.play(&bits);
                }
                for (patterns, histogram) in RACES.into_iter().zip(track.histograms) {
                    let bins = Bins { first: 0, width: 1, count: LENGTHS };
                    let decoder = crate::sim::stream::decode::ThrowDecoder::of_encoded(2);
    let mut race = StreamedRace::new(&Game::new(patterns).unwrap().everyone(), &decoder, Some(bins), 0);
    race.play(&decoder.encode(&stretches.concat()), 0, u64::MAX);
                    for (cell, games) in histogram.into_iter().enumerate() {
                        prop_assert_eq!(games, race.counts().0.histogram[cell % LENGTHS * 3 + cell / LENGTHS]);
                    }
                }
            }
        }
}
