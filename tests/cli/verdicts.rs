//! A verdict says no more than was checked, and what is missing is said in the JSON too.

use serde_json::json;

use crate::{Sandbox, throws};

#[test]
fn a_result_remembers_what_it_was_judged_against() {
    let sandbox = Sandbox::new();
    let bent = "sim HHH THH --heads 0.51 --games 1e6";
    assert_eq!(sandbox.run(&format!("{bent} --seed 1 --expect 1/8,7/8 --save a.json")).code, 1);
    sandbox.run("sim THH HHH --heads 0.51 --games 1e6 --seed 2 --expect 0.875,0.125 --save b.json");
    sandbox.text(&format!("{bent} --seed 3 --save c.json"));
    let resumed = format!("{bent} --save a.json");
    let cases = [
        ("merge a.json", 1),
        (&resumed, 1),
        ("merge b.json a.json", 1),
        ("merge a.json --expect exact", 0),
        ("merge a.json c.json --expect exact", 0),
        ("merge c.json a.json --expect 1/8,7/8", 1),
    ];
    for (arguments, code) in cases {
        assert_eq!(sandbox.run(arguments).code, code, "{arguments}");
    }
    sandbox.assert_refuses("merge a.json c.json", "give --expect");
}

#[test]
fn a_recording_that_sticks_fails_on_its_unfinished_game() {
    let sandbox = Sandbox::new();
    // The second is too short to upset the count of heads.
    for stuck in [100_000, 120] {
        sandbox.write("flips.txt", throws("HT", 2000, 1) + "HHT" + &"T".repeat(stuck));
        let (code, json) = sandbox.outcome("sim HHT THH --input flips.txt -o a.json");
        assert!(code == 1 && json["unfinished"]["length"].as_u64() >= Some(stuck as u64));
        assert_eq!(sandbox.outcome("merge a.json"), (code, json));
    }
    sandbox.write("flips.txt", throws("HT", 2000, 1));
    assert_eq!(sandbox.json("sim HHT THH --input flips.txt")["verdict"], "pass");
}

#[test]
fn a_loaded_die_fails_on_faces_that_no_pattern_names() {
    let sandbox = Sandbox::new();
    let loaded = throws("112233455566611123445566", 6000, 1);
    sandbox.write("throws.txt", &loaded);
    let (code, json) = sandbox.outcome("sim 66 56 --die 123456 --input throws.txt");
    assert_eq!(
        (code, &json["symbols"]["counts"][0]["count"]),
        (1, &json!(loaded.matches('1').count()))
    );
    assert!(json["symbols"]["p_value"].as_f64() < Some(1e-9));
    let (_, json) = sandbox.outcome("sim HH HT --flips 10 --rng pcg32 --seed 1 --games 500");
    let count = |side: usize| json["symbols"]["counts"][side]["count"].as_u64().unwrap();
    assert_eq!(count(0) + count(1), 5000);
}

#[test]
fn a_stream_on_which_games_stop_ending_fails_and_one_that_is_too_short_is_an_error() {
    let sandbox = Sandbox::new();

    sandbox.write("tails.txt", "T".repeat(3 << 20));
    for arguments in [
        "sim HHT THH --input tails.txt",
        "table 2 --input tails.txt",
        "sim HHT --input tails.txt --games 5",
    ] {
        assert_eq!(sandbox.outcome(arguments).1["verdict"], "fail", "{arguments}");
    }
    sandbox.write("short.txt", "HT");
    sandbox.assert_refuses("sim HHT THH --input short.txt", "too few symbols");
}

#[test]
fn a_histogram_that_is_out_of_reach_costs_no_other_exact_value() {
    let json =
        Sandbox::new().json("sim BRB RRB --deck 104 --score cards --lengths --games 1000 --seed 1");
    assert!(json["verdict"] == "pass" && json["players"][0]["exact"].is_string());
    assert!(json["tricks"]["distribution"][20]["probability"].as_f64() > Some(0.0));
}

#[test]
fn notes_and_missing_games_reach_the_json() {
    let sandbox = Sandbox::new();
    sandbox.write("flips.txt", "My tosses\n".to_string() + &throws("HT", 200, 1));
    for arguments in ["sim HHT THH --input flips.txt", "rng-test flips.txt"] {
        assert!(
            sandbox.json(arguments)["notes"][0].as_str().unwrap().contains("skipped the title")
        );
    }
    for index in 0..2 {
        sandbox.text(&format!("sim HH TH --games 9000 --seed 1 --shard {index}/2 -o {index}.json"));
    }
    let summary = |files: &str| {
        let json = sandbox.json(&format!("merge {files}"));
        json!([json["complete"], json["planned_games"], json["notes"]])
    };
    assert_eq!(summary("0.json"), json!([false, 9000, ["missing shards of seed 1: 1/2"]]));
    assert_eq!(summary("0.json 1.json"), json!([true, 9000, []]));
}
