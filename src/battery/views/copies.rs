//! Passages that come again, at any distance and any offset in bits, in one stream or across several.
//!
//! An *anchor* is a 1 after a long run of zeros, so a copy has its anchors where the original has
//! them. The 128 bits from each are remembered, until another takes their slot. Each further zero
//! makes an anchor half as common, and those have a table of their own, which therefore remembers
//! twice as far back. A copy that is a thousandth of its distance, and 64 KiB or more, holds about
//! twenty anchors that are still remembered.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{Evidence, View, Word};
use crate::numbers::{bits::Bits, masks::set_bits};

const FEWEST_ZEROS: u32 = 13;
const TABLES: usize = 26;
const SLOTS: usize = 1 << 14;

/// Passages are remembered from after their anchor.
const PASSAGE_BITS: usize = 128;

/// The words before and after an anchor's own that are needed.
const BEFORE: usize = 1;
const AFTER: usize = 2;

/// Where a passage is: its stream, and the bits before it there.
#[derive(Clone, Copy, Default)]
struct Place(usize, u64);

/// A passage, and where it was last.
type Slot = Option<([u64; 2], Place)>;

pub struct Copies {
    word: Word,
    /// For each stream, its last few words and how many came before them.
    tails: Vec<(Vec<u64>, u64)>,
    next_stream: usize,
    /// Each is empty until it has an anchor.
    tables: Vec<Vec<Slot>>,
    /// The first original and copy, and the passages that have come again in all.
    first: Option<[Place; 2]>,
    copies: u64,
}

/// The anchors among the high 32 bits of `bits`.
#[inline(always)]
fn high_anchors(bits: u64) -> u64 {
    let mut ones_before = bits << 1;
    for reach in [1, 2, 4, FEWEST_ZEROS - 8] {
        ones_before |= ones_before << reach;
    }
    (bits & !ones_before) >> 32
}

#[inline(always)]
fn anchors(before: u64, word: u64) -> u64 {
    high_anchors(word) << 32 | high_anchors(before >> 32 | word << 32)
}

impl Copies {
    pub fn new(word: Word, streams: usize) -> Self {
        Self {
            word,
            tails: vec![(Vec::new(), 0); streams],
            next_stream: 0,
            tables: vec![Vec::new(); TABLES],
            first: None,
            copies: 0,
        }
    }

    /// Takes the anchor at `bit` of the second of four `words`.
    fn visit(&mut self, words: &[u64], bit: usize, place: Place) {
        let from = |word: usize, bit: usize| {
            ((u128::from(words[word + 1]) << 64 | u128::from(words[word])) >> bit) as u64
        };
        let table = &mut self.tables
            [((from(0, bit).leading_zeros() - FEWEST_ZEROS) as usize).min(TABLES - 1)];
        table.resize(SLOTS, None);
        let passage = [from(1, bit + 1), from(2, bit + 1)];
        if let Some((known, original)) =
            table[passage[0] as usize % SLOTS].replace((passage, place))
            && known == passage
        {
            self.first.get_or_insert([original, place]);
            self.copies += 1;
        }
    }
}

impl View for Copies {
    fn read(&mut self, bits: &Bits) {
        let stream = self.next_stream;
        self.next_stream = (stream + 1) % self.tails.len();
        let (mut words, mut passed) = std::mem::take(&mut self.tails[stream]);
        for more in bits.values::<u64>().chunks(1024) {
            words.extend(more);
            let count = words.len().saturating_sub(BEFORE + AFTER);
            let mut found = [0; 1024];
            dispatch!(Level::new(), simd => {
                for (found, (&before, &word)) in found[..count].iter_mut().zip(words.iter().zip(&words[1..])) {
                    *found = anchors(before, word);
                }
                for (group, found) in found.as_chunks::<8>().0.iter().enumerate() {
                    for lane in set_bits(u64x8::from_slice(simd, found).simd_ne(0).to_bitmask()) {
                        let at = 8 * group + lane;
                        let start = 64 * (passed + (8 * group + lane + BEFORE) as u64);
                        set_bits(found[lane]).for_each(|bit| self.visit(&words[at..], bit, Place(stream, start + bit as u64)));
                    }
                }
            });
            words.drain(..count);
            passed += count as u64;
        }
        self.tails[stream] = (words, passed);
    }

    fn evidence(&self) -> Option<Evidence> {
        let Some([original, copy]) = self.first else {
            return Some(Evidence {
                log: f64::MIN,
                finding: "no long passage came again".into(),
                advice: None,
            });
        };
        let place = |Place(stream, bits)| {
            let byte = self.word.bytes(bits);
            if self.tails.len() > 1 {
                format!("byte {byte} of stream {}", stream + 1)
            } else {
                format!("byte {byte}")
            }
        };
        let finding = format!(
            "the {PASSAGE_BITS} bits from {} came again at {}, and {} such passages did in all",
            place(original),
            place(copy),
            self.copies
        );
        // In a stream of 2^64 bits, each could be an anchor, and its passage could be any in its table.
        let chances = 64 - FEWEST_ZEROS - 1 + SLOTS.ilog2();
        Some(Evidence::one_of(1, (PASSAGE_BITS as f64 - f64::from(chances)) * LN_2, finding))
    }
}
