//! A race at each of a range of biases.

use serde_json::Value;

use crate::{Sandbox, counts};

const SWEEP: &str = "sim HHH THH --heads 0.1..0.9 --steps 7 --seed 1";

fn all_counts(json: &Value) -> Vec<Vec<u64>> {
    json["sweep"].as_array().unwrap().iter().map(counts).collect()
}

#[test]
fn each_step_is_measured_and_one_verdict_covers_them_all() {
    let sandbox = Sandbox::new();
    let json = sandbox.json(&format!("{SWEEP} --games 1e5 -o sweep.svg -o sweep.csv"));
    let step = &json["sweep"][1];
    assert!(step["heads"] == "7/30" && step["games"] == 100_000 && json["verdict"] == "pass");
    assert!(
        step["players"][0]["exact"] == "343/27000" && step["players"][0]["interval"].is_array()
    );
    assert!(sandbox.read("sweep.svg").contains("Standard errors off"));
    assert!(sandbox.read("sweep.csv").starts_with("heads,pattern,exact,probability,count,rate,"));

    assert_eq!(sandbox.json(&format!("{SWEEP} --games 1e5 --expect p^3"))["verdict"], "pass");
    // Right on a fair coin alone.
    let (code, wrong) =
        sandbox.outcome(&format!("{SWEEP} --games 1e5 --expect p^2/2 -o wrong.json"));
    assert!(code == 1 && wrong["worst"]["heads"] != "1/2" && wrong["worst"]["heads"].is_string());
    assert_eq!(sandbox.run("merge wrong.json").code, 1);
    assert_eq!(sandbox.json("merge wrong.json --expect exact")["verdict"], "pass");
}

#[test]
fn steps_have_independent_flips() {
    // On shared flips, coins this alike would give all but the same counts.
    for game in ["HH TH", "HH TH --flips 9", "HHH --flips 9"] {
        let arguments =
            format!("sim {game} --heads 0.500001..0.500002 --steps 40 --games 1e4 --seed 1");
        let json = Sandbox::new().json(&arguments);
        let chance = json["sweep"][0]["players"][0]["probability"].as_f64().unwrap();
        let wins: Vec<f64> = all_counts(&json).iter().map(|counts| counts[0] as f64).collect();
        let spread = wins.windows(2).map(|pair| (pair[0] - pair[1]).powi(2)).sum::<f64>() / 78.0;
        assert!(
            (0.4..2.0).contains(&(spread / (1e4 * chance * (1.0 - chance)))),
            "{game}: {spread}"
        );
    }
}

#[test]
fn a_sweep_resumes_shards_and_merges_to_the_same_counts() {
    for sweep in [SWEEP.into(), format!("{SWEEP} --flips 12")] {
        let sandbox = Sandbox::new();
        let whole = sandbox.json(&format!("{sweep} --games 20000"));
        let slowly =
            sandbox.json(&format!("{sweep} --games 20000 --backend reference --threads 1"));
        assert_eq!(whole, slowly);
        sandbox.text(&format!("{sweep} --games 777 --save run.json"));
        assert_eq!(sandbox.json(&format!("{sweep} --games 20000 --save run.json")), whole);
        sandbox.text(&format!("{sweep} --games 20000 --shard 0/2 --save a.json"));
        let swapped = sweep.replace("HHH THH", "THH HHH");
        sandbox.text(&format!("{swapped} --games 20000 --shard 1/2 --save b.json"));
        assert_eq!(all_counts(&sandbox.json("merge a.json b.json")), all_counts(&whole));

        sandbox.text(&format!("{} --games 100 -o other.json", sweep.replace("steps 7", "steps 5")));
        sandbox.assert_refuses("merge a.json other.json", "another game");
        sandbox.write("edited.json", sandbox.read("a.json").replace("7/30", "8/30"));
        sandbox.assert_refuses("merge edited.json", "not evenly spaced");
    }
}

#[test]
fn no_even_point_of_an_endless_race_is_missed() {
    let sandbox = Sandbox::new();
    let even = |arguments: &str| -> Vec<f64> {
        let json = sandbox.json(&format!("odds {arguments} --steps 2"));
        json["even"]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point["heads"].as_f64().unwrap())
            .collect()
    };
    // HH beats TH with chance p².
    assert_eq!(
        even("HH TH --heads 0.7071067811865475..0.7071067811865476"),
        [std::f64::consts::FRAC_1_SQRT_2]
    );
    assert_eq!(even("HH TH --heads 0.7071067811865476..0.9"), [0.0; 0]);
    assert_eq!(even("HH HT --heads 0.5..0.9"), [0.5]);
}
