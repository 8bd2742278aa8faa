//! Exact values, saving and merging, on all cores.

use std::fs::File;

use penney::{Experiment, Game, Judge, Openings, Record, Score, Setup, Shard};

use crate::{best_rates, print_header, timed};

pub fn exact() {
    print_header(&["Exact values of", "Seconds"]);
    let by = |score| Setup::new().symbols("RB").score(score);
    let cases = [
        ("One pair on 52 cards, by tricks", by(Score::Tricks).race(["BRB", "RRB"])),
        ("One pair on 52 cards, by cards", by(Score::Cards).race(["BRB", "RRB"])),
        ("The table of length 3, by cards", by(Score::Cards).table(3)),
        ("The table of length 4, by cards", by(Score::Cards).table(4)),
        ("The table of length 10 on a coin", Setup::new().table(10)),
        (
            "Litt's game on 100,000 flips",
            Setup::new().flips(100_000).score(Score::Matches).race(["HH", "HT"]),
        ),
    ];
    let least = |work: &dyn Fn()| (0..3).map(|_| timed(work).0).fold(f64::MAX, f64::min);
    for (name, game) in cases {
        let game = game.unwrap();
        println!("| {name} | {:.3} |", least(&|| drop(Record::exact(game.clone()).unwrap())));
    }
    let longest =
        Vec::from_iter((41..49).map(|power| format!("{:064b}", 3u64.wrapping_pow(power))));
    for players in [2, 8] {
        let request = penney::Request::new("odds")
            .set("patterns", longest[..players].to_vec())
            .set("heads", "p");
        let seconds = least(&|| drop(request.clone().run().unwrap()));
        println!("| The formulas of {players} patterns of 64 | {seconds:.3} |");
    }
    println!(
        "| The optimal first picks of length 20 | {:.3} |",
        least(&|| drop(Openings::optimal(&Setup::new(), 20).unwrap()))
    );
}

pub fn saving() {
    const SHARDS: u64 = 10_000;
    let folder = tempfile::tempdir().unwrap();
    let game = Game::new(["HHH", "THH"]).unwrap();
    let experiment = |games: f64| Experiment::new(game.clone()).games(games as u64).seed(1);
    let played = |experiment: Experiment| experiment.run().unwrap().games().unwrap() as f64;
    let fresh_file = || tempfile::tempdir_in(&folder).unwrap().keep().join("run.json");
    let added_seconds = |games: f64| {
        let rates = best_rates(&[&|| played(experiment(games)), &|| {
            played(experiment(games).save(fresh_file()))
        }]);
        (games / rates[1] - games / rates[0], games / rates[0])
    };
    print_header(&["Job", "Result"]);
    println!("| The first and last save of a run | {:.1} ms |", 1e3 * added_seconds(1e6).0);
    let (added, plain) = added_seconds(2e10);
    println!("| Time added by `--save` to 2e10 games | {:+.1}% |", 100.0 * added / plain);

    let shard_file = |index| {
        let path = folder.path().join(format!("{index}.json"));
        let record =
            experiment(1e10).shard(Shard::new(index, SHARDS).unwrap()).threads(1).run().unwrap();
        serde_json::to_writer(std::io::BufWriter::new(File::create(&path).unwrap()), &record)
            .unwrap();
        path
    };
    let files: Vec<_> = (0..SHARDS).map(shard_file).collect();
    let (seconds, merged) = timed(|| Record::merge(&files, &Judge::new()).unwrap());
    assert_eq!(merged.games(), Some(10_000_000_000));
    println!("| Merging {SHARDS} shard files | {seconds:.2} s |");
}
