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
const STATES_PER_RACE: usize = 1 << 12;
const STATES_IN_ALL: usize = 1 << 16;

/// One race, with its tally at each doubling.
struct Follower<'a> {
    race: StreamedRace<'a>,
    doublings: Doublings<RaceTally>,
}

impl Follower<'_> {
    /// Plays `bits`, or until there are `games`, pausing at each doubling to note the tally.
    fn play(&mut self, bits: &Bits, games: u64) {
        let mut at = 0;
        while at < bits.len() && self.race.games() < games {
            let played = self.race.games();
            let doubling = played.saturating_add(self.doublings.room_after(played));
            at = self.race.play(bits, at, doubling.min(games));
            if self.race.games() == doubling {
                let (tally, _) = self.race.counts();
                self.doublings.reach(doubling, tally);
            }
        }
    }
}

pub(super) struct Followers<'a> {
    exact_values: &'a ExactValues,
    each: Vec<Follower<'a>>,
    suspect: Option<Suspect>,
}

/// The race that last looked stalled. It is remembered because its law is costly to work out.
struct Suspect {
    race_number: usize,
    length_law: Option<Law>,
}

impl<'a> Followers<'a> {
    pub fn new(exact_values: &'a ExactValues, decoder: &'a ThrowDecoder) -> Self {
        let ExactValues { game, bins, .. } = exact_values;
        let most_states = STATES_PER_RACE.min(STATES_IN_ALL / game.race_count());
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

    /// The games of the race that has finished fewest.
    pub fn games(&self) -> u64 {
        self.each.iter().map(|follower| follower.race.games()).min().unwrap_or(0)
    }

    /// The length of the longest game under way, if it shows that games have stopped ending.
    pub fn stalled(&mut self) -> Option<u64> {
        let lengths = self.each.iter().map(|follower| follower.race.unfinished());
        let (length, number) =
            lengths.zip(0..).max().filter(|&(length, _)| length >= STALLED_LENGTH)?;
        self.suspect.take_if(|suspect| suspect.race_number != number);
        let suspect = self.suspect.get_or_insert_with(|| Suspect {
            race_number: number,
            length_law: self.exact_values.length_law(number),
        });
        let p_value = suspect.length_law.as_ref()?.unfinished_p_value(length);
        (p_value < STALLED_P_VALUE).then_some(length)
    }

    /// Puts the counts in `part`. `reading` gets the symbols of the race that read furthest.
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
        let across = |doubling: usize| Tally {
            races: self.each.iter().map(|follower| follower.doublings[doubling].clone()).collect(),
        };
        part.doublings.0 = (0..doublings).map(across).collect();
    }
}
