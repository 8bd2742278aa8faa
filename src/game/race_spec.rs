//! One race of a game, as the exact methods and the back ends see it.

use super::{Rules, Score};

/// One race's rules and patterns, borrowed from its game. Its outcomes are numbered: each player in
/// order, then the draw.
#[derive(Clone, Debug)]
pub(crate) struct RaceSpec<'a> {
    pub rules: &'a Rules,
    pub patterns: Vec<&'a [u8]>,
}

impl RaceSpec<'_> {
    pub fn players(&self) -> usize {
        self.patterns.len()
    }

    pub fn lengths(&self) -> Vec<usize> {
        self.patterns.iter().map(|pattern| pattern.len()).collect()
    }

    pub fn shortest(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.len()).min().unwrap_or(1)
    }

    pub fn longest(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(1)
    }

    /// Whether another pattern is an ending of this player's, and so finishes whenever it does.
    pub fn can_only_tie(&self, player: usize) -> bool {
        let own = self.patterns[player];
        self.patterns.iter().any(|other| other.len() < own.len() && own.ends_with(other))
    }

    pub fn total_length(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.len()).sum()
    }

    /// Both sides of a coin, or the faces that some pattern names, in rising order.
    pub fn symbols_in_patterns(&self) -> Vec<u8> {
        if self.rules.symbol_count() == 2 {
            return vec![0, 1];
        }
        let mut symbols = self.patterns.concat();
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    }

    /// An upper bound on the tricks in a game of `horizon` symbols.
    pub fn most_tricks(&self, horizon: usize) -> usize {
        match self.rules.score() {
            Score::First => 1,
            Score::Tricks | Score::Cards => horizon / self.shortest(),
            Score::Matches => {
                // Two patterns of one length cannot end at the same symbol.
                let mut lengths = self.lengths();
                lengths.sort_unstable();
                lengths.dedup();
                lengths.iter().map(|length| (horizon + 1).saturating_sub(*length)).sum()
            }
        }
    }
}
