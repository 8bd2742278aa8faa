use penney::{Blackboard, Game, Record, Score, Series, Setup, Source, Sweep};

use crate::{chances, coin, fraction};

fn assert_race(game: penney::Result<Game>, expected: &[&str], mean_length: Option<&str>) {
    let game = game.unwrap();
    let found: Vec<String> = chances(Ok(game.clone())).iter().map(ToString::to_string).collect();
    assert_eq!(found, expected, "{game}");
    if let Some(mean) = mean_length {
        assert_eq!(Record::exact(game).unwrap().race().length.unwrap().exact, Some(fraction(mean)));
    }
}

fn waiting_time(setup: &Setup, pattern: &str) -> String {
    let race = Record::exact(setup.race([pattern]).unwrap()).unwrap().race();
    assert_eq!(race.players[0].waiting_time, race.length.unwrap().exact);
    race.players[0].waiting_time.as_ref().unwrap().to_string()
}

#[test]
fn gardners_table_comes_out() {
    let published = [
        "-   1/2  2/5 2/5 1/8 5/12 3/10 1/2",
        "1/2  -   2/3 2/3 1/4 5/8  1/2  7/10",
        "3/5  1/3  -  1/2 1/2 1/2  3/8  7/12",
        "3/5  1/3 1/2  -  1/2 1/2  3/4  7/8",
        "7/8  3/4 1/2 1/2  -  1/2  1/3  3/5",
        "7/12 3/8 1/2 1/2 1/2  -   1/3  3/5",
        "7/10 1/2 5/8 1/4 2/3 2/3   -   1/2",
        "1/2 3/10 5/12 1/8 2/5 2/5 1/2   -",
    ];
    let table = Record::exact(Setup::new().table(3).unwrap()).unwrap();
    for (row, cells) in published.iter().enumerate() {
        for (column, cell) in cells.split_whitespace().enumerate() {
            let found =
                table.race_between(row, column).and_then(|race| race.players[0].exact.clone());
            assert_eq!(found, cell.parse().ok());
        }
    }
}

#[test]
fn conways_leading_numbers_give_the_odds() {
    // The last is from Graham, Knuth and Patashnik's Concrete Mathematics.
    let cases = [
        (["HHH", "THH"], ["7", "0", "4", "3"], "1/8"),
        (["10110", "01011"], ["18", "1", "16", "9"], "7/24"),
        (["HTTHTHTH", "THTHTTH"], ["129", "10", "66", "9"], "57/176"),
    ];
    for (patterns, numbers, chance) in cases {
        let board = Blackboard::new(&Game::new(patterns).unwrap()).unwrap();
        for (number, expected) in board.numbers.iter().zip(numbers) {
            assert_eq!(number.value.to_string(), expected);
            assert_eq!(u64::from_str_radix(&number.digits, 2).unwrap().to_string(), expected);
        }
        let [for_a, for_b] = board.odds.unwrap().map(|side| side.to_f64());
        assert_eq!(for_a / (for_a + for_b), fraction(chance).to_f64());
        assert_eq!(chances(Game::new(patterns))[0], fraction(chance));
    }
}

#[test]
fn three_players_and_biased_coins_have_their_computed_odds() {
    assert_race(Game::new(["THH", "HTH", "HHT"]), &["5/12", "1/3", "1/4", "0"], Some("31/6"));
    assert_race(
        coin("1/3").race(["THH", "HTH", "HHT"]),
        &["22/45", "2/5", "1/9", "0"],
        Some("257/30"),
    );
    assert_race(coin("0.6").race(["HHH", "THH"]), &["27/125", "98/125", "0"], Some("49/9"));
    assert_race(coin("1/3").race(["HHH", "HTH"]), &["3/11", "8/11", "0"], None);
    assert_race(Game::new(["HH", "TH"]), &["1/4", "3/4", "0"], None);
}

#[test]
fn a_pattern_that_contains_another_never_wins() {
    assert_race(Game::new(["HH", "HHT"]), &["1", "0", "0"], Some("6"));
    assert_race(Game::new(["HH", "THH"]), &["1/4", "0", "3/4"], Some("6"));
    let game = Game::new(["HH", "THH"]).unwrap();
    assert!(Blackboard::new(&game).unwrap().odds.is_none());
    assert_eq!(Record::exact(game).unwrap().notes(), ["THH can never win this game"]);
}

#[test]
fn waiting_times_depend_on_overlaps() {
    let waits =
        ["HTT", "HTH", "HHHHTT", "TTHHTT"].map(|pattern| waiting_time(&Setup::new(), pattern));
    assert_eq!(waits, ["8", "10", "64", "70"]);
    assert_eq!(waiting_time(&Setup::new(), &"H".repeat(64)), ((1u128 << 65) - 2).to_string());
}

#[test]
fn dice_have_their_computed_odds() {
    let die = Setup::new().source(Source::fair_die("123456"));
    assert_race(die.race(["66", "56"]), &["5/12", "7/12", "0"], Some("21"));
    assert_eq!([waiting_time(&die, "56"), waiting_time(&die, "66")], ["36", "42"]);
    let keyboard = Setup::new().source(Source::fair_die(&String::from_iter('A'..='Z')));
    assert_eq!(
        waiting_time(&keyboard, "ABRACADABRA"),
        (26u64.pow(11) + 26u64.pow(4) + 26).to_string()
    );
}

#[test]
fn a_two_faced_die_is_a_biased_coin() {
    let die = Setup::new()
        .source(Source::Die { faces: "HT".into(), weights: vec![fraction("3"), fraction("2")] });
    for flips in [None, Some(20)] {
        let [as_die, as_coin] = [die.clone(), coin("0.6")]
            .map(|setup| chances(setup.flips(flips).race(["HHT", "THTH"])));
        assert_eq!(as_die, as_coin);
    }
}

#[test]
fn litts_puzzle_favours_ht() {
    let found = chances(Setup::new().flips(100).score(Score::Matches).race(["HH", "HT"]));
    let rounded: Vec<String> =
        found.iter().map(|chance| format!("{:.9}", chance.to_f64())).collect();
    assert_eq!(rounded, ["0.457640259", "0.485832798", "0.056526942"]);
}

#[test]
fn a_match_magnifies_the_edge_and_can_be_drawn() {
    let game = Game::new(["HHT", "HTT"]).unwrap();
    assert_eq!(format!("{:.4}", Series::best_of(&game, 7).unwrap().players[0].to_f64()), "0.8267");
    assert_eq!(Series::best_of(&game, 2).unwrap().draw, fraction("4/9"));
    let with_draws = Series::best_of(&Game::new(["HH", "THH"]).unwrap(), 2).unwrap();
    assert_eq!(
        (with_draws.players, with_draws.draw),
        ([fraction("7/16"), fraction("0")], fraction("9/16"))
    );
}

#[test]
fn a_sweep_finds_where_players_are_even() {
    let sweep = |setup: Setup, patterns: [&str; 2]| {
        Sweep::new(&setup, &patterns.map(String::from), ["0.05", "0.95"].map(fraction), 19).unwrap()
    };
    let golden = sweep(Setup::new(), ["HHH", "HTH"]);
    assert_eq!(
        (golden.rows.len(), &golden.rows[11].heads, golden.even.len()),
        (19, &fraction("0.6"), 1)
    );
    assert_eq!(golden.rows[11].chances, chances(coin("0.6").race(["HHH", "HTH"])));
    assert!((golden.even[0].heads - (5f64.sqrt() - 1.0) / 2.0).abs() < 2e-9);
    assert_eq!(sweep(Setup::new(), ["HH", "TT"]).even[0].heads, 0.5);
    assert_eq!(
        sweep(Setup::new().flips(10).score(Score::Matches), ["HT", "TH"]).always_even.len(),
        1
    );
}

#[test]
fn the_length_law_has_its_quantiles_and_is_binned_for_long_games() {
    let distribution = |patterns: &[&str]| {
        let race = Record::exact_with_lengths(Game::new(patterns).unwrap()).unwrap().race();
        race.length.unwrap().distribution.unwrap()
    };
    let short = distribution(&["HHH", "THH"]);
    assert_eq!((short.bins[2].from, short.bins[2].through), (3, Some(3)));
    assert_eq!(short.bins[2].by_winner, Some(vec![0.125, 0.125, 0.0]));
    assert_eq!(
        (distribution(&["H"]).median, distribution(&["H"]).percentile_99),
        (Some(1), Some(7))
    );

    let long = distribution(&[&format!("H{}", "T".repeat(39))]);
    assert!(long.bins.len() <= 129 && long.bins.last().unwrap().through.is_none());
    assert!((long.bins.iter().map(|bin| bin.probability.unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!((long.median.unwrap() as f64 / 2f64.powi(40) - 2f64.ln()).abs() < 1e-6);
}
