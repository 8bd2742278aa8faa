//! One seed, one result: on any threads and back end, in shards, and across a resume.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use penney::{Backend, Experiment, Game, Judge, Record, Setup, Shard, Size, Stop};
use rand::{SeedableRng, seq::SliceRandom};

use crate::{counts, portable_json};

fn race() -> Game {
    Game::new(["HHH", "THH"]).unwrap()
}

fn seeded(game: &Game, games: u64) -> Experiment {
    Experiment::new(game.clone()).games(games).seed(1)
}

fn written(folder: &Path, experiment: Experiment) -> PathBuf {
    let path = folder.join(format!("{}.json", fs::read_dir(folder).unwrap().count()));
    fs::write(&path, serde_json::to_vec(&experiment.run().unwrap()).unwrap()).unwrap();
    path
}

fn shard(folder: &Path, games: u64, index: u64, count: u64) -> PathBuf {
    written(folder, seeded(&race(), games).shard(Shard::new(index, count).unwrap()))
}

fn merge(files: &[&PathBuf]) -> penney::Result<Record> {
    Record::merge(files, &Judge::new())
}

#[test]
fn threads_back_ends_and_the_players_order_change_nothing() {
    let expected = seeded(&race(), 300_001).backend(Backend::Reference).run().unwrap();
    for backend in Backend::available() {
        for threads in [1, 2, 7] {
            let record = seeded(&race(), 300_001).backend(backend).threads(threads).run().unwrap();
            assert_eq!(portable_json(&record), portable_json(&expected));
        }
    }
    let swapped = counts(&seeded(&Game::new(["011", "111"]).unwrap(), 300_001).run().unwrap());
    assert_eq!([swapped[1], swapped[0], swapped[2]], counts(&expected)[..]);
    assert_eq!(counts(&seeded(&race(), 300_001).lengths(true).run().unwrap()), counts(&expected));
}

#[test]
fn colour_twins_in_a_table_are_each_really_played() {
    let table = seeded(&Setup::new().table(3).unwrap(), 100_000).run().unwrap();
    let wins = |first, second| {
        table.race_between(first, second).unwrap().players[0].measured.unwrap().count
    };
    assert_ne!(wins(0, 4), wins(7, 3));
}

#[test]
fn all_shards_in_any_number_and_order_equal_the_unsharded_run() {
    let mut order = rand_pcg::Pcg32::seed_from_u64(1);
    let games = [(race(), true), (Setup::new().symbols("RB").table(2).unwrap(), false)];
    for (game, lengths) in games {
        for (size, count) in [(1, 3), (300, 9), (1024, 4), (70_001, 1), (70_001, 7), (3_000_000, 5)]
        {
            let folder = tempfile::tempdir().unwrap();
            let experiment = || seeded(&game, size).lengths(lengths);
            let mut files: Vec<PathBuf> = (0..count)
                .map(|index| {
                    written(folder.path(), experiment().shard(Shard::new(index, count).unwrap()))
                })
                .collect();
            files.shuffle(&mut order);
            let merged = Record::merge(&files, &Judge::new()).unwrap();
            assert_eq!(
                portable_json(&merged),
                portable_json(&experiment().run().unwrap()),
                "{size} in {count}"
            );
            assert!(merged.notes().is_empty());
        }
    }
}

#[test]
fn games_given_twice_count_once_and_tangled_ones_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let part = |games, index, count| shard(folder.path(), games, index, count);
    let whole = part(100_000, 0, 1);
    let small = part(5000, 0, 1);
    let [even, odd] = [0, 1].map(|index| part(100_000, index, 2));
    let third = part(100_000, 0, 3);
    let quarters = [1, 3].map(|index| part(100_000, index, 4));
    let covers = [
        vec![&whole, &whole],
        vec![&small, &whole, &third],
        vec![&even, &small, &odd, &even, &third],
        vec![&quarters[0], &even, &quarters[1]],
    ];
    for files in covers {
        let merged = merge(&files).unwrap();
        assert_eq!(counts(&merged), counts(&merge(&[&whole]).unwrap()));
        assert!(!merged.notes().iter().any(|note| note.contains("missing")));
    }
    for files in [[&even, &third], [&small, &odd]] {
        assert!(merge(&files).unwrap_err().to_string().contains("share some games"));
    }
    assert_eq!(merge(&[&even, &quarters[0]]).unwrap().notes(), ["missing shards of seed 1: 3/4"]);
}

#[test]
fn other_seeds_add_up_whatever_their_spelling_and_order() {
    let pairs = [
        (race(), Game::new(["011", "111"]).unwrap()),
        (Setup::new().table(2).unwrap(), Setup::new().symbols("10").table(2).unwrap()),
    ];
    for (game, respelled) in pairs {
        let folder = tempfile::tempdir().unwrap();
        let files = [seeded(&game, 1000), seeded(&respelled, 500).seed(2)]
            .map(|experiment| written(folder.path(), experiment));
        let apart = [seeded(&game, 1000), seeded(&game, 500).seed(2)]
            .map(|experiment| counts(&experiment.run().unwrap()));
        let merged = Record::merge(&files, &Judge::new()).unwrap();
        assert_eq!(
            counts(&merged),
            apart[0].iter().zip(&apart[1]).map(|(a, b)| a + b).collect::<Vec<u64>>()
        );
        assert_eq!((merged.games(), merged.seed()), (Some(1500), None));
    }
}

#[test]
fn topping_up_replays_only_the_partial_unit_and_equals_a_fresh_run() {
    for shard in [None, Shard::new(1, 3).ok()] {
        let folder = tempfile::tempdir().unwrap();
        let mut before = 0;
        for games in [10, 50, 128, 1000, 1000, 1024, 77_777, 2_000_000] {
            let record = seeded(&race(), games)
                .shard(shard)
                .save(folder.path().join("run.json"))
                .run()
                .unwrap();
            assert_eq!(
                portable_json(&record),
                portable_json(&seeded(&race(), games).shard(shard).run().unwrap())
            );
            let replayed = record.run_info().unwrap().games + before - record.games().unwrap();
            assert!(replayed <= 64.max(before / 8), "{replayed} of {before}");
            before = record.games().unwrap();
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_timed_run_equals_a_run_of_as_many_games_and_can_be_continued() {
    let folder = tempfile::tempdir().unwrap();
    let timed = || {
        Experiment::new(race())
            .size(Size::Time(Duration::from_millis(20)))
            .save(folder.path().join("run.json"))
    };
    let first = timed().seed(1).run().unwrap();
    let second = timed().run().unwrap();
    assert!(second.games() > first.games() && first.games() > Some(0));
    assert_eq!(
        portable_json(&second),
        portable_json(&seeded(&race(), second.games().unwrap()).run().unwrap())
    );
}

#[test]
fn a_stopped_run_reports_an_unbroken_run_of_whole_units() {
    let stop = Stop::new();
    let plan = seeded(&race(), 1 << 50).stop_on(&stop).plan().unwrap();
    let stop_once_begun = |progress: penney::Progress| {
        if progress.games > 0 {
            stop.set();
        }
    };
    let record = plan.run(stop_once_begun).unwrap();
    assert!(record.run_info().unwrap().interrupted);
    assert_eq!(counts(&record), counts(&seeded(&race(), record.games().unwrap()).run().unwrap()));
}

#[test]
fn a_file_that_is_not_this_runs_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("run.json");
    let notes = folder.path().join("notes.json");
    seeded(&race(), 1000).save(saved.clone()).run().unwrap();
    fs::write(&notes, "my notes").unwrap();
    let cases = [
        (seeded(&Game::new(["HHH", "THT"]).unwrap(), 1000), &saved, "another game"),
        (seeded(&race(), 1000).seed(2), &saved, "another seed"),
        (seeded(&race(), 999), &saved, "more than asked"),
        (seeded(&race(), 1000).lengths(true), &saved, "without --lengths"),
        (seeded(&race(), 1000).shard(Shard::new(0, 2).unwrap()), &saved, "shard 0/1"),
        (seeded(&race(), 1000), &notes, "not a result"),
    ];
    for (experiment, path, reason) in cases {
        let before = fs::read(path).unwrap();
        let refusal = experiment.save(path.clone()).run().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
        assert_eq!(fs::read(path).unwrap(), before);
    }
    let _holder = seeded(&race(), 2000).save(saved.clone()).plan().unwrap();
    assert!(
        seeded(&race(), 2000)
            .save(saved)
            .plan()
            .unwrap_err()
            .to_string()
            .contains("another run is using")
    );
}

#[test]
fn impossible_counts_and_newer_formats_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = written(folder.path(), seeded(&race(), 1000).lengths(true));
    let good: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let cases = [
        ("/format", 2, "newer"),
        ("/format", 3, "newer"),
        ("/parts/0/stream", 2, "newer"),
        ("/games", 1001, "impossible"),
        ("/players/0/count", 1, "impossible"),
        ("/bins/width", 0, "impossible"),
        ("/parts/0/units", u64::MAX, "impossible"),
        ("/parts/0/planned", u64::MAX, "impossible"),
        ("/parts/0/unit_size", 0, "impossible"),
        ("/parts/0/shard/count", 0, "impossible"),
        ("/parts/0/tally/0/counts/0", u64::MAX, "impossible"),
        ("/parts/0/tally/0/total", 5, "impossible"),
        ("/parts/0/tally/0/histogram/0", 1, "impossible"),
        ("/parts/0/partial/0/counts/1", 900, "impossible"),
        ("/game/heads", 1, "damaged"),
    ];
    for (place, value, reason) in cases {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value.into();
        fs::write(&path, bad.to_string()).unwrap();
        let refusal = merge(&[&path]).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{place}: {refusal}");
    }
}

/// Every later version must open these, and continue those that can be continued.
#[test]
fn every_kind_of_saved_result_still_opens_whole() {
    let mut opened = 0;
    let mut continued = 0;
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/saved")).unwrap()
    {
        let path = entry.unwrap().path();
        let saved: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        opened += 1;
        if let Some(report) = penney::RngReport::open(&path).unwrap() {
            assert_eq!(serde_json::to_value(report.looks).unwrap(), saved["looks"]);
            continue;
        }
        let record = merge(&[&path]).unwrap();
        for field in ["game", "games", "seed", "parts", "verdict"] {
            assert_eq!(
                portable_json(&record)[field],
                saved[field],
                "{field} of {}",
                path.display()
            );
        }
        if let [piece] = &record.pieces()[..]
            && saved["parts"][0]["kind"] == "units"
        {
            let folder = tempfile::tempdir().unwrap();
            let games = 2 * piece.games;
            let copy = folder.path().join("run.json");
            fs::copy(&path, &copy).unwrap();
            let larger = || {
                Experiment::new(record.game().clone())
                    .games(games)
                    .seed(piece.seed)
                    .shard(piece.shard)
                    .lengths(!saved["bins"].is_null())
            };
            assert_eq!(
                counts(&larger().save(copy).run().unwrap()),
                counts(&larger().run().unwrap())
            );
            continued += 1;
        }
    }
    assert!(opened >= 12 && continued >= 6);
}
