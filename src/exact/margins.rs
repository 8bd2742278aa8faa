//! By how much one of two players who score is ahead of the other at the end.

use serde::{Serialize, Serializer};

/// The chance of each margin: the first player's points less the second's.
#[derive(Clone, Debug)]
pub(crate) struct Margins {
    pub lowest: i64,
    pub chances: Vec<f64>,
}

impl Margins {
    pub fn each(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.lowest..).zip(self.chances.iter().copied())
    }

    /// A player's chance of winning, and the mean margin of those wins.
    #[cfg(feature = "reports")]
    pub fn wins_of(&self, player: usize) -> (f64, f64) {
        let wins = self.each().filter(|(margin, _)| margin.signum() == [1, -1][player]);
        let (chance, total) = wins.fold((0.0, 0.0), |(sum, total), (margin, chance)| {
            (sum + chance, total + chance * margin.abs() as f64)
        });
        (chance, total / chance)
    }
}

impl Serialize for Margins {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.each().map(
                |(margin, chance)| serde_json::json!({"margin": margin, "probability": chance}),
            ),
        )
    }
}
