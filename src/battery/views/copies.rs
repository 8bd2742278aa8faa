//! Passages that come again, at any distance and any offset in bits, in one stream or in several.
//!
//! An *anchor* is a 1 after a long run of zeros, so a copy has its anchors where the original has
//! them. The 128 bits from each are remembered, until another takes their slot. Each further zero
//! makes an anchor half as common, and those have a table of their own, which therefore remembers
//! twice as far back. A copy that is a thousandth of its distance, and 64 KiB or more, holds about
//! twenty anchors that are still remembered.
//!
//! The bet is that any passage at all equals one that is remembered. Fresh bits equal a given
//! passage with a chance of 2^-128, and the payment is cut by the number of times that they could
//! ever be compared.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{Evidence, View, WordSize};
use crate::numbers::{bits::Bits, masks::set_bits};

const FEWEST_ZEROS: u32 = 13;
const TABLES: usize = 26;
const SLOTS: usize = 1 << 14;

/// Passages are remembered from after their anchor.
const PASSAGE_BITS: usize = 128;

/// The words before and after an anchor's own that are needed.
const BEFORE: usize = 1;
const AFTER: usize = 2;

/// Anchors are looked for in this many words at a time.
const WORDS_AT_ONCE: usize = 1024;

/// Where a passage is.
#[derive(Clone, Copy)]
struct Place {
    stream: usize,
    bits_before: u64,
}

/// A passage, and where it was last.
type Slot = Option<([u64; 2], Place)>;

/// The last few words of a stream, which the search for its next anchors needs.
#[derive(Clone, Default)]
struct Tail {
    words: Vec<u64>,
    /// The words of the stream that came before these.
    passed: u64,
}

pub struct Copies {
    word_size: WordSize,
    tails: Vec<Tail>,
    /// The streams' parts of a stretch are read in turn, and this one is next.
    next_stream: usize,
    /// A table for each number of zeros before an anchor. Each is empty until it has an anchor.
    tables: Vec<Vec<Slot>>,
    /// The first original and its copy.
    first: Option<[Place; 2]>,
    /// The passages that have come again in all.
    copies: u64,
}

/// The anchors among the high 32 bits of `bits`.
#[inline(always)]
fn high_anchors(bits: u64) -> u64 {
    // Each 1 is smeared over the `FEWEST_ZEROS` places after it, where no anchor can be.
    let mut ones_before = bits << 1;
    for reach in [1, 2, 4, FEWEST_ZEROS - 8] {
        ones_before |= ones_before << reach;
    }
    (bits & !ones_before) >> 32
}

/// The anchors in `word`, whose zeros may begin in the word `before`.
#[inline(always)]
fn anchors(before: u64, word: u64) -> u64 {
    high_anchors(word) << 32 | high_anchors(before >> 32 | word << 32)
}

impl Copies {
    pub fn new(word_size: WordSize, streams: usize) -> Self {
        Self {
            word_size,
            tails: vec![Tail::default(); streams],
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
        let further_zeros = (from(0, bit).leading_zeros() - FEWEST_ZEROS) as usize;
        let table = &mut self.tables[further_zeros.min(TABLES - 1)];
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
        let Tail { mut words, mut passed } = std::mem::take(&mut self.tails[stream]);
        for more in bits.values::<u64>().chunks(WORDS_AT_ONCE) {
            words.extend(more);
            let count = words.len().saturating_sub(BEFORE + AFTER);
            let mut found = [0; WORDS_AT_ONCE];
            dispatch!(Level::new(), simd => {
                let neighbours = words.iter().zip(&words[1..]);
                for (found, (&before, &word)) in found[..count].iter_mut().zip(neighbours) {
                    *found = anchors(before, word);
                }
                // Few words have an anchor, so eight are tested at once.
                for (group, found) in found.as_chunks::<8>().0.iter().enumerate() {
                    for lane in set_bits(u64x8::from_slice(simd, found).simd_ne(0).to_bitmask()) {
                        let at = 8 * group + lane;
                        let start = 64 * (passed + (at + BEFORE) as u64);
                        for bit in set_bits(found[lane]) {
                            let place = Place { stream, bits_before: start + bit as u64 };
                            self.visit(&words[at..], bit, place);
                        }
                    }
                }
            });
            words.drain(..count);
            passed += count as u64;
        }
        self.tails[stream] = Tail { words, passed };
    }

    fn evidence(&self) -> Option<Evidence> {
        let Some([original, copy]) = self.first else {
            return Some(Evidence::of_nothing("no long passage came again"));
        };
        let place = |Place { stream, bits_before }| {
            let byte = self.word_size.bytes(bits_before);
            if self.tails.len() > 1 {
                format!("byte {byte} of stream {}", stream + 1)
            } else {
                format!("byte {byte}")
            }
        };
        let finding = format!(
            "the {PASSAGE_BITS} bits from {} came again at {}, \
             and {} such passages did in all",
            place(original),
            place(copy),
            self.copies
        );
        // In a stream of 2^64 bits, each bit could be an anchor, and its passage could be any in
        // its table.
        let log2_chances = 64 - FEWEST_ZEROS - 1 + SLOTS.ilog2();
        Some(Evidence::one_of(1, (PASSAGE_BITS as f64 - f64::from(log2_chances)) * LN_2, finding))
    }
}
