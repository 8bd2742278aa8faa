//! Bets on when waits end, for the views in which a wait ends at each draw with one fixed chance.
//!
//! A wait's *age* is the number of draws that it has outlasted. In `A B C A`, the second `A` ends a
//! wait at age 2, and that wait was *exposed* to ending at the ages 0, 1 and 2. A fresh draw knows
//! nothing of ages, so the waits that ended at an age are held to a share of those exposed at it.

use super::Evidence;
use crate::stats::Excess;

/// For each age, the waits that ended there against those that should have. `fates` gives, from age
/// 0 up, how many of the `begun` waits ended there, and how many got no further draw.
pub(super) fn bets(begun: u64, chance: f64, fates: impl Iterator<Item = [u64; 2]>) -> Vec<Excess> {
    let mut reached = begun;
    let bet = |[ended, unfinished]: [u64; 2]| {
        let exposed = reached - unfinished;
        reached = exposed - ended;
        Excess::of_hits(ended as f64, exposed as f64 * chance)
    };
    fates.map(bet).collect()
}

/// The best of the bets on single ages, on pairs, on fours and so on. Each width has an equal part
/// of the share of one of `tests`. `event` puts the end of a wait of some length into words.
pub(super) fn evidence(
    tests: usize,
    mut bets: Vec<Excess>,
    event: impl Fn(&str) -> String,
) -> Option<Evidence> {
    let ages = bets.len();
    let widths = ages.next_power_of_two().ilog2() as usize + 1;
    let mut candidates = Vec::new();
    for power in 0..widths {
        if let Some((bet, range)) = Excess::richest(bets.iter().copied().zip(0usize..)) {
            let least = (range << power) + 1;
            let most = ages.min((range + 1) << power);
            let wait = if least == most { least.to_string() } else { format!("{least} to {most}") };
            candidates.push(Evidence::of_hits(tests * widths * bets.len(), bet, &event(&wait)));
        }
        bets = bets.chunks(2).map(joined).collect();
    }
    Evidence::strongest(candidates)
}

/// One bet on the hits of all of `bets`.
fn joined(bets: &[Excess]) -> Excess {
    Excess {
        amount: bets.iter().map(|bet| bet.amount).sum(),
        variance: bets.iter().map(|bet| bet.variance).sum(),
    }
}
