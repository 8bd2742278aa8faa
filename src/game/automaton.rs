//! A race as a finite automaton, which remembers only the symbols that still matter.
//!
//! For HH v TH there are three states:
//!
//! | State | On H | On T |
//! |---|---|---|
//! | 0, the empty window | to 2 | to 1 |
//! | 1, after T | TH finishes | to 1 |
//! | 2, after H | HH finishes | to 1 |

use super::{RaceSpec, sole_player};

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

/// A race as a finite automaton. A state is the longest ending of the window that some pattern
/// goes on from; state 0 is the empty window.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    /// How many different symbols there are.
    symbols: usize,
    /// The symbols that each state remembers.
    states: Vec<Vec<u8>>,
    /// For each state in turn, a move for each symbol.
    moves: Vec<Move>,
}

impl Automaton {
    /// Aho and Corasick's construction, breadth first: a state moves as its longest proper ending
    /// does, except where it goes on into a pattern.
    pub fn new(race: &RaceSpec) -> Self {
        let symbols = race.rules.symbol_count();
        let resets = race.rules.score().empties_window();
        let mut automaton = Self { symbols, states: vec![Vec::new()], moves: Vec::new() };
        // For each state, the state of its longest proper ending.
        let mut fallbacks = vec![0];
        let mut state = 0;
        while state < automaton.states.len() {
            for symbol in 0..symbols as u8 {
                let window = [&automaton.states[state][..], &[symbol]].concat();
                let mut step = match state {
                    0 => Move { next: 0, finishers: 0 },
                    _ => automaton.step(fallbacks[state], symbol),
                };
                let mut goes_on = false;
                for (player, pattern) in race.patterns.iter().enumerate() {
                    if pattern.starts_with(&window) {
                        step.finishers |= u64::from(pattern.len() == window.len()) << player;
                        goes_on |= pattern.len() > window.len();
                    }
                }
                if resets && step.finishers != 0 {
                    step.next = 0;
                } else if goes_on {
                    fallbacks.push(step.next);
                    step.next = automaton.states.len();
                    automaton.states.push(window);
                }
                automaton.moves.push(step);
            }
            state += 1;
        }
        automaton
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

    /// The different moves out of `state`, each with the symbols that make it.
    pub fn moves_from(&self, state: usize) -> Vec<(Move, Vec<u8>)> {
        let mut moves: Vec<(Move, Vec<u8>)> = Vec::new();
        for symbol in 0..self.symbols as u8 {
            let step = self.step(state, symbol);
            match moves.iter_mut().find(|(known, _)| *known == step) {
                Some((_, symbols)) => symbols.push(symbol),
                None => moves.push((step, vec![symbol])),
            }
        }
        moves
    }
}
