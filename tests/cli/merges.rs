//! Games that are in two results count once, and games that are not are added.

use crate::{Sandbox, counts, in_project, throws};

#[test]
fn a_run_and_the_scoring_of_its_own_decks_count_once() {
    for source in ["", "--rng pcg32"] {
        let sandbox = Sandbox::new();
        let run = sandbox.json(&format!(
            "sim BRB RRB {source} --games 500 --seed 1 --save-decks d.npy -o run.json"
        ));
        sandbox.text("sim BRB RRB --input d.npy -o all.json");
        sandbox.text("sim BRB RRB --input d.npy --games 200 -o start.json");
        for files in ["run.json all.json", "all.json run.json"] {
            assert_eq!(counts(&sandbox.json(&format!("merge {files}"))), counts(&run));
        }
        for files in ["run.json start.json", "start.json all.json"] {
            sandbox.assert_refuses(&format!("merge {files}"), "begin with the same games");
        }
    }
}

#[test]
fn seeds_that_start_a_generator_alike_count_once() {
    let sandbox = Sandbox::new();
    for (rng, seeds, games) in
        [("minstd", [0, 1], 300), ("randu", [2, 3], 300), ("randu", [3, 5], 600)]
    {
        for (file, seed) in seeds.iter().enumerate() {
            sandbox.run(&format!("sim HH TH --rng {rng} --seed {seed} --games 300 -o {file}.json"));
        }
        assert_eq!(sandbox.outcome("merge 0.json 1.json").1["games"], games, "{rng}");
    }
}

#[test]
fn results_of_different_files_add_unless_one_file_is_in_both() {
    let sandbox = Sandbox::new();
    for seed in 1..=3 {
        sandbox.text(&format!("sim BRB RRB --games 100 --seed {seed} --save-decks {seed}.npy"));
        sandbox.text(&format!("sim BRB RRB --input {seed}.npy -o {seed}.json"));
        sandbox.write(&format!("{seed}.txt"), throws("HT", 300, seed));
        sandbox.text(&format!("sim HH TH --input {seed}.txt -o flips-{seed}.json"));
    }
    let both = sandbox.json("sim BRB RRB --input 1.npy --input 2.npy -o both.json");
    assert_eq!(counts(&sandbox.json("merge 2.json 1.json")), counts(&both));
    assert_eq!(sandbox.json("merge both.json 3.json")["games"], 300);
    sandbox.assert_refuses("merge both.json 2.json", "begin with the same games");
    let games = |files: &str| sandbox.json(&format!("merge {files}"))["games"].as_u64().unwrap();
    assert_eq!(
        games("flips-1.json flips-2.json flips-1.json"),
        games("flips-1.json") + games("flips-2.json")
    );
}

#[test]
fn a_released_recording_has_no_fingerprint_and_is_added_to_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "old.json",
        std::fs::read(in_project("tests/fixtures/saved/format-1-input.json")).unwrap(),
    );
    let old = sandbox.json("merge old.json old.json");
    assert_eq!(old["games"], sandbox.json("merge old.json")["games"]);
    sandbox.write("new.txt", throws("HT", 300, 1));
    sandbox.text("sim HHT THH --input new.txt -o new.json");
    sandbox.assert_refuses("merge old.json new.json", "no fingerprint");
}

#[test]
fn two_files_of_one_input_that_begin_alike_are_named() {
    let sandbox = Sandbox::new();
    for (file, games) in [("a", 50), ("b", 80)] {
        sandbox.text(&format!("sim BRB RRB --games {games} --seed 1 --save-decks {file}.npy"));
    }
    sandbox.assert_notes(
        "sim BRB RRB --input a.npy --input b.npy",
        "a.npy and b.npy begin with the same decks",
    );
}
