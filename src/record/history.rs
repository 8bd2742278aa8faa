//! How a record's rates converged as its games doubled.

use super::{Measurement, Part, Record};

impl Record {
    /// The first race as its games doubled: the games so far, and each outcome's rate by then.
    pub fn history(&self) -> Vec<(u64, Vec<Measurement>)> {
        let Some(measured) = &self.measured else { return Vec::new() };
        let outcomes = self.game().players_in_a_race() + 1;
        let doublings = measured.parts.iter().map(|part| part.doublings.len()).max().unwrap_or(0);
        let mut stages: Vec<Vec<u64>> =
            (0..doublings).map(|doubling| counts_at(doubling, &measured.parts, outcomes)).collect();
        stages.push(measured.tally.races[0].counts.clone());
        stages.dedup();

        let mut history = Vec::new();
        for counts in stages {
            let games = counts.iter().sum();
            if games > 0 {
                let measure = |count| Measurement::new(count, games, self.confidence());
                history.push((games, counts.into_iter().map(measure).collect()));
            }
        }
        history
    }
}

/// The first race's counts at one doubling. A part that ended before then gives its last tally.
fn counts_at(doubling: usize, parts: &[Part], outcomes: usize) -> Vec<u64> {
    let mut sums = vec![0; outcomes];
    for part in parts {
        let tally = part.doublings.get(doubling).unwrap_or(&part.tally);
        for (sum, count) in sums.iter_mut().zip(&tally.races[0].counts) {
            *sum += count;
        }
    }
    sums
}
