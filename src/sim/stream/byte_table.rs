//! An endless race on random bits as one automaton, the throw's and the race's together, which takes a byte at a step.
//!
//! A stream is played by counting the visits to each entry. What an entry does to the tally is
//! worked out only when the counts are wanted. Entries are made as they are first needed.

use std::collections::HashMap;

use crate::{
    game::{Automaton, RaceSpec},
    sim::stream::decode::{PartialThrow, ThrowDecoder},
};

/// A block is played as several chains at once, since each step waits for the one before. A chain's
/// length is a multiple of every number of bits up to 8, so that throws of one size stay in phase.
const CHAINS: usize = 8;
const CHAIN_BYTES: usize = 840;
pub(super) const BLOCK_BYTES: usize = CHAINS * CHAIN_BYTES;

/// The fields of an entry, from the lowest: 256 times the next state's number, the symbols, the
/// games, and a mark if it is yet to be made. Each has room for the sum of a run of steps.
const NEXT: u64 = (1 << 24) - 1;
const SYMBOLS: u32 = 34;
const GAMES: u32 = 47;
const UNMADE: u64 = 1 << 60;
const RUN: usize = CHAIN_BYTES / 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    throw: PartialThrow,
    race: u32,
}

/// The automaton a bit at a time, which defines it.
pub(super) struct BitMoves<'a> {
    decoder: &'a ThrowDecoder,
    automaton: Automaton,
    players: usize,
}

impl<'a> BitMoves<'a> {
    pub fn new(decoder: &'a ThrowDecoder, race: &RaceSpec) -> Self {
        Self { decoder, automaton: Automaton::new(race), players: race.players() }
    }

    /// The symbol that `bit` decides, if any, with the outcome of any game that this ends.
    #[inline]
    pub fn step(&self, state: &mut State, bit: bool) -> Option<(u8, Option<usize>)> {
        let symbol = self.decoder.step(&mut state.throw, bit)?;
        // A recording's faces are padded to a power of two, and a chain that guesses wrongly can read those.
        let step = self
            .automaton
            .step(state.race as usize, symbol.min(self.automaton.symbols() as u8 - 1));
        state.race = step.next as u32;
        Some((symbol, step.outcome(self.players)))
    }

    /// The same for each symbol of a byte.
    pub fn steps(&self, state: &mut State, byte: u8) -> impl Iterator<Item = (u8, Option<usize>)> {
        (0..8).filter_map(move |place| self.step(state, byte >> place & 1 == 1))
    }
}

/// The symbols and games of some bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub symbols: u64,
    pub games: u64,
}

impl Totals {
    /// Adds a sum of entries, or with a `sign` of -1 takes it off.
    fn add(&mut self, entries: u64, sign: i64) {
        let field =
            |lowest: u32| sign * (entries >> lowest & ((1 << (GAMES - SYMBOLS)) - 1)) as i64;
        self.symbols = self.symbols.wrapping_add_signed(field(SYMBOLS));
        self.games = self.games.wrapping_add_signed(field(GAMES));
    }
}

/// What a byte does to the game under way.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    pub games: u8,
    /// The symbols up to the end of its first game, or all; that game's outcome; and the symbols after its last.
    pub before: u8,
    pub outcome: u8,
    pub after: u8,
}

pub(super) struct ByteTable<'a> {
    pub moves: BitMoves<'a>,
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    /// These have 256 places for each state, and are a power of two long.
    entries: Vec<u64>,
    edges: Vec<Edges>,
    visits: Vec<u32>,
}

impl<'a> ByteTable<'a> {
    pub fn new(moves: BitMoves<'a>) -> Self {
        Self {
            moves,
            states: Vec::new(),
            numbers: HashMap::new(),
            entries: Vec::new(),
            edges: Vec::new(),
            visits: Vec::new(),
        }
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// Where the state's entries start.
    pub fn place_of(&mut self, state: State) -> usize {
        256 * *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            let size = 256 * self.states.len().next_power_of_two();
            // An unmade entry keeps its own state, so that it can be made after it has been taken.
            self.entries
                .extend((self.entries.len()..size).map(|place| UNMADE | place as u64 & !255));
            self.edges.resize(size, Edges::default());
            self.visits.resize(size, 0);
            self.states.len() - 1
        })
    }

    pub fn state_at(&self, place: usize) -> State {
        self.states[place / 256]
    }

    #[cold]
    fn make(&mut self, place: usize) -> u64 {
        let mut state = self.state_at(place);
        let mut edges = Edges::default();
        let mut symbols = 0;
        for (_, outcome) in self.moves.steps(&mut state, place as u8) {
            (symbols, edges.before, edges.after) =
                (symbols + 1, edges.before + u8::from(edges.games == 0), edges.after + 1);
            if let Some(outcome) = outcome {
                edges.outcome = if edges.games == 0 { outcome as u8 } else { edges.outcome };
                edges.games = edges.games + 1;
                edges.after = 0;
            }
        }
        let entry =
            self.place_of(state) as u64 | symbols << SYMBOLS | u64::from(edges.games) << GAMES;
        self.entries[place] = entry;
        self.edges[place] = edges;
        entry
    }

    #[inline]
    fn entry(&mut self, place: usize) -> u64 {
        if self.entries[place] < UNMADE { self.entries[place] } else { self.make(place) }
    }

    /// The next state's place after `byte`, and what that byte does. It is not counted.
    #[inline]
    pub fn peek(&mut self, state: usize, byte: u8) -> (usize, Edges) {
        (
            (self.entry(state + usize::from(byte)) & NEXT) as usize,
            self.edges[state + usize::from(byte)],
        )
    }

    /// Counts a byte, or with a `sign` of -1 takes that back. Returns its entry.
    #[inline]
    pub fn visit(&mut self, state: usize, byte: u8, sign: i32) -> u64 {
        let place = state + usize::from(byte);
        self.visits[place] = self.visits[place].wrapping_add_signed(sign);
        self.entry(place)
    }

    /// Takes back a block that was played from `state`.
    pub fn unplay(&mut self, state: usize, bytes: &[u8]) {
        bytes.iter().fold(state, |state, &byte| (self.visit(state, byte, -1) & NEXT) as usize);
    }

    /// Counts a block, and moves `state` on. Every chain starts from that state, which for all but
    /// the first is a guess. Each is then played again from its true state until the two agree, which
    /// is usually within a few bytes, and the difference is put right.
    pub fn play(&mut self, state: &mut usize, block: &[u8; BLOCK_BYTES]) -> Totals {
        let chains = block.as_chunks::<CHAIN_BYTES>().0;
        let guess = *state;
        let mut totals = Totals::default();
        let mut ends = [guess as u64; CHAINS];
        for first in (0..CHAIN_BYTES).step_by(RUN) {
            let mut steps = first..first + RUN;
            while !steps.is_empty() {
                let (sum, unmade_at) = self.run(block, &mut steps, &mut ends);
                totals.add(sum, 1);
                let Some(unmade_at) = unmade_at else { break };
                for (end, chain) in ends.iter_mut().zip(chains).filter(|(end, _)| **end >= UNMADE) {
                    *end = self.entry((*end & NEXT) as usize + usize::from(chain[unmade_at]));
                    totals.add(*end, 1);
                }
            }
        }
        *state = (ends[0] & NEXT) as usize;
        for (chain, end) in chains.iter().zip(ends).skip(1) {
            let mut guessed = guess;
            let mut bytes = chain.iter();
            while guessed != *state
                && let Some(&byte) = bytes.next()
            {
                let wrong = self.visit(guessed, byte, -1);
                let right = self.visit(*state, byte, 1);
                totals.add(wrong, -1);
                totals.add(right, 1);
                guessed = (wrong & NEXT) as usize;
                *state = (right & NEXT) as usize;
            }
            if guessed == *state {
                *state = (end & NEXT) as usize;
            }
        }
        totals
    }

    /// Takes all chains through `steps`, and returns the sum of the entries. It stops after a step that met an unmade one.
    fn run(
        &mut self,
        block: &[u8; BLOCK_BYTES],
        steps: &mut std::ops::Range<usize>,
        ends: &mut [u64; CHAINS],
    ) -> (u64, Option<usize>) {
        // Masking a place both drops the entry's other fields and spares a check.
        let mask = self.entries.len() - 1;
        let entries = &self.entries[..=mask];
        let visits = &mut self.visits[..=mask];
        let mut at = *ends;
        let mut sum = 0;
        let mut unmade_at = None;
        for step in steps.start..steps.end.min(CHAIN_BYTES) {
            for (chain, entry) in at.iter_mut().enumerate() {
                let place =
                    (*entry as usize | usize::from(block[chain * CHAIN_BYTES + step])) & mask;
                visits[place] = visits[place].wrapping_add(1);
                *entry = entries[place];
                sum += *entry;
            }
            if sum >= UNMADE {
                unmade_at = Some(step);
                break;
            }
        }
        *ends = at;
        steps.start = unmade_at.map_or(steps.end, |step| step + 1);
        (sum, unmade_at)
    }

    /// Hands on each byte that has been counted, with its state and how often, and forgets the counts.
    pub fn drain(&mut self, mut take: impl FnMut(&BitMoves, State, u8, u64)) {
        for (place, visits) in self.visits.iter_mut().enumerate().filter(|(_, visits)| **visits > 0)
        {
            take(&self.moves, self.states[place / 256], place as u8, std::mem::take(visits).into());
        }
    }

    /// Forgets every state. The counts must have been drained.
    pub fn clear(&mut self) {
        (self.states, self.numbers, self.entries, self.edges, self.visits) = Default::default();
    }
}
