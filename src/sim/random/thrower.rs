//! How random words become throws of a coin or die.
//!
//! The faces share out the numbers from 0 to 1 in proportion to their weights. A step takes a few
//! words, and a lane's bits of them are the first binary digits of a uniform number: the face is
//! the one whose share holds it. Only the ends of the shares of faces that some pattern names
//! need to be compared with it.
//!
//! With a memory, each row of weights shares out the numbers in its own way. A lane's one number is
//! compared with the cuts of them all, and the row that the lane is in says which count.

use dashu_base::{BitTest, PowerOfTwo};
use dashu_int::UBig;

use crate::game::RaceSpec;

/// The most words that a step takes from the main generator.
const MOST_WORDS: usize = 12;
/// The words taken before the spare generator is asked. For each cut, they leave one lane in 1,024
/// undecided.
pub(in crate::sim) const REFINED_WORDS: usize = 10;
/// Lanes stand still only in races that can be played as plain ones and whose patterns add up to at
/// most this, and on sources whose weights fit this many words.
pub(in crate::sim) const STAND_STILL_LENGTH: usize = 32;
const STAND_STILL_WORDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum ThrowMethod {
    /// Each row of weights adds up to a power of two, so the words always decide.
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
    /// Without a memory, they are in rising order.
    pub cuts: Vec<Cut>,
    /// For each row of [`ThrowWeights`](crate::game::ThrowWeights), the faces that can fall.
    pub shares: Vec<Vec<FaceShare>>,
}

impl Thrower {
    pub fn new(race: &RaceSpec) -> Self {
        let weights = race.rules.throw_weights().expect("a deck is dealt, not thrown");
        let totals = weights.totals();
        let least_words = totals.iter().map(|total| (total - 1u8).bit_len()).fold(1, usize::max);
        let is_short = race.rules.horizon().is_none()
            && race.total_length() <= STAND_STILL_LENGTH
            && race.as_plain_race().is_some();
        let (method, words) =
            if totals.iter().all(UBig::is_power_of_two) && least_words <= MOST_WORDS {
                (ThrowMethod::Whole, least_words)
            } else if is_short && least_words <= STAND_STILL_WORDS {
                (ThrowMethod::StandStill, cheapest_words(least_words, &totals[0]))
            } else {
                (ThrowMethod::Refined, REFINED_WORDS)
            };
        let mut thrower = Self { method, words, cuts: Vec::new(), shares: Vec::new() };
        let symbols = race.distinguished_symbols();
        for (row, total) in weights.rows.iter().zip(totals) {
            thrower.add_row(row, total, &symbols);
        }
        thrower
    }

    /// Whether each word is a row of heads as it stands.
    pub fn is_fair_coin(&self) -> bool {
        self.words == 1 && !self.has_memory()
    }

    pub fn has_memory(&self) -> bool {
        self.shares.len() > 1
    }

    /// Adds the shares that these `symbols` have under one row of `weights`, and their cuts.
    fn add_row(&mut self, weights: &[UBig], total: UBig, symbols: &[u8]) {
        let (scale, denominator) = match self.method {
            ThrowMethod::StandStill => {
                ((UBig::ONE << self.words) / &total, UBig::ONE << self.words)
            }
            ThrowMethod::Whole | ThrowMethod::Refined => (UBig::ONE, total),
        };
        let cuts = &mut self.cuts;
        let mut cut_before = |symbol: usize| {
            let numerator = weights[..symbol].iter().sum::<UBig>() * &scale;
            (!numerator.is_zero() && numerator < denominator).then(|| {
                let cut = Cut::new(&numerator, &denominator);
                cuts.iter().rposition(|known| *known == cut).unwrap_or_else(|| {
                    cuts.push(cut);
                    cuts.len() - 1
                })
            })
        };
        let share = |&symbol: &u8| {
            let from = cut_before(symbol.into());
            FaceShare { symbol, from, until: cut_before(usize::from(symbol) + 1) }
        };
        let possible = symbols.iter().filter(|&&symbol| !weights[usize::from(symbol)].is_zero());
        self.shares.push(possible.map(share).collect());
        cut_before(weights.len());
    }
}

/// More words waste fewer steps. Matching a step costs about as much as generating three words.
fn cheapest_words(least: usize, total: &UBig) -> usize {
    let total = usize::try_from(total).expect("the total fits eight words");
    // The cost of a step over the share of lanes that throw in it, scaled by 2^16 to stay whole.
    let cost = |words: &usize| ((words + 3) << (words + 16)) / ((1 << words) / total * total);
    (least..=STAND_STILL_WORDS).min_by_key(cost).unwrap_or(least)
}
