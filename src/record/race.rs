//! One race of a record, as it is shown: each outcome's exact chance beside its measured rate.

use serde::Serialize;

use crate::{numbers::fraction::Fraction, stats::rate_interval};

/// One race's outcomes.
///
/// ```
/// let race = penney::Record::exact(penney::Game::new(["HH", "TH"])?)?.race();
/// let chances: Vec<_> = race.outcomes().map(|outcome| outcome.probability).collect();
/// assert_eq!(chances, [Some(0.25), Some(0.75), Some(0.0)]);
/// assert_eq!(race.length.unwrap().expected, Some(3.0));
/// # Ok::<(), penney::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Race {
    /// The games played, if any were measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// Each player's wins.
    pub players: Vec<Outcome>,
    /// The games that nobody wins.
    pub draw: Outcome,
    /// The symbols a game, on an endless source. `None` in a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Quantity>,
    /// The tricks a game, with a deck or a fixed number of flips. `None` in a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tricks: Option<Quantity>,
}

impl Race {
    /// Whichever of `length` and `tricks` the race has.
    pub fn quantity(&self) -> Option<&Quantity> {
        self.length.as_ref().or(self.tricks.as_ref())
    }

    /// Each player, then the draw.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.players.iter().chain([&self.draw])
    }
}

/// A win for one player, or the draw.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The player's pattern; `None` for the draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// Its chance; `None` where that is out of reach.
    pub exact: Option<Fraction>,
    /// Its chance as a float, which can be within reach where the fraction is not.
    pub probability: Option<f64>,
    /// Where there is only the float, the most that it can be off by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
    /// Its chance as odds, such as `7:1`. `None` in a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<String>,
    /// The mean wait for the pattern alone, on an endless source. `None` in a table, and where it
    /// might never end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_time: Option<Fraction>,
    /// For a game that ends: the chance in an endless race. A deck's is on a fair coin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conway: Option<Fraction>,
    /// The chance that it was tested against instead of the exact one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Fraction>,
    /// How often it happened.
    #[serde(flatten)]
    pub measured: Option<Measurement>,
    /// In one endless race, the mean length of the games that end in it, or `Some(None)` if none can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_length: Option<Option<Fraction>>,
}

/// How often an outcome happened.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The games that ended in it.
    pub count: u64,
    /// Their share; `None` if no game was finished.
    pub rate: Option<f64>,
    /// The rate's confidence interval.
    pub interval: Option<[f64; 2]>,
}

/// A number that each game has: its length or its tricks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quantity {
    /// Its exact mean; `None` where that is out of reach.
    pub exact: Option<Fraction>,
    /// Its mean as a float, which can be within reach where the fraction is not.
    pub expected: Option<f64>,
    /// Where there is only the float, the most that it can be off by.
    pub error: Option<f64>,
    /// Its exact variance.
    pub variance: Option<Fraction>,
    /// Its sum over the games played, if it was measured.
    pub total: Option<u64>,
    /// Its measured mean.
    pub mean: Option<f64>,
    /// That mean's confidence interval, from the exact variance.
    pub interval: Option<[f64; 2]>,
    /// Its whole distribution, if that was asked for.
    pub distribution: Option<Distribution>,
}

/// The distribution of a game's length or tricks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The exact median.
    pub median: Option<u64>,
    /// The exact 99th percentile.
    pub percentile_99: Option<u64>,
    /// Ranges of values, rising.
    #[serde(rename = "distribution")]
    pub bins: Vec<Bin>,
}

/// A range of lengths or tricks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The first value.
    pub from: u64,
    /// The last value; `None` in the tail.
    pub through: Option<u64>,
    /// The chance of a game in this range.
    pub probability: Option<f64>,
    /// That chance split among the players and then the draw.
    pub by_winner: Option<Vec<f64>>,
    /// The games played that were in this range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// Those games split among the players and then the draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count_by_winner: Option<Vec<u64>>,
    /// The chance of a game in this range or an earlier one.
    pub cumulative: Option<f64>,
}

impl Measurement {
    pub(super) fn new(count: u64, games: u64, confidence: f64) -> Self {
        let rate = (games > 0).then(|| count as f64 / games as f64);
        Self { count, rate, interval: rate.map(|_| rate_interval(count, games, confidence)) }
    }
}
