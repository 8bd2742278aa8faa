//! Plays an endless race along one stream of bits, up to an exact number of games.
//!
//! There are three ways to move on, and the race takes the longest stride that cannot pass its last
//! game:
//!
//! ```text
//! bits   ...|........|........|=================|=================|........|........|..
//!        bit  byte     byte     block             block             byte     byte    bit
//! ```
//!
//! - A *block* is thousands of bytes through the [`ByteTable`] at once. It tells only how many
//!   symbols and games it held, so it is of no use for a histogram of lengths. A block that turns
//!   out to reach the last game is taken back.
//! - A *byte* is one lookup in the table, which also tells where its games end.
//! - A *bit* goes through the automaton itself. Bits lead up to a whole byte and play the byte in
//!   which the last game ends. They play everything if there is no room for a table.
//!
//! Blocks and bytes only count visits in the table. `settle` turns those into wins and symbols.

use std::hint::select_unpredictable;

use super::byte_table::{BLOCK_BYTES, BitMoves, ByteTable, JointState};
use crate::{
    game::RaceSpec,
    numbers::bits::Bits,
    sim::{Bins, RaceTally, stream::decode::ThrowDecoder},
};

/// With room for fewer states than this, a table would be made anew all the time.
const FEWEST_STATES: usize = 24;

/// Visits are counted in 32 bits, so they are settled after this many bytes.
const MOST_UNSETTLED_BYTES: u64 = 1 << 31;

/// Plays an endless race along one stream of bits, game after game. Its state carries from one
/// buffer to the next, so only the very last, unfinished game is dropped.
pub(crate) struct StreamedRace<'a> {
    table: ByteTable<'a>,
    /// The table is emptied once it has more states than this.
    most_states: usize,
    bins: Option<Bins>,
    state: JointState,
    /// The symbols of the game that is under way.
    length: u64,
    /// The games that have ended, whether they are settled or not.
    games: u64,
    /// The games that are settled. It lacks those of the bytes that are counted in the table.
    tally: RaceTally,
    /// How often each symbol has come, which lacks the same bytes.
    symbols: Vec<u64>,
    /// At least as many as the bytes that are counted in the table.
    unsettled_bytes: u64,
    /// A guess at the games in the next block, which spares playing one only to take it back.
    games_in_last_block: u64,
}

impl<'a> StreamedRace<'a> {
    pub fn new(
        race: &RaceSpec,
        decoder: &'a ThrowDecoder,
        bins: Option<Bins>,
        most_states: usize,
    ) -> Self {
        let table = ByteTable::new(BitMoves::new(decoder, race));
        let tally = RaceTally::empty(race.players(), bins);
        let symbols = vec![0; race.rules.symbol_count()];
        Self {
            table,
            most_states,
            bins,
            state: JointState::default(),
            length: 0,
            games: 0,
            tally,
            symbols,
            unsettled_bytes: 0,
            games_in_last_block: 0,
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The symbols of the game that is under way.
    pub fn unfinished(&self) -> u64 {
        self.length
    }

    /// The tally so far, and how often each symbol has come.
    pub fn counts(&mut self) -> (&RaceTally, &[u64]) {
        self.settle();
        self.tally.total = self.symbols.iter().sum::<u64>() - self.length;
        (&self.tally, &self.symbols)
    }

    /// Adds what has been counted in the table to the tally.
    fn settle(&mut self) {
        let Self { table, tally, symbols, bins, .. } = self;
        table.drain(|moves, mut state, byte, times| {
            // The table cannot know how long a byte's first game was, so `play_bytes` has counted
            // that length already. `length` is known from the end of that game on.
            let mut length = None;
            for (symbol, outcome) in moves.steps(&mut state, byte) {
                symbols[usize::from(symbol)] += times;
                length = length.map(|length| length + 1);
                if let Some(outcome) = outcome {
                    tally.counts[outcome] += times;
                    if let (Some(length), Some(bins)) = (length, *bins) {
                        tally.add_to_histogram(outcome, length, bins, times);
                    }
                    length = Some(0);
                }
            }
        });
        self.unsettled_bytes = 0;
    }

    /// Plays from bit `at` until `games` have been played in all, and returns where it stopped.
    pub fn play(&mut self, bits: &Bits, mut at: usize, games: u64) -> usize {
        while self.games < games && at < bits.len() {
            if at.is_multiple_of(8) && self.most_states >= FEWEST_STATES {
                let bytes = &bits.values::<u8>()[at / 8..];
                // A block does not tell its games' lengths.
                let in_blocks =
                    if self.bins.is_none() { self.play_blocks(bytes, games) } else { 0 };
                let rest = &bytes[in_blocks..];
                let played =
                    in_blocks + self.play_bytes(&rest[..rest.len().min(BLOCK_BYTES)], games);
                at += 8 * played;
                if played > 0 {
                    continue;
                }
            }
            self.play_bit(bits.bit(at));
            at += 1;
        }
        at
    }

    fn play_bit(&mut self, bit: bool) {
        let Some((symbol, outcome)) = self.table.moves.step(&mut self.state, bit) else { return };
        self.symbols[usize::from(symbol)] += 1;
        self.length += 1;
        if let Some(outcome) = outcome {
            self.tally.add_game(outcome, std::mem::take(&mut self.length), self.bins);
            self.games += 1;
        }
    }

    /// Readies the table for up to a block, and returns the present state's place in it.
    fn make_room(&mut self) -> usize {
        let is_full = self.table.state_count() > self.most_states;
        if is_full || self.unsettled_bytes > MOST_UNSETTLED_BYTES {
            self.settle();
        }
        if is_full {
            self.table.clear();
        }
        self.unsettled_bytes += BLOCK_BYTES as u64;
        self.table.place_of(self.state)
    }

    /// Plays the bytes before the one that would reach `games`, and returns how many.
    fn play_bytes(&mut self, bytes: &[u8], games: u64) -> usize {
        let mut place = self.make_room();
        let mut played = 0;
        for &byte in bytes {
            let (next, ends) = self.table.peek(place, byte);
            if self.games + u64::from(ends.games) >= games {
                break;
            }
            self.table.visit(place, byte, 1);
            let length = self.length + u64::from(ends.until_first);
            if let Some(bins) = self.bins {
                // A byte that ends no game is added 0 times, which spares a branch that is hard to
                // foresee.
                self.tally.add_to_histogram(
                    ends.first_outcome.into(),
                    length.max(bins.first),
                    bins,
                    (ends.games > 0).into(),
                );
            }
            self.length = select_unpredictable(ends.games > 0, ends.after_last.into(), length);
            place = next;
            played += 1;
            self.games += u64::from(ends.games);
        }
        self.state = self.table.state_at(place);
        played
    }

    /// Plays the blocks before the one that would reach `games`, and returns their bytes.
    fn play_blocks(&mut self, bytes: &[u8], games: u64) -> usize {
        let mut played = 0;
        let mut last_with_games = None;
        for block in bytes.as_chunks::<BLOCK_BYTES>().0 {
            if games - self.games <= self.games_in_last_block {
                break;
            }
            let start = self.make_room();
            let mut end = start;
            let totals = self.table.play(&mut end, block);
            self.games_in_last_block = totals.games;
            if self.games + totals.games >= games {
                self.table.unplay(start, block);
                break;
            } else if totals.games > 0 {
                last_with_games = Some((self.state, block));
                self.length = 0;
            } else {
                self.length += totals.symbols;
            }
            self.state = self.table.state_at(end);
            self.games += totals.games;
            played += BLOCK_BYTES;
        }
        if let Some((state, block)) = last_with_games {
            self.length += self.symbols_after_last_game(state, block);
        }
        played
    }

    /// The symbols after the last game of a block that was played from `state`. Playing a block
    /// does not tell where its games end, so this reads it again, and counts nothing.
    fn symbols_after_last_game(&mut self, state: JointState, block: &[u8; BLOCK_BYTES]) -> u64 {
        let mut place = self.table.place_of(state);
        let mut after = 0;
        for &byte in block {
            let (next, ends) = self.table.peek(place, byte);
            after = select_unpredictable(ends.games > 0, 0, after) + u64::from(ends.after_last);
            place = next;
        }
        after
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::game::{
        Scorer,
        testing::{endless_races, seeded},
    };

    fn words_to_repeat() -> impl Strategy<Value = u64> {
        prop_oneof![Just(0), Just(u64::MAX), any::<u64>()]
    }

    proptest! {
        #![proptest_config(seeded(120))]

        /// A stream of one word over and over keeps a wrong guess wrong for good.
        #[test]
        fn every_way_through_a_stream_equals_the_rolling_window(
            game in endless_races(5, 7),
            (seed, repeated) in (any::<u64>(), prop::option::weighted(0.3, words_to_repeat())),
            lengths in prop::collection::vec(prop_oneof![0..200usize, 50_000..180_000usize], 1..4),
            games in prop_oneof![1..40_000u64, Just(u64::MAX)],
            is_binned in prop::bool::weighted(0.3),
            most_states in prop::sample::select(vec![0, FEWEST_STATES, 4096]),
            is_recorded in any::<bool>(),
        ) {
            let race = game.everyone();
            let bins = is_binned.then_some(Bins { first: 1, width: 2, count: 20 });
            let mut generator = rand_pcg::Pcg64::seed_from_u64(seed);
            let mut all = Bits::default();
            let mut buffers = Vec::from_iter(lengths.iter().map(|&length| {
                let word = |_| repeated.unwrap_or(generator.next_u64());
                Bits::from_words((0..length.div_ceil(64)).map(word).collect(), length)
            }));
            for buffer in &buffers {
                all.append(buffer);
            }
            let mut decoder = ThrowDecoder::for_throws_of(race.rules);
            let throws: Vec<u8> = decoder.throws(&all).collect();
            if is_recorded {
                decoder = ThrowDecoder::of_encoded(race.rules.symbol_count());
                buffers = throws.chunks(60_001).map(|throws| decoder.encode(throws)).collect();
            }

            let mut scorer = Scorer::new(&race);
            let mut tally = RaceTally::empty(race.players(), bins);
            let mut symbols = vec![0; race.rules.symbol_count()];
            let mut length = 0;
            for &symbol in &throws {
                if tally.games() < games {
                    symbols[usize::from(symbol)] += 1;
                    length += 1;
                    if scorer.push(symbol) != 0 {
                        tally.add_game(scorer.outcome(), std::mem::take(&mut length), bins);
                        scorer.restart();
                    }
                }
            }

            let mut streamed = StreamedRace::new(&race, &decoder, bins, most_states);
            for buffer in &buffers {
                let paused = streamed.play(buffer, 0, games / 3);
                streamed.play(buffer, paused, games);
            }
            prop_assert_eq!((streamed.games(), streamed.unfinished()), (tally.games(), length));
            prop_assert_eq!(streamed.counts(), (&tally, &symbols[..]));
        }
    }
}
