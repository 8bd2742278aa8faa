//! Bets on products of the throws of a word's weight.
//!
//! A throw has a *sign*, which is -1, 0 or 1 for few ones, about half and many, and a *middleness*,
//! which is high for about half. Both have mean 0. A gambler's step multiplies one of these, for the
//! newest throw, by one of them or by 1 for each earlier throw.

use statrs::distribution::{Binomial, Discrete};

use super::{Evidence, digits, transform};
use crate::stats::Excess;

/// The weights that count as about half.
#[inline(always)]
fn middle(bits: usize) -> [u8; 2] {
    let half = bits as u8 / 2;
    let reach = u8::from(bits >= 16) + u8::from(bits >= 64);
    [half - reach, half + reach]
}

#[inline(always)]
pub(super) fn face(ones: u8, bits: usize) -> u8 {
    let [least, most] = middle(bits);
    u8::from(ones >= least) + u8::from(ones > most)
}

fn chance_of_middle(bits: usize) -> f64 {
    let [least, most] = middle(bits);
    Binomial::new(0.5, bits as u64)
        .map_or(f64::NAN, |weights| (least..=most).map(|ones| weights.pmf(ones.into())).sum())
}

/// For each product of earlier throws, the bets on the newest one's sign and on its middleness.
fn bets(runs: &[f64], middle: f64) -> impl Iterator<Item = Excess> {
    // Scaled so that no step is above 1.
    let inside = (1.0 - middle) / middle.max(1.0 - middle);
    let outside = -middle / middle.max(1.0 - middle);
    // The sums of the steps for the sign and for the middleness, and of the squares of the earlier factors.
    let newest = |[few, half, many]: &[f64; 3]| {
        [many - few, inside * half + outside * (few + many), few + half + many]
    };
    let mut sums: Vec<[f64; 3]> = runs.as_chunks().0.iter().map(newest).collect();
    transform(&mut sums, |[few, half, many]| {
        let weighed = |[a, b, c]: [f64; 3]| {
            let step = |at: usize| a * few[at] + b * half[at] + c * many[at];
            [step(0), step(1), a * a * few[2] + b * b * half[2] + c * c * many[2]]
        };
        [weighed([1.0, 1.0, 1.0]), weighed([-1.0, 0.0, 1.0]), weighed([outside, inside, outside])]
    });
    sums.into_iter().flat_map(move |[sign, middleness, squares]| {
        [
            Excess { amount: sign, variance: squares * (1.0 - middle) },
            Excess { amount: middleness, variance: -squares * inside * outside },
        ]
    })
}

pub(super) fn evidence(runs: &[f64], bits: usize) -> Option<Evidence> {
    // A gambler's twin takes the opposite steps.
    let either_way =
        bets(runs, chance_of_middle(bits)).map(|bet| Excess { amount: bet.amount.abs(), ..bet });
    let (bet, number) = Excess::richest(either_way.zip(0..))?;
    let earlier: Vec<String> = digits(number / 2).map(|(_, back)| back.to_string()).collect();
    let what = if earlier.is_empty() {
        "was not binomial".into()
    } else {
        format!("depended on those {} words back", earlier.join(", "))
    };
    let finding = format!(
        "the number of ones in a {bits}-bit word {what}, by {:.0} standard deviations",
        bet.amount / bet.variance.sqrt()
    );
    Some(Evidence::one_of(4 * runs.len() / 3, bet.log_evidence(), finding))
}

#[cfg(test)]
mod tests {
    use super::{super::all_short_counts, *};
    use crate::game::testing::assert_fair;

    #[test]
    fn the_bets_are_fair_either_way() {
        let middle = (0..=u16::MAX).filter(|word| face(word.count_ones() as u8, 16) == 1).count()
            as f64
            / 65536.0;
        for sign in [1.0, -1.0] {
            let outcome = |(chance, runs): (f64, Vec<f64>)| {
                (
                    chance,
                    bets(&runs, chance_of_middle(16))
                        .map(|bet| Excess { amount: sign * bet.amount, ..bet })
                        .collect(),
                )
            };
            let outcomes =
                all_short_counts([(1.0 - middle) / 2.0, middle, (1.0 - middle) / 2.0]).map(outcome);
            assert_fair(&Vec::from_iter(outcomes), &[0.01, 0.5, 3.0]);
        }
    }
}
