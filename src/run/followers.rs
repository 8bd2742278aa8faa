//! Follows all the endless races of a game along one stream.

use crate::{
    numbers::bits::Bits,
    record::{Doublings, ExactValues, Part, Reading},
    sim::{
        RaceTally, Tally,
        stream::{StreamedRace, decode::ThrowDecoder},
    },
    stats::Law,
    system::threads,
};

/// A stream is given up once a game has lasted this long, and has a p-value this small. That is a
/// `fail` after any correction, and a good stream never gets there.
const STALLED_LENGTH: u64 = 1 << 20;
const STALLED_P_VALUE: f64 = 1e-20;

/// The states that one race's table may have, and that all races' may. Each takes 4 kB.
const STATES_A_RACE: usize = 1 << 12;
const STATES_IN_ALL: usize = 1 << 16;

/// One race, with its tally at each doubling.
struct Follower<'a> {
    race: StreamedRace<'a>,
    doublings: Doublings<RaceTally>,
}

impl Follower<'_> {
    fn play(&mut self, bits: &Bits, games: u64) {
        let mut at = 0;
        while at < bits.len() && self.race.games() < games {
            let played = self.race.games();
            let doubling = played.saturating_add(self.doublings.room_after(played));
            at = self.race.play(bits, at, doubling.min(games));
            if self.race.games() == doubling {
                self.doublings.reach(doubling, self.race.counts().0);
            }
        }
    }
}

pub(super) struct Followers<'a> {
    exact_values: &'a ExactValues,
    each: Vec<Follower<'a>>,
    /// The number of the race that last looked stalled, and the law of its length.
    suspect: Option<(usize, Option<Law>)>,
}

impl<'a> Followers<'a> {
    pub fn new(exact_values: &'a ExactValues, decoder: &'a ThrowDecoder) -> Self {
        let ExactValues { game, bins, .. } = exact_values;
        let most_states = STATES_A_RACE.min(STATES_IN_ALL / game.race_count());
        let follow = |race| Follower {
            race: StreamedRace::new(&race, decoder, *bins, most_states),
            doublings: Doublings::new(),
        };
        Self { exact_values, each: game.races().map(follow).collect(), suspect: None }
    }

    /// Plays each race on, up to `games`.
    pub fn play(&mut self, bits: &Bits, games: u64) {
        threads::for_each(&mut self.each, |(_, follower)| follower.play(bits, games));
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

    /// Puts the counts in `part`. The symbols in `reading` are those of the race that read furthest.
    pub fn finish(mut self, part: &mut Part, reading: &mut Reading) {
        let counts: Vec<(&RaceTally, &[u64])> =
            self.each.iter_mut().map(|follower| follower.race.counts()).collect();
        part.tally = Tally { races: counts.iter().map(|(tally, _)| (*tally).clone()).collect() };
        reading.symbols = counts
            .iter()
            .map(|(_, symbols)| *symbols)
            .max_by_key(|symbols| symbols.iter().sum::<u64>())
            .unwrap_or_default()
            .into();
        reading.unfinished = self.each.iter().map(|follower| follower.race.unfinished()).collect();
        let doublings =
            self.each.iter().map(|follower| follower.doublings.len()).min().unwrap_or(0);
        let across = |times: usize| Tally {
            races: self.each.iter().map(|follower| follower.doublings[times].clone()).collect(),
        };
        part.doublings.0 = (0..doublings).map(across).collect();
    }
}
