use penney::{Experiment, Game, Judge, Record, Score, Setup, Size, Source, Verdict};

use crate::{coin, counts, fraction};

fn observed(game: penney::Result<Game>, counts: &[u64]) -> Verdict {
    Record::observed(game.unwrap(), counts, &Judge::new()).unwrap().verdict().unwrap()
}

#[test]
fn every_source_and_score_agrees_with_its_theory_histogram_included() {
    let die = Setup::new().source(Source::Die {
        faces: "HTX".into(),
        weights: ["0.31", "0.407", "1/7"].map(fraction).into(),
    });
    let deck = |red, black| Setup::new().source(Source::Deck { red, black });
    let endless = [
        Setup::new(),
        coin("3/8"),
        coin("0.6"),
        coin("0.501"),
        Setup::new().source(Source::fair_die("HTXYZW")),
        die.clone(),
    ];
    let finite =
        [deck(13, 13), deck(4, 22), Setup::new().flips(20), coin("0.6").flips(20), die.flips(20)];
    let scores = [Score::First, Score::Tricks, Score::Cards, Score::Matches];
    let scored = finite.iter().flat_map(|setup| scores.map(|score| setup.clone().score(score)));
    for setup in endless.into_iter().chain(scored) {
        for (rng, games) in [(None, 500_000), (Some("pcg32".parse().unwrap()), 30_000)] {
            let experiment =
                Experiment::new(setup.race(["HT", "THT", "HHH"]).unwrap()).lengths(true).rng(rng);
            let record = experiment.games(games).seed(1).run().unwrap();
            assert_eq!(
                (record.games(), record.verdict()),
                (Some(games), Some(Verdict::Pass)),
                "{}",
                record.game()
            );
        }
    }
}

#[test]
fn a_coin_of_0_501_fails_against_the_fair_odds() {
    let bent =
        || Experiment::new(coin("0.501").race(["HHH", "THH"]).unwrap()).games(30_000_000).seed(1);
    let fair = Judge::new().expect(vec![fraction("1/8"), fraction("7/8")]);
    assert_eq!(bent().judge(fair).run().unwrap().verdict(), Some(Verdict::Fail));
    let honest = bent().run().unwrap();
    assert_eq!(honest.verdict(), Some(Verdict::Pass));
    assert_eq!(observed(Game::new(["HHH", "THH"]), &counts(&honest)), Verdict::Fail);
}

#[test]
fn a_flaw_that_leaves_the_wins_alone_fails_on_the_mean_length() {
    let sticky =
        Experiment::new(Game::new(["HH", "TT"]).unwrap()).rng(Some("sticky-coin".parse().unwrap()));
    let record = sticky.games(10_000_000).seed(1).run().unwrap();
    assert_eq!(record.verdict(), Some(Verdict::Fail));
    assert_eq!(observed(Game::new(["HH", "TT"]), &counts(&record)), Verdict::Pass);
}

/// Units of 64 games are all start-up and tail, where cutting games short would show most.
#[test]
fn many_tiny_runs_add_up_without_bias() {
    let game = Game::new(["HHT", "THH"]).unwrap();
    let mut wins = 0.0;
    let mut flips = 0.0;
    let mut games = 0.0;
    for seed in 0..1000 {
        let race =
            Experiment::new(game.clone()).games(200).seed(seed).threads(1).run().unwrap().race();
        wins += race.players[0].measured.unwrap().count as f64;
        flips += race.length.unwrap().total.unwrap() as f64;
        games += 200.0;
    }
    let variance = Record::exact(game).unwrap().race().length.unwrap().variance.unwrap().to_f64();
    assert!((wins / games - 0.25).abs() < 5.0 * (0.1875 / games).sqrt());
    assert!((flips / games - 6.5).abs() < 5.0 * (variance / games).sqrt());
}

#[test]
fn p_values_of_honest_runs_are_small_no_more_often_than_they_say() {
    for games in [1, 20, 5000] {
        let p_value = |seed| {
            Experiment::new(Game::new(["HHH", "THH"]).unwrap())
                .games(games)
                .seed(seed)
                .threads(1)
                .run()
                .unwrap()
                .p_value()
                .unwrap()
        };
        let p_values: Vec<f64> = (0..600).map(p_value).collect();
        for level in [0.01, 0.1, 0.5] {
            let below = p_values.iter().filter(|&&p_value| p_value < level).count() as f64;
            assert!(
                below <= 600.0 * level + 3.0 * (600.0 * level).sqrt(),
                "{below} below {level} at {games} games"
            );
        }
        assert!(p_values.iter().any(|&p_value| p_value < 0.1));
    }
}

#[test]
fn rare_outcomes_and_huge_counts_are_judged_soundly() {
    let by_cards = || Setup::new().score(Score::Cards).race(["BBB", "RBB"]);
    assert_eq!(observed(by_cards(), &[1, 999, 0]), Verdict::Pass);
    assert_eq!(observed(by_cards(), &[10, 990, 0]), Verdict::Fail);
    assert_eq!(observed(Game::new(["HHH", "THH"]), &[125, 875, 1]), Verdict::Fail);
    let off_by = |extra: u64| {
        observed(
            Game::new(["HHH", "THH"]),
            &[125 * 10u64.pow(12) + extra, 875 * 10u64.pow(12) - extra],
        )
    };
    // One standard deviation is 10.5 million.
    assert_eq!(
        [10_000_000, 50_000_000, 70_000_000].map(off_by),
        [Verdict::Pass, Verdict::Suspicious, Verdict::Fail]
    );
}

#[test]
fn a_precision_gives_that_half_width() {
    for (size, wanted) in
        [(Size::Precision(0.001), 0.001), (Size::precision("1%").unwrap(), 0.00125)]
    {
        let race = Experiment::new(Game::new(["HHH", "THH"]).unwrap())
            .size(size)
            .seed(1)
            .run()
            .unwrap()
            .race();
        let [low, high] = race.players[0].measured.unwrap().interval.unwrap();
        assert!(((high - low) / 2.0 / wanted - 1.0).abs() < 0.02);
    }
}
