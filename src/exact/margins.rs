//! By how much one of two players who score is ahead of the other at the end.

use serde::{Serialize, Serializer};
use serde_json::json;

/// The chance of each margin: the first player's points less the second's.
#[derive(Clone, Debug)]
pub(crate) struct Margins {
    /// The margin that the first of `chances` is for. The others follow it one by one.
    pub lowest: i64,
    pub chances: Vec<f64>,
}

impl Margins {
    /// Each margin with its chance, rising.
    pub fn each(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.lowest..).zip(self.chances.iter().copied())
    }

    /// A player's chance of winning, and the mean margin of those wins.
    #[cfg(feature = "reports")]
    pub fn wins_of(&self, player: usize) -> (f64, f64) {
        let winning_sign = [1, -1][player];
        let mut chance = 0.0;
        let mut total = 0.0;
        for (margin, margin_chance) in self.each() {
            if margin.signum() == winning_sign {
                chance += margin_chance;
                total += margin_chance * margin.abs() as f64;
            }
        }
        (chance, total / chance)
    }
}

impl Serialize for Margins {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(margin, chance): (i64, f64)| json!({"margin": margin, "probability": chance});
        serializer.collect_seq(self.each().map(entry))
    }
}
