use dashu_int::UBig;

use crate::bytes::word_of;

/// A count for each key from `lowest_key` up, side by side in one long number. Each has a slot of
/// words too wide to overflow, so that adding the numbers adds the counts.
#[derive(Clone, Default)]
pub(super) struct PackedCounts {
    lowest_key: i64,
    words: Vec<u64>,
}

/// A number's words, lowest first.
pub(super) fn words_of(number: &UBig) -> Vec<u64> {
    number.to_le_bytes().chunks(8).map(|bytes| word_of(bytes, false)).collect()
}

impl PackedCounts {
    /// A count of 1 for key 0.
    pub fn one(slot: usize) -> Self {
        Self { lowest_key: 0, words: (0..slot).map(|word| u64::from(word == 0)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// Keeps the memory for the next use.
    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Adds `other` times `weight`, with `gain` added to each of its keys.
    pub fn add(&mut self, other: &Self, gain: i64, weight: &[u64], slot: usize) {
        let lowest_key = other.lowest_key + gain;
        if self.is_empty() {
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
    pub fn entries(&self, slot: usize) -> impl Iterator<Item = (i64, UBig)> {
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
