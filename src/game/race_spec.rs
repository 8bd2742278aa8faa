//! One race of a game, as the exact methods and the back ends see it.

use super::{Rules, Score, SourceKind};
use crate::{limits, numbers::sorting::sort_by_key};

/// In a pattern, stands for any symbol.
pub(crate) const WILDCARD: u8 = u8::MAX;

/// One race's rules and patterns, borrowed from its game. Its outcomes are numbered: each player in
/// order, then the draw.
#[derive(Clone, Debug)]
pub(crate) struct RaceSpec<'a> {
    pub rules: &'a Rules,
    /// The first player's, then the second's, and so on.
    pub patterns: Vec<&'a [u8]>,
    /// The player whose each pattern is.
    pub owners: Vec<usize>,
}

/// Whether both patterns can appear at the same symbol of one coin.
fn can_end_together(a: &[u8], b: &[u8]) -> bool {
    let mut pairs = a.iter().rev().zip(b.iter().rev());
    pairs.all(|(&a, &b)| a == b || a == WILDCARD || b == WILDCARD)
}

impl<'a> RaceSpec<'a> {
    /// A race in which each pattern is a player.
    pub fn of_rivals(rules: &'a Rules, patterns: Vec<&'a [u8]>) -> Self {
        Self { rules, owners: (0..patterns.len()).collect(), patterns }
    }

    pub fn players(&self) -> usize {
        self.owners.last().map_or(0, |last| last + 1)
    }

    pub fn patterns_of(&self, player: usize) -> &[&'a [u8]] {
        let start_of = |player: usize| self.owners.partition_point(|&owner| owner < player);
        &self.patterns[start_of(player)..start_of(player + 1)]
    }

    /// A player's patterns in an order that does not depend on how they were typed.
    pub fn sorted_patterns_of(&self, player: usize) -> Vec<&'a [u8]> {
        let mut patterns = self.patterns_of(player).to_vec();
        patterns.sort_unstable();
        patterns
    }

    /// The player's wait, with no opponent.
    pub fn alone(&self, player: usize) -> Self {
        let patterns = self.patterns_of(player).to_vec();
        Self { rules: self.rules, owners: vec![0; patterns.len()], patterns }
    }

    /// Whether each player has one pattern, with no wildcard.
    pub fn has_plain_patterns(&self) -> bool {
        self.patterns.len() == self.players()
            && !self.patterns.iter().any(|pattern| pattern.contains(&WILDCARD))
    }

    /// Whether the patterns are plain, and all the players watch the same symbols.
    pub fn has_plain_players(&self) -> bool {
        self.has_plain_patterns() && !self.rules.own_coins()
    }

    /// Whether the players are plain and the source has no memory. That is Penney's own game, for
    /// which there are quicker methods.
    pub fn is_plain(&self) -> bool {
        self.has_plain_players() && self.rules.is_plain()
    }

    /// The plain race in which each pattern is a player, if it ends just as this one does. It does
    /// not if two patterns of one player can appear together, which would there be a draw.
    pub fn as_plain_race(&self) -> Option<Self> {
        let rivals = Self::of_rivals(self.rules, self.patterns.clone());
        let would_differ = |a: usize, b: usize| {
            self.patterns[a] == self.patterns[b] || self.owners[a] == self.owners[b]
        };
        let is_alike = rivals.players() <= limits::PLAYERS
            && rivals.is_plain()
            && !self.any_pair_ends_together(would_differ);
        is_alike.then_some(rivals)
    }

    /// Whether two patterns can appear together, of the pairs whose numbers are `wanted`.
    fn any_pair_ends_together(&self, wanted: impl Fn(usize, usize) -> bool) -> bool {
        let ends_together = |a, b| can_end_together(self.patterns[a], self.patterns[b]);
        (0..self.patterns.len()).any(|a| (0..a).any(|b| wanted(a, b) && ends_together(a, b)))
    }

    /// `false` only if no two players can finish at the same step.
    pub fn can_tie(&self) -> bool {
        self.coins() > 1 || self.any_pair_ends_together(|a, b| self.owners[a] != self.owners[b])
    }

    /// How many coins or dice are thrown at each step.
    pub fn coins(&self) -> usize {
        if self.rules.own_coins() { self.players() } else { 1 }
    }

    /// The coin that each player watches. Own coins go to the players in the order of their
    /// patterns, so that a seed's counts do not depend on who was typed first.
    pub fn coin_of_each_player(&self) -> Vec<usize> {
        let mut coins = vec![0; self.players()];
        if self.rules.own_coins() {
            let mut players: Vec<usize> = (0..self.players()).collect();
            sort_by_key(&mut players, |&player| self.sorted_patterns_of(player));
            for (coin, player) in players.into_iter().enumerate() {
                coins[player] = coin;
            }
        }
        coins
    }

    pub fn shortest(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.len()).min().unwrap_or(1)
    }

    pub fn longest(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(1)
    }

    /// Among plain players, whether another's pattern is an ending of this one's, and so finishes
    /// whenever it does.
    pub fn can_only_tie(&self, player: usize) -> bool {
        let own = self.patterns[player];
        self.patterns.iter().any(|other| other.len() < own.len() && own.ends_with(other))
    }

    pub fn total_length(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.len()).sum()
    }

    /// The symbols that must be told apart, in rising order. A die without a memory needs only the
    /// faces that some pattern names, or any one if the patterns are all wildcards.
    pub fn distinguished_symbols(&self) -> Vec<u8> {
        let count = self.rules.symbol_count();
        let needs_all = match self.rules.source_kind() {
            SourceKind::Independent(_) => count == 2,
            SourceKind::Markov(_) | SourceKind::Deck { .. } => true,
        };
        let is_named = |symbol: &u8| self.patterns.iter().any(|pattern| pattern.contains(symbol));
        let symbols = Vec::from_iter((0..count as u8).filter(|each| needs_all || is_named(each)));
        if symbols.is_empty() { vec![0] } else { symbols }
    }

    /// An upper bound on the tricks in a game of `horizon` symbols.
    pub fn most_tricks(&self, horizon: usize) -> usize {
        match self.rules.score() {
            Score::First => 1,
            Score::Tricks | Score::Cards => horizon / self.shortest(),
            Score::Matches => {
                let mut lengths =
                    Vec::from_iter((0..self.players()).map(|player| self.alone(player).shortest()));
                if self.has_plain_players() {
                    // Two patterns of one length cannot end at the same symbol.
                    lengths.sort_unstable();
                    lengths.dedup();
                }
                lengths.iter().map(|length| (horizon + 1).saturating_sub(*length)).sum()
            }
        }
    }
}
