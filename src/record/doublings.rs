//! A run's counts each time that its games doubled.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

const GAMES_AT_FIRST_ENTRY: u128 = 64;

/// A run's counts as it passed 64, 128, 256, ... games, from which its convergence is pictured.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Doublings<T>(pub Vec<T>);

impl<T: Clone> Doublings<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The games at which entry `number` is noted.
    pub fn games_at(number: usize) -> u128 {
        // No run gets as far as the cap, which only keeps the shift from overflowing.
        GAMES_AT_FIRST_ENTRY << number.min(64)
    }

    /// How many games may follow `played` before the next entry is due.
    pub fn room_after(&self, played: u64) -> u64 {
        (Self::games_at(self.len()) - u128::from(played)).try_into().unwrap_or(u64::MAX)
    }

    /// Notes `counts` for every doubling that a run of `games` has newly reached.
    pub fn reach(&mut self, games: u64, counts: &T) {
        while Self::games_at(self.len()) <= games.into() {
            self.0.push(counts.clone());
        }
    }

    /// Forgets the entries that a run of `games` never reaches.
    pub fn keep_within(&mut self, games: u64) {
        let reached = (0..).take_while(|&number| Self::games_at(number) <= games.into()).count();
        self.0.truncate(reached);
    }
}

impl<T> Deref for Doublings<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}
