//! The counts that a back end returns.

use serde::{Deserialize, Serialize};

use crate::game::Game;

/// Ranges of equal width for a game's length or tricks. The last has no end, and where `first` is
/// past 1 the first takes all the values before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bins {
    pub first: u64,
    pub width: u64,
    pub count: usize,
}

impl Bins {
    /// At most `most` bins of a round width for `span` values from `first`, and then the tail.
    pub fn spanning(first: u64, span: u64, most: u64) -> Self {
        let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = widths.find(|&width| span.div_ceil(width) <= most).unwrap_or(span);
        Self { first, width, count: span.div_ceil(width) as usize + 1 }
    }

    /// The same for the values from `low` to `high`, with ends that are multiples of the width.
    pub fn around(low: u64, high: u64, most: u64) -> Self {
        let width = Self::spanning(0, high - low, most).width;
        let first = Some(low - low % width).filter(|&first| first > 1).unwrap_or(0);
        Self { first, width, count: (high - first).div_ceil(width) as usize + 1 }
    }

    pub fn holding(self, value: u64) -> usize {
        (value.saturating_sub(self.first) / self.width).min(self.count as u64 - 1) as usize
    }

    /// The first and last value of each bin.
    pub fn ranges(self) -> impl Iterator<Item = (u64, Option<u64>)> {
        (0..self.count).map(move |bin| {
            let from = self.first + bin as u64 * self.width;
            let through = (bin + 1 < self.count).then_some(from + self.width - 1);
            (if bin == 0 && from > 1 { 0 } else { from }, through)
        })
    }
}

/// The counts of one race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RaceTally {
    /// The games won by each player, then those drawn.
    pub counts: Vec<u64>,
    /// The symbols of endless games, or else the tricks, which a table does not count.
    pub total: u64,
    /// `counts` again for each bin, one bin after another; empty without bins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub histogram: Vec<u64>,
}

impl RaceTally {
    pub fn empty(players: usize, bins: Option<Bins>) -> Self {
        let cells = bins.map_or(0, |bins| bins.count * (players + 1));
        Self { counts: vec![0; players + 1], total: 0, histogram: vec![0; cells] }
    }

    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Counts one game, whose length or tricks are `value`.
    pub fn add_game(&mut self, outcome: usize, value: u64, bins: Option<Bins>) {
        self.counts[outcome] += 1;
        self.total += value;
        if let Some(bins) = bins {
            self.add_to_histogram(outcome, value, bins, 1);
        }
    }

    pub fn add_to_histogram(&mut self, outcome: usize, value: u64, bins: Bins, games: u64) {
        self.histogram[bins.holding(value) * self.counts.len() + outcome] += games;
    }

    /// The same counts with player `p` moved to `places[p]`. Those with one place are added up.
    pub fn with_players_at(&self, places: &[usize]) -> Self {
        let players = places.iter().max().map_or(0, |last| last + 1);
        let moved = |counts: &[u64]| {
            let mut moved = vec![0; players];
            places.iter().zip(counts).for_each(|(&place, &count)| moved[place] += count);
            moved.push(counts[places.len()]);
            moved
        };
        let histogram = self.histogram.chunks(self.counts.len()).flat_map(moved).collect();
        Self { counts: moved(&self.counts), total: self.total, histogram }
    }
}

/// The counts of each race of a game. They are whole numbers, so they add up in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tally {
    pub races: Vec<RaceTally>,
}

impl Tally {
    pub fn empty(game: &Game, bins: Option<Bins>) -> Self {
        Self { races: vec![RaceTally::empty(game.players_in_a_race(), bins); game.race_count()] }
    }

    /// The games of each race. On a recorded stream races differ, and this is the fewest.
    pub fn games(&self) -> u64 {
        self.races.iter().map(RaceTally::games).min().unwrap_or(0)
    }

    pub fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.races.iter_mut().zip(&other.races) {
            ours.total += theirs.total;
            let cells = ours.counts.iter_mut().chain(&mut ours.histogram);
            for (ours, theirs) in cells.zip(theirs.counts.iter().chain(&theirs.histogram)) {
                *ours += theirs;
            }
        }
    }

    /// The tally of `from`, as it would be for the same game with pattern `p` at `places[p]`.
    pub fn rearranged(&self, from: &Game, places: &[usize]) -> Self {
        let mut races = self.races.clone();
        for (number, (lineup, race)) in from.lineups().zip(&self.races).enumerate() {
            if from.is_table() {
                let a = places[lineup[0]];
                let b = places[lineup[1]];
                races[from.race_number(a, b)] =
                    race.with_players_at(&[(a > b).into(), (a < b).into()]);
            } else {
                races[number] = race.with_players_at(places);
            }
        }
        Self { races }
    }
}
