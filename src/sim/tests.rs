//! Every fast path against the reference, and the dealers against the uniform law.

use std::collections::BTreeMap;

use fearless_simd::Fallback;
use proptest::prelude::*;

use super::{random::Dealing, vector::EightWide, *};
use crate::{
    game::{
        Setup, Source,
        testing::{
            coin, endless_races, finite_races, markov, markov_sources, new_races, races, scores,
            seeded, thrown_sources,
        },
    },
    stats::{Chance, bonferroni, count_p_value},
};

/// Five sigma.
const SIGNIFICANT: f64 = 5.7e-7;

fn units(most_games: u64) -> impl Strategy<Value = Vec<Unit>> {
    let unit = (any::<u32>(), prop_oneof![1..=70u64, 1..=most_games]);
    prop::collection::vec(
        unit.prop_map(|(number, games)| Unit { number: number.into(), games }),
        1..=8,
    )
}

fn assert_all_widths_equal_the_reference(game: &Game, seed: u64, units: &[Unit], binned: bool) {
    let first = u64::from(game.rules().horizon().is_none());
    // Narrow and wide ones, which are counted in different ways.
    let bins = binned.then(|| {
        [(1, 40), (2, 9), (10, 100), (5000, 3)].map(|(width, count)| Bins { first, width, count })
            [units[0].number as usize % 4]
    });
    let job = Job { game, seed, bins, is_stopped: &|| false };
    let expected: Vec<Tally> =
        units.iter().map(|&unit| reference::play(&job, unit).unwrap()).collect();
    for (tally, unit) in expected.iter().zip(units) {
        assert_eq!(tally.games(), unit.games);
    }
    for backend in Backend::available() {
        let engine = Engine::new(backend, game, bins, None).unwrap();
        let batches = units.chunks(engine.units_at_once());
        let found: Vec<Tally> =
            batches.flat_map(|units| engine.play_units(&job, units).unwrap()).collect();
        assert_eq!(found, expected, "{backend}");
    }
    assert_eq!(vector::play(EightWide(Fallback::new()), &job, units).unwrap(), expected);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn short_endless_races_equal_the_reference(
        game in endless_races(4, 3), seed in any::<u64>(), units in units(9000), binned in prop::bool::weighted(0.2),
    ) {
        assert_all_widths_equal_the_reference(&game, seed, &units, binned);
    }

    #[test]
    fn longer_fair_races_equal_the_reference(
        game in races(Setup::new(), Source::fair_coin(), 3, 7), seed in any::<u64>(), units in units(4000), binned in prop::bool::weighted(0.2)) { assert_all_widths_equal_the_reference(&game, seed, &units, binned); }

    #[test]
    fn best_replies_equal_the_reference(pattern in "[HT]{2,10}", first in "[HT]", is_second in any::<bool>(), flips in prop::option::of(1..70usize), units in units(300)) {
        let mut pair = [first + &pattern[..pattern.len() - 1], pattern];
        pair.rotate_left(is_second.into());
        if let Ok(game) = Setup::new().flips(flips).race(pair) {
            assert_all_widths_equal_the_reference(&game, 1, &units, false);
        }
    }

    #[test]
    fn crowded_races_equal_the_reference(game in races(Setup::new(), Source::fair_coin(), 24, 10), units in units(200), binned in any::<bool>()) {
        assert_all_widths_equal_the_reference(&game, 1, &units, binned);
    }

    #[test]
    fn games_that_end_equal_the_reference(
        game in finite_races(8, 6, 90), seed in any::<u64>(), units in units(300), binned in any::<bool>(),
    ) {
        assert_all_widths_equal_the_reference(&game, seed, &units, binned);
    }

    #[test]
    fn tables_equal_the_reference(source in thrown_sources(), score in scores(), kind in 0..3, units in units(100)) {
        let setup = match kind {
            0 => Setup::new().source(source),
            1 => Setup::new().source(source).flips(11).score(score),
            _ => Setup::new().source(Source::Deck { red: 9, black: 8 }).score(score),
        };
        assert_all_widths_equal_the_reference(&setup.table(2).unwrap(), 1, &units, false);
    }

    #[test]
    fn deck_tables_equal_the_reference(
        (red, black) in prop_oneof![Just((26, 26)), (1..40usize, 1..40usize)], length in 1..=4usize, score in scores(), units in units(70),
    ) {
        let table = Setup::new().source(Source::Deck { red, black }).score(score).table(length).unwrap();
        assert_all_widths_equal_the_reference(&table, 1, &units[..units.len().min(3)], false);
    }

    #[test]
    fn races_of_one_length_equal_the_reference(
        patterns in (2..=9usize).prop_flat_map(|length| prop::collection::btree_set(prop::string::string_regex(&format!("[HT]{{{length}}}")).unwrap(), 1..=(1 << length).min(16))),
        flips in prop::option::of(1..70usize), units in units(200),
    ) {
        let setup = Setup::new().flips(flips.filter(|_| patterns.len() <= crate::limits::FINITE_PLAYERS));
        assert_all_widths_equal_the_reference(&setup.race(patterns).unwrap(), 1, &units, false);
    }

    #[test]
    fn games_from_elsewhere_score_as_the_reference(game in finite_races(4, 4, 70), games in 1..700u64) {
        let job = Job { game: &game, seed: 1, bins: None, is_stopped: &|| false };
        let unit = Unit { number: 0, games };
        let symbols: Vec<u8> = reference::sequences(&job, unit).flatten().collect();
        let engine = Engine::new(Backend::Auto, &game, None, None).unwrap();
        prop_assert_eq!(engine.score_sequences(&game, None, &symbols), reference::play(&job, unit).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn games_of_several_blocks_equal_the_reference(
        game in (thrown_sources(), scores(), prop_oneof![4097..5200usize, Just(5120)])
            .prop_flat_map(|(source, score, flips)| races(Setup::new().flips(flips).score(score), source, 3, 12)),
        binned in any::<bool>(),
    ) {
        let unit = Unit { number: 1, games: 70 };
        assert_all_widths_equal_the_reference(&game, 1, &[unit], binned);
        let job = Job { game: &game, seed: 1, bins: None, is_stopped: &|| false };
        let symbols: Vec<u8> = reference::sequences(&job, unit).flatten().collect();
        let engine = Engine::new(Backend::Auto, &game, None, None).unwrap();
        prop_assert_eq!(vec![engine.score_sequences(&game, None, &symbols)], engine.play_units(&job, &[unit]).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn new_kinds_of_endless_race_equal_the_reference(
        game in new_races(3, 4, None), seed in any::<u64>(), units in units(600), binned in prop::bool::weighted(0.3),
    ) {
        assert_all_widths_equal_the_reference(&game, seed, &units, binned);
    }

    #[test]
    fn new_kinds_of_game_that_ends_equal_the_reference(
        game in new_races(4, 9, Some(70)), seed in any::<u64>(), units in units(140), binned in any::<bool>(),
    ) {
        assert_all_widths_equal_the_reference(&game, seed, &units[..units.len().min(3)], binned);
    }

    #[test]
    fn each_games_points_are_those_of_the_rolling_window(
        game in prop_oneof![finite_races(4, 4, 70).boxed(), new_races(3, 4, Some(70)).boxed()], games in 1..200u64,
    ) {
        assert_points_equal_the_scorers(&game, games);
    }
}

fn assert_points_equal_the_scorers(game: &Game, games: u64) {
    let job = Job { game, seed: 1, bins: None, is_stopped: &|| false };
    let unit = Unit { number: 0, games };
    let race = game.everyone();
    let sequences = Vec::from_iter(reference::sequences(&job, unit));
    let mut expected = Vec::new();
    for symbols in &sequences {
        let mut scorer = crate::game::Scorer::new(&race);
        symbols.chunks(race.coins()).for_each(|step| _ = scorer.push_each(step));
        expected.extend(scorer.points().iter().map(|&points| points as u32));
    }
    let engine = Engine::new(Backend::Auto, game, None, None).unwrap();
    let mut dealt = Vec::new();
    engine.points(&job, unit, &mut |points| dealt.extend_from_slice(points));
    assert_eq!(dealt, expected);
    if game.rules().is_plain() {
        assert_eq!(engine.points_of_sequences(game, &sequences.concat()), expected);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn tables_with_a_memory_equal_the_reference(source in markov_sources(), score in scores(), units in units(100)) {
        let table = Setup::new().source(source).flips(11).score(score).table(2).unwrap();
        assert_all_widths_equal_the_reference(&table, 1, &units[..units.len().min(2)], false);
    }

    #[test]
    fn each_pair_of_a_table_on_own_coins_equals_its_own_race(
        source in prop_oneof![markov_sources().boxed(), thrown_sources().boxed()], score in scores(), games in 1..100u64,
    ) {
        let table = Setup::new().source(source).own_coins(true).flips(11).score(score).table(2).unwrap();
        let job = Job { game: &table, seed: 1, bins: None, is_stopped: &|| false };
        let unit = Unit { number: 2, games };
        let played = Engine::new(Backend::Auto, &table, None, None).unwrap().play_units(&job, &[unit]).unwrap();
        assert_eq!(played[0].races.len(), table.race_count());
        for (pair, tally) in table.race_games().zip(&played[0].races) {
            let alone = reference::play(&Job { game: &pair, ..job }, unit).unwrap();
            assert_eq!(tally.counts, alone.races[0].counts);
        }
    }
}

#[test]
fn new_kinds_at_their_limits_equal_the_reference() {
    use crate::game::Score::{Cards, First, Matches, Tricks};
    let sticky = Setup::new().source(markov("", "15,1;1,15", None));
    let own = Setup::new().own_coins(true);
    let all_of_seven = Setup::new().table(7).unwrap().patterns();
    let mut games = vec![
        Game::new([format!("H{}T", "?".repeat(62)), format!("{}HHH", "?".repeat(61))]),
        Game::new(["H?T?H?TT", "??HHT?T??H"]),
        Game::new(["H??T?H", "TT???H?"]),
        Game::new([all_of_seven[..50].join("+"), all_of_seven[60..].join("+")]),
        Game::new(["HHHH+TTTT", "HTHT+THTH"]),
        Setup::new().source(Source::fair_die("123456")).race(["16+25+34+43+52+61", "11"]),
        Setup::new().source(Source::fair_die("abc")).race(["??"]),
        sticky.race(["H".repeat(20), "T".repeat(8)]),
        sticky.race(["HHHHT", "TTTTTH"]),
        sticky.clone().own_coins(true).table(2),
        own.race(["HTHHT"; 9]),
    ];
    for score in [First, Tricks, Cards, Matches] {
        games.push(sticky.clone().flips(4203).score(score).race(["HHHHT", "TH"]));
        games.push(
            sticky
                .clone()
                .own_coins(true)
                .flips(4101)
                .score(score)
                .race(["?HT?+TTTTTTTTTH", "??TH"]),
        );
    }
    for game in games.into_iter().map(Result::unwrap) {
        let units = [Unit { number: 3, games: 130 }, Unit { number: 4, games: 65 }];
        assert_all_widths_equal_the_reference(&game, 5, &units, game.is_one_race());
        if game.rules().horizon().is_some() {
            assert_points_equal_the_scorers(&game, 66);
        }
    }
}

#[test]
fn the_longest_games_and_tables_of_several_blocks_equal_the_reference() {
    use crate::game::Score::{Cards, First, Matches, Tricks};
    let units = [Unit { number: 0, games: 66 }];
    for score in [First, Tricks, Cards, Matches] {
        let setup = Setup::new().score(score);
        for (flips, length, heads) in [(4100, 2, "1/2"), (4099, 3, "99/100"), (250, 3, "9/10")] {
            let table = setup.clone().source(coin(heads)).flips(flips).table(length).unwrap();
            assert_all_widths_equal_the_reference(&table, 1, &units, false);
        }
        let race =
            setup.flips(crate::limits::FLIPS).source(coin("15/16")).race(["H", "TTT"]).unwrap();
        assert_all_widths_equal_the_reference(&race, 1, &[Unit { number: 0, games: 5 }], true);
    }
}

#[test]
fn the_limits_of_length_players_and_deck_equal_the_reference() {
    let heads = |count| "H".repeat(count);
    let sixty_four = Setup::new().table(6).unwrap().patterns();
    let nearly_sure = Setup::new().source(coin("0.97"));
    let games = [
        nearly_sure.race([heads(64), format!("T{}", heads(63))]),
        nearly_sure.race([format!("{}TH", heads(30)), format!("HT{}", heads(30))]),
        Game::new(["HTTTTTTHH", "THTTTTTTH"]),
        Game::new(["HTHTHTHT", "THHTHTHTHT"]),
        Game::new(["HTHHTH", "TTHTHH"]),
        Setup::new().source(coin("0.8")).race([heads(9), format!("T{}", heads(8))]),
        nearly_sure
            .clone()
            .flips(99)
            .score(crate::game::Score::Cards)
            .race([heads(8), format!("T{}", heads(11))]),
        Setup::new().flips(300).race(["HTHTTHHT", "THTTHH"]),
        nearly_sure.race([heads(64), format!("{}T{}", heads(20), heads(20)), "TTH".into()]),
        nearly_sure.clone().flips(200).race([heads(64), heads(33)]),
        Game::new(sixty_four),
        Game::new(["HHTHTHHHTTTHTH", "THHTHTHHHTTTHT"]),
        nearly_sure.race([heads(30), format!("T{}", heads(40))]),
        Setup::new().source(Source::Deck { red: 32, black: 32 }).race(["RRB", "BRB"]),
        Setup::new()
            .source(Source::Deck { red: 4095, black: 1 })
            .score(crate::game::Score::Cards)
            .race(["R", "BR"]),
        Setup::new().source(Source::Deck { red: 2048, black: 2048 }).race(["RRB", "BRB"]),
    ];
    for game in games {
        let units = [Unit { number: 3, games: 330 }, Unit { number: 4, games: 65 }];
        assert_all_widths_equal_the_reference(&game.unwrap(), 5, &units, true);
    }
}

/// Large enough units that most games are counted in bulk, and not one by one.
#[test]
fn endless_tables_of_longer_patterns_equal_the_reference() {
    let units = [Unit { number: 2, games: 6000 }, Unit { number: 9, games: 130 }];
    for (source, length, units) in [
        (coin("1/2"), 3, &units[..]),
        (coin("0.6"), 3, &units),
        (coin("0.501"), 2, &units),
        (Source::fair_die("abc"), 2, &units),
        (coin("1/2"), 4, &units[1..]),
    ] {
        let table = Setup::new().source(source).table(length).unwrap();
        assert_all_widths_equal_the_reference(&table, 1, units, false);
    }
}

/// Each length has kernels of its own.
#[test]
fn deck_tables_of_every_shape_equal_the_reference() {
    use crate::game::Score::{Cards, First, Matches, Tricks};
    for length in 1..=6 {
        for score in [First, Tricks, Cards, Matches] {
            let table = Setup::new().symbols("RB").score(score).table(length).unwrap();
            assert_all_widths_equal_the_reference(
                &table,
                1,
                &[Unit { number: 0, games: 66 }],
                false,
            );
        }
    }
}

#[test]
fn the_largest_tables_equal_the_reference() {
    use crate::game::Score::{Cards, Tricks};
    for (length, score) in [(7, Cards), (8, Tricks)] {
        let table = Setup::new().score(score).flips(30).table(length).unwrap();
        assert_all_widths_equal_the_reference(&table, 1, &[Unit { number: 0, games: 8 }], false);
    }
}

#[test]
fn dealt_decks_are_those_that_the_reference_plays() {
    for (red, black) in [(26, 26), (32, 32), (100, 40)] {
        let game = Setup::new().source(Source::Deck { red, black }).race(["R", "B"]).unwrap();
        let job = Job { game: &game, seed: 7, bins: None, is_stopped: &|| false };
        let mut dealt = Vec::new();
        deal(red, black, 150, &mut |deck| dealt.push(deck.to_vec()));
        assert!(reference::sequences(&job, Unit { number: 0, games: 150 }).eq(dealt));
    }
}

#[test]
fn units_that_drift_apart_under_rejection_lose_no_deck() {
    let game = Setup::new().source(Source::Deck { red: 3, black: 3 }).race(["RB", "BB"]).unwrap();
    let units = [0, 1, 2].map(|number| Unit { number, games: 100_000 });
    assert_all_widths_equal_the_reference(&game, 1, &units, false);
}

fn deal(red: usize, black: usize, games: u64, take: &mut dyn FnMut(&[u8])) {
    let game = Setup::new().source(Source::Deck { red, black }).race(["R", "B"]).unwrap();
    let job = Job { game: &game, seed: 7, bins: None, is_stopped: &|| false };
    Engine::new(Backend::Auto, &game, None, None).unwrap().deal(
        &job,
        Unit { number: 0, games },
        &mut |decks| decks.chunks(red + black).for_each(&mut *take),
    );
}

#[test]
fn each_way_of_dealing_makes_every_order_equally_likely() {
    let decks = [
        (3, 4, 35, Dealing::ByRejection),
        (2, 11, 78, Dealing::CardByCard),
        (11, 2, 78, Dealing::CardByCard),
    ];
    for (red, black, orders, dealing) in decks {
        assert_eq!(Dealing::of(red, black), dealing);
        let games = 1_000_000;
        let mut seen = BTreeMap::new();
        deal(red, black, games, &mut |deck| *seen.entry(deck.to_vec()).or_insert(0) += 1);
        assert_eq!(seen.len(), orders);
        assert!(seen.keys().all(|deck| deck.iter().filter(|&&card| card == 1).count() == red));
        let chance = Chance::of(1.0 / orders as f64);
        assert!(
            bonferroni(seen.values().map(|&n| count_p_value(n, games, chance))).unwrap()
                > SIGNIFICANT
        );
    }
}

#[test]
fn every_position_of_a_full_deck_is_red_as_often_as_it_should_be() {
    for (red, black) in [(26, 26), (30, 22), (40, 12)] {
        let games = 500_000;
        let mut reds = [0; 52];
        deal(red, black, games, &mut |deck| {
            reds.iter_mut().zip(deck).for_each(|(reds, &card)| *reds += u64::from(card));
        });
        let chance = Chance::of(red as f64 / 52.0);
        assert!(bonferroni(reds.map(|n| count_p_value(n, games, chance))).unwrap() > SIGNIFICANT);
    }
}
