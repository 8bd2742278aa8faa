//! How random words become throws of a coin or die.
//!
//! The faces share out the numbers from 0 to 1 in proportion to their weights. A step takes a few
//! words, and a lane's bits of them are the first binary digits of a uniform number: the face is
//! the one whose share holds it. Only the ends of the shares of faces that some pattern names
//! need to be compared with it.

use dashu_base::{BitTest, PowerOfTwo};
use dashu_int::UBig;

use crate::game::{RaceSpec, SourceKind};

/// The most words that a step takes from the main generator.
const MOST_WORDS: usize = 12;
/// The words taken before the spare generator is asked. For each cut, they leave one lane in 1,024
/// undecided.
pub(in crate::sim) const REFINED_WORDS: usize = 10;
/// Lanes stand still only in races whose patterns add up to at most this, and on sources whose
/// weights fit this many words.
pub(in crate::sim) const STAND_STILL_LENGTH: usize = 32;
const STAND_STILL_WORDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum ThrowMethod {
    /// The weights add up to a power of two, so the words always decide.
    Whole,
    /// The shares are shrunk to whole numbers of words' values. A lane whose number is not below
    /// the last cut throws nothing in this step.
    StandStill,
    /// While any lane's digits so far are those of a cut, the spare generator gives another word.
    Refined,
}

/// A number between 0 and 1, as its first 256 binary digits: as many as a generator has state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut([u64; 4]);

impl Cut {
    pub const DIGITS: usize = 256;

    pub fn new(numerator: &UBig, denominator: &UBig) -> Self {
        let digits = (numerator << Self::DIGITS) / denominator;
        let word = |at: usize| {
            (0..64).fold(0, |word, bit| word << 1 | u64::from(digits.bit(255 - 64 * at - bit)))
        };
        Self(std::array::from_fn(word))
    }

    #[inline(always)]
    pub fn digit(&self, place: usize) -> bool {
        self.0[place / 64] >> (63 - place % 64) & 1 == 1
    }
}

/// A face's share, as the numbers of the cuts at its ends. `None` stands for 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct FaceShare {
    pub symbol: u8,
    pub from: Option<usize>,
    pub until: Option<usize>,
}

#[derive(Clone, Debug)]
pub(in crate::sim) struct Thrower {
    pub method: ThrowMethod,
    /// The words that each step takes from the main generator, most significant first.
    pub words: usize,
    /// In rising order.
    pub cuts: Vec<Cut>,
    pub shares: Vec<FaceShare>,
}

impl Thrower {
    pub fn new(race: &RaceSpec) -> Self {
        let weights = match race.rules.source_kind() {
            SourceKind::Independent(weights) => weights.whole_numbers(),
            SourceKind::Deck { .. } => unreachable!("a deck is dealt, not thrown"),
        };
        let total: UBig = weights.iter().sum();
        let least_words = (&total - 1u8).bit_len();
        let is_short = race.rules.horizon().is_none() && race.total_length() <= STAND_STILL_LENGTH;
        let (method, words) = if total.is_power_of_two() && least_words <= MOST_WORDS {
            (ThrowMethod::Whole, least_words)
        } else if is_short && least_words <= STAND_STILL_WORDS {
            (ThrowMethod::StandStill, cheapest_words(least_words, &total))
        } else {
            (ThrowMethod::Refined, REFINED_WORDS)
        };
        let (scale, denominator) = match method {
            ThrowMethod::StandStill => ((UBig::ONE << words) / &total, UBig::ONE << words),
            _ => (UBig::ONE, total),
        };

        let mut cuts = Vec::new();
        let mut cut_before = |symbol: usize| {
            let numerator = weights[..symbol].iter().sum::<UBig>() * &scale;
            (!numerator.is_zero() && numerator < denominator).then(|| {
                let cut = Cut::new(&numerator, &denominator);
                if cuts.last() != Some(&cut) {
                    cuts.push(cut);
                }
                cuts.len() - 1
            })
        };

        let share = |symbol: u8| {
            let (from, until) = (cut_before(symbol.into()), cut_before(usize::from(symbol) + 1));
            FaceShare { symbol, from, until }
        };
        let shares = race.symbols_in_patterns().into_iter().map(share).collect();
        cut_before(weights.len());
        Self { method, words, cuts, shares }
    }
}

/// More words waste fewer steps. Matching a step costs about as much as generating three words.
fn cheapest_words(least: usize, total: &UBig) -> usize {
    let total = usize::try_from(total).expect("the total fits eight words");
    // The cost of a step over the share of lanes that throw in it, scaled by 2^16 to stay whole.
    let cost = |words: &usize| ((words + 3) << (words + 16)) / ((1 << words) / total * total);
    (least..=STAND_STILL_WORDS).min_by_key(cost).unwrap_or(least)
}
