//! Where on a biased coin two players have the same chance.

use serde::Serialize;

use crate::{error::Fallible, game::Game, numbers::sorting::sort_by, system::workers::Workers};

/// A bias at which two players have the same chance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EvenPoint {
    /// The two players.
    pub patterns: [String; 2],
    /// The chance of heads, to within 1e-9.
    pub heads: f64,
}

/// Where a race's players are even, pair by pair.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Evenness {
    /// In order of rising bias.
    pub even: Vec<EvenPoint>,
    /// The pairs that are even at every bias.
    pub always_even: Vec<[String; 2]>,
}

impl Evenness {
    /// Asks `points` about each pair of players. It gives the biases at which the two are even, or
    /// `None` if they always are.
    pub(super) fn of(
        game: &Game,
        workers: &Workers,
        points: impl Fn([usize; 2], &Workers) -> Fallible<Option<Vec<f64>>> + Sync,
    ) -> Fallible<Self> {
        let names = game.patterns();
        let mut found = Self::default();
        let pairs = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b]));
        let pairs: Vec<[usize; 2]> = pairs.collect();
        let each = workers.map(pairs.len(), |at, workers| points(pairs[at], workers))?;
        for (pair, points) in pairs.iter().zip(each) {
            let patterns = pair.map(|player| names[player].clone());
            let point = |heads| EvenPoint { patterns: patterns.clone(), heads };
            match points {
                Some(points) => found.even.extend(points.into_iter().map(point)),
                None => found.always_even.push(patterns),
            }
        }
        sort_by(&mut found.even, |a, b| a.heads.total_cmp(&b.heads));
        Ok(found)
    }
}
