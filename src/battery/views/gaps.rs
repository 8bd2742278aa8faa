//! Races with gaps, such as `H..H.....H` against `H..H.....T`, for every two gaps up to 256 words.
//!
//! A bit that is the XOR of two earlier ones decides all four such races, so the bet is on that
//! XOR. A fresh bit agrees with it half of the time whatever came before, so the odds are even.

use fearless_simd::{Level, dispatch};

use super::{Evidence, View, WordSize, count_of_words};
use crate::{numbers::bits::Bits, system::threads};

const LONGEST_GAP: usize = 256;

/// A bit position that is bet on.
#[derive(Clone, Copy)]
struct GapPattern {
    position: usize,
    /// Whether the bit below joins the bet. Where words are sums of earlier ones, that bit tells of
    /// the carry, which would otherwise hide the XOR.
    with_carry: bool,
}

/// How two gaps did at foretelling a bit. The greatest is the most lopsided.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GapPair {
    /// How far apart the hits and the misses are.
    imbalance: u64,
    far: usize,
    /// 0 stands for a race with only the far gap.
    near: usize,
    misses: u64,
}

/// The most lopsided pair whose far gap is `far`. `earlier[gap]` has the bits `gap` words before
/// those of `now`.
fn best_pair(now: &Bits, earlier: &[Bits], far: usize, bets: u64) -> Option<GapPair> {
    let rest = now.xor(&earlier[far]);
    let misses: Vec<u64> = dispatch!(Level::new(), _simd => {
        let mut misses = Vec::with_capacity(far);
        for near in &earlier[..far] {
            misses.push(rest.differences(near));
        }
        misses
    });
    let pair = |(near, misses): (usize, u64)| GapPair {
        imbalance: (2 * misses).abs_diff(bets),
        far,
        near,
        misses,
    };
    misses.into_iter().enumerate().map(pair).max()
}

pub struct GapRaces {
    word_size: WordSize,
    targets: Vec<GapPattern>,
    words: Bits,
}

impl GapRaces {
    pub const WORDS: usize = 1 << 13;

    pub fn new(word_size: WordSize) -> Self {
        let mut targets: Vec<GapPattern> = word_size
            .ends()
            .into_iter()
            .map(|position| GapPattern { position, with_carry: false })
            .collect();
        if word_size.width > 1 {
            targets.push(GapPattern { position: word_size.width - 1, with_carry: true });
        }
        Self { word_size, targets, words: Bits::default() }
    }

    /// The evidence of the most lopsided pair of gaps for `target`.
    fn evidence_of(&self, target: GapPattern, bets: usize) -> Option<Evidence> {
        let GapPattern { position, with_carry } = target;
        let strand = |position: usize| self.words.fields::<1>(self.word_size.width, position);
        let own = strand(position);
        let mut earlier: Vec<Bits> =
            (0..=LONGEST_GAP).map(|gap| own.slice(LONGEST_GAP - gap, bets)).collect();
        let now = if with_carry {
            earlier[0].xor(&strand(position - 1).slice(LONGEST_GAP, bets))
        } else {
            earlier[0].clone()
        };
        // A gap of 0 has only zeros, and so adds nothing to the XOR.
        earlier[0] = now.xor(&now);
        let each_far =
            threads::map(LONGEST_GAP, |at| best_pair(&now, &earlier, at + 1, bets as u64));
        let GapPair { far, near, misses, .. } = each_far.into_iter().max()??;
        let subject = if with_carry { "its XOR with the bit below" } else { "it" };
        let what = match near {
            0 => format!("repeated the one {} back", count_of_words(far)),
            _ => format!("was the XOR of those {near} and {far} words back"),
        };
        let tests = self.targets.len() * LONGEST_GAP * (LONGEST_GAP + 1) / 2;
        let what = format!("{}: {subject} {what}", self.word_size.place(position));
        Some(Evidence::of_fair_bets(tests, bets as u64 - misses, bets as u64, &what))
    }
}

impl View for GapRaces {
    fn read(&mut self, bits: &Bits) {
        self.words.append(bits);
    }

    fn evidence(&self) -> Option<Evidence> {
        let bets = (self.words.len() / self.word_size.width)
            .checked_sub(LONGEST_GAP)
            .filter(|&bets| bets > 0)?;
        Evidence::strongest(
            self.targets.iter().filter_map(|&target| self.evidence_of(target, bets)),
        )
    }
}
