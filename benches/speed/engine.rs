//! The back ends, on one thread. Times include working out the exact values.

use penney::{Backend, Experiment, Game, Record, Score, Setup, Source};

use crate::{baselines, best_rates, print_header, timed};

fn experiment(game: &Game, games: f64) -> Experiment {
    Experiment::new(game.clone()).games(games as u64).seed(1).threads(1)
}

fn play(game: &Game, games: f64, backend: Backend) -> Record {
    experiment(game, games).backend(backend).run().unwrap()
}

fn coin(heads: &str) -> Setup {
    Setup::new().source(Source::Coin { heads: heads.parse().unwrap() })
}

/// So many different patterns of one length, with little in common.
fn crowd(players: usize, length: usize) -> Vec<String> {
    (1..=players).map(|player| format!("{:0length$b}", player * 757 % (1 << length))).collect()
}

fn symbols(record: &Record) -> f64 {
    let fixed =
        record.game().rules().horizon().map(|horizon| horizon as u64 * record.games().unwrap());
    fixed.or_else(|| record.race().length?.total).unwrap() as f64
}

pub fn backends() {
    print_header(&["HHH v THH on", "Games/s", "Of the bare generator", "Times the plain loop"]);
    let game = Game::new(["HHH", "THH"]).unwrap();
    for backend in Backend::available().into_iter().chain([Backend::Reference]) {
        let games = if backend == Backend::Reference { 1e6 } else { 1e9 };
        let engine = || symbols(&play(&game, games, backend));
        let rates = best_rates(&[
            &engine,
            &baselines::bare_generator::<1>,
            &baselines::bare_generator::<2>,
            &baselines::plain_flips,
        ]);
        let flips = rates[0];
        let bare = rates[1].max(rates[2]);
        let plain = rates[3];
        println!(
            "| `{backend}` | {:.1e} | {:.2}% | {:.2} |",
            flips / 7.0,
            100.0 * flips / bare,
            flips / plain
        );
    }
}

pub fn throws() {
    print_header(&["Race", "Symbols/s", "Bare generator, bits/s", "Ratio"]);
    let fair = Setup::new();
    let sticky =
        Source::coin_that_stays(["3/4", "3/4"].map(|chance| chance.parse().unwrap()), None)
            .unwrap();
    let cases = [
        ("Length 3", fair.race(["HHH", "THH"]), 1e9),
        ("Length 5", fair.race(["HTHHT", "THTHH"]), 4e8),
        ("Length 8", fair.race(["HTTHHHTT", "HHTHTHHT"]), 5e7),
        ("Length 10, a best reply", fair.race(["HTTTTTTTHH", "THTTTTTTTH"]), 1e7),
        ("Length 10, unrelated patterns", fair.race(["HHTHTTHHHT", "TTTTHTHTHH"]), 1e7),
        ("Length 16, a best reply", fair.race(["HTTTTTTTTTTTTTHH", "THTTTTTTTTTTTTTH"]), 5e5),
        (
            "3,000 games of length 20",
            fair.race(["TTHHTTTHTTHTTTTTHHTH", "HTTTHHTTTHHHHTTTHHTT"]),
            3e3,
        ),
        ("Three players of length 4", fair.race(["TTTH", "HTTH", "TTTT"]), 1e9),
        ("Eight players of length 6", fair.race(crowd(8, 6)), 3e8),
        ("64 players of length 10", fair.race(crowd(64, 10)), 2e7),
        ("Lengths 3 and 4", fair.race(["HHH", "THTH"]), 2e8),
        ("A coin of 0.6", coin("0.6").race(["HHH", "THH"]), 3e8),
        ("A coin of 0.501", coin("0.501").race(["HHH", "THH"]), 1e8),
        ("Two patterns each", fair.race(["HHHH+TTTT", "HTHT+THTH"]), 2e8),
        ("Wildcards", fair.race(["H?H?T", "TT??H"]), 1e8),
        ("A coin that stays at 3/4", Setup::new().source(sticky).race(["HHH", "THH"]), 1e8),
        ("Own coins", Setup::new().own_coins(true).race(["HHT", "HTH"]), 2e8),
        (
            "66 v 56 on a die",
            Setup::new().source(Source::fair_die("123456")).race(["66", "56"]),
            1e8,
        ),
        ("Litt's puzzle", Setup::new().flips(100).score(Score::Matches).race(["HH", "HT"]), 6e7),
        ("Length 3, with `--lengths`", fair.race(["HHH", "THH"]), 4e8),
        ("Length 7, with `--lengths`", fair.race(["HHTHTHT", "THHTHTH"]), 2e7),
        ("Eight players, with `--lengths`", fair.race(crowd(8, 6)), 1e8),
        (
            "Litt's puzzle, with `--lengths`",
            Setup::new().flips(100).score(Score::Matches).race(["HH", "HT"]),
            6e7,
        ),
    ];
    for (name, game, games) in cases {
        let game = game.unwrap();
        let engine = || {
            symbols(&experiment(&game, games).lengths(name.contains("--lengths")).run().unwrap())
        };
        let rates = best_rates(&[
            &engine,
            &baselines::bare_generator::<1>,
            &baselines::bare_generator::<2>,
        ]);
        let bare = rates[1].max(rates[2]);
        println!("| {name} | {:.1e} | {bare:.2e} | {:.1}% |", rates[0], 100.0 * rates[0] / bare);
    }
}

pub fn streams() {
    print_header(&["From pcg64, in order", "Symbols/s", "Times the plain loop's flips"]);
    let cases = [
        ("HHH v THH", Game::new(["HHH", "THH"]), 5e7),
        ("HHH v THH, with `--lengths`", Game::new(["HHH", "THH"]), 2e7),
        ("A coin of 0.6", coin("0.6").race(["HHH", "THH"]), 2e7),
        (
            "66 v 56 on a die",
            Setup::new().source(Source::fair_die("123456")).race(["66", "56"]),
            4e6,
        ),
        ("52 cards", Game::new(["BBB", "RBB"]), 3e5),
    ];
    for (name, game, games) in cases {
        let game = game.unwrap();
        let generator = "pcg64".parse::<penney::Generator>().unwrap();
        let engine = || {
            symbols(
                &experiment(&game, games)
                    .rng(generator)
                    .lengths(name.contains("--lengths"))
                    .run()
                    .unwrap(),
            )
        };
        let rates = best_rates(&[&engine, &baselines::plain_flips]);
        println!("| {name} | {:.1e} | {:.1} |", rates[0], rates[0] / rates[1]);
    }
}

pub fn cards() {
    print_header(&["Game", "Decks/s", "Times the plain loop"]);
    let all_pairs: Vec<[u8; 2]> = (0..8).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let cases = [
        ("52 cards, by tricks", (26, 26), Score::Tricks, 3e7),
        ("52 cards, by cards", (26, 26), Score::Cards, 3e7),
        ("20 cards", (10, 10), Score::Tricks, 3e7),
        ("30 red and 22 black", (30, 22), Score::Tricks, 2e7),
        ("40 red and 12 black", (40, 12), Score::Tricks, 1e7),
        ("Two decks", (52, 52), Score::Tricks, 1e7),
        ("An eight-deck shoe", (208, 208), Score::Tricks, 1e6),
        ("All 28 pairs on 52 cards", (26, 26), Score::Tricks, 2e7),
    ];
    for (name, (red, black), score, decks) in cases {
        let setup = Setup::new().source(Source::Deck { red, black }).score(score);
        let is_table = name.starts_with("All");
        let game = if is_table { setup.table(3) } else { setup.race(["BBB", "RBB"]) }.unwrap();
        let pairs = if is_table { &all_pairs[..] } else { &[[0b000, 0b100]] };
        let engine = || play(&game, decks, Backend::Auto).games().unwrap() as f64;
        let rates = best_rates(&[&engine, &|| baselines::plain_decks(red, black, pairs)]);
        println!("| {name} | {:.1e} | {:.0} |", rates[0], rates[0] / rates[1]);
    }
}

/// Grows the run until it takes a few seconds, so that it suits any adapter.
pub fn gpu() {
    let cases = [
        ("HHH v THH", Game::new(["HHH", "THH"]).unwrap()),
        ("BBB v RBB", Game::new(["BBB", "RBB"]).unwrap()),
    ];
    if let Err(reason) = Experiment::new(cases[0].1.clone()).backend(Backend::Gpu).plan() {
        return println!("Not measured: {reason}");
    }
    print_header(&["Race", "Adapter", "Games", "Games/s", "Times one CPU thread"]);
    for (name, game) in cases {
        let mut runs = (6..).map(|power| {
            (10f64.powi(power), timed(|| play(&game, 10f64.powi(power), Backend::Gpu)))
        });
        let (games, (seconds, record)) = runs.find(|(_, (seconds, _))| *seconds > 3.0).unwrap();
        let cpu =
            best_rates(&[&|| play(&game, 1e8, Backend::available()[0]).games().unwrap() as f64])[0];
        let adapter = record.run_info().and_then(|run| run.adapter.clone()).unwrap();
        println!(
            "| {name} | {adapter} | {games:.0e} | {:.1e} | {:.2} |",
            games / seconds,
            games / seconds / cpu
        );
    }
}
