//! Follows all the endless races of a game along one stream.

use super::streamed_race::StreamedRace;
use crate::{
    error::Fallible,
    record::{Doublings, ExactValues, Part},
    sim::{RaceTally, Tally},
    stats::Law,
    threads::{self, Threads},
};

/// A stream is given up once a game has lasted this long, and has a p-value this small. That is a
/// `fail` after any correction, and a good stream never gets there.
const STALLED_LENGTH: u64 = 1 << 20;
const STALLED_P_VALUE: f64 = 1e-20;

/// One race, with its tally at each doubling.
struct Follower {
    race: StreamedRace,
    doublings: Doublings<RaceTally>,
    /// The symbols of the last buffer that it had no use for.
    unused: usize,
}

impl Follower {
    fn play(&mut self, mut symbols: &[u8], games: u64) {
        while !symbols.is_empty() && self.race.games() < games {
            let played = self.race.games();
            let pause = played + self.doublings.room_after(played).min(games - played);
            symbols = self.race.play(symbols, pause);
            self.doublings.reach(self.race.games(), &self.race.tally);
        }
        self.unused = symbols.len();
    }
}

pub(super) struct Followers<'a> {
    exact_values: &'a ExactValues,
    /// None, if the games end by themselves.
    each: Vec<Follower>,
    /// The number of the race that last looked stalled, and the law of its length.
    suspect: Option<(usize, Option<Law>)>,
}

impl<'a> Followers<'a> {
    pub fn new(exact_values: &'a ExactValues) -> Self {
        let ExactValues { game, bins, .. } = exact_values;
        let follow = |race| Follower {
            race: StreamedRace::new(&race, *bins),
            doublings: Doublings::new(),
            unused: 0,
        };
        let each = game.races().filter(|race| race.rules.horizon().is_none()).map(follow).collect();
        Self { exact_values, each, suspect: None }
    }

    /// Plays each race on, up to `games`, and returns how many of the symbols any of them used.
    pub fn play(&mut self, symbols: &[u8], games: u64, threads: &Threads) -> Fallible<usize> {
        match &mut self.each[..] {
            [only] => only.play(symbols, games),
            all => threads
                .run(|| threads::for_each(all, |(_, follower)| follower.play(symbols, games)))?,
        }
        Ok(symbols.len() - self.each.iter().map(|follower| follower.unused).min().unwrap_or(0))
    }

    /// The fewest of any race.
    pub fn games(&self) -> u64 {
        self.each.iter().map(|follower| follower.race.games()).min().unwrap_or(0)
    }

    /// The length of a game that shows that games have stopped ending.
    pub fn stalled(&mut self) -> Option<u64> {
        let lengths = self.each.iter().map(|follower| follower.race.unfinished());
        let (length, number) =
            lengths.zip(0..).max().filter(|&(length, _)| length >= STALLED_LENGTH)?;
        self.suspect.take_if(|(suspect, _)| *suspect != number);
        let (_, law) =
            self.suspect.get_or_insert_with(|| (number, self.exact_values.length_law(number)));
        (law.as_ref()?.unfinished_p_value(length) < STALLED_P_VALUE).then_some(length)
    }

    /// Puts the counts in `part`, and returns the length of each race's unfinished game.
    pub fn finish(self, part: &mut Part) -> Vec<u64> {
        if let Some(doublings) = self.each.iter().map(|follower| follower.doublings.len()).min() {
            let across = |pick: &dyn Fn(&Follower) -> &RaceTally| Tally {
                races: self.each.iter().map(|follower| pick(follower).clone()).collect(),
            };
            part.tally = across(&|follower| &follower.race.tally);
            part.doublings.0 = (0..doublings)
                .map(|times| across(&|follower| &follower.doublings[times]))
                .collect();
        }
        self.each.iter().map(|follower| follower.race.unfinished()).collect()
    }
}
