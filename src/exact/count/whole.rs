//! Counting in whole numbers, and what that costs.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{
    Counted,
    keys::Keys,
    walk::{Arithmetic, Walk, Weight},
};
use crate::{
    error::{Fallible, Fault},
    game::{Score, SourceKind},
    system::workers::Workers,
};

/// The most work for one race, and for all the races of a table or a search, in rough nanoseconds.
const RACE_BUDGET: f64 = 4e9;
const SEARCH_BUDGET: f64 = 6e10;
const MEMORY_BUDGET: f64 = 1e9;

pub(super) fn count(keys: &Keys, workers: &Workers) -> Fallible<Counted> {
    let total = keys.sequences();
    let slot = total.bit_len().div_ceil(64);
    let counts = Walk::new(keys).run(&mut Whole { slot }, workers)?;
    let ways = counts.entries(slot).map(|(key, ways)| (keys.read(key), ways)).collect();
    Ok(Counted { ways, total, error: None })
}

struct Whole {
    slot: usize,
}

/// A count for each key from `lowest_key` up, side by side in one long number. Each has a slot of
/// words too wide to overflow, so that adding the numbers adds the counts.
#[derive(Clone, Default)]
struct PackedCounts {
    lowest_key: i64,
    words: Vec<u64>,
}

impl Arithmetic for Whole {
    type Cell = PackedCounts;

    fn one(&self) -> PackedCounts {
        let words = (0..self.slot).map(|word| u64::from(word == 0)).collect();
        PackedCounts { lowest_key: 0, words }
    }

    fn settle(&mut self, cell: &mut PackedCounts) -> usize {
        cell.words.len()
    }

    fn add(&mut self, sum: &mut PackedCounts, cell: &PackedCounts, gain: i64, weight: Weight) {
        sum.add(cell, gain, weight.words, self.slot);
    }

    /// Keeps the memory for the next use.
    fn clear(cell: &mut PackedCounts) {
        cell.words.clear();
    }
}

impl PackedCounts {
    fn add(&mut self, other: &Self, gain: i64, weight: &[u64], slot: usize) {
        let lowest_key = other.lowest_key + gain;
        if self.words.is_empty() {
            self.lowest_key = lowest_key;
            if weight == [1] {
                return self.words.extend_from_slice(&other.words);
            }
        } else if lowest_key < self.lowest_key {
            let room = (self.lowest_key - lowest_key) as usize * slot;
            self.words.splice(0..0, std::iter::repeat_n(0, room));
            self.lowest_key = lowest_key;
        }
        let start = (lowest_key - self.lowest_key) as usize * slot;
        self.words.resize(self.words.len().max(start + other.words.len()), 0);
        if weight == [1] {
            // No carry leaves a slot, so the slots' chains of carries can run side by side.
            for (sums, words) in
                self.words[start..].chunks_exact_mut(slot).zip(other.words.chunks_exact(slot))
            {
                let mut carry = false;
                for (sum, &word) in sums.iter_mut().zip(words) {
                    (*sum, carry) = sum.carrying_add(word, carry);
                }
            }
            return;
        }
        for (place, &factor) in weight.iter().enumerate() {
            let mut carry = 0;
            for (sum, &word) in self.words[start + place..].iter_mut().zip(&other.words) {
                (*sum, carry) = word.carrying_mul_add(factor, *sum, carry);
            }
        }
    }

    /// Each key that has a count, with that count.
    fn entries(&self, slot: usize) -> impl Iterator<Item = (i64, UBig)> {
        let count = |words: &[u64]| {
            UBig::from_le_bytes(
                &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(),
            )
        };
        (self.lowest_key..)
            .zip(self.words.chunks(slot).map(count))
            .filter(|(_, count)| !count.is_zero())
    }
}

impl Keys<'_> {
    /// The number of sequences, each throw counted as often as its weight.
    fn sequences(&self) -> UBig {
        match self.race.rules.source_kind() {
            SourceKind::Deck { red, black } => {
                (1..=red).fold(UBig::ONE, |ways, k| ways * (black + k) / k)
            }
            SourceKind::Independent(weights) => {
                weights.whole_numbers().iter().sum::<UBig>().pow(self.horizon)
            }
        }
    }

    /// The time that counting takes, in rough nanoseconds, and its memory in bytes.
    fn cost(&self) -> (f64, f64) {
        let race = self.race;
        let horizon = self.horizon as f64;
        let (positions, widest, bits) = match race.rules.source_kind() {
            SourceKind::Deck { red, black } => {
                let positions = ((red + 1) * (black + 1)) as f64;
                (positions, red.min(black) as f64 + 1.0, self.sequences().bit_len() as f64)
            }
            SourceKind::Independent(weights) => {
                let total: UBig = weights.whole_numbers().iter().sum();
                (horizon, 1.0, horizon * (total - 1u8).bit_len() as f64)
            }
        };
        let keys = match self.score {
            Score::First => race.players() as f64 + 2.0,
            Score::Tricks | Score::Cards | Score::Matches => {
                self.trick_values as f64 * (self.lead_values() as f64).powi(self.leads as i32)
            }
        };
        let states = (race.total_length() + 1 - race.players()) as f64;
        let moves = race.rules.symbol_count().min(race.longest() * race.players() + 1) as f64;
        // Not every key is in use: on average a game is half played, so half of them can have been
        // reached. Where piles are followed, the cards in the pile have not been scored yet, which
        // leaves about a third.
        let (piles, filled) =
            if self.follows_piles() { (horizon / 2.0, 1.0 / 3.0) } else { (1.0, 0.5) };
        let words = keys * (bits / 64.0).ceil() * filled;
        let multiplying = match race.rules.source_kind() {
            SourceKind::Independent(_) => (bits / horizon / 64.0).ceil(),
            SourceKind::Deck { .. } => 1.0,
        };
        let time = positions * states * piles * moves * (20.0 + words * multiplying);
        (time, 2.0 * widest * states * piles * 2.0 * (40.0 + 8.0 * words))
    }

    pub fn check_reach(&self, races: usize) -> Fallible<()> {
        let (time, memory) = self.cost();
        let reason = if memory > MEMORY_BUDGET {
            "need more than 1 GB".into()
        } else if time > RACE_BUDGET {
            "take more than a few seconds".into()
        } else if time * races as f64 > SEARCH_BUDGET {
            format!("take more than the limit of about a minute for these {races} races")
        } else {
            return Ok(());
        };
        let what = match self.race.rules.source_kind() {
            SourceKind::Independent(_) => "sequence",
            SourceKind::Deck { .. } => "order of the deck",
        };
        Err(Fault::out_of_reach(format!("counting every {what} would {reason}"))
            .about(self.race.rules.size_key()))
    }
}
