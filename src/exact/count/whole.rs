//! Counting in whole numbers, and what that costs.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{
    Counted,
    score_codes::ScoreCodes,
    walk::{Arithmetic, Multiplier, Walk, weight_of_a_step},
};
use crate::{
    error::{Fallible, Fault},
    game::{Score, SourceKind},
    system::workers::Workers,
};

/// The most work for one race, and for all the races of a table or a search, in rough nanoseconds.
const RACE_BUDGET: f64 = 4e9;
const SEARCH_BUDGET: f64 = 6e10;
/// In bytes.
const MEMORY_BUDGET: f64 = 1e9;

/// Gives `take` the counts after each number of symbols, from the `fewest` to the whole game's.
pub(super) fn count(
    codes: &ScoreCodes,
    fewest: usize,
    workers: &Workers,
    take: &mut dyn FnMut(Counted),
) -> Fallible<()> {
    let slot_words = codes.sequences().bit_len().div_ceil(64);
    let mut numbers = WholeNumbers { slot_words, spare: Vec::new() };
    Walk::new(codes)?.run(&mut numbers, fewest, workers, &mut |_, counts| {
        take(Counted::new(codes, counts.entries(slot_words), None));
    })
}

/// Counts exactly.
struct WholeNumbers {
    /// The words that each count takes: enough for the number of all sequences.
    slot_words: usize,
    /// The memory of emptied cells. The next cell to be filled takes it while it is in the cache.
    spare: Vec<Vec<u64>>,
}

/// A count for each code from `lowest_code` up, side by side in one long number. Each has a slot of
/// words too wide to overflow, so that adding the numbers adds the counts.
#[derive(Clone, Default)]
struct PackedCounts {
    lowest_code: i64,
    words: Vec<u64>,
}

impl Arithmetic for WholeNumbers {
    type Counts = PackedCounts;

    fn one(&self) -> PackedCounts {
        let words = (0..self.slot_words).map(|word| u64::from(word == 0)).collect();
        PackedCounts { lowest_code: 0, words }
    }

    fn settle(&mut self, cell: &mut PackedCounts) -> usize {
        cell.words.len()
    }

    fn add(&mut self, sum: &mut PackedCounts, cell: &PackedCounts, gain: i64, weight: Multiplier) {
        if sum.words.is_empty() {
            sum.words = self.spare.pop().unwrap_or_default();
        }
        sum.add(cell, gain, weight.words, self.slot_words);
    }

    fn clear(&mut self, cell: &mut PackedCounts) {
        if !cell.words.is_empty() {
            cell.words.clear();
            self.spare.push(std::mem::take(&mut cell.words));
        }
    }
}

impl PackedCounts {
    /// Adds `other` times `weight`, with `gain` added to each of its codes.
    fn add(&mut self, other: &Self, gain: i64, weight: &[u64], slot_words: usize) {
        let lowest_code = other.lowest_code + gain;
        if self.words.is_empty() {
            self.lowest_code = lowest_code;
            if weight == [1] {
                self.words.extend_from_slice(&other.words);
                return;
            }
        } else if lowest_code < self.lowest_code {
            let room = (self.lowest_code - lowest_code) as usize * slot_words;
            self.words.splice(0..0, std::iter::repeat_n(0, room));
            self.lowest_code = lowest_code;
        }
        let start = (lowest_code - self.lowest_code) as usize * slot_words;
        self.words.resize(self.words.len().max(start + other.words.len()), 0);
        if weight == [1] && slot_words == 1 {
            // The usual deck's counts fit a word, so there are no carries, and vectors can add them.
            for (sum, word) in self.words[start..].iter_mut().zip(&other.words) {
                *sum += word;
            }
            return;
        }
        if weight == [1] {
            // No carry leaves a slot, so the slots' chains of carries can run side by side.
            for (sums, words) in self.words[start..]
                .chunks_exact_mut(slot_words)
                .zip(other.words.chunks_exact(slot_words))
            {
                let mut carry = false;
                for (sum, &word) in sums.iter_mut().zip(words) {
                    (*sum, carry) = sum.carrying_add(word, carry);
                }
            }
            return;
        }
        // Long multiplication, a word of the weight at a time.
        for (place, &factor) in weight.iter().enumerate() {
            let mut carry = 0;
            for (sum, &word) in self.words[start + place..].iter_mut().zip(&other.words) {
                (*sum, carry) = word.carrying_mul_add(factor, *sum, carry);
            }
        }
    }

    /// Each code that has a count, with that count.
    fn entries(&self, slot_words: usize) -> impl Iterator<Item = (i64, UBig)> {
        let count = |words: &[u64]| {
            UBig::from_le_bytes(
                &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(),
            )
        };
        (self.lowest_code..)
            .zip(self.words.chunks(slot_words).map(count))
            .filter(|(_, count)| !count.is_zero())
    }
}

/// An estimate of what counting in whole numbers takes.
struct Cost {
    nanoseconds: f64,
    bytes: f64,
}

impl ScoreCodes<'_> {
    /// The number of sequences, each throw counted as often as its weight.
    fn sequences(&self) -> UBig {
        match self.race.rules.source_kind() {
            SourceKind::Deck { red, black } => {
                (1..=red).fold(UBig::ONE, |ways, k| ways * (black + k) / k)
            }
            SourceKind::Independent(_) | SourceKind::Markov(_) => {
                weight_of_a_step(self.race).unwrap_or_default().pow(self.horizon)
            }
        }
    }

    /// `lengths` is how many lengths of game the chances are wanted for.
    fn cost(&self, lengths: usize) -> Fallible<Cost> {
        let race = self.race;
        let horizon = self.horizon as f64;
        // A position is how many cards of each colour have been dealt, or how many throws made.
        let positions;
        let positions_in_a_step;
        let bits;
        let words_in_a_weight;
        match race.rules.source_kind() {
            SourceKind::Deck { red, black } => {
                positions = ((red + 1) * (black + 1)) as f64;
                positions_in_a_step = red.min(black) as f64 + 1.0;
                bits = self.sequences().bit_len() as f64;
                words_in_a_weight = 1.0;
            }
            SourceKind::Independent(_) | SourceKind::Markov(_) => {
                let total = weight_of_a_step(race).unwrap_or_default();
                positions = horizon;
                positions_in_a_step = 1.0;
                bits = horizon * (total - 1u8).bit_len() as f64;
                words_in_a_weight = (bits / horizon / 64.0).ceil();
            }
        }
        let codes = match self.score {
            Score::First => race.players() as f64 + 2.0,
            Score::Tricks | Score::Cards | Score::Matches => {
                self.trick_values as f64 * (self.lead_values() as f64).powi(self.leads as i32)
            }
        };
        let (states, moves) = if race.is_plain() {
            let moves = race.rules.symbol_count().min(race.longest() * race.players() + 1);
            ((race.total_length() + 1 - race.players()) as f64, moves as f64)
        } else {
            Walk::new(self)?.size()
        };
        // Not every code is in use: on average a game is half played, so half of them can have been
        // reached. Where piles are followed, the cards in the pile have not been scored yet, which
        // leaves about a third.
        let (piles, filled) =
            if self.follows_piles() { (horizon / 2.0, 1.0 / 3.0) } else { (1.0, 0.5) };
        let words = codes * (bits / 64.0).ceil() * filled;
        // A move takes about 20 ns, and 1 ns more for each product of two words.
        let walking = positions * states * piles * moves * (20.0 + words * words_in_a_weight);
        // Each further length has its cells added up, and its fractions reduced and written out.
        let reducing = 10.0 * (race.players() + 1) as f64 * (bits / 64.0).powi(2);
        let reading = (lengths - 1) as f64 * (states * piles * words + 100.0 * codes + reducing);
        let nanoseconds = walking + reading;
        // Two layers are held. A cell takes about 40 bytes and its words, doubled for slack.
        let bytes = 2.0 * positions_in_a_step * states * piles * 2.0 * (40.0 + 8.0 * words);
        Ok(Cost { nanoseconds, bytes })
    }

    /// Refuses if counting `races` races like this one in whole numbers would cost too much, each
    /// for so many `lengths` of game.
    pub fn check_reach(&self, races: usize, lengths: usize) -> Fallible<()> {
        let cost = self.cost(lengths)?;
        let reason = if cost.bytes > MEMORY_BUDGET {
            "need more than 1 GB".into()
        } else if cost.nanoseconds > RACE_BUDGET {
            "take more than a few seconds".into()
        } else if cost.nanoseconds * races as f64 > SEARCH_BUDGET {
            format!("take more than the limit of about a minute for these {races} races")
        } else {
            return Ok(());
        };
        let what = match self.race.rules.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => "sequence",
            SourceKind::Deck { .. } => "order of the deck",
        };
        Err(Fault::out_of_reach(format!("counting every {what} would {reason}"))
            .about(self.race.rules.option_to_blame_for_cost()))
    }
}
