//! One pattern in a game that ends, and games too long for exact fractions.

use serde_json::Value;

use crate::{Sandbox, counts};

fn chance(outcome: &Value) -> f64 {
    outcome["probability"].as_f64().unwrap()
}

#[test]
fn one_pattern_wins_if_it_appears_at_all() {
    let sandbox = Sandbox::new();
    for (game, expected) in [("HHHHH --flips 100", 0.810109599), ("RRRRRR", 0.289018759)] {
        for score in ["first", "tricks", "cards", "matches"] {
            let json =
                sandbox.json(&format!("sim {game} --score {score} --lengths --games 1e5 --seed 1"));
            assert!(
                (chance(&json["players"][0]) - expected).abs() < 1e-9 && json["verdict"] == "pass"
            );
            let none = &json["tricks"]["distribution"][0];
            assert!(
                (chance(none) - chance(&json["draw"])).abs() < 1e-15
                    && none["count"] == counts(&json)[1]
            );
        }
    }
    let overlapping = sandbox.json("odds HHHHH --flips 100 --score matches");
    assert_eq!(overlapping["tricks"]["exact"], "3");
    assert_eq!(sandbox.json("odds HHH --flips 2")["draw"]["exact"], "1");
}

#[test]
fn lengths_have_a_cumulative_column() {
    let sandbox = Sandbox::new();
    let bins = &sandbox.json("odds H --lengths")["length"]["distribution"];
    assert!(bins[0]["cumulative"] == 0.5 && bins[2]["cumulative"] == 0.875);
    let csv = sandbox.text("odds H --lengths --format csv");
    assert!(csv.starts_with(
        "pattern,from,through,probability,cumulative\nH,1,1,0.5,0.5\nH,2,2,0.25,0.75\n"
    ));
}

#[test]
fn litts_game_on_many_flips_is_counted_in_floats_and_judged() {
    let sandbox = Sandbox::new();
    let game = "HH HT --flips 20000 --score matches --lengths --games 5000 --seed 1";
    let json = sandbox.json(&format!("sim {game} --save run.json"));
    // Ekhad and Zeilberger's leading terms, which are off by about 1 in n.
    let draw = 1.0 / (std::f64::consts::PI * 20_000.0).sqrt();
    let lead = chance(&json["players"][1]) - chance(&json["players"][0]);
    assert!(
        (chance(&json["draw"]) / draw - 1.0).abs() < 1e-3 && (2.0 * lead / draw - 1.0).abs() < 1e-3
    );
    assert!(json["draw"]["exact"].is_null() && json["draw"]["error"].as_f64().unwrap() < 1e-9);
    assert!(json["tricks"]["exact"].is_null() && json["verdict"] == "pass");
    assert!((json["tricks"]["expected"].as_f64().unwrap() - 9999.5).abs() < 1e-6);
    assert_eq!(sandbox.json("merge run.json")["tricks"], json["tricks"]);
    let (code, _) = sandbox
        .outcome("sim HH HT --flips 20000 --score matches --rng biased-coin --seed 1 --games 2000");
    assert_eq!(code, 1);
}

#[test]
fn a_recorded_row_may_be_as_long_as_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.txt", format!("{}HH\n{}\n", "HT".repeat(2999), "HT".repeat(3000)));
    let (_, json) = sandbox.outcome("sim HH --flips 6000 --input rows.txt");
    assert_eq!(counts(&json), [1, 1]);
}
