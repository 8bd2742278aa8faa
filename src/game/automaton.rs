//! A race as a finite automaton, which remembers only the symbols that still matter.
//!
//! For HH v TH there are three states:
//!
//! | State | On H | On T |
//! |---|---|---|
//! | 0, the empty window | to 2 | to 1 |
//! | 1, after T | TH finishes | to 1 |
//! | 2, after H | HH finishes | to 1 |
//!
//! A state is the set of the patterns' *prefixes* that the latest symbols match. Without wildcards
//! the longest implies the rest, and this is Aho and Corasick's automaton. With them it need not:
//! for H?H, the symbols HT match only H?, and HH match both H? and H.

use foldhash::HashMap;

use super::{
    RaceSpec, WILDCARD,
    pattern_tree::{Prefix, prefixes_of},
    sole_player,
};

/// What a symbol does to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// The state that the symbol leads to.
    pub next: usize,
    /// A bit for each player whose pattern this symbol completes.
    pub finishers: u64,
}

impl Move {
    /// The outcome of an endless race that this move ends, if it does: the winner's number, or
    /// `players` for a draw.
    pub fn outcome(self, players: usize) -> Option<usize> {
        (self.finishers != 0).then(|| sole_player(self.finishers).unwrap_or(players))
    }
}

/// A race as a finite automaton. All its players watch one coin. State 0 is the empty window.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    /// How many different symbols there are.
    symbols: usize,
    /// The symbols that each state remembers, with a wildcard for any that no longer matters.
    states: Vec<Vec<u8>>,
    /// For each state in turn, a move for each symbol.
    moves: Vec<Move>,
}

impl Automaton {
    /// For a race that is plain, or whose exact values have been found. Any other's wildcards may
    /// make more states than there is memory for.
    pub fn new(race: &RaceSpec) -> Self {
        Self::within(race, usize::MAX).expect("there is no limit")
    }

    /// The states are numbered breadth first. `None` if there are more than `most_states`.
    pub fn within(race: &RaceSpec, most_states: usize) -> Option<Self> {
        let symbols = race.rules.symbol_count();
        let resets = race.rules.score().empties_window();
        let tree = prefixes_of(&race.patterns, &race.owners);
        // The empty prefix always matches, and is left out of these sets.
        let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
        let mut numbers = HashMap::from_iter([(Vec::new(), 0)]);
        let mut moves = Vec::new();
        let mut matched = Vec::new();
        let mut state = 0;
        while state < sets.len() {
            for symbol in 0..symbols as u8 {
                matched.clear();
                let before = sets[state].iter().chain(&[0]);
                matched.extend(before.flat_map(|&prefix| tree[prefix].grown_by(symbol)));
                let finishers = matched.iter().fold(0, |all, &prefix| all | tree[prefix].finishers);
                if resets && finishers != 0 {
                    matched.clear();
                }
                keep_those_that_matter(&mut matched, &tree, resets);
                let next = numbers.get(&matched).copied().unwrap_or_else(|| {
                    numbers.insert(matched.clone(), sets.len());
                    sets.push(matched.clone());
                    sets.len() - 1
                });
                moves.push(Move { next, finishers });
            }
            if sets.len() > most_states {
                return None;
            }
            state += 1;
        }
        Some(Self {
            symbols,
            states: sets.iter().map(|set| window_of(set, &tree)).collect(),
            moves,
        })
    }

    pub fn symbols(&self) -> usize {
        self.symbols
    }

    pub fn states(&self) -> &[Vec<u8>] {
        &self.states
    }

    pub fn step(&self, state: usize, symbol: u8) -> Move {
        self.moves[state * self.symbols + usize::from(symbol)]
    }
}

/// Drops the prefixes that no pattern goes on from, and sorts the rest. Where a trick is sure to end
/// soon, as after the H of H???, it also drops those that could not be completed in time.
fn keep_those_that_matter(matched: &mut Vec<usize>, tree: &[Prefix], resets: bool) {
    let sure_end = matched.iter().filter_map(|&prefix| tree[prefix].sure_to_go).min();
    let time_left = sure_end.filter(|_| resets).unwrap_or(usize::MAX);
    matched.retain(|&prefix| {
        !tree[prefix].children.is_empty() && tree[prefix].least_to_go <= time_left
    });
    matched.sort_unstable();
}

/// What the `matched` prefixes together say of the latest symbols.
fn window_of(matched: &[usize], tree: &[Prefix]) -> Vec<u8> {
    let prefixes = || matched.iter().map(|&prefix| tree[prefix].symbols);
    let mut window = vec![WILDCARD; prefixes().map(<[u8]>::len).max().unwrap_or(0)];
    for prefix in prefixes() {
        for (known, &symbol) in window.iter_mut().rev().zip(prefix.iter().rev()) {
            if symbol != WILDCARD {
                *known = symbol;
            }
        }
    }
    window
}
