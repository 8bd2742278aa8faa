//! What seed 1 gave when each kind of game was first released. Saved runs rely on these counts never changing.

use penney::{Backend, Experiment, Game, Record, Score, Setup, Source};

use crate::{coin, counts, request};

#[test]
fn short_runs_keep_their_counts() {
    let pcg32 = Some("pcg32".parse().unwrap());
    let cases: [(_, _, &[u64]); 9] = [
        (Game::new(["HHH", "THH"]), None, &[12348, 87652, 0]),
        (coin("0.6").race(["HHH", "THH"]), None, &[21716, 78284, 0]),
        (coin("0.501").race(["HH", "THH"]), None, &[25109, 0, 74891]),
        (
            Setup::new().source(Source::fair_die("123456")).race(["66", "56"]),
            None,
            &[41761, 58239, 0],
        ),
        (
            Setup::new().flips(100).score(Score::Matches).race(["HH", "HT"]),
            None,
            &[45539, 48802, 5659],
        ),
        (Game::new(["BRB", "RRB"]), None, &[11462, 79088, 9450]),
        (
            Setup::new().source(Source::Deck { red: 40, black: 12 }).race(["BRB", "RRB"]),
            None,
            &[22, 99881, 97],
        ),
        (coin("0.6").race(["HHH", "THH"]), pcg32, &[21762, 78238, 0]),
        (Game::new(["BRB", "RRB"]), pcg32, &[11269, 79299, 9432]),
    ];
    for (game, rng, pinned) in cases {
        let record = Experiment::new(game.unwrap()).games(100_000).seed(1).rng(rng).run().unwrap();
        assert_eq!(counts(&record), pinned, "{}", record.game());
    }
}

/// Each run, its counts race after race, and its total of symbols or tricks. Between them they take
/// every way of generating symbols, and go on until their units have their full size.
const LONG_RUNS: &str = "
sim HHH THH games=20000001                              => 2499989 17500012 0 139979255
sim HHHHHHHHHT THTHHTTHTH games=1000001                 => 505365 494636 0 517902465
sim HH THH TTH games=20000001                           => 4999846 0 9996908 5003247 80002947
sim HHH THH heads=3/8 games=10000001                    => 526945 9473056 0 107769498
sim HHH THH heads=0.6 games=20000001                    => 4320727 15679274 0 108887702
sim HHH THH heads=0.501 games=20000001                  => 2516601 17483400 0 139606116
sim AC GT die=ACGT games=10000001                       => 5000636 4999365 0 79986137
sim 66 56 die=123456 games=5000001                      => 2082296 2917705 0 105039639
sim ab ca die=abc weights=0.3331,0.3333,0.5 games=20000001 => 5513357 14486644 0 118337153
sim HH HT flips=100 score=matches games=1000001         => 457328 486590 56083 49497396
sim HH HT flips=20 heads=0.6 games=5000001              => 3218249 1154493 627259 36330644
sim 66 56 die=123456 flips=30 score=first games=5000001 => 1614783 2251442 1133776 3866225
sim BRB RRB games=2000001                               => 226635 1585177 188189 20475274
sim BRB RRB score=cards games=2000001                   => 136772 1835631 27598 20475274
sim BRB RRB deck=40,12 games=2000001                    => 476 1997325 2200 15483650
sim BRB RRB deck=416 games=1000001                      => 1316 997902 783 83039083
table 2 games=20000001 => 9998289 10001712 0 4997456 15002545 0 9998765 10001236 0 9999458 10000543 0 14998575 5001426 0 10002390 9997611 0
table 2 deck=52 games=2000001 => 999451 1000550 0 1602 1994962 3437 665404 666368 668229 885387 885816 228798 1995032 1552 3417 999719 1000282 0
";

/// The same for named generators, which have no units, past many buffers.
const STREAMED_RUNS: &str = "
sim HHH THH rng=pcg32 games=200001           => 25146 174855 0 1394838
sim HHH THH heads=0.6 rng=pcg32 games=200001 => 43457 156544 0 1086456
sim 66 56 die=123456 rng=pcg64 games=100001  => 41598 58403 0 2098810
sim BRB RRB rng=pcg32 games=100001           => 11269 79300 9432 1024030
";

/// The same for races that are not plain.
const MORE_RACES: &str = "
sim HH+TT H?T games=1000001                       => 749791 0 250210 2999727
sim HHH THH stay=3/4 games=1000001                => 281719 718282 0 6668840
sim HHH THH stay=0.9,0.6 heads=0.3 games=1000001  => 243450 756551 0 4512406
sim ab ca die=abc transitions=1,1,0;1,1,2;2,0,1 games=1000001 => 564189 435812 0 3191169
sim HH HT own-coins=true games=1000001            => 321903 538141 139957 3175295
sim HH HH own-coins=true stay=0.6 flips=20 score=cards games=1000001 => 475958 476717 47326 5826551
sim R?R BBB+RB games=1000001                      => 34 999811 156 16667051
";

fn assert_pinned(runs: &str, backend: Backend) -> Vec<Record> {
    let check = |(line, pinned): (&str, &str)| {
        let answer =
            request(line).set("seed", 1).set("backend", backend.to_string()).run().unwrap();
        let record = answer.record().unwrap().clone();
        let total = record.race().quantity().and_then(|quantity| quantity.total);
        let found: Vec<String> =
            counts(&record).into_iter().chain(total).map(|count| count.to_string()).collect();
        assert_eq!(found.join(" "), pinned, "{line} on {backend}");
        record
    };
    runs.lines().filter_map(|line| line.split_once("=> ")).map(check).collect()
}

#[test]
fn runs_of_full_units_keep_their_counts_on_every_back_end() {
    assert_eq!(Backend::available().contains(&Backend::Neon), cfg!(target_arch = "aarch64"));
    for backend in Backend::available() {
        for record in assert_pinned(LONG_RUNS, backend) {
            let part = &serde_json::to_value(&record).unwrap()["parts"][0];
            let growing_units = 16 * u64::from((part["unit_size"].as_u64().unwrap() / 64).ilog2());
            assert!(part["units"].as_u64().unwrap() > growing_units, "{}", record.game());
        }
    }
}

#[test]
fn races_that_are_not_plain_keep_their_counts_on_every_back_end() {
    for backend in Backend::available() {
        assert_eq!(assert_pinned(MORE_RACES, backend).len(), 7);
    }
}

#[test]
fn named_generators_keep_their_counts() {
    assert_eq!(assert_pinned(STREAMED_RUNS, Backend::Auto).len(), 4);
}
