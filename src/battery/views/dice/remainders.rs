//! Bets that the newest word, plus or minus some earlier ones, leaves a certain remainder modulo 3.
//!
//! Whatever the earlier words add, a fresh word gives each remainder a chance of nearly 1/3. It is
//! not exactly that, since 3 does not divide the number of words. So a bet on too many hits is held
//! to the greatest chance that there can be, and a bet on too few to the least.

use super::{Evidence, earlier_throws, transform};
use crate::{battery::views::percent, stats::Excess};

/// For each sum of earlier words and each remainder, the bet that the hits are too many and the bet
/// that they are too few. Each is paired with the share of the throws that were hits.
fn bets(runs: &[f64], bits: usize) -> impl Iterator<Item = (f64, Excess)> {
    let mut hits: Vec<[f64; 3]> = runs.as_chunks().0.into();
    // The earlier word is left out, added, or added twice, which is to take it away.
    transform(&mut hits, |[zero, one, two]| {
        let with = |times: usize| {
            [0, 1, 2].map(|left: usize| {
                zero[left] + one[(left + 2 * times) % 3] + two[(left + times) % 3]
            })
        };
        [with(0), with(1), with(2)]
    });
    // One more word has the remainder 0 than has each other, so the hits that are expected are only
    // known to lie between `least` and `most`.
    let throws = runs.iter().sum::<f64>();
    let surplus = (-(bits as f64)).exp2();
    let least = throws * (1.0 - surplus) / 3.0;
    let most = throws * (1.0 + 2.0 * surplus) / 3.0;
    let variance = throws * (2.0 + 2.0 * surplus) / 9.0;
    hits.into_iter().flatten().flat_map(move |hits| {
        [hits - most, least - hits].map(|amount| (hits / throws, Excess { amount, variance }))
    })
}

pub(super) fn evidence(runs: &[f64], bits: usize) -> Option<Evidence> {
    let winning = bets(runs, bits).zip(0..).filter(|((_, bet), _)| bet.amount > 0.0);
    let (bet, (share, number)) =
        Excess::richest(winning.map(|((share, bet), number)| (bet, (share, number))))?;
    // The bets are numbered by their sum, then their remainder, and then their two sides.
    let sum = number / 6;
    let remainder = number / 2 % 3;
    let terms: String = earlier_throws(sum)
        .map(|(times, back)| format!(" {} the one {back} back", ["plus", "minus"][times - 1]))
        .collect();
    let seen = percent(share, 1.0 / 3.0);
    let expected = percent(1.0 / 3.0, share);
    let finding = format!(
        "a {bits}-bit word{terms} was {remainder} modulo 3 in {seen} of cases, expected {expected}"
    );
    Some(Evidence::one_of(2 * runs.len(), bet.log_evidence(), finding))
}

#[cfg(test)]
mod tests {
    use super::{super::all_short_counts, *};
    use crate::game::testing::assert_fair;

    #[test]
    fn the_bets_are_fair_though_one_remainder_is_likelier() {
        let outcome = |(chance, runs): (f64, Vec<f64>)| {
            (chance, bets(&runs, 4).map(|(_, bet)| bet).collect())
        };
        assert_fair(
            &Vec::from_iter(all_short_counts([6.0 / 16.0, 5.0 / 16.0, 5.0 / 16.0]).map(outcome)),
            &[0.01, 0.5, 3.0],
        );
    }

    #[test]
    fn a_finding_names_the_sum() {
        let mut runs = vec![0.0; 27];
        for earlier in 0..9 {
            runs[3 * earlier + (earlier % 3 + 2 * (earlier / 3) + 1) % 3] = 1000.0;
        }
        let finding = evidence(&runs, 32).unwrap().finding;
        assert!(
            finding.contains("minus the one 1 back plus the one 2 back was 1 modulo 3 in 100%"),
            "{finding}"
        );
    }
}
