//! Plays a game on symbols that come in order, from a named generator or a recording.

use std::time::Instant;

use super::{Progress, deck_writer::DeckWriter, streamed_race::StreamedRace};
use crate::{
    Game, Stop,
    error::{Fallible, require},
    keys::INPUT,
    record::{Doublings, Part},
    sim::{Bins, Engine, RaceTally, Tally},
    symbols::Symbols,
    threads::{self, Threads},
};

pub(super) struct StreamedRun<'a> {
    pub game: &'a Game,
    pub engine: &'a Engine,
    pub bins: Option<Bins>,
    /// `None` plays until the deadline or the end of the input.
    pub games: Option<u64>,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

/// One race along the stream, with its tally at each doubling.
struct Follower {
    race: StreamedRace,
    doublings: Doublings<RaceTally>,
}

impl Follower {
    fn play(&mut self, mut symbols: &[u8], games: u64) {
        while !symbols.is_empty() && self.race.games() < games {
            let played = self.race.games();
            let pause = played + self.doublings.room_after(played).min(games - played);
            symbols = self.race.play(symbols, pause);
            self.doublings.reach(self.race.games(), &self.race.tally);
        }
    }
}

impl StreamedRun<'_> {
    pub fn play(
        &self,
        threads: &Threads,
        source: &mut dyn Symbols,
        part: &mut Part,
        mut decks: Option<&mut DeckWriter>,
        progress: &mut dyn FnMut(Progress),
    ) -> Fallible<()> {
        let (horizon, wanted) = (self.game.rules().horizon(), self.games.unwrap_or(u64::MAX));
        let endless_races = self.game.races().filter(|_| horizon.is_none());
        let follow = |race| Follower {
            race: StreamedRace::new(&race, self.bins),
            doublings: Doublings::new(),
        };
        let mut followers: Vec<Follower> = endless_races.map(follow).collect();
        let (mut symbols, mut has_more, mut played, mut read) = (Vec::new(), true, 0, 0);
        while has_more && played < wanted && !self.stop.is_set() {
            symbols.clear();
            has_more = source.read(&mut symbols)?;
            read += symbols.len();
            if let Some(horizon) = horizon {
                symbols.truncate(
                    ((symbols.len() / horizon) as u64).min(wanted - played) as usize * horizon,
                );
                decks.as_mut().map(|decks| decks.write(&symbols)).transpose()?;
                self.score(&symbols, horizon, part);
                played = part.games();
            } else if let [only] = &mut followers[..] {
                only.play(&symbols, wanted);
                played = only.race.games();
            } else {
                threads.run(|| {
                    threads::for_each(&mut followers, |(_, race)| race.play(&symbols, wanted))
                })?;
                played = followers.iter().map(|race| race.race.games()).min().unwrap_or(0);
            }
            progress(Progress { games: played, of: self.games });
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        if let Some(doublings) = followers.iter().map(|race| race.doublings.len()).min() {
            let across = |pick: &dyn Fn(&Follower) -> &RaceTally| Tally {
                races: followers.iter().map(|race| pick(race).clone()).collect(),
            };
            part.tally = across(&|race| &race.race.tally);
            part.doublings.0 =
                (0..doublings).map(|times| across(&|race| &race.doublings[times])).collect();
        }
        if !self.stop.is_set() {
            require!(read > 0, "{INPUT} holds no flips or decks");
            require!(
                self.games.is_none_or(|games| played == games),
                "{INPUT} holds only {played} games, fewer than the {wanted} asked for; leave out the size to play them all"
            );
        }
        Ok(())
    }

    /// Adds whole games of `horizon` symbols to the part, pausing at each doubling.
    fn score(&self, mut symbols: &[u8], horizon: usize, part: &mut Part) {
        while !symbols.is_empty() {
            let games =
                part.doublings.room_after(part.games()).min((symbols.len() / horizon) as u64);
            let (now, later) = symbols.split_at(games as usize * horizon);
            part.tally.add(&self.engine.score_sequences(self.game, self.bins, now));
            part.doublings.reach(part.games(), &part.tally);
            symbols = later;
        }
    }
}
