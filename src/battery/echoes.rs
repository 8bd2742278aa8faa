//! Each bit against one before it: near, along the stream, and far, a power of two words back.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Evidence, Stretch, View, Word, words};
use crate::{bits::Bits, threads};

const NEAR: usize = 64;
/// The lags that are followed through all of the stream; the rest read its samples.
const WHOLLY_READ: usize = 4;
/// Far echoes are looked for in this many words. A generator modulo a power of two gives itself
/// away here, since bit `k` of its state turns over every `2^k` words.
const FAR_WORDS: usize = 1 << 22;

/// Each bit against the one 1 to 64 places back.
pub(super) struct NearEchoes {
    /// For each lag, the bits that differed and the bets made.
    lags: [(u64, u64); NEAR],
}

impl Default for NearEchoes {
    fn default() -> Self {
        Self { lags: [(0, 0); NEAR] }
    }
}

/// How many bits of all but the first of `words` differ from the one `lag` places back.
#[inline(always)]
fn differences<S: Simd>(simd: S, words: &[u64], lag: u32) -> u64 {
    let (now, before) = (words[1..].chunks_exact(S::u64s::LEN), words.chunks_exact(S::u64s::LEN));
    let rest = &words[words.len() - 1 - now.remainder().len()..];
    let mut sums = S::u64s::splat(simd, 0);
    for (now, before) in now.zip(before) {
        let (now, before) = (S::u64s::from_slice(simd, now), S::u64s::from_slice(simd, before));
        sums += (now ^ (((now + now) << (lag - 1)) | (before >> (64 - lag)))).count_ones();
    }
    let differ = |pair: &[u64]| {
        u64::from((pair[1] ^ (pair[1] << 1 << (lag - 1) | pair[0] >> (64 - lag))).count_ones())
    };
    sums.as_slice().iter().sum::<u64>() + rest.windows(2).map(differ).sum::<u64>()
}

impl View for NearEchoes {
    fn name(&self) -> &'static str {
        "near echoes"
    }

    fn read(&mut self, stretch: &Stretch) {
        threads::for_each(&mut self.lags, |(at, (differed, bets))| {
            let bits = if at < WHOLLY_READ { &stretch.bits } else { &stretch.sample };
            if let words @ [_, _, ..] = &bits.words()[..bits.len() / 64] {
                *bets += 64 * (words.len() as u64 - 1);
                *differed +=
                    dispatch!(Level::new(), simd => differences(simd, words, at as u32 + 1));
            }
        });
    }

    fn evidence(&mut self) -> Option<Evidence> {
        let lags = self.lags.iter().zip(1..).filter(|((_, bets), _)| *bets > 0);
        Evidence::strongest(lags.map(|(&(differed, bets), lag)| {
            // Half of this view's share goes to the commonest flaw, a coin that sticks.
            let tests = if lag == 1 { 2 } else { 2 * (NEAR - 1) };
            let what = format!("all bits in order: a bit repeated the one {lag} back");
            Evidence::of_fair_bets(tests, bets - differed, bets, &what)
        }))
    }
}

/// The lowest and the highest bit against the same bit 1, 2, 4, ... words back.
pub(super) struct FarEchoes {
    word: Word,
    strands: Vec<(usize, Bits)>,
    has_news: bool,
}

impl FarEchoes {
    pub fn new(word: Word) -> Self {
        Self {
            word,
            strands: word.ends().into_iter().map(|end| (end, Bits::default())).collect(),
            has_news: false,
        }
    }
}

impl View for FarEchoes {
    fn name(&self) -> &'static str {
        "far echoes"
    }

    fn read(&mut self, stretch: &Stretch) {
        for (position, strand) in &mut self.strands {
            self.has_news |= strand.len() < FAR_WORDS;
            stretch.extend_strand(strand, *position, FAR_WORDS);
        }
    }

    fn evidence(&mut self) -> Option<Evidence> {
        std::mem::take(&mut self.has_news).then_some(())?;
        let tests = self.strands.len() * FAR_WORDS.ilog2() as usize;
        let mut candidates = Vec::new();
        for (position, strand) in &self.strands {
            for lag in (0..).map(|power| 1 << power).take_while(|&lag| lag < strand.len()) {
                let bets = strand.len() - lag;
                let differences = strand.slice(lag, bets).differences(&strand.slice(0, bets));
                let what = format!(
                    "{}: it repeated the one {} back",
                    self.word.place(*position),
                    words(lag)
                );
                candidates.push(Evidence::of_fair_bets(
                    tests,
                    bets as u64 - differences,
                    bets as u64,
                    &what,
                ));
            }
        }
        Evidence::strongest(candidates)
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
        fn vector_differences_equal_bit_by_bit(words in prop::collection::vec(any::<u64>(), 2..30), lag in 1..=64usize) {
            let bit = |at: usize| words[at / 64] >> (at % 64) & 1;
            let expected: u64 = (64..64 * words.len()).map(|at| bit(at) ^ bit(at - lag)).sum();
            for level in [Level::new(), Level::fallback()] {
                prop_assert_eq!(dispatch!(level, simd => differences(simd, &words, lag as u32)), expected);
            }
        }
    }
}
