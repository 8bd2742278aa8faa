/// A sequence of bits, the first in the lowest place of the first word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

fn low_bits(word: u64, width: usize) -> u64 {
    word & u64::MAX >> (64 - width)
}

impl Bits {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The places beyond the last bit are 0.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Appends the low `width` bits of `value`, lowest first. `width` is from 1 to 64.
    #[inline]
    pub fn push(&mut self, value: u64, width: usize) {
        let (value, used) = (low_bits(value, width), self.len % 64);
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

    /// Appends bits of `other` until there are `most`.
    pub fn extend_up_to(&mut self, other: &Self, most: usize) {
        let mut wanted = other.len.min(most.saturating_sub(self.len));
        for &word in &other.words[..wanted.div_ceil(64)] {
            self.push(word, wanted.min(64));
            wanted = wanted.saturating_sub(64);
        }
    }

    /// The `width` bits from `at` on.
    #[inline]
    pub fn get(&self, at: usize, width: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        low_bits(((word(at / 64) | word(at / 64 + 1) << 64) >> (at % 64)) as u64, width)
    }

    /// The `count` bits from `at` on.
    pub fn slice(&self, at: usize, count: usize) -> Self {
        let word = |start: usize| self.get(at + start, (count - start).min(64));
        Self { words: (0..count).step_by(64).map(word).collect(), len: count }
    }

    pub fn xor(&self, other: &Self) -> Self {
        Self {
            words: self.words.iter().zip(&other.words).map(|(a, b)| a ^ b).collect(),
            len: self.len,
        }
    }

    /// The places at which this and an equally long `other` differ.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> u64 {
        let mut differences = 0;
        for (ours, theirs) in self.words.iter().zip(&other.words) {
            differences += u64::from((ours ^ theirs).count_ones());
        }
        differences
    }

    pub fn ones(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn values_of_any_width_come_back(values in prop::collection::vec((any::<u64>(), 1..=64usize), 1..20)) {
            let mut bits = Bits::default();
            values.iter().for_each(|&(value, width)| bits.push(value, width));
            let (mut at, mut copy) = (0, Bits::default());
            for &(value, width) in &values {
                prop_assert_eq!(bits.get(at, width), low_bits(value, width));
                copy.extend_up_to(&bits.slice(at, bits.len() - at), at + width);
                at += width;
            }
            prop_assert_eq!(copy, bits);
        }
    }
}
