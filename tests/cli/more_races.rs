//! Several patterns, wildcards, a memory and own coins. The expected values were computed apart from
//! penney, by an absorbing chain.

use serde_json::{Value, json};

use crate::{Sandbox, counts};

const WEATHER: &str = "--die abc --transitions '1,1,0;1,1,2;2,0,1'";

/// A field of each player, and then of the draw.
fn of_each_outcome(json: &Value, field: &str) -> Value {
    let outcomes = json["players"].as_array().unwrap().iter().chain([&json["draw"]]);
    outcomes.map(|outcome| outcome[field].clone()).collect()
}

#[test]
fn each_kind_has_its_exact_chances_and_a_simulation_that_agrees() {
    let sandbox = Sandbox::new();
    for (game, exact) in [
        ("HHH+TTT HTH", ["31/52", "21/52", "0"]),
        ("H?H TTT", ["35/52", "17/52", "0"]),
        ("16+25+34+43+52+61 11 --die d6", ["241/276", "35/276", "0"]),
        ("HHH THH --stay 3/4", ["9/32", "23/32", "0"]),
        ("HHH THH --transitions '3,1;1,3'", ["9/32", "23/32", "0"]),
        ("HH HT --own-coins", ["39/121", "65/121", "17/121"]),
        ("TTH TTT --own-coins", ["45409/73057", "23327/73057", "4321/73057"]),
        ("H H --own-coins", ["1/3", "1/3", "1/3"]),
        ("HH TT --stay 1 --heads 0.3", ["3/10", "7/10", "0"]),
    ] {
        let json = sandbox.json(&format!("sim {game} --games 1e6 --seed 1 --lengths"));
        assert_eq!(of_each_outcome(&json, "exact"), json!(exact), "{game}");
        assert!(json["verdict"] == "pass" && json["format"] == 2, "{game}");
    }
    assert_eq!(sandbox.json("odds HH --stay 3/4")["length"]["exact"], "17/3");
    let run_of_six = sandbox.json("odds HHHHHH+TTTTTT --flips 100");
    assert!((run_of_six["players"][0]["probability"].as_f64().unwrap() - 0.806_821).abs() < 1e-6);
}

#[test]
fn the_kinds_combine_with_each_other_and_with_every_score() {
    let sandbox = Sandbox::new();
    let mut games = vec![
        "R?R BBB+RB --score cards".to_owned(),
        "H?H TTT+HHT --rng pcg64".to_owned(),
        "H?H TT --own-coins --heads 0.2..0.8 --steps 3".to_owned(),
        format!("a?c+bb ca {WEATHER} --own-coins"),
    ];
    for score in ["first", "tricks", "cards", "matches"] {
        games.push(format!("a?c+bb ca {WEATHER} --own-coins --flips 12 --score {score} --lengths"));
    }
    for game in games {
        let json = sandbox.json(&format!("sim {game} --games 1e5 --seed 1"));
        assert_eq!(json["verdict"], "pass", "{game}");
    }
    for rules in ["--stay 0.8", "--own-coins", "--own-coins --stay 0.8,0.3 --flips 9"] {
        let json = sandbox.json(&format!("table 2 {rules} --games 1e5 --seed 1"));
        assert_eq!(json["verdict"], "pass", "{rules}");
    }
    assert_eq!(sandbox.json("best HTH --stay 0.9")["replies"][0]["exact"], "90/91");
}

#[test]
fn a_player_may_have_every_order_of_five_faces() {
    let faces = || '1'..='5';
    let mut orders = vec![String::new()];
    for _ in faces() {
        let longer = |order: &String| {
            Vec::from_iter(
                faces().filter(|&face| !order.contains(face)).map(|face| format!("{order}{face}")),
            )
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    let json = Sandbox::new().json(&format!("odds {} --die 12345", orders.join("+")));
    // The mean wait for five different faces in a row, from the chain of how many of the last differ.
    assert_eq!((orders.len(), &json["length"]["exact"]), (120, &json!("427/12")));
}

#[test]
fn a_sign_that_is_in_a_face_stays_part_of_it() {
    let sandbox = Sandbox::new();
    let json = sandbox.json("odds +? ?+ --die +x?");
    assert!(json["format"] == 1 && json["players"][0]["waiting_time"] == "9");
    assert_eq!(sandbox.json("odds H|T|H")["players"][0]["pattern"], "HTH");
}

#[test]
fn the_report_says_how_a_memory_starts() {
    let sandbox = Sandbox::new();
    assert!(sandbox.text("odds HH --stay 0.9,0.6").contains("long-run shares (heads at 4/5)"));
    assert!(sandbox.text("odds HH --stay 0.9,0.6 --heads 0.3").contains("with heads at 3/10"));
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let many_wildcards = format!("odds H{}H {}", "?".repeat(40), "T".repeat(40));
    for (arguments, reason) in [
        ("odds HH|TT HT", "write HH+TT"),
        ("odds HH+ HT", "both sides"),
        ("odds HH+TT TT+HH", "given twice"),
        ("odds HH TT --stay 1", "--heads"),
        ("odds HH TT --stay 0", "never end"),
        ("sim HT TH --stay 1,0.5 --heads 1/2", "never end"),
        ("odds HH TT --stay 1.5", "--stay"),
        ("odds ab ba --die abc --transitions '1,1;1,1'", "--transitions"),
        ("odds RR BB --own-coins", "--own-coins"),
        ("odds HH HT --stay 0.7 --heads p", "--stay"),
        ("sim HH HT --stay 0.6 --rng pcg64", "--stay"),
        ("sim HH HT --own-coins --input -", "--own-coins"),
        ("odds H?H TT --explain", "--explain"),
        ("best H?H", "without + or ?"),
        ("sim HH HT --flips 1..9", "`odds`"),
        ("odds HH HT --flips 1..5000", "limit"),
        ("odds HH HT --flips 9 --generating-function", "--generating-function"),
        ("sim HH HT --heads 0.1..0.9 --save-points points.csv", "--save-points"),
        ("sim HH HT --save-points points.txt", ".npy or .csv"),
        (&many_wildcards, "limit of 8192 states"),
    ] {
        sandbox.assert_refuses(arguments, reason);
    }
}

#[test]
fn shards_merge_and_runs_resume_whichever_way_the_players_were_typed() {
    for rules in ["--stay 0.9,0.6", "--own-coins", "--own-coins --flips 9"] {
        let sandbox = Sandbox::new();
        let run = |players: &str, more: &str| {
            sandbox.json(&format!("sim {players} {rules} --seed 1 {more}"))
        };
        let whole = counts(&run("HH+TTT H?T", "--games 1e5"));
        run("HH+TTT H?T", "--games 1e5 --shard 0/2 --save 0.json");
        run("H?T TTT+HH", "--games 1e5 --shard 1/2 --save 1.json");
        assert_eq!(counts(&sandbox.json("merge 0.json 1.json")), whole, "{rules}");
        run("HH+TTT H?T", "--games 3e4 --save run.json");
        assert_eq!(counts(&run("HH+TTT H?T", "--games 1e5 --save run.json")), whole, "{rules}");
        sandbox.assert_refuses("sim HH+TTT H?T --seed 1 --save run.json", "another game");
    }
}

#[test]
fn each_outcome_has_its_mean_length_and_its_generating_function() {
    let sandbox = Sandbox::new();
    for command in ["odds HTT TTH", "sim HTT TTH --games 100 --seed 1"] {
        let json = sandbox.json(command);
        assert_eq!(of_each_outcome(&json, "mean_length"), json!(["22/3", "4", null]));
        assert_eq!(json["format"], 1);
    }
    let functions = &sandbox.json("odds HHH THH --generating-function")["generating_function"];
    assert_eq!(functions["players"][0]["formula"]["text"], "z^3/8");
    let variance = &sandbox.json("odds H --heads p")["length"]["variance"];
    assert_eq!(variance["formula"]["text"], "(1 - p)/p^2");
}

#[test]
fn a_sweep_of_flips_has_each_games_own_odds_and_opens_again() {
    let sandbox = Sandbox::new();
    let game = "odds HH HT --score matches";
    let json = sandbox.json(&format!("{game} --flips 1..200 -o sweep.json -o sweep.svg"));
    for flips in [1, 2, 3, 57, 200] {
        let step = &json["sweep"][flips - 1];
        let alone = sandbox.json(&format!("{game} --flips {flips}"));
        assert_eq!(step["flips"], flips);
        assert_eq!(of_each_outcome(step, "exact"), of_each_outcome(&alone, "exact"));
    }
    assert!(sandbox.read("sweep.svg").contains("Flips in a game"));
    assert_eq!(sandbox.json("merge sweep.json"), json);
}

#[test]
fn saved_points_give_the_runs_counts_and_are_those_of_its_decks() {
    let sandbox = Sandbox::new();
    let game = "sim BRB RRB+BB --score cards";
    let json = sandbox
        .json(&format!("{game} --games 5000 --seed 1 --save-points dealt.csv --save-decks d.npy"));
    let mut outcomes = vec![0; 3];
    for row in sandbox.read("dealt.csv").lines().skip(1) {
        let points = Vec::from_iter(row.split(',').map(|cell| cell.parse::<u32>().unwrap()));
        outcomes[if points[0] == points[1] { 2 } else { usize::from(points[1] > points[0]) }] += 1;
    }
    assert_eq!(outcomes, counts(&json));

    sandbox.text(&format!("{game} --input d.npy --save-points stored.csv"));
    sandbox.text(&format!("{game} --games 900 --seed 1 --save run.json"));
    sandbox
        .text(&format!("{game} --games 5000 --seed 1 --save run.json --save-points resumed.csv"));
    for file in ["stored.csv", "resumed.csv"] {
        assert_eq!(sandbox.read(file), sandbox.read("dealt.csv"), "{file}");
    }

    sandbox.write("flips.txt", "HHTHTTHHT");
    sandbox.text("sim HH TH --input flips.txt --save-points endless.csv");
    assert_eq!(sandbox.read("endless.csv"), "\"HH\",\"TH\"\n1,0\n0,1\n0,1\n");
}
