//! A growable sequence of bits, packed into words.

use bytemuck::Pod;
use fearless_simd::{Level, dispatch};

/// A sequence of bits, the first in the lowest place of the first word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

/// The lowest `width` bits of `word`. `width` is from 1 to 64.
fn low_bits(word: u64, width: usize) -> u64 {
    word & u64::MAX >> (64 - width)
}

impl Bits {
    /// The first `len` bits of `words`.
    pub fn from_words(mut words: Vec<u64>, len: usize) -> Self {
        words.truncate(len.div_ceil(64));
        if let Some(last) = words.last_mut().filter(|_| !len.is_multiple_of(64)) {
            *last = low_bits(*last, len % 64);
        }
        Self { words, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The packed bits. The places beyond the last bit are 0.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// All the whole values of an integer type.
    pub fn values<T: Pod>(&self) -> &[T] {
        &bytemuck::cast_slice(&self.words)[..self.len / 8 / size_of::<T>()]
    }

    /// All the whole values of `width` bits.
    pub fn values_of(&self, width: usize) -> impl Iterator<Item = u64> {
        (0..self.len / width).map(move |value| self.get(value * width, width))
    }

    /// Bits `lowest` to `lowest + COUNT - 1` of each value of `width` bits. `COUNT` is 1 or 4.
    pub fn fields<const COUNT: usize>(&self, width: usize, lowest: usize) -> Self {
        const { assert!(COUNT == 1 || COUNT == 4) };
        // Values of an integer type fill whole words with vector code. The rest go one at a time.
        let is_integer = [8, 16, 32, 64].contains(&width);
        let whole_words = if is_integer { self.len / width * COUNT / 64 } else { 0 };
        let mut words = vec![0; whole_words];
        dispatch!(Level::new(), _simd => match width {
            8 => gather::<u8, COUNT>(self.values(), lowest, &mut words),
            16 => gather::<u16, COUNT>(self.values(), lowest, &mut words),
            32 => gather::<u32, COUNT>(self.values(), lowest, &mut words),
            _ => gather::<u64, COUNT>(self.values(), lowest, &mut words),
        });
        let mut fields = Self { len: 64 * words.len(), words };
        for value in fields.len / COUNT..self.len / width {
            fields.push(self.get(value * width + lowest, COUNT), COUNT);
        }
        fields
    }

    /// Appends the low `width` bits of `count` values of `next`.
    #[inline]
    pub fn extend_with(&mut self, width: usize, count: usize, mut next: impl FnMut() -> u64) {
        let is_aligned = self.len.is_multiple_of(64) && 64 % width == 0;
        let whole = if is_aligned { count * width / 64 } else { 0 };
        match width {
            64 => self.words.extend((0..whole).map(|_| next())),
            32 => self.words.extend((0..whole).map(|_| low_bits(next(), 32) | next() << 32)),
            _ => self.words.extend((0..whole).map(|_| {
                (0..64)
                    .step_by(width)
                    .fold(0, |word, place| word | low_bits(next(), width) << place)
            })),
        }
        self.len += 64 * whole;
        for _ in 64 * whole / width..count {
            self.push(next(), width);
        }
    }

    /// Appends the low `width` bits of `value`, lowest first. `width` is from 1 to 64.
    #[inline]
    pub fn push(&mut self, value: u64, width: usize) {
        let value = low_bits(value, width);
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= value << used;
                if used + width > 64 {
                    self.words.push(value >> (64 - used));
                }
            }
            _ => self.words.push(value),
        }
        self.len += width;
    }

    pub fn append(&mut self, other: &Self) {
        self.extend_up_to(other, usize::MAX);
    }

    /// Appends bits of `other` until there are `most`.
    pub fn extend_up_to(&mut self, other: &Self, most: usize) {
        let mut wanted = other.len.min(most.saturating_sub(self.len));
        let whole = if self.len.is_multiple_of(64) { wanted / 64 } else { 0 };
        self.words.extend(&other.words[..whole]);
        self.len += 64 * whole;
        wanted -= 64 * whole;
        for &word in &other.words[whole..][..wanted.div_ceil(64)] {
            self.push(word, wanted.min(64));
            wanted = wanted.saturating_sub(64);
        }
    }

    /// The bit at `at`, or `false` past the end.
    #[inline]
    pub fn bit(&self, at: usize) -> bool {
        self.words.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
    }

    /// The `width` bits from `at` on.
    #[inline]
    pub fn get(&self, at: usize, width: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        low_bits(((word(at / 64) | word(at / 64 + 1) << 64) >> (at % 64)) as u64, width)
    }

    /// The `count` bits from `at` on.
    pub fn slice(&self, at: usize, count: usize) -> Self {
        if at.is_multiple_of(64) {
            return Self::from_words(self.words[at / 64..][..count.div_ceil(64)].into(), count);
        }
        let word = |start: usize| self.get(at + start, (count - start).min(64));
        Self { words: (0..count).step_by(64).map(word).collect(), len: count }
    }

    /// `operation` on each word of this and an equally long `other`.
    pub fn combined(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_words(
            self.words.iter().zip(&other.words).map(|(&a, &b)| operation(a, b)).collect(),
            self.len,
        )
    }

    pub fn xor(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    /// The number of places at which this and an equally long `other` differ.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> u64 {
        let mut differences = 0;
        for (ours, theirs) in self.words.iter().zip(&other.words) {
            differences += u64::from((ours ^ theirs).count_ones());
        }
        differences
    }
}

/// Fills `words` with bits `lowest` to `lowest + COUNT - 1` of each of `values`.
#[inline(always)]
fn gather<T: Copy + Into<u64>, const COUNT: usize>(values: &[T], lowest: usize, words: &mut [u64]) {
    const WORDS_AT_ONCE: usize = 16;
    // Each field first gets a byte, and the bytes are then packed. Both loops use vectors.
    let mut fields = [0u64; 8 * WORDS_AT_ONCE];
    let chunks = values.chunks(WORDS_AT_ONCE * 64 / COUNT);
    for (words, values) in words.chunks_mut(WORDS_AT_ONCE).zip(chunks) {
        for (field, &value) in bytemuck::cast_slice_mut(&mut fields).iter_mut().zip(values) {
            *field = low_bits(value.into() >> lowest, COUNT) as u8;
        }
        let packed: &mut [u8] = bytemuck::cast_slice_mut(words);
        if COUNT == 1 {
            for (byte, eight) in packed.iter_mut().zip(fields) {
                // The product has the lowest bit of each byte in its top byte.
                *byte = (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
        } else {
            for (byte, &two) in packed.iter_mut().zip(bytemuck::cast_slice::<_, u16>(&fields)) {
                *byte = (two | two >> 4) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn values_of_any_width_come_back(values in prop::collection::vec((any::<u64>(), 1..=64usize), 1..20)) {
            let mut bits = Bits::default();
            for &(value, width) in &values {
                bits.push(value, width);
            }
            let mut at = 0;
            let mut copy = Bits::default();
            for &(value, width) in &values {
                prop_assert_eq!(bits.get(at, width), low_bits(value, width));
                copy.extend_up_to(&bits.slice(at, bits.len() - at), at + width);
                at += width;
            }
            prop_assert_eq!(copy, bits);
        }

        #[test]
        fn values_go_in_and_their_fields_come_out_in_bulk_as_one_by_one(
            values in prop::collection::vec(any::<u64>(), 0..300),
            width in prop_oneof![Just(32usize), Just(64), 5..=64usize],
        ) {
            let one_by_one = |shift: usize, width| {
                let mut bits = Bits::default();
                for &value in &values {
                    bits.push(value >> shift, width);
                }
                bits
            };
            let mut bits = Bits::default();
            let mut next = values.iter().copied();
            bits.extend_with(width, values.len(), || next.next().unwrap());
            prop_assert_eq!(&bits, &one_by_one(0, width));
            prop_assert_eq!(bits.fields::<1>(width, width - 1), one_by_one(width - 1, 1));
            prop_assert_eq!(bits.fields::<4>(width, 1), one_by_one(1, 4));
        }
    }
}
