//! The exact laws of some counts in a uniform ordering. Chances too small for a float are left out.

/// No more than this many matches have a chance that a float can hold.
const MOST_MATCHES: usize = 170;

/// Of how many of so many `targets` are hit in an ordering of so many `cards`. A target is a card
/// and a place, and no two share either. Pairs of neighbours that form no loop have the same law.
pub(super) fn matches(targets: usize, cards: usize) -> Vec<f64> {
    // By inclusion and exclusion, from the mean number of sets of k targets that are all hit.
    let growth = |k: usize| (targets - k) as f64 / (cards - k) as f64;
    let mut all_hit = 1.0;
    let chance = |hit: usize| {
        let mut term = 1.0;
        let mut no_other = 1.0;
        for (k, more) in (hit..targets).zip(1..=MOST_MATCHES) {
            term *= -growth(k) / more as f64;
            no_other += term;
        }
        let chance = all_hit * no_other.max(0.0);
        if hit < targets {
            all_hit *= growth(hit) / (hit + 1) as f64;
        }
        chance
    };
    (0..=targets.min(MOST_MATCHES)).map(chance).collect()
}

/// Of how many cards are followed by a lower one: the Eulerian numbers, over all the orderings.
pub(super) fn descents(cards: usize) -> Vec<f64> {
    let mut law = vec![1.0];
    // The highest card goes into any gap. In a descent or at the end, it adds none.
    for size in 2..=cards {
        law.push(0.0);
        for count in (0..size).rev() {
            let from_fewer = if count > 0 { law[count - 1] * (size - count) as f64 } else { 0.0 };
            let chance = (law[count] * (count + 1) as f64 + from_fewer) / size as f64;
            // Floats below the normal ones are very slow.
            law[count] = if chance.is_normal() { chance } else { 0.0 };
        }
    }
    law
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battery::values::shuffles::testing::orders_of;

    fn assert_is_the_law(law: &[f64], cards: usize, count: impl Fn(&[u16]) -> usize) {
        let orders = orders_of(&Vec::from_iter(0..cards as u16));
        assert!((law.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        for (number, chance) in law.iter().enumerate() {
            let found = orders.iter().filter(|deck| count(deck) == number).count();
            assert!((chance - found as f64 / orders.len() as f64).abs() < 1e-12, "{law:?}");
        }
    }

    #[test]
    fn the_laws_are_those_of_all_orderings() {
        for cards in 2..=6 {
            let pairs = |deck: &[u16], is_it: &dyn Fn(u16, u16) -> bool| {
                deck.windows(2).filter(|pair| is_it(pair[0], pair[1])).count()
            };
            let fixed =
                |deck: &[u16]| deck.iter().zip(0..).filter(|&(&card, at)| card == at).count();
            assert_is_the_law(&matches(cards, cards), cards, fixed);
            assert_is_the_law(&descents(cards), cards, |deck| pairs(deck, &|a, b| a > b));
            for step in 1..cards {
                let law = matches(cards - step, cards);
                assert_is_the_law(&law, cards, |deck| pairs(deck, &|a, b| a + step as u16 == b));
            }
        }
    }

    #[test]
    fn the_largest_decks_laws_add_up_to_one() {
        for law in [matches(4096, 4096), matches(17, 4096), descents(4096)] {
            assert!((law.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        }
    }
}
