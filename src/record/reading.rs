//! What is known of symbols that were read in order, beyond the games that they finished.

use serde::{Deserialize, Serialize};

use super::{ExactValues, Part, order::Order};
use crate::{
    game::{Fingerprint, Rules, SourceKind},
    numbers::fraction::Fraction,
    stats::{bonferroni, histogram_log_evidence},
};

/// Against a user's own chances the source is in doubt, so an unfinished game counts only if it is
/// also this many times as long as the finished ones were on average.
const STALLED_MEAN_LENGTHS: u128 = 100;

/// How a part's recording or named generator was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reading {
    /// How often each symbol came. Empty for decks, which all hold the same cards.
    pub symbols: Vec<u64>,
    /// For each endless race, the symbols of the game that was under way at the end.
    pub unfinished: Vec<u64>,
    /// How the games begin, and how each later file does.
    pub fingerprints: Vec<Fingerprint>,
    /// The games that were asked for.
    pub planned: Option<u64>,
    /// Whether a stop, or a game that would not end, kept it from reading on.
    pub cut_short: bool,
    pub notes: Vec<String>,
    /// The outcome of each game, for a short run of one race.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
}

impl Reading {
    /// How many counts `symbols` has under these rules.
    pub fn symbols_counted(rules: &Rules) -> usize {
        match rules.source_kind() {
            SourceKind::Independent(_) | SourceKind::Markov(_) => rules.symbol_count(),
            SourceKind::Deck { .. } => 0,
        }
    }
}

/// How often each symbol came, in all the parts that counted them.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SymbolCounts {
    pub counts: Vec<SymbolCount>,
    /// `None` against a user's own chances, which say nothing of the symbols'.
    pub p_value: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SymbolCount {
    pub symbol: String,
    pub exact: Fraction,
    pub probability: f64,
    pub count: u64,
    pub rate: f64,
}

/// The longest game that was under way when a stream ended.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Unfinished {
    pub length: u64,
    /// Corrected for the number of races and parts.
    pub p_value: Option<f64>,
}

impl SymbolCounts {
    /// `trusts_source` is false against a user's own chances.
    pub fn of(exact_values: &ExactValues, parts: &[Part], trusts_source: bool) -> Option<Self> {
        let game = &exact_values.game;
        let exact = match game.rules().source_kind() {
            SourceKind::Independent(weights) => weights.chances(),
            SourceKind::Markov(_) | SourceKind::Deck { .. } => return None,
        };
        let mut counts = vec![0; exact.len()];
        for reading in parts.iter().flat_map(|part| &part.reading) {
            for (sum, count) in counts.iter_mut().zip(&reading.symbols) {
                *sum += count;
            }
        }
        let total: u64 = counts.iter().sum();
        if total == 0 {
            return None;
        }
        let chances: Vec<f64> = exact.iter().map(Fraction::to_f64).collect();
        // The number of symbols depends on how the games went, which a binomial test would not
        // allow for. An e-value holds however the reading was ended.
        let p_value =
            trusts_source.then(|| (-histogram_log_evidence(&counts, &chances)).exp().min(1.0));
        let count = |symbol: usize| SymbolCount {
            symbol: game.spelling().spell(&[symbol as u8]),
            exact: exact[symbol].clone(),
            probability: chances[symbol],
            count: counts[symbol],
            rate: counts[symbol] as f64 / total as f64,
        };
        let mut counts: Vec<SymbolCount> = (0..exact.len()).map(count).collect();
        if game.rules().source().faces().is_none() {
            // Heads is symbol 1, and is shown first.
            counts.reverse();
        }
        Some(Self { counts, p_value })
    }
}

impl Unfinished {
    /// `None` unless some part read an endless race in order.
    pub fn of(exact_values: &ExactValues, parts: &[Part], trusts_source: bool) -> Option<Self> {
        let each: Vec<Self> = parts
            .iter()
            .filter_map(|part| Self::in_part(exact_values, part, trusts_source))
            .collect();
        let p_value = bonferroni(each.iter().filter_map(|game| game.p_value));
        Some(Self { length: each.iter().map(|game| game.length).max()?, p_value })
    }

    /// The longest in one part, with a p-value that is corrected only for the number of races.
    fn in_part(exact_values: &ExactValues, part: &Part, trusts_source: bool) -> Option<Self> {
        let lengths = part.reading.as_ref()?.unfinished.iter().copied();
        let (length, number) = lengths.zip(0..).max()?;
        let race = &part.tally.races[number];
        let is_stalled = u128::from(length) * u128::from(race.games().max(1))
            > STALLED_MEAN_LENGTHS * u128::from(race.total);
        let is_tested = length > 0 && (trusts_source || is_stalled);
        let law = if is_tested { exact_values.length_law(number) } else { None };
        let races = part.tally.races.len() as f64;
        Some(Self { length, p_value: law.map(|law| law.unfinished_p_value(length) * races) })
    }
}
