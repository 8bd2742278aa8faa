//! Plays a game on symbols that come in order, from a named generator or a recording.

use web_time::Instant;

use super::{Progress, followers::Followers, game_files::GameFiles};
use crate::{
    error::Fallible,
    game::{Fingerprint, LONGEST_FINGERPRINT},
    numbers::bits::Bits,
    record::{
        ExactValues, Part, Reading,
        order::{self, Order},
    },
    sim::{
        Engine,
        stream::{decode::ThrowDecoder, symbols::Symbols},
    },
    system::{stop::Stop, threads::Threads},
};

/// Reading ahead could wait on a pipe for what is never needed. So it is done only while more than
/// this many reads like the last are still wanted.
const READ_AHEAD_MARGIN: u64 = 4;

pub(super) struct StreamedRun<'a> {
    pub exact_values: &'a ExactValues,
    pub engine: &'a Engine,
    /// `None` plays until the deadline or the end of the input.
    pub games: Option<u64>,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

impl StreamedRun<'_> {
    fn wants_more_than(&self, games: u64) -> bool {
        games < self.games.unwrap_or(u64::MAX) && !self.stop.is_set()
    }

    fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    /// Plays endless races on the bits that `read` gives, until it gives none. Fills in `part`, and
    /// returns how many symbols were played.
    pub fn play_endless(
        &self,
        threads: &Threads,
        decoder: &ThrowDecoder,
        read: &mut dyn FnMut() -> Fallible<Option<Bits>>,
        part: &mut Part,
        files: &mut GameFiles,
        progress: &mut dyn FnMut(Progress),
    ) -> Fallible<u64> {
        let rules = self.exact_values.game.rules();
        let wanted = self.games.unwrap_or(u64::MAX);
        let mut reading = Reading { planned: self.games, ..Reading::default() };
        let mut followers = Followers::new(self.exact_values, decoder);
        let mut already_read = None;
        let mut games = 0;
        // This starts so high that nothing is read ahead until one read has been played.
        let mut games_per_read = wanted;
        let mut first_symbols = Bits::default();
        while self.wants_more_than(games)
            && let Some(bits) = already_read.take().unwrap_or_else(&mut *read)?
        {
            if reading.fingerprints.is_empty() {
                reading.fingerprints.push(Fingerprint::new(
                    rules,
                    &Vec::from_iter(decoder.throws(&bits).take(LONGEST_FINGERPRINT)),
                ));
            }
            first_symbols.extend_up_to(&bits, order::MOST_SYMBOLS);
            files.write_stream(&self.exact_values.game, decoder, &bits, wanted)?;
            let reads_ahead = games_per_read.saturating_mul(READ_AHEAD_MARGIN) < wanted - games;
            let play = || followers.play(&bits, wanted);
            let mut read_ahead = || {
                if reads_ahead {
                    already_read = Some(read());
                }
            };
            if reads_ahead && threads.count() > 1 {
                threads.run_beside(play, read_ahead)?;
            } else {
                threads.run(play)?;
                read_ahead();
            }
            games_per_read = followers.games() - games + 1;
            games = followers.games();
            progress(Progress { games, of: self.games });
            if let Some(length) = followers.stalled() {
                reading.notes.push(format!(
                    "stopped reading, since a game had not ended after {length} symbols"
                ));
                reading.cut_short = true;
            }
            if reading.cut_short || !self.has_time() {
                break;
            }
        }
        followers.finish(part, &mut reading);
        reading.order =
            Order::of(&self.exact_values.game, part.games(), decoder.throws(&first_symbols));
        let played = reading.symbols.iter().sum();
        self.close(reading, part);
        Ok(played)
    }

    /// Plays games of `horizon` symbols from `source`. Fills in `part`, and returns how many
    /// symbols were played.
    pub fn play_finite(
        &self,
        horizon: usize,
        source: &mut dyn Symbols,
        part: &mut Part,
        files: &mut GameFiles,
        progress: &mut dyn FnMut(Progress),
    ) -> Fallible<u64> {
        let rules = self.exact_values.game.rules();
        let wanted = self.games.unwrap_or(u64::MAX);
        let counted = Reading::symbols_counted(rules);
        let mut reading =
            Reading { symbols: vec![0; counted], planned: self.games, ..Reading::default() };
        let mut symbols = Vec::new();
        let mut has_more = true;
        let mut first_symbols = Vec::new();
        while has_more && self.wants_more_than(part.games()) {
            symbols.clear();
            has_more = source.read(&mut symbols)?;
            if reading.fingerprints.is_empty() {
                reading.fingerprints.push(Fingerprint::new(rules, &symbols));
            }
            let games = ((symbols.len() / horizon) as u64).min(wanted - part.games());
            symbols.truncate(games as usize * horizon);
            files.write_sequences(self.engine, &self.exact_values.game, &symbols)?;
            first_symbols.extend(symbols.iter().take(order::MOST_SYMBOLS - first_symbols.len()));
            self.score(&symbols, horizon, part);
            count_symbols(&symbols, &mut reading.symbols);
            progress(Progress { games: part.games(), of: self.games });
            has_more &= self.has_time();
        }
        reading.order = Order::of(&self.exact_values.game, part.games(), first_symbols.into_iter());
        self.close(reading, part);
        Ok(part.games() * horizon as u64)
    }

    /// Gives the part its reading, which has a first fingerprint even if nothing was read.
    fn close(&self, mut reading: Reading, part: &mut Part) {
        reading.fingerprints.resize_with(1, Fingerprint::default);
        reading.cut_short |= self.stop.is_set() && part.games() < self.games.unwrap_or(u64::MAX);
        part.reading = Some(reading);
    }

    /// Adds whole games of `horizon` symbols to the part, pausing at each doubling.
    fn score(&self, mut symbols: &[u8], horizon: usize, part: &mut Part) {
        let ExactValues { game, bins, .. } = self.exact_values;
        while !symbols.is_empty() {
            let games =
                part.doublings.room_after(part.games()).min((symbols.len() / horizon) as u64);
            let (now, later) = symbols.split_at(games as usize * horizon);
            part.tally.add(&self.engine.score_sequences(game, *bins, now));
            part.doublings.reach(part.games(), &part.tally);
            symbols = later;
        }
    }
}

/// Adds to `counts`, which is empty for a deck.
fn count_symbols(symbols: &[u8], counts: &mut [u64]) {
    match counts {
        [] => {}
        // Summing in bytes is many times quicker than a tally, and 255 of them cannot overflow.
        [zeros, ones] => {
            let sum: u64 = symbols
                .chunks(255)
                .map(|run| u64::from(run.iter().fold(0, |sum: u8, &one| sum.wrapping_add(one))))
                .sum();
            *zeros += symbols.len() as u64 - sum;
            *ones += sum;
        }
        _ => {
            for &symbol in symbols {
                counts[usize::from(symbol)] += 1;
            }
        }
    }
}
