use penney::{Error, Experiment, Game, Judge, Record, Score, Setup, Source, Verdict};

use crate::{chances, counts, fraction};

const ORDERS: u64 = 495_918_532_948_104;

fn percent(first: &str, second: &str, score: Score, decimals: usize) -> Vec<String> {
    let found = chances(Setup::new().score(score).race([first, second]));
    found.iter().map(|chance| format!("{:.decimals$}", 100.0 * chance.to_f64())).collect()
}

#[test]
fn deck_orders_are_counted_exactly() {
    let cases: [(_, _, [u64; 3], _); 5] = [
        (
            ["BBB", "RBB"],
            Score::Tricks,
            [558598018462, 493365241103100, 1994693826542],
            Some("7.217913"),
        ),
        (["BBB", "RBB"], Score::Cards, [5781728028, 495910354217150, 2397002926], Some("7.217913")),
        (
            ["BRB", "BBR"],
            Score::Tricks,
            [57578657454509, 397263199396943, 41076676096652],
            Some("8.594531"),
        ),
        (
            ["BRB", "BBR"],
            Score::Cards,
            [61366325793714, 428040271657405, 6511935496985],
            Some("8.594531"),
        ),
        (["BRB", "RRB"], Score::Cards, [33918063983368, 455123483601328, 6876985363408], None),
    ];
    for (patterns, score, orders, tricks) in cases {
        let game = Setup::new().score(score).race(patterns).unwrap();
        assert_eq!(
            chances(Ok(game.clone())),
            orders.map(|orders| fraction(&format!("{orders}/{ORDERS}")))
        );
        let mean = Record::exact(game).unwrap().race().tricks.unwrap().exact.unwrap();
        assert!(tricks.is_none_or(|tricks| format!("{:.6}", mean.to_f64()) == tricks));
    }
    assert_eq!(percent("BBB", "BRR", Score::Cards, 3), ["17.611", "80.390", "1.999"]);
}

/// The percentages and odds are Wikipedia's; the 1,000 games are Humble and Nishiyama's own.
#[test]
fn the_published_figures_come_out() {
    let cases = [
        ("BBB", "RBB", ["0.11", "99.49", "0.40"], "7.50", [1, 995, 4]),
        ("BBR", "RBB", ["2.62", "93.54", "3.84"], "3.08", [30, 930, 40]),
        ("BRB", "BBR", ["11.61", "80.11", "8.28"], "1.99", [116, 805, 79]),
        ("BRR", "BBR", ["5.18", "88.29", "6.53"], "2.04", [63, 872, 65]),
    ];
    for (first, second, by_tricks, odds, played) in cases {
        assert_eq!(percent(first, second, Score::Tricks, 2), by_tricks);
        let at_first = chances(Setup::new().score(Score::First).race([first, second]));
        assert_eq!(format!("{:.2}", at_first[1].to_f64() / at_first[0].to_f64()), odds);
        let judged =
            Record::observed(Game::new([first, second]).unwrap(), &played, &Judge::new()).unwrap();
        assert_eq!(judged.verdict(), Some(Verdict::Pass));
    }
}

#[test]
fn the_number_of_tricks_has_its_computed_law() {
    for (patterns, share) in [(["BBB", "RBB"], "73"), (["BRR", "BBR"], "47")] {
        let race = Record::exact_with_lengths(Game::new(patterns).unwrap()).unwrap().race();
        let bins = race.tricks.unwrap().distribution.unwrap().bins;
        assert_eq!(
            format!(
                "{:.0}",
                100.0 * bins[7..=9].iter().map(|bin| bin.probability.unwrap()).sum::<f64>()
            ),
            share
        );
    }
}

#[test]
fn conways_chance_stands_beside_the_decks() {
    let race = Record::exact(Game::new(["BBB", "RBB"]).unwrap()).unwrap().race();
    assert_eq!(race.players[1].conway, Some(fraction("7/8")));
}

#[test]
fn a_game_too_large_to_count_is_simulated_without_exact_odds() {
    let game = Setup::new()
        .source(Source::Deck { red: 2048, black: 2048 })
        .score(Score::Cards)
        .race(["BBB", "RBB"])
        .unwrap();
    assert!(
        matches!(Record::exact(game.clone()), Err(Error::OutOfReach(advice)) if advice.contains("penney sim"))
    );
    let record = Experiment::new(game).games(100).run().unwrap();
    assert_eq!(
        (record.games(), record.verdict(), &record.race().players[0].exact),
        (Some(100), None, &None)
    );
    assert!(record.notes()[0].starts_with("no exact odds, because"));
}

#[test]
fn one_seed_deals_the_same_decks_to_a_table_and_to_each_of_its_races() {
    let setup = Setup::new().symbols("RB").score(Score::Cards);
    let table = Experiment::new(setup.table(2).unwrap()).games(5000).seed(3).run().unwrap();
    let alone = |race: penney::Race| {
        let game = setup.race(race.players.iter().flat_map(|player| &player.pattern)).unwrap();
        counts(&Experiment::new(game).games(5000).seed(3).run().unwrap())
    };
    assert_eq!(counts(&table), table.races().flat_map(alone).collect::<Vec<u64>>());
}
