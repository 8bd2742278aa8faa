//! A table of the 32-bit words that came lately, which can name the one that keeps coming again.

use crate::numbers::digits::{counted_plainly, grouped};

const SLOTS: usize = 1 << 13;

/// A word that has come, or an empty slot.
#[derive(Clone, Copy, Default)]
struct Sighting {
    word: u32,
    /// How often it has come while in the table.
    count: u32,
    /// Its number in the stream when it joined the table, from 1.
    number: u64,
    /// Whether it is sure not to have come before that.
    is_first: bool,
}

#[derive(Default)]
pub(super) struct Sightings {
    /// A word's value says which is its slot. It is empty until there is a word.
    slots: Vec<Sighting>,
    /// The slots that are in use.
    pub words: u64,
}

fn slot_of(word: u32) -> usize {
    (word ^ word >> SLOTS.ilog2()) as usize % SLOTS
}

impl Sightings {
    /// Takes the word that has this `number`, and says whether the table had it. `is_new` is true if
    /// the caller knows that the word has never come.
    #[inline]
    pub fn add(&mut self, word: u32, number: u64, is_new: bool) -> bool {
        if self.slots.is_empty() {
            self.slots = vec![Sighting::default(); SLOTS];
        }
        let slot = &mut self.slots[slot_of(word)];
        let is_empty = slot.count == 0;
        let is_known = slot.word == word && !is_empty;
        self.words += u64::from(is_empty);
        if is_known {
            slot.count = slot.count.saturating_add(1);
        } else if slot.count < 3 {
            // A word that has come three times is no accident, and keeps its slot.
            *slot = Sighting { word, count: 1, number, is_first: is_new };
        }
        is_known
    }

    /// Whether no word has had the slot of `word`.
    pub fn is_slot_unused(&self, word: u32) -> bool {
        self.slots.get(slot_of(word)).is_none_or(|slot| slot.count == 0)
    }

    /// What a finding adds about the word that came most often, if any came again.
    pub fn most_common(&self) -> Option<String> {
        let again = self.slots.iter().filter(|slot| slot.count > 1);
        let most = again.max_by_key(|slot| (slot.count, std::cmp::Reverse(slot.number)))?;
        let Sighting { word, count, number, is_first } = *most;
        let value = if word < 10 { word.to_string() } else { format!("{word:#010x}") };
        let start = if is_first { "first at" } else { "counting from" };
        let number = grouped(number);
        Some(format!(
            "; most often the word {value}: {}, {start} word {number}",
            counted_plainly(count, "time")
        ))
    }
}
