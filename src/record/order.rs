//! The outcome of every game of a short run, in order, for its picture.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Scorer};

/// A run is short up to this many games, and this many symbols.
pub(crate) const MOST_GAMES: u64 = 1024;
pub(crate) const MOST_SYMBOLS: usize = 1 << 20;

/// Saved as a character for each game, counting from `0`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Order(String);

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(outcomes: I) -> Self {
        Self(outcomes.into_iter().map(|outcome| char::from(b'0' + outcome as u8)).collect())
    }
}

impl Order {
    /// That of the first `games` in `symbols`; `None` unless they are all there, and a short run.
    pub fn of(game: &Game, games: u64, symbols: impl Iterator<Item = u8>) -> Option<Self> {
        let mut scorer = Scorer::new(&game.everyone());
        let mut length = 0;
        let ended = |symbol| {
            let finishers = scorer.push(symbol);
            length += 1;
            game.rules().horizon().map_or(finishers != 0, |horizon| length % horizon == 0).then(
                || {
                    let outcome = scorer.outcome();
                    scorer.restart();
                    outcome
                },
            )
        };
        let is_short = game.is_one_race() && games <= MOST_GAMES;
        let order: Self =
            is_short.then(|| symbols.filter_map(ended).take(games as usize).collect())?;
        (order.0.len() as u64 == games).then_some(order)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = usize> {
        self.0.bytes().map(|letter| usize::from(letter.wrapping_sub(b'0')))
    }

    /// Whether it has just these games of each outcome.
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
impl super::Record {
    /// For one race. Games that were read in order have theirs saved, and the engine's are played again.
    pub(crate) fn outcomes_in_order(&self) -> Option<Vec<usize>> {
        let sample = self.sample.as_ref()?;
        let game = self.game();
        let games = Some(sample.tally.games()).filter(|games| (1..=MOST_GAMES).contains(games))?;
        let symbols = game
            .rules()
            .horizon()
            .map_or(sample.tally.races[0].total, |horizon| games * horizon as u64);
        let of_part = |part: &super::Part| match part.units() {
            Some(units) if symbols <= MOST_SYMBOLS as u64 => {
                let played = (0..units.done + u64::from(part.partial.is_some()))
                    .filter_map(|at| units.unit(at, units.share()));
                Some(
                    played
                        .flat_map(|unit| crate::sim::outcomes_in_order(game, units.seed, unit))
                        .collect(),
                )
            }
            _ => part.reading.as_ref()?.order.clone(),
        };
        let orders: Vec<Order> = sample.parts.iter().map(of_part).collect::<Option<_>>()?;
        let order: Order = orders.iter().flat_map(Order::outcomes).collect();
        order.adds_up_to(&sample.tally.races[0].counts).then(|| order.outcomes().collect())
    }
}
