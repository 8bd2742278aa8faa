//! Whether the side changes too often or too seldom, and above all after a streak. People who make
//! flips up change sides too often, and shy away from long streaks.
//!
//! For each length of streak, the bet is on the flips that follow at least so many equal ones. A
//! fresh flip changes the side half of the time, so the odds are even. The plain count of changes
//! has half of the view's share.

use super::{Evidence, View};
use crate::{numbers::bits::Bits, stats::fair_bets_log_evidence};

const LONGEST: usize = 8;

#[derive(Default)]
pub struct Streaks {
    side: bool,
    /// The equal flips that have just come, counted up to `LONGEST`.
    streak: usize,
    /// After a streak of each length, how often the side stayed, and how often it changed.
    followers: [[u64; 2]; LONGEST + 1],
}

impl Streaks {
    /// Beyond this, the races see as much.
    pub const BITS: usize = 1 << 16;

    /// The changes of side after `length` or more equal flips, and the chances of one.
    fn changes_after(&self, length: usize) -> (u64, u64) {
        let followers = &self.followers[length..];
        (followers.iter().map(|[_, changed]| changed).sum(), followers.as_flattened().iter().sum())
    }

    fn evidence_after(&self, length: usize) -> Option<Evidence> {
        let (changes, bets) = self.changes_after(length);
        let (tests, when) = match length {
            1 => (2, String::new()),
            _ => (2 * (LONGEST - 1), format!("after {length} equal flips in a row, ")),
        };
        let finding = format!(
            "all bits in order: {when}the side changed {changes} times in {bets}, expected half"
        );
        (bets > 0).then(|| Evidence::one_of(tests, fair_bets_log_evidence(changes, bets), finding))
    }
}

impl View for Streaks {
    fn read(&mut self, bits: &Bits) {
        for side in (0..bits.len()).map(|at| bits.bit(at)) {
            let has_changed = side != self.side;
            self.followers[self.streak][usize::from(has_changed)] += 1;
            self.streak = if has_changed { 1 } else { LONGEST.min(self.streak + 1) };
            self.side = side;
        }
    }

    fn evidence(&self) -> Option<Evidence> {
        Evidence::strongest((1..=LONGEST).filter_map(|length| self.evidence_after(length)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gambler_has_a_mean_wealth_of_one() {
        for length in 1..=LONGEST {
            let wealth = |flips: u64| {
                let mut streaks = Streaks::default();
                streaks.read(&Bits::from_words(vec![flips], 12));
                let (changes, bets) = streaks.changes_after(length);
                fair_bets_log_evidence(changes, bets).exp()
            };
            let mean = (0..1 << 12).map(wealth).sum::<f64>() / 4096.0;
            assert!((mean - 1.0).abs() < 1e-6, "{length}: {mean}");
        }
    }
}
