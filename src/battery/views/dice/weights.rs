//! Bets on products of throws, where a word's face is its *weight*: its number of ones.
//!
//! A throw has a *sign*, which is -1, 0 or 1 for few ones, about half and many, and a *middleness*,
//! which is high for about half. Both have mean 0. A gambler's step multiplies one of these, for
//! the newest throw, by one of them or by 1 for each earlier throw. The earlier factors are known
//! before the newest word comes, so each step has mean 0 too, and the bet is fair.

use statrs::distribution::{Binomial, Discrete};

use super::{Evidence, earlier_throws, transform};
use crate::stats::Excess;

/// The least and the most weight that count as about half.
#[inline(always)]
fn middle(bits: usize) -> [u8; 2] {
    let half = bits as u8 / 2;
    let reach = u8::from(bits >= 16) + u8::from(bits >= 64);
    [half - reach, half + reach]
}

/// 0, 1 or 2, for few ones, about half or many.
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

/// What the bets on one product of earlier throws need, summed over all the runs.
#[derive(Clone, Copy)]
struct StepSums {
    /// The steps of the gambler who bets on the newest throw's sign.
    sign: f64,
    /// The steps of the one who bets on its middleness.
    middleness: f64,
    /// The squares of the product, from which both variances follow.
    squares: f64,
}

/// For each product of earlier throws, the bets on the newest one's sign and on its middleness.
/// `middle` is the chance of about half.
fn bets(runs: &[f64], middle: f64) -> impl Iterator<Item = Excess> {
    // The middleness of about half and of the other faces, scaled so that no step is above 1.
    let inside = (1.0 - middle) / middle.max(1.0 - middle);
    let outside = -middle / middle.max(1.0 - middle);
    let newest = |[few, half, many]: &[f64; 3]| StepSums {
        sign: many - few,
        middleness: inside * half + outside * (few + many),
        squares: few + half + many,
    };
    let mut sums: Vec<StepSums> = runs.as_chunks().0.iter().map(newest).collect();
    transform(&mut sums, |[few, half, many]| {
        // The sums where the throw's three faces stand for the factors a, b and c.
        let weighed = |[a, b, c]: [f64; 3]| StepSums {
            sign: a * few.sign + b * half.sign + c * many.sign,
            middleness: a * few.middleness + b * half.middleness + c * many.middleness,
            squares: a * a * few.squares + b * b * half.squares + c * c * many.squares,
        };
        [weighed([1.0, 1.0, 1.0]), weighed([-1.0, 0.0, 1.0]), weighed([outside, inside, outside])]
    });
    sums.into_iter().flat_map(move |StepSums { sign, middleness, squares }| {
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
    let earlier: Vec<String> =
        earlier_throws(number / 2).map(|(_, back)| back.to_string()).collect();
    let what = if earlier.is_empty() {
        "was not binomial".into()
    } else {
        format!("depended on those {} words back", earlier.join(", "))
    };
    let finding = format!(
        "the number of ones in a {bits}-bit word {what}, by {:.0} standard deviations",
        bet.amount / bet.variance.sqrt()
    );
    // Each product of earlier throws has two gamblers and their twins.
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
