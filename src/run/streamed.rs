//! Plays a game on symbols that come in order, from a named generator or a recording.

use std::time::Instant;

use super::{Progress, deck_writer::DeckWriter, followers::Followers};
use crate::{
    Stop,
    error::Fallible,
    game::Fingerprint,
    record::{ExactValues, Part, Reading},
    sim::Engine,
    symbols::Symbols,
    threads::Threads,
};

pub(super) struct StreamedRun<'a> {
    pub exact_values: &'a ExactValues,
    pub engine: &'a Engine,
    /// `None` plays until the deadline or the end of the input.
    pub games: Option<u64>,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

impl StreamedRun<'_> {
    /// Fills in `part`, and returns how many symbols were played.
    pub fn play(
        &self,
        threads: &Threads,
        source: &mut dyn Symbols,
        part: &mut Part,
        mut decks: Option<&mut DeckWriter>,
        progress: &mut dyn FnMut(Progress),
    ) -> Fallible<u64> {
        let (rules, wanted) = (self.exact_values.game.rules(), self.games.unwrap_or(u64::MAX));
        let counted = if rules.deck().is_some() { 0 } else { rules.symbol_count() };
        let mut reading =
            Reading { symbols: vec![0; counted], planned: self.games, ..Reading::default() };
        let mut followers = Followers::new(self.exact_values);
        let (mut symbols, mut has_more, mut games, mut played) = (Vec::new(), true, 0, 0);
        while has_more && games < wanted && !self.stop.is_set() && !reading.cut_short {
            symbols.clear();
            has_more = source.read(&mut symbols)?;
            if reading.fingerprints.is_empty() {
                reading.fingerprints.push(Fingerprint::new(rules, &symbols));
            }
            if let Some(horizon) = rules.horizon() {
                symbols.truncate(
                    ((symbols.len() / horizon) as u64).min(wanted - games) as usize * horizon,
                );
                decks.as_mut().map(|decks| decks.write(&symbols)).transpose()?;
                self.score(&symbols, horizon, part);
                games = part.games();
            } else {
                symbols.truncate(followers.play(&symbols, wanted, threads)?);
                games = followers.games();
                if let Some(length) = followers.stalled() {
                    reading.notes.push(format!(
                        "stopped reading, since a game had not ended after {length} symbols"
                    ));
                    reading.cut_short = true;
                }
            }
            count(&symbols, &mut reading.symbols);
            played += symbols.len() as u64;
            progress(Progress { games, of: self.games });
            has_more &= self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        }
        reading.cut_short |= self.stop.is_set() && games < wanted;
        reading.unfinished = followers.finish(part);
        part.reading = Some(reading);
        Ok(played)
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

fn count(symbols: &[u8], counts: &mut [u64]) {
    match counts {
        [] => {}
        // Summing in bytes is many times quicker than a tally, and 255 of them cannot overflow.
        [zeros, ones] => {
            let sum: u64 = symbols
                .chunks(255)
                .map(|run| u64::from(run.iter().fold(0, |sum: u8, &one| sum.wrapping_add(one))))
                .sum();
            (*zeros, *ones) = (*zeros + symbols.len() as u64 - sum, *ones + sum);
        }
        _ => symbols.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1),
    }
}
