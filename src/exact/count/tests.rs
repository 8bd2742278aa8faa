//! Counting in floats against counting in whole numbers.

use proptest::prelude::*;

use super::*;
use crate::game::testing::{finite_races, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn floats_are_within_their_stated_error_of_whole_numbers(
        game in prop_oneof![finite_races(3, 3, 16), finite_races(2, 3, 70)], follows_tricks in any::<bool>(),
    ) {
        let race = game.everyone();
        let workers = Workers::alone();
        let followed = if follows_tricks { Followed::Tricks } else { Followed::Winner };
        let codes = ScoreCodes::new(&race, followed);
        let exact = Counted::exactly(&codes, &workers).unwrap();
        let mut near = Counted::default();
        prop_assert!(floats::count(&codes, 1, codes.horizon, &workers, &mut |counted| near = counted).unwrap());
        let shares = |counted: &Counted| -> Vec<f64> {
            let chances = counted.chances(race.players());
            if follows_tricks { counted.law(&codes, None).head } else { chances.iter().map(Fraction::to_f64).collect() }
        };
        prop_assert!(near.error < Some(1e-10));
        for (exact, found) in shares(&exact).into_iter().zip(shares(&near)) {
            prop_assert!(Some((exact - found).abs()) <= near.error, "{exact} and {found}");
        }
    }
}
