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
        let keys = Keys::new(&race, !follows_tricks, follows_tricks);
        let exact = whole::count(&keys, &workers).unwrap();
        let near = floats::count(&keys, 1, &workers).unwrap().unwrap();
        let shares = |counted: &Counted| -> Vec<f64> {
            let chances = counted.chances(race.players());
            if follows_tricks { counted.law(&keys, None).head } else { chances.iter().map(Fraction::to_f64).collect() }
        };
        prop_assert!(near.error < Some(1e-10));
        for (exact, found) in shares(&exact).into_iter().zip(shares(&near)) {
            prop_assert!(Some((exact - found).abs()) <= near.error, "{exact} and {found}");
        }
    }
}
