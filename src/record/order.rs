//! The outcome of every game of a short run, in order, for its picture.

use serde::{Deserialize, Serialize};

#[cfg(feature = "pictures")]
use super::{Part, Record};
use crate::game::{Game, Scorer};
#[cfg(feature = "pictures")]
use crate::sim;

/// A run is short up to this many games, and this many symbols.
pub(crate) const MOST_GAMES: u64 = 1024;
pub(crate) const MOST_SYMBOLS: usize = 1 << 20;

/// Each game's outcome, saved as one character: `0` for the first player, `1` for the next, and
/// so on to the draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Order(String);

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(outcomes: I) -> Self {
        Self(outcomes.into_iter().map(|outcome| char::from(b'0' + outcome as u8)).collect())
    }
}

impl Order {
    /// Scores the first `games` in `symbols`. `None` unless they are all there, and are a short run
    /// of one race.
    pub fn of(game: &Game, games: u64, mut symbols: impl Iterator<Item = u8>) -> Option<Self> {
        if !game.is_one_race() || games > MOST_GAMES {
            return None;
        }
        let mut scorer = Scorer::new(&game.everyone());
        let mut outcomes = Vec::new();
        let mut symbols_read = 0;
        while outcomes.len() < games as usize {
            let finishers = scorer.push(symbols.next()?);
            symbols_read += 1;
            let has_ended = match game.rules().horizon() {
                Some(horizon) => symbols_read % horizon == 0,
                None => finishers != 0,
            };
            if has_ended {
                outcomes.push(scorer.outcome());
                scorer.restart();
            }
        }
        Some(outcomes.into_iter().collect())
    }

    pub fn outcomes(&self) -> impl Iterator<Item = usize> {
        self.0.bytes().map(|letter| usize::from(letter.wrapping_sub(b'0')))
    }

    /// Whether each outcome comes exactly as often as `counts` says.
    pub(super) fn adds_up_to(&self, counts: &[u64]) -> bool {
        let mut outcomes: Vec<usize> = self.outcomes().collect();
        outcomes.sort_unstable();
        let each = counts
            .iter()
            .enumerate()
            .flat_map(|(outcome, &count)| (0..count).map(move |_| outcome));
        outcomes.into_iter().eq(each)
    }
}

#[cfg(feature = "pictures")]
impl Record {
    /// The outcome of each game of one race. Games that were read in order have theirs saved, and
    /// the engine's games are played again.
    pub(crate) fn outcomes_in_order(&self) -> Option<Vec<usize>> {
        let measured = self.measured.as_ref()?;
        let game = self.game();
        let games =
            Some(measured.tally.games()).filter(|games| (1..=MOST_GAMES).contains(games))?;
        let symbols = game
            .rules()
            .horizon()
            .map_or(measured.tally.races[0].total, |horizon| games * horizon as u64);
        let of_part = |part: &Part| match part.units() {
            Some(units) if symbols <= MOST_SYMBOLS as u64 => {
                let played = (0..units.done + u64::from(part.partial.is_some()))
                    .filter_map(|at| units.unit(at, units.share()));
                let job = sim::Job { game, seed: units.seed, bins: None, is_stopped: &|| false };
                Some(
                    played
                        .filter_map(|unit| sim::outcomes_in_order(&job, unit))
                        .flatten()
                        .collect(),
                )
            }
            _ => part.reading.as_ref()?.order.clone(),
        };
        let orders: Vec<Order> = measured.parts.iter().map(of_part).collect::<Option<_>>()?;
        let order: Order = orders.iter().flat_map(Order::outcomes).collect();
        order.adds_up_to(&measured.tally.races[0].counts).then(|| order.outcomes().collect())
    }
}
