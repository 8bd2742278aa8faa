//! An endless race on random bits as one automaton, the throw's and the race's together, which
//! takes a byte at a step.
//!
//! The table has an *entry* for each state and byte. Take HH v TH on a fair coin, at the start of a
//! game:
//!
//! ```text
//! the byte's flips   H H | T T H | T H | T
//! its entry          8 symbols, 3 games, and the next state is "after T"
//! ```
//!
//! A stream is played by counting the visits to each entry. What an entry does to the tally, here
//! one win for HH and two for TH, is worked out only when the counts are wanted. Entries are made
//! as they are first needed.
//!
//! Each lookup has to wait for the one before, so a *block* of bytes is cut into *chains*, which
//! are played side by side. Only the first chain's starting state is known, and the others guess
//! that theirs is the same. A race soon forgets where it began, so a wrong guess is cheap to mend:
//!
//! ```text
//! a chain's bytes       b0    b1    b2    b3 ...
//! from the guess      A --> D --> C --> E -->     the visits (A, b0) and (D, b1) are taken back,
//! from the true state B --> F --> C               and (B, b0) and (F, b1) counted in their place
//! ```
//!
//! From `C` on the two agree. If they never do, the whole chain is played again, so the counts are
//! exact on any input.
//!
//! A *place* is an index into the table: 256 times a state's number, plus a byte. A state's own
//! place is that of its byte 0.

use std::{collections::HashMap, ops::Range};

use crate::{
    game::{Automaton, RaceSpec},
    sim::stream::decode::{PartialThrow, ThrowDecoder},
};

const CHAINS: usize = 8;
/// A multiple of every number of bits up to 8, so that throws of one size stay in phase from chain
/// to chain.
const CHAIN_BYTES: usize = 840;
pub(super) const BLOCK_BYTES: usize = CHAINS * CHAIN_BYTES;

// An entry is four fields in one word, so that one addition sums the entries of many steps. Each
// field is followed by room for that sum.
//
//   from bit 0    the next state's place
//   from bit 34   the symbols that the byte decides
//   from bit 47   the games that it ends
//   at bit 60     a mark, if the entry is yet to be made
const NEXT_PLACE: u64 = (1 << 24) - 1;
const SYMBOLS_SHIFT: u32 = 34;
const GAMES_SHIFT: u32 = 47;
const UNMADE: u64 = 1 << 60;
/// The fields have room for the entries of this many steps of every chain.
const STEPS_PER_SUM: usize = CHAIN_BYTES / 8;

/// The place of the state that `entry` leads to.
#[inline(always)]
fn next_place(entry: u64) -> usize {
    (entry & NEXT_PLACE) as usize
}

/// How far the throw under way has got, and the state of the race's own automaton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct JointState {
    throw: PartialThrow,
    race: u32,
}

/// The joint automaton a bit at a time. This defines it, and the table is made from it.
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
    pub fn step(&self, state: &mut JointState, bit: bool) -> Option<(u8, Option<usize>)> {
        let symbol = self.decoder.step(&mut state.throw, bit)?;
        // A recording's faces are padded to a power of two, and a chain that guesses wrongly can
        // read the padding.
        let last_symbol = self.automaton.symbols() as u8 - 1;
        let step = self.automaton.step(state.race as usize, symbol.min(last_symbol));
        state.race = step.next as u32;
        Some((symbol, step.outcome(self.players)))
    }

    /// What [`Self::step`] gives for each symbol that `byte` decides, lowest bit first.
    pub fn steps(
        &self,
        state: &mut JointState,
        byte: u8,
    ) -> impl Iterator<Item = (u8, Option<usize>)> {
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
        let field = |lowest: u32| {
            sign * (entries >> lowest & ((1 << (GAMES_SHIFT - SYMBOLS_SHIFT)) - 1)) as i64
        };
        self.symbols = self.symbols.wrapping_add_signed(field(SYMBOLS_SHIFT));
        self.games = self.games.wrapping_add_signed(field(GAMES_SHIFT));
    }
}

/// Where games end within a byte, which is all that their lengths need.
#[derive(Clone, Copy, Default)]
pub(super) struct GameEnds {
    pub games: u8,
    /// The symbols up to the end of the first game, or all of them if no game ends.
    pub until_first: u8,
    pub first_outcome: u8,
    /// The symbols after the end of the last game, or all of them if no game ends.
    pub after_last: u8,
}

pub(super) struct ByteTable<'a> {
    pub moves: BitMoves<'a>,
    /// The states that have been met, by number.
    states: Vec<JointState>,
    numbers: HashMap<JointState, usize>,
    /// `entries`, `game_ends` and `visits` are indexed by place, and are a power of two long.
    entries: Vec<u64>,
    game_ends: Vec<GameEnds>,
    visits: Vec<u32>,
}

impl<'a> ByteTable<'a> {
    pub fn new(moves: BitMoves<'a>) -> Self {
        Self {
            moves,
            states: Vec::new(),
            numbers: HashMap::new(),
            entries: Vec::new(),
            game_ends: Vec::new(),
            visits: Vec::new(),
        }
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// Where the state's entries start. A state that is new is given unmade ones.
    pub fn place_of(&mut self, state: JointState) -> usize {
        let number = *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            let size = 256 * self.states.len().next_power_of_two();
            // An unmade entry names its own state as the next, so that a chain which has taken it
            // still knows which entry to make.
            self.entries
                .extend((self.entries.len()..size).map(|place| UNMADE | place as u64 & !255));
            self.game_ends.resize(size, GameEnds::default());
            self.visits.resize(size, 0);
            self.states.len() - 1
        });
        256 * number
    }

    pub fn state_at(&self, place: usize) -> JointState {
        self.states[place / 256]
    }

    /// Works out the entry at `place`, a bit at a time, and returns it.
    #[cold]
    fn make(&mut self, place: usize) -> u64 {
        let mut state = self.state_at(place);
        let mut game_ends = GameEnds::default();
        let mut symbols = 0;
        for (_, outcome) in self.moves.steps(&mut state, place as u8) {
            symbols += 1;
            game_ends.after_last += 1;
            if game_ends.games == 0 {
                game_ends.until_first += 1;
            }
            if let Some(outcome) = outcome {
                if game_ends.games == 0 {
                    game_ends.first_outcome = outcome as u8;
                }
                game_ends.games += 1;
                game_ends.after_last = 0;
            }
        }
        let entry = self.place_of(state) as u64
            | symbols << SYMBOLS_SHIFT
            | u64::from(game_ends.games) << GAMES_SHIFT;
        self.entries[place] = entry;
        self.game_ends[place] = game_ends;
        entry
    }

    #[inline]
    fn entry(&mut self, place: usize) -> u64 {
        if self.entries[place] < UNMADE { self.entries[place] } else { self.make(place) }
    }

    /// The next state's place after `byte`, and where games end in it. The byte is not counted.
    #[inline]
    pub fn peek(&mut self, state: usize, byte: u8) -> (usize, GameEnds) {
        let place = state + usize::from(byte);
        let next = next_place(self.entry(place));
        (next, self.game_ends[place])
    }

    /// Counts a byte, or with a `sign` of -1 takes that back. Returns its entry.
    #[inline]
    pub fn visit(&mut self, state: usize, byte: u8, sign: i32) -> u64 {
        let place = state + usize::from(byte);
        self.visits[place] = self.visits[place].wrapping_add_signed(sign);
        self.entry(place)
    }

    /// Takes back a block that was played from `state`.
    pub fn unplay(&mut self, mut state: usize, bytes: &[u8]) {
        for &byte in bytes {
            state = next_place(self.visit(state, byte, -1));
        }
    }

    /// Counts a block, and moves `state` on. Every chain starts from that state, which for all but
    /// the first is a guess. Each is then played again from its true state until the two agree,
    /// which is usually within a few bytes, and the difference is put right.
    pub fn play(&mut self, state: &mut usize, block: &[u8; BLOCK_BYTES]) -> Totals {
        let guess = *state;
        let mut totals = Totals::default();
        let last_entries = self.play_chains(guess, block, &mut totals);
        *state = next_place(last_entries[0]);
        let chains = block.as_chunks::<CHAIN_BYTES>().0;
        for (chain, last_entry) in chains.iter().zip(last_entries).skip(1) {
            let mut guessed = guess;
            let mut bytes = chain.iter();
            while guessed != *state
                && let Some(&byte) = bytes.next()
            {
                let wrong = self.visit(guessed, byte, -1);
                let right = self.visit(*state, byte, 1);
                totals.add(wrong, -1);
                totals.add(right, 1);
                guessed = next_place(wrong);
                *state = next_place(right);
            }
            if guessed == *state {
                *state = next_place(last_entry);
            }
        }
        totals
    }

    /// Plays every chain from the state `guess`, and returns the last entry that each took.
    #[inline]
    fn play_chains(
        &mut self,
        guess: usize,
        block: &[u8; BLOCK_BYTES],
        totals: &mut Totals,
    ) -> [u64; CHAINS] {
        let chains = block.as_chunks::<CHAIN_BYTES>().0;
        let mut latest = [guess as u64; CHAINS];
        for first in (0..CHAIN_BYTES).step_by(STEPS_PER_SUM) {
            let mut steps = first..first + STEPS_PER_SUM;
            while !steps.is_empty() {
                let (sum, unmade_at) = self.step_chains(block, &mut steps, &mut latest);
                totals.add(sum, 1);
                let Some(unmade_at) = unmade_at else { break };
                for (entry, chain) in latest.iter_mut().zip(chains) {
                    if *entry >= UNMADE {
                        *entry = self.entry(next_place(*entry) + usize::from(chain[unmade_at]));
                        totals.add(*entry, 1);
                    }
                }
            }
        }
        latest
    }

    /// The hot loop. It takes all chains through `steps`, from their `latest` entries, and returns
    /// the sum of the entries taken. If a step meets an unmade entry, it stops there and returns
    /// that step too. `steps` is left with those that are still to do.
    fn step_chains(
        &mut self,
        block: &[u8; BLOCK_BYTES],
        steps: &mut Range<usize>,
        latest: &mut [u64; CHAINS],
    ) -> (u64, Option<usize>) {
        // Masking a place both drops the entry's other fields and spares a check.
        let mask = self.entries.len() - 1;
        let entries = &self.entries[..=mask];
        let visits = &mut self.visits[..=mask];
        let mut at = *latest;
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
        *latest = at;
        steps.start = unmade_at.map_or(steps.end, |step| step + 1);
        (sum, unmade_at)
    }

    /// Hands each byte that has been counted to `take`, with the state that it was read in and how
    /// often, and forgets the counts.
    pub fn drain(&mut self, mut take: impl FnMut(&BitMoves, JointState, u8, u64)) {
        for (place, visits) in self.visits.iter_mut().enumerate() {
            if *visits > 0 {
                let times = std::mem::take(visits).into();
                take(&self.moves, self.states[place / 256], place as u8, times);
            }
        }
    }

    /// Forgets every state. The counts must have been drained.
    pub fn clear(&mut self) {
        self.states = Vec::new();
        self.numbers = HashMap::new();
        self.entries = Vec::new();
        self.game_ends = Vec::new();
        self.visits = Vec::new();
    }
}
