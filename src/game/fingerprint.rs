//! Recognises games that have been seen before, by their first symbols.

use serde::{Deserialize, Serialize};

use super::{Rules, SourceKind};
use crate::numbers::fraction::Fraction;

/// A fingerprint ends once its symbols have this little chance, as one deck of 52 has...
const RARE_ENOUGH: f64 = 1.0 / (1u64 << 48) as f64;
/// ...or, on a source that nearly always gives the same symbol, at this length.
pub(crate) const LONGEST_FINGERPRINT: usize = 4096;
/// Symbols that are likelier than this agree too often by luck to show that two files are the same.
const TELLING_CHANCE: f64 = 1.0 / (1 << 16) as f64;

/// The first symbols of some games, by which those games are known when they come again.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Fingerprint(Vec<u8>);

/// The chance of each of `symbols`, given those before it.
fn conditional_chances(rules: &Rules, symbols: &[u8]) -> Vec<f64> {
    let symbols = symbols.iter().map(|&symbol| usize::from(symbol));
    match rules.source_kind() {
        SourceKind::Independent(weights) => {
            let chances: Vec<f64> = weights.chances().iter().map(Fraction::to_f64).collect();
            symbols.map(|symbol| chances[symbol]).collect()
        }
        SourceKind::Markov(weights) => {
            let totals = weights.totals();
            let mut row = 0;
            let throw = |symbol: usize| {
                let chance = Fraction::new(weights.rows[row][symbol].clone(), totals[row].clone());
                row = weights.row_after(symbol as u8);
                chance.to_f64()
            };
            symbols.map(throw).collect()
        }
        SourceKind::Deck { red, black } => {
            // The cards of each colour that are left. When a deck runs out, the next one begins.
            let mut left = [0; 2];
            let deal = |colour: usize| {
                if left == [0; 2] {
                    left = [black, red];
                }
                let chance = left[colour] as f64 / (left[0] + left[1]) as f64;
                left[colour] = left[colour].saturating_sub(1);
                chance
            };
            symbols.map(deal).collect()
        }
    }
}

/// The chance of the first 1, 2, ... of `symbols`.
fn running_chances(rules: &Rules, symbols: &[u8]) -> impl Iterator<Item = f64> {
    conditional_chances(rules, symbols).into_iter().scan(1.0, |running, chance| {
        *running *= chance;
        Some(*running)
    })
}

impl Fingerprint {
    /// The fingerprint of the games that begin with `symbols`.
    pub fn new(rules: &Rules, symbols: &[u8]) -> Self {
        let symbols = &symbols[..symbols.len().min(LONGEST_FINGERPRINT)];
        let last = running_chances(rules, symbols).position(|chance| chance <= RARE_ENOUGH);
        let length = last.map_or(symbols.len(), |last| last + 1);
        Self(symbols[..length].to_vec())
    }

    /// Whether one fingerprint is the start of the other. An empty one is like no other.
    pub fn begins_like(&self, other: &Self) -> bool {
        !self.0.is_empty()
            && !other.0.is_empty()
            && self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }

    /// Whether these symbols are too unlikely to come twice by luck.
    pub fn is_telling(&self, rules: &Rules) -> bool {
        running_chances(rules, &self.0).any(|chance| chance <= TELLING_CHANCE)
    }
}

/// Symbol k is written as the kth of these.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/";

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.0.iter().map(|&symbol| char::from(DIGITS[usize::from(symbol)])).collect()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let symbol = |digit: u8| DIGITS.iter().position(|&known| known == digit).map(|at| at as u8);
        text.bytes()
            .map(symbol)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("a fingerprint is not valid")
    }
}
